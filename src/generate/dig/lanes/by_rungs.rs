//! Whether the rungs up to some top fill the cells in focus.
//!
//! Rungs that solve a puzzle still do without a clue exactly if they find that clue again.

use super::{Answers, Focus, Prover};
use crate::lanes::candidates::{Candidates, Cells, Grids};
use crate::lanes::grade::{locked, singles, subsets};
use crate::lanes::plane::Plane;
use crate::verdict::Technique;

pub struct ByRungs<P> {
    top: Technique,
    candidates: Candidates<P>,
    spare: Candidates<P>,
    open: Cells<P>,
    /// The clues or singles that the next step fills.
    filling: Cells<P>,
}

impl<P: Plane> ByRungs<P> {
    pub fn new(top: Technique) -> Self {
        let (candidates, cells) = (Candidates::EMPTY, [P::NONE; 81]);
        ByRungs { top, candidates, spare: candidates, open: cells, filling: cells }
    }
}

impl<P: Plane> Prover<P> for ByRungs<P> {
    #[inline(always)]
    fn start(&mut self, lanes: P, clues: &Grids<P>) {
        self.candidates.start(lanes, clues, &mut self.filling);
        for open in &mut self.open {
            *open |= lanes;
        }
    }

    #[inline(always)]
    fn step(&mut self, live: P, focus: &Focus<P>) -> Answers<P> {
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

        let yes = live & !focus.is_open(open, filling);
        let mut stuck = live & !(yes | moving);
        // A sweep of subsets costs the same for one lane as for all, so lanes wait for company.
        if *top > Technique::Claiming && 4 * stuck.count() < 3 * live.count() {
            stuck = P::NONE;
        }
        for rung in top.and_below() {
            if let Some(subsets) = rung.as_subsets().filter(|_| stuck.any()) {
                stuck &= !subsets::sweep(candidates, spare, subsets, stuck).changed;
            }
        }
        Answers { yes, no: stuck, given_up: P::NONE }
    }
}
