//! Digging on lanes, against digging one puzzle at a time.

use std::sync::{LazyLock, OnceLock};

use super::singles::QuickSingles;
use super::{Dig, Order, are_solved_by, dig_all, lanes};
use crate::board::{Grid, Shape};
use crate::engine::Engine;
use crate::generate::symmetry::{Orbit, Symmetry};
use crate::solver::grading::Technique;
use crate::solver::lanes::plane::Plane;
use crate::solver::lanes::tests::samples::{UNIQUE, random};
use crate::solver::lanes::tests::{LARGEST_BATCH, batch_sizes, test_on_each_backend};
use crate::solver::scalar::{self, Candidates, Pattern};

test_on_each_backend![
    digging_by_search_gives_the_same_puzzles,
    digging_by_each_rung_gives_the_same_puzzles,
    digging_by_rungs_works_at_every_batch_size,
    the_same_puzzles_are_solved_by_each_rung,
    symmetric_digs_give_the_same_puzzles,
];

static ORBITS: LazyLock<Vec<Vec<Orbit>>> =
    LazyLock::new(|| Symmetry::ALL.iter().map(|it| it.orbits(Shape::CLASSIC)).collect());

/// A dig of a full grid in a random order. They vary in where they stop, and some have nothing to do.
fn dig_of(index: usize, symmetry: Symmetry) -> Dig<'static> {
    let (goal, fewest) =
        [(0, 0), (0, 0), (30, 28), (60, 60), (81, 0), (36, 36), (25, 24)][index % 7];
    let (solution, orbits) = (UNIQUE[index].solution.clone(), &ORBITS[symmetry as usize]);
    let mut order = Order::from_iter(0..orbits.len() as u16);
    random(index as u64).shuffle(&mut order);
    Dig { puzzle: solution.clone(), solution, orbits, order, goal, fewest }
}

pub(super) fn full_dig(index: usize) -> Dig<'static> {
    dig_of(index, Symmetry::None)
}

/// The puzzles that digging is defined to give, with no shortcut.
fn dig_each<'a>(top: Option<Technique>, digs: impl Iterator<Item = Dig<'a>>) -> Vec<Grid> {
    let finish = |dig: Dig| {
        let mut puzzle = dig.puzzle.clone();
        for cells in dig.tries() {
            let mut without = puzzle.clone();
            cells.iter().for_each(|&cell| without.set(cell, None));
            let is_accepted = || match top {
                Some(top) => scalar::is_solved_by(top, &without),
                None => scalar::search(&without, 2, u64::MAX).count == 1,
            };
            if puzzle.clue_count() > dig.goal && without.clue_count() >= dig.fewest && is_accepted()
            {
                puzzle = without;
            }
        }
        puzzle
    };
    digs.map(finish).collect()
}

fn assert_digs(engine: Engine, top: Option<Technique>, mut digs: Vec<Dig>, expected: &[Grid]) {
    dig_all(&engine, top, &mut digs);
    for (dig, expected) in digs.iter().zip(expected) {
        assert_eq!(&dig.puzzle, expected, "up to {top:?}, in a batch of {}", digs.len());
    }
}

fn assert_lanes_dig<P: Plane>(top: Option<Technique>, digs: Vec<Dig>, expected: &[Grid]) {
    assert_digs(Engine::with_backend(P::BACKEND).unwrap(), top, digs, expected);
}

fn symmetric_digs_give_the_same_puzzles<P: Plane>() {
    const TOPS: [Option<Technique>; 3] =
        [None, Some(Technique::HiddenSingle), Some(Technique::NakedTriple)];
    let digs = || (0..28).map(|index| dig_of(index, Symmetry::ALL[1 + index % 4]));
    static EXPECTED: OnceLock<[Vec<Grid>; 3]> = OnceLock::new();
    let expected = EXPECTED.get_or_init(|| TOPS.map(|top| dig_each(top, digs())));
    for (top, expected) in TOPS.into_iter().zip(expected) {
        assert_lanes_dig::<P>(top, digs().collect(), expected);
    }
}

/// The one-puzzle engine is slow, so large batches repeat this many digs. It is a prime, so that a
/// repeat lands in another lane.
const DISTINCT_DIGS: usize = 101;

fn assert_every_batch_size<P: Plane>(top: Option<Technique>, expected: &[Grid]) {
    let expected: Vec<Grid> = expected.iter().cycle().take(LARGEST_BATCH).cloned().collect();
    for size in batch_sizes::<P>() {
        let digs = (0..size).map(|index| full_dig(index % DISTINCT_DIGS)).collect();
        assert_lanes_dig::<P>(top, digs, &expected);
    }
}

fn digging_by_search_gives_the_same_puzzles<P: Plane>() {
    static EXPECTED: LazyLock<Vec<Grid>> =
        LazyLock::new(|| dig_each(None, (0..DISTINCT_DIGS).map(full_dig)));
    assert_every_batch_size::<P>(None, &EXPECTED);
}

