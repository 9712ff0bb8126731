//! The check that the rungs up to `top` fill the target cells.
//!
//! Suppose that those rungs solve a puzzle. They still solve it without one of its clues exactly if
//! they can fill that clue's cell again. So the check of a removal can stop as soon as they do.

use super::{CheckResults, Checker, Target};
use crate::solver::grading::Technique;
use crate::solver::lanes::candidates::{CandidatePlanes, CellPlanes, GridPlanes};
use crate::solver::lanes::grade::{locked, singles, subsets};
use crate::solver::lanes::plane::Plane;

pub struct ByRungs<P> {
    top: Technique,
    candidates: CandidatePlanes<P>,
    spare: CandidatePlanes<P>,
    open: CellPlanes<P>,
    /// The clues or singles that the next step fills.
    filling: CellPlanes<P>,
}

impl<P: Plane> ByRungs<P> {
    pub fn new(top: Technique) -> Self {
        let (candidates, cells) = (CandidatePlanes::EMPTY, [P::NONE; 81]);
        ByRungs { top, candidates, spare: candidates, open: cells, filling: cells }
    }
}

impl<P: Plane> Checker<P> for ByRungs<P> {
    #[inline(always)]
    fn start(&mut self, lanes: P, clues: &GridPlanes<P>) {
        self.candidates.start(lanes, clues, &mut self.filling);
        for open in &mut self.open {
            *open |= lanes;
        }
    }

    #[inline(always)]
    fn step(&mut self, live: P, target: &Target<P>) -> CheckResults<P> {
        let ByRungs { top, candidates, spare, open, filling } = self;
        singles::fill(candidates, open, filling);
        let mut moving = P::NONE;
        for rung in [Technique::Pointing, Technique::Claiming] {
            if rung <= *top {
                moving |= locked::sweep(candidates, rung, live);
            }
        }
        if *top >= Technique::HiddenSingle {
            singles::find_hidden(candidates, open, filling);
        }
        moving |= singles::find_naked(candidates, open, filling);

        let passed = live & !target.is_open(open, filling);
        let mut stuck = live & !(passed | moving);
        // A sweep of subsets costs as much for one lane as for all, so it is put off until three
        // quarters of the lanes need it.
        if *top > Technique::Claiming && 4 * stuck.count() < 3 * live.count() {
            stuck = P::NONE;
        }
        for rung in top.and_below() {
            if let Some(subsets) = rung.as_subsets().filter(|_| stuck.any()) {
                stuck &= !subsets::sweep(candidates, spare, subsets, stuck).changed;
            }
        }
        CheckResults { passed, failed: stuck, too_deep: P::NONE }
    }
}
