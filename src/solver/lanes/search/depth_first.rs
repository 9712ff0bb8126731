//! One step of a depth-first search in every lane. A step is [`DepthFirst::propagate`] followed by
//! [`DepthFirst::branch`], and between the two the caller deals with the lanes that have ended.

use super::branch::{Branching, CellOrder};
use super::trail::Trail;
use crate::solver::lanes::FurtherUnit;
use crate::solver::lanes::candidates::GridPlanes;
use crate::solver::lanes::plane::Plane;
use crate::solver::lanes::round::Propagator;

/// The state of one search in each lane.
pub struct DepthFirst<P> {
    pub propagator: Propagator<P>,
    pub trail: Trail<P>,
    branching: Branching<P>,
}

/// The live lanes, sorted by what propagation found in them.
pub struct StepResult<P> {
    /// The lane holds a solution.
    pub solved: P,
    /// The lane has a solution or a contradiction, and no guess to go back to, so its search is
    /// over.
    pub exhausted: P,
    /// The lane needs to guess.
    pub stalled: P,
    /// The lane has a solution or a contradiction, so it needs to backtrack.
    pub at_leaf: P,
}

impl<P: Plane> DepthFirst<P> {
    pub const EMPTY: Self = DepthFirst {
        propagator: Propagator::EMPTY,
        trail: Trail::EMPTY,
        branching: Branching::EMPTY,
    };

    /// Starts a new search from `clues` in each of `lanes`.
    #[inline(always)]
    pub fn start(&mut self, lanes: P, clues: &GridPlanes<P>) {
        self.propagator.candidates.start(lanes, clues, &mut self.propagator.settled);
        self.propagator.forget_singles(lanes);
        self.trail.clear(lanes);
    }

    /// The first half of a step: rounds of propagation. Guessing costs about as much as one, so there are at
    /// least two, and more for as long as most lanes find many singles.
    ///
    /// A lane whose last round finds fewer than three counts as stalled. It would stall soon anyway, and
    /// guessing now is faster.
    #[inline(always)]
    pub fn propagate(&mut self, live: P, further_units: &[FurtherUnit]) -> StepResult<P> {
        self.propagator.narrow_units(further_units);
        let mut dead = self.propagator.round().dead;
        let round = loop {
            self.propagator.narrow_units(further_units);
            let round = self.propagator.round_before_guess(&mut self.branching.crowded);
            dead |= round.dead;
            if 2 * (live & round.found_many & !(dead | round.full)).count() <= live.count() {
                break round;
            }
        };
        dead |= self.propagator.breaks_units(further_units);
        let at_leaf = live & (dead | round.full);
        let stalled = live & !(at_leaf | round.found_many);
        StepResult {
            solved: at_leaf & !dead,
            exhausted: at_leaf & !self.trail.has_pending(),
            stalled,
            at_leaf,
        }
    }

    /// The second half of a step: each of the `continuing` lanes guesses if it has stalled, or
    /// backtracks if it is at a leaf.
    #[inline(always)]
    pub fn branch(&mut self, outcome: &StepResult<P>, continuing: P, order: CellOrder) {
        let (guessing, backtracking) = (continuing & outcome.stalled, continuing & outcome.at_leaf);
        if (guessing | backtracking).any() {
            self.branching.choose(&self.propagator, guessing, order);
            self.trail.advance(&mut self.propagator, &self.branching.chosen, backtracking);
        }
    }
}
