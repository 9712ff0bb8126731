//! The check that the rungs up to `top` fill the target cells.
//!
//! Suppose that those rungs solve a puzzle. They still solve it without one of its clues exactly if
//! they can fill that clue's cell again. So the check of a removal can stop as soon as they do.

use super::digs::Digs;
use super::{CheckResults, Checker};
use crate::solver::grading::Technique;
use crate::solver::lanes::candidates::{CellPlanes, GridPlanes};
use crate::solver::lanes::plane::Plane;
use crate::solver::lanes::wrong::WrongCandidates;

pub struct ByRungs<P> {
    top: Technique,
    pub state: WrongCandidates<P>,
}

impl<P: Plane> ByRungs<P> {
    pub fn new(top: Technique) -> Self {
        ByRungs { top, state: WrongCandidates::EMPTY }
    }

    /// Takes one step in the `live` lanes, and returns those whose check has ended.
    #[inline(always)]
    pub fn climb(
        &mut self,
        live: P,
        target: &CellPlanes<P>,
        solutions: &GridPlanes<P>,
    ) -> CheckResults<P> {
        let has_subsets = self.top > Technique::Claiming;
        let (unknown, mut stuck) = loop {
            let (moving, mut unknown) = (self.state.round(self.top), P::NONE);
            for (&target, &known) in target.iter().zip(&self.state.known) {
                unknown |= target & !known;
            }
            let mut stuck = live & unknown & !moving;
            // A sweep of subsets costs as much for one lane as for all, so it is put off until most need it.
            if has_subsets && 3 * stuck.count() < 2 * live.count() {
                stuck = P::NONE;
            }
            // So does starting new checks. The two shares add up to no more than all, or lanes could wait for ever.
            if 3 * (stuck | (live & !unknown)).count() >= live.count() {
                break (unknown, stuck);
            }
        };
        if has_subsets && stuck.any() {
            stuck &= !self.state.sweep_subsets(self.top, solutions, stuck);
        }
        CheckResults { passed: live & !unknown, failed: stuck, too_deep: P::NONE }
    }
}

impl<P: Plane> Checker<P> for ByRungs<P> {
    #[inline(always)]
    fn take_new_digs(&mut self, digs: &Digs<P>) {
        self.state.set_solutions(&digs.solutions);
    }

    #[inline(always)]
    fn step(&mut self, fresh: P, live: P, digs: &Digs<P>) -> CheckResults<P> {
        self.state.give(fresh, &digs.clues);
        self.climb(live, &digs.target, &digs.solutions)
    }
}
