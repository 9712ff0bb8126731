//! The fast form as a whole, against the plain form.

use std::collections::HashSet;
use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use rayon::ThreadPoolBuilder;
use rayon::prelude::*;

use super::budget::Budget;
use super::chains::Chains;
use super::procedure::Procedure;
use super::stopwatch::Stopwatch;
use super::{Batch, Puzzle, rate};
use crate::board::{Grid, Shape, Transform};
use crate::rating::{Outcome, Rated, Rating, Rule, plain};
use crate::solver::lanes::Backend;
use crate::solver::scalar;
use crate::support::random::Random;

// Random puzzles are never this hard. These came from a local search, and each is named for its rule.
const DYNAMIC_PLUS: &str =
    "7.......5.1.4...8...9...6...4.2.3.......5.......14..3...5...9...3...8.1.6.......7";
const NESTED: &str =
    "9.......6.3.4...2...7...5...1.8.2.......5.......31..8...5...7...2...8.4.6.......9";
const NESTED_MULTIPLE: &str =
    "9.......6.1.3...2...7...5...3.4.2.......7.......18..4...5...7...2...8.1.6.......9";
const NESTED_DYNAMIC: &str =
    "7.......5.1.3...2...9...6...3.4.2.......5.......18..4...5...7...8...4.1.6.......9";

/// Each puzzle, with its rating, pearl, diamond and rule as text.
fn expected() -> impl Iterator<Item = (Grid, &'static str)> {
    let rows = include_str!("../../../tests/data/ratings.csv").lines().skip(1);
    rows.map(|row| row.split_once(',').map(|(it, rest)| (it.parse().unwrap(), rest)).unwrap())
}

/// Every `stride`th puzzle of those.
fn sample(stride: usize) -> Vec<Grid> {
    expected().step_by(stride).map(|(puzzle, _)| puzzle).collect()
}

fn hard_puzzles() -> [Grid; 3] {
    [DYNAMIC_PLUS, NESTED, NESTED_MULTIPLE].map(|text| text.parse().unwrap())
}

fn solution_of(puzzle: &Grid) -> [u8; 81] {
    *scalar::search(puzzle, 1, u64::MAX).solution.unwrap().as_classic().unwrap()
}

fn with_solution(puzzle: &Grid) -> Puzzle {
    Puzzle { clues: *puzzle.as_classic().unwrap(), solution: solution_of(puzzle) }
}

/// A unique puzzle with at most `blanks` blanks.
fn dug(mut numbers: [u8; 81], blanks: usize, random: &mut Random) -> Grid {
    let mut cells: Vec<usize> = (0..81).collect();
    random.shuffle(&mut cells);
    for &cell in &cells[..blanks] {
        let number = std::mem::take(&mut numbers[cell]);
        if scalar::search(&Grid::classic(numbers), 2, u64::MAX).count > 1 {
            numbers[cell] = number;
        }
    }
    Grid::classic(numbers)
}

fn shuffled(puzzles: &[Grid], seed: u64) -> Vec<Grid> {
    let mut random = Random::new(seed, [0; 3]);
    puzzles.iter().map(|it| Transform::random(Shape::CLASSIC, &mut random).apply(it)).collect()
}

fn fastest() -> Backend {
    Backend::available().next().unwrap()
}

