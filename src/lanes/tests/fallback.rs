//! Searches that the lanes abandon, and that the one-puzzle engine must then finish.

use super::samples::UNIQUE;
use super::search::search_on_lanes;
use super::test_on_each_backend;
use crate::lanes::plane::Plane;
use crate::{Backend, Engine, Grid, Status};

test_on_each_backend![
    a_search_that_is_too_deep_is_abandoned,
    a_search_that_is_too_long_is_abandoned,
    abandoning_a_search_does_not_disturb_the_others,
];

/// A blank grid needs more guesses than a lane's trail has room for.
fn too_deep() -> Grid {
    ".".repeat(81).parse().unwrap()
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

/// Every lane is busy here, so no search is made shallower by being split.
fn a_search_that_is_too_deep_is_abandoned<P: Plane>() {
    let tasks = search_on_lanes::<P>(&vec![too_deep(); P::LANES], 2);
    assert!(tasks.iter().all(|task| task.abandoned && !task.is_over_budget()));
}

fn a_search_that_is_too_long_is_abandoned<P: Plane>() {
    let task = search_on_lanes::<P>(&[too_long()], 2)[0];
    assert!(task.abandoned && task.is_over_budget());
}

/// The batch is larger than a vector, so the lane of an abandoned search is used again.
fn abandoning_a_search_does_not_disturb_the_others<P: Plane>() {
    let tasks = search_on_lanes::<P>(&mixed_batch(2 * P::LANES + 1), 2);
    for (index, (task, sample)) in tasks.iter().zip(UNIQUE.iter()).enumerate() {
        assert_eq!(task.abandoned, index == 1 || index == 3, "puzzle {index}");
        if !task.abandoned {
            assert_eq!((task.count, &task.grid.to_grid()), (1, &sample.solution));
        }
    }
}

/// The abandoned search of the blank grid has found no solution, so trusting its count would give
/// the wrong status.
#[test]
fn the_engine_finishes_abandoned_searches() {
    let mut puzzles = vec![too_deep(); 512];
    puzzles.extend(mixed_batch(8));
    let (solved, graded) =
        (Engine::one_at_a_time().solve(&puzzles), Engine::one_at_a_time().grade(&puzzles[512..]));
    assert_eq!((graded[1].status(), graded[3].status()), (Status::Multiple, Status::Unsolvable));

    // With one thread, all the puzzles go to the lanes in one batch.
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    for backend in Backend::available() {
        let engine = Engine::with_backend(backend).unwrap();
        assert_eq!(one_thread.install(|| engine.solve(&puzzles)), solved, "on {backend}");
        assert_eq!(one_thread.install(|| engine.grade(&puzzles[512..])), graded, "on {backend}");
    }
}