fn digging_by_rungs_works_at_every_batch_size<P: Plane>() {
    const TOP: Option<Technique> = Some(Technique::NakedPair);
    static EXPECTED: LazyLock<Vec<Grid>> =
        LazyLock::new(|| dig_each(TOP, (0..DISTINCT_DIGS).map(full_dig)));
    assert_every_batch_size::<P>(TOP, &EXPECTED);
}

/// For each rung, whether the rungs up to it solve each of the unique puzzles.
static IS_SOLVED: LazyLock<Vec<Vec<bool>>> = LazyLock::new(|| {
    let solved = |top| UNIQUE.iter().map(move |sample| scalar::is_solved_by(top, &sample.puzzle));
    Technique::LADDER.iter().map(|&top| solved(top).collect()).collect()
});

/// Digs whose result depends on `top`, which a random dig's seldom does for a high rung. Each
/// starts from a full grid, and first removes the blanks of a puzzle that needs that rung.
fn digs_that_need(top: Technique) -> Vec<Dig<'static>> {
    let rung = top as usize;
    let needs_top =
        |&index: &usize| IS_SOLVED[rung][index] && (rung == 0 || !IS_SOLVED[rung - 1][index]);
    let dig = |index: usize| {
        let mut dig = Dig { goal: 0, fewest: 0, ..full_dig(index) };
        dig.order.sort_by_key(|&cell| UNIQUE[index].puzzle.numbers()[usize::from(cell)] == 0);
        dig
    };
    (0..UNIQUE.len()).filter(needs_top).cycle().take(4).map(dig).collect()
}

fn digging_by_each_rung_gives_the_same_puzzles<P: Plane>() {
    static EXPECTED: LazyLock<Vec<Vec<Grid>>> = LazyLock::new(|| {
        let dig = |&top| dig_each(Some(top), digs_that_need(top).into_iter());
        Technique::LADDER.iter().map(dig).collect()
    });
    for (&top, expected) in Technique::LADDER.iter().zip(EXPECTED.iter()) {
        let needs_top = |puzzle| top.below().is_none_or(|rung| !scalar::is_solved_by(rung, puzzle));
        assert!(expected.iter().any(needs_top), "no dug puzzle needs {top}");
        assert_lanes_dig::<P>(Some(top), digs_that_need(top), expected);
    }
}

fn the_same_puzzles_are_solved_by_each_rung<P: Plane>() {
    let finished = |index: usize| Dig { puzzle: UNIQUE[index].puzzle.clone(), ..full_dig(index) };
    let digs = Vec::from_iter((0..UNIQUE.len()).map(finished));
    let digs = Vec::from_iter(&digs);
    for (&top, expected) in Technique::LADDER.iter().zip(IS_SOLVED.iter()) {
        assert_eq!(&lanes::are_solved_by::<P>(top, &digs), expected, "up to {top}");
    }
    for size in batch_sizes::<P>() {
        let top = Technique::Claiming;
        let solved = lanes::are_solved_by::<P>(top, &digs[..size]);
        assert_eq!(solved, IS_SOLVED[top as usize][..size]);
    }
}

#[test]
fn digs_without_lanes_give_the_same_puzzles() {
    let digs = || (0..35).map(|index| dig_of(index, Symmetry::ALL[index % 5]));
    for top in [None, Some(Technique::NakedSingle), Some(Technique::Claiming)] {
        let expected = dig_each(top, digs());
        assert_digs(Engine::one_at_a_time(), top, digs().collect(), &expected);
        let finished = |(dig, puzzle): (Dig<'static>, &Grid)| Dig { puzzle: puzzle.clone(), ..dig };
        let (rung, dug) =
            (Technique::HiddenSingle, Vec::from_iter(digs().zip(&expected).map(finished)));
        let are_solved = Vec::from_iter(expected.iter().map(|it| scalar::is_solved_by(rung, it)));
        assert_eq!(
            are_solved_by(&Engine::one_at_a_time(), rung, &Vec::from_iter(&dug)),
            are_solved
        );
    }
}

#[test]
fn the_quick_test_reports_only_real_singles() {
    for allows_hidden in [false, true] {
        let mut reported = 0;
        for (index, sample) in UNIQUE[..30].iter().enumerate() {
            let mut puzzle = sample.solution.clone();
            let mut singles = QuickSingles::of_full_grid(puzzle.geometry());
            for &cell in full_dig(index).tries().flatten() {
                let digit = puzzle.get(cell).unwrap();
                puzzle.set(cell, None);
                let state = Candidates::with_clues_filled(&puzzle);
                let (is_naked, mut is_hidden) = (state[cell].len() == 1, false);
                scalar::find(Technique::HiddenSingle, &state, &mut |pattern| {
                    is_hidden |=
                        matches!(pattern, Pattern::HiddenSingle { cell: at, .. } if at == cell);
                });
                let is_reported = singles.remove(cell, digit, allows_hidden);
                // It finds every naked single, but only some hidden ones.
                assert!(is_reported == is_naked || (is_reported && allows_hidden && is_hidden));
                reported += usize::from(is_reported && !is_naked);
            }
        }
        assert_eq!(reported > 0, allows_hidden);
    }
}
