//! The lane engine, which works on many 9x9 puzzles at once, one in each *bit* of a vector.
//!
//! A *plane* is one such vector, and a *lane* is one bit position in it. The state is 729 planes,
//! one for each digit and cell, and bit `i` of every plane belongs to puzzle `i`. All logic is AND,
//! OR and NOT on whole planes, with no shuffle and no branch on a puzzle's data. It is written
//! once, over [`plane::Plane`], and only [`backend`] knows an instruction set.
//!
//! A plane also serves as a set of lanes. An argument named `lanes` says which lanes to work on,
//! and a function that returns a plane answers a yes-or-no question for every lane.

// Kernels index several tables by the same band, stack, row and column.
#![allow(clippy::needless_range_loop)]

mod backend;
pub mod candidates;
pub mod counting;
mod further_units;
pub mod grade;
pub mod packed;
pub mod plane;
pub mod round;
pub mod search;
mod shares;
#[cfg(test)]
pub mod tests;
pub mod transpose;
pub mod wrong;

pub use backend::Backend;
#[cfg(feature = "files")]
pub use backend::with_wide_vectors;
pub use further_units::FurtherUnit;
pub use grade::{Climbed, Stall};
pub use packed::{PackedGrid, PackedState};
pub use search::{Goal, SearchEnd, SearchGrids, SearchTask};
pub use shares::Shares;

use self::grade::{Rungs, Trial};
use crate::solver::grading::{Bingos, End};
use crate::support::progress::Cancelled;

pub type Search = fn(
    &mut [SearchTask],
    SearchGrids,
    Goal,
    &mut Shares,
    &dyn Fn() -> bool,
) -> Result<(), Cancelled>;

/// The engine's entry points, compiled for one back end.
#[derive(Clone, Copy, Debug)]
pub struct Kernels {
    pub search: Search,
    pub first_climbs: fn(&mut [Climbed], &mut Shares) -> Vec<Stall>,
    pub fill_singles: fn(&mut [PackedGrid]),
    pub climb_by_singles: fn(&mut [PackedState]) -> Vec<End>,
    climb_trials: fn(&mut [Trial], Rungs, &mut Shares),
}

struct MakeKernels;

impl plane::WithPlane for MakeKernels {
    type Output = Kernels;

    fn run<P: plane::Plane>(self) -> Kernels {
        Kernels {
            search: search::search::<P>,
            first_climbs: grade::first_climbs::<P>,
            fill_singles: grade::singles::fill_all::<P>,
            climb_by_singles: grade::singles::climb_all::<P>,
            climb_trials: grade::climb_trials::<P>,
        }
    }
}

impl Kernels {
    /// The least number of Bingos for each puzzle that has a stall. `solutions` and the result are
    /// both indexed by [`Stall::puzzle`].
    pub fn count_bingos(
        self,
        stalls: &[Stall],
        solutions: &[PackedGrid],
        shares: &mut Shares,
    ) -> Vec<Bingos> {
        grade::count_bingos(self, stalls, solutions, shares)
    }
}
