//! The rating in bulk. It gives the answers of the plain form, but keeps no proofs.
//!
//! Each puzzle is rated on its own, so a batch of one is as efficient as a large one. Vectors are used
//! within a puzzle instead: across its units for the patterns, and across its assumptions for the
//! chains. The code is plain loops over arrays, which `kernel!` compiles for each back end.
//!
//! The solution is known, and most finders use it to skip what could not remove anything. Each may also
//! take for granted that no earlier rule has a step.
//!
//! | Module | Job |
//! |---|---|
//! | `procedure`, `steps` | the order of the rules; the steps that are applied together |
//! | `bits` | integers as sets |
//! | `candidates`, `position`, `blanks` | the state, as masks for each constraint and as sets of cells |
//! | `singles`, `locks`, `subsets`, `wings`, `loops`, `bug`, `aligned`, `chains` | the finders |
//! | `pairs`, `suspects` | quick tests that tell the finder of subsets where to look |
//! | `budget`, `stopwatch`, `pool` | the bound on work; each puzzle's time; memory that jobs share |

// Kernels index several arrays by the same unit, so that the loop becomes vector code.
#![allow(clippy::needless_range_loop)]

mod aligned;
mod bits;
mod blanks;
mod budget;
mod bug;
mod candidates;
mod chains;
mod locks;
mod loops;
mod pairs;
mod pool;
mod position;
mod procedure;
mod singles;
mod steps;
mod stopwatch;
mod subsets;
mod suspects;
#[cfg(test)]
mod tests;
mod wings;

use rayon::prelude::*;

use self::budget::Budget;
use self::chains::Chains;
use self::pool::Pool;
use self::procedure::Procedure;
pub use self::procedure::Puzzle;
use self::stopwatch::Stopwatch;
use super::{Outcome, Rating};
use crate::solver::lanes::Backend;
use crate::solver::lanes::plane::{Plane, WithPlane};

/// Rates puzzles on the current rayon pool. Each outcome comes with the nanoseconds that it took,
/// summed over the threads that worked on it.
///
/// A puzzle is given up as soon as its rating is known to be above `max`. `on_rated` is told how many
/// puzzles have just finished. The processor must support the back end.
pub fn rate(
    backend: Backend,
    puzzles: &[Puzzle],
    max: Option<Rating>,
    is_cancelled: &(dyn Fn() -> bool + Sync),
    on_rated: &(dyn Fn(usize) + Sync),
) -> Vec<(Outcome, f32)> {
    let batch = Batch { puzzles, max, work_limit: Budget::WORK_LIMIT, is_cancelled, on_rated };
    backend.with_plane(batch).expect("the back end is available")
}

struct Batch<'a> {
    puzzles: &'a [Puzzle],
    max: Option<Rating>,
    work_limit: u64,
    is_cancelled: &'a (dyn Fn() -> bool + Sync),
    on_rated: &'a (dyn Fn(usize) + Sync),
}

impl WithPlane for Batch<'_> {
    type Output = Vec<(Outcome, f32)>;

    fn run<P: Plane>(self) -> Self::Output {
        /// Few enough that threads end together, and enough to make a job's own cost negligible.
        const PUZZLES_PER_JOB: usize = 16;

        let rate_one = |chains: &mut Chains, puzzle| {
            if (self.is_cancelled)() {
                return (Outcome::Cancelled, 0.0);
            }
            let mut stopwatch = Stopwatch::start();
            let budget = Budget::new(self.work_limit, self.is_cancelled);
            let outcome = Procedure::rate::<P>(puzzle, self.max, chains, &budget, &mut stopwatch);
            let nanos = stopwatch.nanos();
            if outcome != Outcome::Cancelled {
                (self.on_rated)(1);
            }
            (outcome, nanos)
        };
        let (pool, mut outcomes) =
            (Pool::default(), vec![(Outcome::Cancelled, 0.0); self.puzzles.len()]);
        let jobs =
            self.puzzles.par_chunks(PUZZLES_PER_JOB).zip(outcomes.par_chunks_mut(PUZZLES_PER_JOB));
        jobs.with_max_len(1).for_each(|(puzzles, outcomes)| {
            pool.with(|chains| {
                for (puzzle, outcome) in puzzles.iter().zip(outcomes) {
                    *outcome = rate_one(chains, puzzle);
                }
            });
        });
        outcomes
    }
}
