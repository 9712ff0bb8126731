//! The check that a unique puzzle stays unique without one of its clues.
//!
//! It does unless some solution has another digit in that clue's cell. So the search bans the
//! clue's digit there and stops at one solution, which is far less work than counting to two.

use super::digs::Digs;
use super::{CheckResults, Checker};
use crate::solver::lanes::plane::Plane;
use crate::solver::lanes::search::{CellOrder, DepthFirst};

pub struct BySearch<P>(DepthFirst<P>);

impl<P: Plane> BySearch<P> {
    pub const EMPTY: Self = BySearch(DepthFirst::EMPTY);
}

impl<P: Plane> Checker<P> for BySearch<P> {
    #[inline(always)]
    fn step(&mut self, fresh: P, live: P, digs: &Digs<P>) -> CheckResults<P> {
        // Backtracking restores the banned candidate, so it is removed again at every step.
        self.0.propagator.give(fresh, &digs.solutions, &digs.clues, &digs.target);
        self.0.trail.clear(fresh);
        let mut state = self.0.propagate(live, &[]);
        // Most of these puzzles have many solutions, so a guess is seldom wrong. It pays to guess at every step.
        state.stalled = live & !state.at_leaf;
        let found_none = state.exhausted & !state.solved;
        let too_deep = found_none & self.0.trail.has_forgotten;
        self.0.branch(&state, live & !(found_none | state.solved), CellOrder::Best);
        CheckResults { passed: found_none & !too_deep, failed: state.solved, too_deep }
    }
}
