//! Counting solutions, against the one-puzzle engine.

use std::sync::LazyLock;

use super::samples::DAMAGED;
use super::vectors::pack_grid;
use super::{batch_sizes, test_on_each_backend};
use crate::board::Grid;
use crate::lanes::plane::Plane;
use crate::lanes::search::search;
use crate::lanes::{SearchTask, Shares};
use crate::single::{self, Candidates};

test_on_each_backend![solutions_are_counted_up_to_two, many_solutions_are_each_counted_once];

const HIGH_LIMIT: u64 = 100;

/// The solutions of each damaged puzzle, up to [`HIGH_LIMIT`].
static COUNTS: LazyLock<Vec<u64>> = LazyLock::new(|| {
    DAMAGED.iter().map(|puzzle| single::search(puzzle, HIGH_LIMIT, u64::MAX).count).collect()
});

pub fn search_on_lanes<P: Plane>(puzzles: &[Grid], limit: u64) -> Vec<SearchTask> {
    let start = |(owner, puzzle)| SearchTask::new(owner, pack_grid(puzzle));
    let mut tasks: Vec<SearchTask> = (0..).zip(puzzles).map(start).collect();
    search::<P>(&mut tasks, limit, &mut Shares::new(puzzles.len()));
    tasks
}

fn assert_counts<P: Plane>(puzzles: &[Grid], counts: &[u64], limit: u64) {
    let tasks = search_on_lanes::<P>(puzzles, limit);
    // An abandoned search is not checked, so there must be few.
    assert!(tasks.iter().filter(|task| task.abandoned).count() <= tasks.len() / 100);
    for task in tasks.iter().filter(|task| !task.abandoned) {
        let (puzzle, count) = (&puzzles[task.owner as usize], counts[task.owner as usize]);
        assert_eq!(task.count.min(limit), count.min(limit), "{puzzle}");
        if count > 0 {
            let solution = task.grid.to_grid();
            assert!(solution.is_full() && !Candidates::of_clues(&solution).is_contradictory());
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
