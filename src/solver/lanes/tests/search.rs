//! Counting solutions, against the one-puzzle engine.

use std::sync::LazyLock;

use super::samples::{DAMAGED, UNIQUE};
use super::{batch_sizes, test_on_each_backend};
use crate::board::Grid;
use crate::solver::lanes::plane::Plane;
use crate::solver::lanes::search::search;
use crate::solver::lanes::{Goal, SearchEnd, SearchGrids, SearchTask, Shares};
use crate::solver::scalar::{self, Candidates};

test_on_each_backend![
    solutions_are_counted_up_to_two,
    many_solutions_are_each_counted_once,
    sparse_grids_are_searched_past_the_end_of_the_trail,
    the_smallest_solution_comes_first_in_reading_order
];

const HIGH_LIMIT: u64 = 100;

/// The solutions of each damaged puzzle, up to [`HIGH_LIMIT`].
static COUNTS: LazyLock<Vec<u64>> = LazyLock::new(|| {
    DAMAGED.iter().map(|puzzle| scalar::search(puzzle, HIGH_LIMIT, u64::MAX).count).collect()
});

/// The search of each puzzle, and the solution that it left.
pub fn search_on_lanes<P: Plane>(puzzles: &[Grid], goal: Goal) -> (Vec<SearchTask>, Vec<Grid>) {
    let puzzles = Vec::from_iter(puzzles.iter().map(|puzzle| *puzzle.as_classic().unwrap()));
    let mut tasks = Vec::from_iter((0..puzzles.len() as u32).map(SearchTask::new));
    let mut solutions = vec![[0; 81]; puzzles.len()];
    let grids = SearchGrids { puzzles: &puzzles, further_units: &[], solutions: &mut solutions };
    search::<P>(&mut tasks, grids, goal, &mut Shares::new(puzzles.len()), &|| false).unwrap();
    (tasks, solutions.into_iter().map(Grid::classic).collect())
}

fn assert_counts<P: Plane>(puzzles: &[Grid], counts: &[u64], limit: u64) {
    let (tasks, solutions) = search_on_lanes::<P>(puzzles, Goal::Count(limit));
    let is_finished = |task: &&SearchTask| task.end(Goal::Count(limit)) == SearchEnd::Finished;
    // Only a finished search is checked, so nearly all must be.
    assert!(tasks.iter().filter(is_finished).count() >= tasks.len() - tasks.len() / 100);
    for task in tasks.iter().filter(is_finished) {
        let (puzzle, count) = (&puzzles[task.owner as usize], counts[task.owner as usize]);
        assert_eq!(task.count.min(limit), count.min(limit), "{puzzle}");
        if count > 0 {
            let solution = &solutions[task.owner as usize];
            assert!(solution.is_full() && !Candidates::of_clues(solution).is_contradictory());
            assert!(puzzle.clues().all(|(cell, digit)| solution.get(cell) == Some(digit)));
        }
    }
}

fn solutions_are_counted_up_to_two<P: Plane>() {
    assert!([0, 1, 2, HIGH_LIMIT].iter().all(|count| COUNTS.contains(count)));
    for size in batch_sizes::<P>() {
        assert_counts::<P>(&DAMAGED[..size], &COUNTS, 2);
    }
}

/// In a small batch, idle lanes take over parts of each search from the start.
fn many_solutions_are_each_counted_once<P: Plane>() {
    assert_counts::<P>(&DAMAGED, &COUNTS, HIGH_LIMIT);
    for (puzzles, counts) in DAMAGED[..200].chunks(5).zip(COUNTS.chunks(5)) {
        assert_counts::<P>(puzzles, counts, HIGH_LIMIT);
    }
}

/// Grids with from 0 to 19 clues, which take up to 50 guesses.
fn sparse(count: usize) -> Vec<Grid> {
    let thin_out = |(index, puzzle): (usize, &Grid)| {
        let mut sparse = puzzle.clone();
        puzzle.clues().skip(index % 20).for_each(|(cell, _)| sparse.set(cell, None));
        sparse
    };
    UNIQUE[..count].iter().map(|sample| &sample.puzzle).enumerate().map(thin_out).collect()
}

fn sparse_grids_are_searched_past_the_end_of_the_trail<P: Plane>() {
    assert_counts::<P>(&sparse(600), &[HIGH_LIMIT; 600], 2);
    assert_counts::<P>(&sparse(20), &[HIGH_LIMIT; 20], HIGH_LIMIT);
}

fn the_smallest_solution_comes_first_in_reading_order<P: Plane>() {
    let puzzles = [&sparse(40), &DAMAGED[..100]].concat();
    let (tasks, solutions) = search_on_lanes::<P>(&puzzles, Goal::Smallest);
    let finished =
        Vec::from_iter(tasks.iter().filter(|task| task.end(Goal::Smallest) == SearchEnd::Finished));
    assert!(finished.len() >= 130);
    for task in finished {
        let smallest = scalar::smallest_solution(&puzzles[task.owner as usize], u64::MAX);
        assert_eq!((task.count > 0).then(|| solutions[task.owner as usize].clone()), smallest);
    }
}
