//! What a search is asked for, and what it has found.

use crate::solver::lanes::FurtherUnit;

/// What to search for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// Solutions, up to this limit. A deep search forgets its oldest guesses, so it may
    /// end as [`SearchEnd::Incomplete`].
    Count(u64),
    /// The same without forgetting. A deep search is split into subtrees, which takes longer.
    CountAll(u64),
    /// The solution that is smallest in reading order.
    Smallest,
}

impl Goal {
    #[inline]
    pub(super) fn limit(self) -> u64 {
        match self {
            Goal::Count(limit) | Goal::CountAll(limit) => limit,
            Goal::Smallest => 1,
        }
    }
}

/// The batch that some searches are about.
pub struct SearchGrids<'a> {
    pub puzzles: &'a [[u8; 81]],
    /// The units that they all have besides the classic ones.
    pub further_units: &'a [FurtherUnit],
    /// A search that finds solutions leaves one of them here. Other grids are left alone.
    pub solutions: &'a mut [[u8; 81]],
}

/// A puzzle to search, and what has been found.
#[derive(Clone, Copy, Debug)]
pub struct SearchTask {
    /// The puzzle's position in its batch.
    pub owner: u32,
    /// The number of solutions found. It may pass the limit.
    pub count: u64,
    /// Some of the search was forgotten.
    pub(super) has_forgotten: bool,
    pub(super) is_abandoned: bool,
    /// The step at which it began or last found a solution, and the steps that all its lanes have
    /// taken since then.
    pub(super) last_progress: u32,
    pub(super) lane_steps: u32,
}

/// How a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SearchEnd {
    /// Its count is exact, or has reached the limit.
    Finished,
    /// It forgot some guesses, and found too few solutions without them.
    Incomplete,
    /// It went on too long without a solution. The one-puzzle engine, which restarts, does better.
    Abandoned,
}

impl SearchTask {
    #[inline]
    pub fn new(owner: u32) -> SearchTask {
        SearchTask {
            owner,
            count: 0,
            has_forgotten: false,
            is_abandoned: false,
            last_progress: 0,
            lane_steps: 0,
        }
    }

    #[inline]
    pub fn end(&self, goal: Goal) -> SearchEnd {
        match self {
            _ if self.count >= goal.limit() => SearchEnd::Finished,
            SearchTask { is_abandoned: true, .. } => SearchEnd::Abandoned,
            SearchTask { has_forgotten: true, .. } => SearchEnd::Incomplete,
            _ => SearchEnd::Finished,
        }
    }

    #[inline]
    pub(super) fn is_over(&self, goal: Goal) -> bool {
        self.is_abandoned || self.count >= goal.limit()
    }
}
