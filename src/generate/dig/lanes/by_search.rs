//! The check that a unique puzzle stays unique without one of its clues.
//!
//! It does unless some solution has another digit in that clue's cell. So the search bans the
//! clue's digit there and stops at one solution, which is far less work than counting to two.

use super::{CheckResults, Checker, Target};
use crate::solver::lanes::candidates::GridPlanes;
use crate::solver::lanes::plane::Plane;
use crate::solver::lanes::search::{CellOrder, DepthFirst};

pub struct BySearch<P>(DepthFirst<P>);

impl<P: Plane> BySearch<P> {
    pub const EMPTY: Self = BySearch(DepthFirst::EMPTY);
}

impl<P: Plane> Checker<P> for BySearch<P> {
    #[inline(always)]
    fn start(&mut self, lanes: P, clues: &GridPlanes<P>) {
        self.0.start(lanes, clues);
    }

    #[inline(always)]
    fn step(&mut self, live: P, target: &Target<P>) -> CheckResults<P> {
        // Backtracking restores the banned candidate, so it is removed again at every step.
        target.ban(&mut self.0.propagator.candidates);
        // Most of these puzzles have many solutions, so a guess is seldom wrong. It pays to guess
        // early, as soon as a round finds fewer than seven singles.
        let state = self.0.propagate::<7>(live);
        let found_none = state.exhausted & !state.solved;
        let too_deep = found_none & self.0.trail.has_forgotten;
        self.0.branch(&state, live & !(found_none | state.solved), CellOrder::Best);
        CheckResults { passed: found_none & !too_deep, failed: state.solved, too_deep }
    }
}
