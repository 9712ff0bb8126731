//! Digging on lanes, against digging one puzzle at a time.

use std::sync::LazyLock;

use super::removal::Clue;
use super::singles::QuickSingles;
use super::{Dig, are_solved_by, dig_all, dig_one, is_unique, lanes};
use crate::board::{CellIndex, Digit, Grid, Shape};
use crate::engine::Engine;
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
    a_search_deeper_than_the_trail_gives_the_same_puzzle,
];

/// A dig that tries the clues of `start` in a random order, `orbit_size` at a time.
pub(super) fn dig_of(
    start: &Grid,
    seed: usize,
    orbit_size: usize,
    goal: usize,
    fewest: usize,
) -> Dig {
    let mut clues: Vec<_> = start.clues().collect();
    random(seed as u64).shuffle(&mut clues);
    dig_in_order(&clues, orbit_size, goal, fewest)
}

fn dig_in_order(
    clues: &[(CellIndex, Digit)],
    orbit_size: usize,
    goal: usize,
    fewest: usize,
) -> Dig {
    let order = clues.chunks(orbit_size).flat_map(|orbit| {
        let orbit_size = orbit.len() as u8;
        orbit.iter().map(move |&(cell, digit)| Clue {
            cell,
            digit,
            orbit_size,
            is_implied: false,
            rectangles: 0,
            is_last_of: 0,
            is_removed: false,
        })
    });
    Dig::new(Shape::CLASSIC, order.collect(), goal, fewest)
}

/// A dig of a full grid. They vary in their orbits and in where they stop, and some have nothing to
/// do.
fn full_dig(index: usize) -> Dig {
    let (goal, fewest) = [(0, 0), (0, 0), (30, 28), (60, 60), (81, 0)][index % 5];
    dig_of(&UNIQUE[index].solution, index, [1, 2, 4][index % 3], goal, fewest)
}

/// The puzzles that the one-puzzle engine digs.
fn dig_each(top: Option<Technique>, digs: impl Iterator<Item = Dig>) -> Vec<Grid> {
    let finish = |mut dig| {
        dig_one(top, &mut dig);
        dig.puzzle()
    };
    digs.map(finish).collect()
}

fn assert_lanes_dig<P: Plane>(top: Option<Technique>, mut digs: Vec<Dig>, expected: &[Grid]) {
    lanes::dig::<P>(&mut digs, top, is_unique);
    for (dig, expected) in digs.iter().zip(expected) {
        assert_eq!(&dig.puzzle(), expected, "up to {top:?}, in a batch of {}", digs.len());
    }
}

/// The one-puzzle engine is slow, so large batches repeat this many digs. It is a prime, so that a
/// repeat lands in another lane.
const DISTINCT_DIGS: usize = 151;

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
fn digs_that_need(top: Technique) -> Vec<Dig> {
    let rung = top as usize;
    let needs_top =
        |&index: &usize| IS_SOLVED[rung][index] && (rung == 0 || !IS_SOLVED[rung - 1][index]);
    let dig = |index: usize| {
        let mut clues: Vec<_> = UNIQUE[index].solution.clues().collect();
        clues.sort_by_key(|&(cell, _)| UNIQUE[index].puzzle.get(cell).is_some());
        dig_in_order(&clues, 1, 0, 0)
    };
    (0..UNIQUE.len()).filter(needs_top).take(4).map(dig).collect()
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
    let puzzles: Vec<Grid> = UNIQUE.iter().map(|sample| sample.puzzle.clone()).collect();
    for (&top, expected) in Technique::LADDER.iter().zip(IS_SOLVED.iter()) {
        assert_eq!(&lanes::are_solved_by::<P>(top, &puzzles), expected, "up to {top}");
    }
    for size in batch_sizes::<P>() {
        let top = Technique::Claiming;
        let solved = lanes::are_solved_by::<P>(top, &puzzles[..size]);
        assert_eq!(solved, IS_SOLVED[top as usize][..size]);
    }
}

/// Real digs almost never go too deep, so this one starts from three clues. Every search from so
/// few needs more guesses than a lane has room for.
fn a_search_deeper_than_the_trail_gives_the_same_puzzle<P: Plane>() {
    let mut sparse = Grid::blank(Shape::CLASSIC);
    UNIQUE[0].solution.clues().step_by(40).for_each(|(cell, digit)| sparse.set(cell, Some(digit)));
    let digs = || [full_dig(0), dig_of(&sparse, 0, 1, 0, 0), full_dig(1)];

    let mut dug = digs();
    lanes::dig::<P>(&mut dug, None, is_unique);
    assert_eq!(dug.each_ref().map(Dig::puzzle), &dig_each(None, digs().into_iter())[..]);
    assert_eq!(dug[1].puzzle(), sparse);
}

#[test]
fn tiny_batches_are_dug_and_checked_without_lanes() {
    let engine = Engine::new();
    for (size, uses_lanes) in [(1, false), (2, false), (3, true)] {
        let mut digs: Vec<Dig> = (0..size).map(full_dig).collect();
        assert_eq!(engine.backend_for(digs.iter().map(Dig::shape)).is_some(), uses_lanes);
        dig_all(&engine, None, &mut digs);
        let puzzles: Vec<Grid> = digs.iter().map(Dig::puzzle).collect();
        assert_eq!(puzzles, dig_each(None, (0..size).map(full_dig)));

        let top = Technique::HiddenSingle;
        let expected = Vec::from_iter(puzzles.iter().map(|grid| scalar::is_solved_by(top, grid)));
        assert_eq!(are_solved_by(&engine, top, &puzzles), expected);
    }
}

#[test]
fn the_quick_test_reports_only_real_singles() {
    for allows_hidden in [false, true] {
        let mut reported = 0;
        for (index, sample) in UNIQUE[..30].iter().enumerate() {
            let mut puzzle = sample.solution.clone();
            let mut singles = QuickSingles::of_full_grid(puzzle.geometry());
            for (cell, digit) in dig_of(&sample.solution, index, 1, 0, 0).clues() {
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
