//! One hard puzzle on all the lanes.
//!
//! It guesses first in the cells whose rules have met most dead ends. The first guesses matter most and are made with
//! least knowledge, so the search starts again a few times.

use super::plan::Plan;
use super::planes::{Planes, Until};
use crate::solver::backtrack::Budget;
use crate::solver::general::{Solutions, Wanted};
use crate::solver::lanes::plane::Plane;

/// The states that are taken at a time. Every back end takes as many, so that all make the same guesses.
const STATES: usize = 256;

/// The guesses of the first attempt, and how many times as many each later one may make.
const FIRST_CUTOFF: u64 = 2000;
const CUTOFF_GROWTH: u64 = 30;
const ROUNDS: usize = 4;
/// The share of its weight that a cell keeps from one step to the next.
const DECAY: f32 = 0.995;

pub struct Deep<'a> {
    pub plan: &'a Plan,
    pub start: &'a [u32],
    /// How often each cell has been in a dead end so far.
    pub weights: Vec<f32>,
    pub wanted: Wanted,
    pub budget: Budget<'a>,
}

pub fn search<P: Plane>(mut deep: Deep) -> Solutions {
    let (mut planes, mut best, mut cutoff) =
        (Planes::<P>::new(deep.plan), Solutions::default(), FIRST_CUTOFF);
    planes.narrower.dead_ends.counts = vec![0; deep.plan.blamed().count()];
    loop {
        let found = deep.attempt(&mut planes, cutoff);
        if !found.gave_up {
            return found;
        }
        best = best.or_more(found);
        if deep.budget.steps == 0 {
            return best;
        }
        cutoff = cutoff.saturating_mul(CUTOFF_GROWTH);
    }
}

impl Deep<'_> {
    /// Gives up after `cutoff` guesses, unless it is finding solutions.
    fn attempt<P: Plane>(&mut self, planes: &mut Planes<P>, mut cutoff: u64) -> Solutions {
        let (plan, words, mut found) = (self.plan, self.plan.words, Solutions::default());
        let (mut stack, mut record, mut numbers) =
            (Vec::new(), vec![0; words], vec![0; self.start.len()]);
        plan.pack_candidates(self.start, 0, &mut stack);
        while !stack.is_empty() {
            if (self.budget.is_cancelled)() {
                self.budget.steps = 0;
            }
            if self.budget.steps == 0 || (cutoff == 0 && found.count < 2) {
                return Solutions { gave_up: true, ..found };
            }
            planes.chooser.weigh(&self.weights);
            let states = stack.split_off(stack.len().saturating_sub(STATES * words));
            let mut last_guesses = vec![0; self.start.len()];
            for states in states.chunks(P::LANES * words) {
                states.chunks(words).enumerate().for_each(|(lane, state)| planes.put(lane, state));
                let ends = planes.step(states.len() / words, Until::Rounds(ROUNDS));
                for (lane, state) in states.chunks(words).enumerate() {
                    if ends.dead.has(lane) {
                        last_guesses[plan.guess_in(state).0] += 1;
                        continue;
                    }
                    planes.get(lane, &mut record);
                    if ends.stalled.has(lane) {
                        (cutoff, self.budget.steps) =
                            (cutoff.saturating_sub(1), self.budget.steps.saturating_sub(1));
                        plan.split(&record, &mut stack);
                    } else if !ends.solved.has(lane) {
                        stack.extend_from_slice(&record);
                    } else {
                        plan.unpack(&record, &mut numbers);
                        if !found.add_numbers(|| numbers.clone(), self.wanted) {
                            return found;
                        }
                    }
                }
            }
            self.learn(&mut planes.narrower.dead_ends.counts, &last_guesses);
        }
        found
    }

    fn learn(&mut self, dead_ends: &mut [u32], last_guesses: &[u32]) {
        // Under sums and the like, a dead end is mostly found far from its cause, so the last guess gets more blame.
        let guess_blame = if self.plan.circuits.is_empty() { 0.3 } else { 2.5 };
        for (weight, &count) in self.weights.iter_mut().zip(last_guesses) {
            *weight = *weight * DECAY + 0.01 + guess_blame * count as f32;
        }
        for (cells, count) in self.plan.blamed().zip(dead_ends) {
            let share = std::mem::take(count) as f32 / cells.len() as f32 * 0.8;
            cells.iter().for_each(|&cell| self.weights[usize::from(cell)] += share);
        }
    }
}