fn on_threads<R: Send>(threads: usize, work: impl FnOnce() -> R + Send) -> R {
    ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

fn outcomes(backend: Backend, puzzles: &[Grid], max: Option<Rating>) -> Vec<Outcome> {
    let puzzles: Vec<Puzzle> = puzzles.iter().map(with_solution).collect();
    rate(backend, &puzzles, max, &|| false, &|_| {}).into_iter().map(|it| it.0).collect()
}

fn rated(outcome: Outcome) -> Rated {
    let Outcome::Rated(rated) = outcome else { panic!("a puzzle ended as {outcome:?}") };
    rated
}

fn columns(outcome: Outcome) -> String {
    let Rated { rating, pearl, diamond, rule, .. } = rated(outcome);
    format!("{rating},{pearl},{diamond},{rule}")
}

/// Checks a new copy of each puzzle on each back end, and returns the outcomes.
fn assert_forms_agree(puzzles: &[Grid]) -> Vec<Outcome> {
    let wanted: Vec<Outcome> =
        puzzles.par_iter().map(|it| plain::rate(it, None, &|| false)).collect();
    for (seed, backend) in (1..).zip(Backend::available()) {
        let copies = shuffled(puzzles, seed);
        for ((copy, got), wanted) in
            copies.iter().zip(outcomes(backend, &copies, None)).zip(&wanted)
        {
            assert_eq!(got, *wanted, "{copy} on {backend}");
        }
    }
    wanted
}

#[test]
fn ratings_are_as_expected() {
    for backend in Backend::available() {
        for ((puzzle, wanted), got) in expected().zip(outcomes(backend, &sample(1), None)) {
            assert_eq!(columns(got), wanted, "{puzzle} on {backend}");
        }
    }
}

#[test]
fn the_forms_agree_on_every_rule_up_to_dynamic_chains() {
    assert_forms_agree(&sample(1));
}

#[test]
fn the_forms_agree_on_random_puzzles() {
    let mut random = Random::new(1, [0; 3]);
    let blanks = (1..=81).step_by(2).chain(std::iter::repeat(81));
    let dig = |(puzzle, blanks)| dug(solution_of(puzzle), blanks, &mut random);
    assert_forms_agree(&sample(2).iter().zip(blanks).map(dig).collect::<Vec<_>>());
}

#[test]
fn the_forms_agree_on_steps_inside_trials() {
    let rules: Vec<Rule> =
        assert_forms_agree(&hard_puzzles()).into_iter().map(|it| rated(it).rule).collect();
    assert_eq!(rules, [Rule::DynamicChainsPlus, Rule::NestedChains, Rule::NestedMultipleChains]);
}

#[test]
fn trials_inside_trials_give_the_known_rating() {
    let outcome = outcomes(fastest(), &[NESTED_DYNAMIC.parse().unwrap()], None)[0];
    assert_eq!(columns(outcome), "11.7,11.7,2.6,nested-dynamic-chains");
}

#[test]
#[ignore = "the plain form is slow, so only .ci/run selects it"]
fn the_forms_agree_on_trials_inside_trials() {
    assert_forms_agree(&[NESTED_DYNAMIC.parse().unwrap()]);
}

#[test]
fn the_width_of_the_sets_changes_nothing() {
    let (puzzles, mut chains) = ([&sample(2)[..], &hard_puzzles()].concat(), Chains::default());
    chains.is_always_wide = true;
    for (grid, wanted) in puzzles.iter().zip(outcomes(fastest(), &puzzles, None)) {
        let (puzzle, budget) = (with_solution(grid), Budget::new(u64::MAX, &|| false));
        let got =
            Procedure::rate::<u64>(&puzzle, None, &mut chains, &budget, &mut Stopwatch::start());
        assert_eq!(got, wanted, "{grid}");
    }
}

#[test]
fn threads_change_nothing() {
    let puzzles = [&sample(2)[..], &hard_puzzles()].concat();
    let [alone, shared] =
        [1, 3].map(|threads| on_threads(threads, || outcomes(fastest(), &puzzles, None)));
    assert_eq!(alone, shared);
}

#[test]
fn one_slow_puzzle_is_shared_among_threads() {
    let (puzzle, threads) =
        (with_solution(&NESTED_DYNAMIC.parse().unwrap()), Mutex::new(HashSet::new()));
    let has_seen_both = || {
        let mut threads = threads.lock().unwrap();
        threads.insert(rayon::current_thread_index());
        threads.len() == 2
    };
    let outcomes = on_threads(2, || rate(fastest(), &[puzzle], None, &has_seen_both, &|_| {}));
    assert_eq!(outcomes[0].0, Outcome::Cancelled);
}

#[test]
fn a_puzzle_is_rated_just_if_it_is_within_the_maximum() {
    let puzzles = [&sample(9)[..], &hard_puzzles()].concat();
    let unlimited = outcomes(fastest(), &puzzles, None);
    for max in (0..=115).map(Rating::from_tenths) {
        let limited = outcomes(fastest(), &puzzles, Some(max));
        for ((puzzle, got), &outcome) in puzzles.iter().zip(limited).zip(&unlimited) {
            let wanted = if rated(outcome).rating <= max { outcome } else { Outcome::Above };
            assert_eq!(got, wanted, "{puzzle} up to {max}");
        }
    }
}

#[test]
fn each_puzzle_is_reported_and_timed() {
    let (puzzles, reported) = (sample(20), AtomicUsize::new(0));
    let puzzles: Vec<Puzzle> = puzzles.iter().map(with_solution).collect();
    let report = |count| _ = reported.fetch_add(count, Relaxed);
    let outcomes = rate(fastest(), &puzzles, None, &|| false, &report);
    assert_eq!(reported.into_inner(), puzzles.len());
    assert!(outcomes.iter().map(|(_, nanos)| nanos).sum::<f32>() > 0.0);
    assert!(rate(fastest(), &[], None, &|| false, &|_| {}).is_empty());
}

#[test]
fn a_search_stops_whenever_it_is_cancelled() {
    let puzzles = [with_solution(&NESTED_MULTIPLE.parse().unwrap()); 2];
    let cancelled_from = |call| {
        let calls = AtomicUsize::new(0);
        let is_cancelled = || calls.fetch_add(1, Relaxed) >= call;
        let outcomes = on_threads(1, || rate(fastest(), &puzzles, None, &is_cancelled, &|_| {}));
        ([outcomes[0].0, outcomes[1].0], calls.into_inner())
    };
    let calls_for_one = cancelled_from(usize::MAX).1 / 2;
    for call in (0..calls_for_one).step_by(calls_for_one / 10) {
        let (outcomes, calls) = cancelled_from(call);
        assert_eq!(outcomes, [Outcome::Cancelled; 2]);
        assert!(calls < call + 10, "it went on for {} calls", calls - call);
    }
}

#[test]
fn work_runs_out_at_the_same_point_everywhere() {
    let puzzles = [with_solution(&NESTED.parse().unwrap())];
    let is_finished = |backend: Backend, work_limit| {
        let (is_cancelled, on_rated) = (&|| false, &|_| {});
        let batch = Batch { puzzles: &puzzles, max: None, work_limit, is_cancelled, on_rated };
        backend.with_plane(batch).unwrap()[0].0 != Outcome::Unfinished
    };
    let (mut too_little, mut needed) = (0, Budget::WORK_LIMIT);
    while needed - too_little > 1 {
        let limit = too_little.midpoint(needed);
        if is_finished(fastest(), limit) {
            needed = limit;
        } else {
            too_little = limit;
        }
    }
    for backend in Backend::available() {
        for threads in [1, 3] {
            on_threads(threads, || {
                assert!(is_finished(backend, needed) && !is_finished(backend, too_little));
            });
        }
    }
}
