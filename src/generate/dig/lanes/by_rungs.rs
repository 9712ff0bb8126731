//! The check that the rungs up to `top` fill the target cells.
//!
//! Suppose that those rungs solve a puzzle. They still solve it without one of its clues exactly if
//! they can fill that clue's cell again. So the check of a removal can stop as soon as they do.

use super::digs::Digs;
use super::{CheckResults, Checker};
use crate::solver::grading::Technique;
use crate::solver::lanes::candidates::{CellPlanes, GridPlanes};
use crate::solver::lanes::grade::triples::{self, WrongCandidates};
use crate::solver::lanes::grade::{locked, singles, subsets};
use crate::solver::lanes::plane::Plane;
use crate::solver::lanes::round::Propagator;

pub struct ByRungs<P> {
    top: Technique,
    propagator: Propagator<P>,
    /// Below claiming, each rung has its own kernel. Those need the cells that have not been filled, and
    /// those that are being filled.
    open: CellPlanes<P>,
    filling: CellPlanes<P>,
    wrong: WrongCandidates<P>,
}

impl<P: Plane> ByRungs<P> {
    pub fn new(top: Technique) -> Self {
        ByRungs {
            top,
            propagator: Propagator::EMPTY,
            open: [P::NONE; 81],
            filling: [P::NONE; 81],
            wrong: WrongCandidates::EMPTY,
        }
    }

    /// Clears the `fresh` lanes, and then gives the digits that `grids` have in the cells of `clues`.
    #[inline(always)]
    pub fn give(&mut self, fresh: P, grids: &GridPlanes<P>, clues: &CellPlanes<P>) {
        self.propagator.give(fresh, grids, clues, None);
        if self.top < Technique::Claiming {
            for open in &mut self.open {
                *open |= fresh;
            }
        }
    }

    /// The lanes in which a cell's digit has been worked out.
    #[inline(always)]
    pub fn is_known(&self, cell: usize) -> P {
        self.propagator.settled[cell] | !self.propagator.free[cell]
    }

    /// Applies the rungs up to claiming once, and returns the lanes in which they may do more.
    #[inline(always)]
    pub fn climb_cheaply(&mut self, live: P) -> P {
        let ByRungs { top, propagator, open, filling, .. } = self;
        if *top >= Technique::Claiming {
            return propagator.round_until_stall();
        }
        let Propagator { candidates, settled, .. } = propagator;
        for cell in 0..81 {
            filling[cell] = open[cell] & settled[cell];
        }
        singles::fill(candidates, open, filling);
        let mut moving = P::NONE;
        if *top == Technique::Pointing {
            moving = locked::sweep(candidates, Technique::Pointing, live);
        }
        if *top >= Technique::HiddenSingle {
            singles::find_hidden(candidates, open, filling);
        }
        moving |= singles::find_naked(candidates, open, filling);
        for cell in 0..81 {
            settled[cell] |= filling[cell];
        }
        moving
    }

    /// Takes one step in the `live` lanes, and returns those whose check has ended. It is quicker if the
    /// `solutions` are known.
    #[inline(always)]
    pub fn climb(
        &mut self,
        live: P,
        target: &CellPlanes<P>,
        solutions: Option<&GridPlanes<P>>,
    ) -> CheckResults<P> {
        let has_subsets = self.top > Technique::Claiming;
        let (unknown, stuck) = loop {
            let (moving, mut unknown) = (self.climb_cheaply(live), P::NONE);
            for (cell, &target) in target.iter().enumerate() {
                unknown |= target & !self.is_known(cell);
            }
            let mut stuck = live & unknown & !moving;
            // A sweep of subsets costs as much for one lane as for all, so it is put off until most need it.
            if has_subsets && 3 * stuck.count() < 2 * live.count() {
                stuck = P::NONE;
            }
            // So does starting new checks.
            if 3 * (stuck | (live & !unknown)).count() >= live.count() {
                break (unknown, stuck);
            }
        };
        let (mut changed, mut swept) = (P::NONE, Technique::Claiming);
        if let Some(solutions) =
            solutions.filter(|_| self.top >= Technique::NakedTriple && stuck.any())
        {
            changed =
                triples::sweep(&mut self.propagator.candidates, solutions, &mut self.wrong, stuck);
            swept = Technique::NakedTriple;
        }
        for rung in self.top.and_below().iter().filter(|&&rung| rung > swept) {
            if let Some(subsets) = rung.as_subsets().filter(|_| (stuck & !changed).any()) {
                changed |=
                    subsets::sweep(&mut self.propagator.candidates, None, subsets, stuck).changed;
            }
        }
        CheckResults { passed: live & !unknown, failed: stuck & !changed, too_deep: P::NONE }
    }
}

impl<P: Plane> Checker<P> for ByRungs<P> {
    #[inline(always)]
    fn step(&mut self, fresh: P, live: P, digs: &Digs<P>) -> CheckResults<P> {
        self.give(fresh, &digs.solutions, &digs.clues);
        self.climb(live, &digs.target, Some(&digs.solutions))
    }
}
