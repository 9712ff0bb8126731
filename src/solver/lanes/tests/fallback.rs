//! Searches that the lanes can't finish at the first try.

use std::sync::LazyLock;

use super::samples::UNIQUE;
use super::search::search_on_lanes;
use super::test_on_each_backend;
use crate::solver::lanes::plane::Plane;
use crate::solver::lanes::{Goal, SearchEnd};
use crate::solver::scalar;
use crate::{Backend, Engine, Grid, Status};

test_on_each_backend![
    a_search_that_forgot_too_much_says_so,
    a_search_that_is_too_long_is_abandoned,
    abandoning_a_search_does_not_disturb_the_others,
];

/// Its five missing digits can be renamed in 120 ways, just one of which gives a solution this first row.
static SOLUTIONS_OF_TOO_DEEP: LazyLock<u64> = LazyLock::new(|| {
    let mut puzzle = too_deep();
    puzzle.numbers_mut()[..9].copy_from_slice(&UNIQUE[0].solution.numbers()[..9]);
    120 * scalar::search(&puzzle, u64::MAX, u64::MAX).count
});

const TWO: Goal = Goal::Count(2);

/// A full grid without its ones to fives. Its search is deeper than a lane's trail.
fn too_deep() -> Grid {
    UNIQUE[0].solution.to_string().replace(['1', '2', '3', '4', '5'], ".").parse().unwrap()
}

/// This puzzle has no solution, and a search that fits in the trail takes very long to prove it.
fn too_long() -> Grid {
    format!("{}12.34....34.12.............", ".".repeat(54)).parse().unwrap()
}

/// Unique puzzles, with one that is too deep at index 1 and one that is too long at index 3.
fn mixed_batch(size: usize) -> Vec<Grid> {
    let mut puzzles: Vec<Grid> =
        UNIQUE[..size].iter().map(|sample| sample.puzzle.clone()).collect();
    (puzzles[1], puzzles[3]) = (too_deep(), too_long());
    puzzles
}

fn a_search_that_forgot_too_much_says_so<P: Plane>() {
    let [some, all] = [Goal::Count(u64::MAX), Goal::CountAll(u64::MAX)];
    let [first, second] = [some, all].map(|goal| search_on_lanes::<P>(&[too_deep()], goal).0[0]);
    assert_eq!((first.end(some), second.end(all)), (SearchEnd::Incomplete, SearchEnd::Finished));
    assert!(first.count < second.count);
    assert_eq!(second.count, *SOLUTIONS_OF_TOO_DEEP);
}

fn a_search_that_is_too_long_is_abandoned<P: Plane>() {
    assert_eq!(search_on_lanes::<P>(&[too_long()], TWO).0[0].end(TWO), SearchEnd::Abandoned);
}

/// The batch is larger than a vector, so the lane of an abandoned search is used again.
fn abandoning_a_search_does_not_disturb_the_others<P: Plane>() {
    let (tasks, solutions) = search_on_lanes::<P>(&mixed_batch(2 * P::LANES + 1), TWO);
    for (index, (task, sample)) in tasks.iter().zip(UNIQUE.iter()).enumerate() {
        assert_eq!(task.end(TWO) == SearchEnd::Abandoned, index == 3, "puzzle {index}");
        if index != 1 && index != 3 {
            assert_eq!((task.count, &solutions[index]), (1, &sample.solution));
        }
    }
}

#[test]
fn the_engine_finishes_what_the_lanes_do_not() {
    let puzzles = mixed_batch(8);
    let (solved, graded) =
        (Engine::one_at_a_time().solve(&puzzles), Engine::one_at_a_time().grade(&puzzles));
    assert_eq!((graded[1].status(), graded[3].status()), (Status::Multiple, Status::Unsolvable));
    for backend in Backend::available() {
        let engine = Engine::with_backend(backend).unwrap();
        assert_eq!(engine.solve(&puzzles), solved, "on {backend}");
        assert_eq!(engine.grade(&puzzles), graded, "on {backend}");
        assert_eq!(engine.count_solutions(&too_deep(), u64::MAX), Some(*SOLUTIONS_OF_TOO_DEEP));
    }
}
