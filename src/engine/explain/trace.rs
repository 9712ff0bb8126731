//! Finds the steps: one instance at a time, always of the lowest rung that has one.

use super::Step;
use super::traced::Traced;
use crate::board::{CellIndex, Digit, Grid};
use crate::solver::backtrack::Budget;
use crate::solver::grading::{Bingos, Difficulty, Technique};

pub struct Tracer<'a> {
    /// The guesses that search may still make.
    budget: Budget<'a>,
}

impl Tracer<'_> {
    pub fn new(budget: Budget) -> Tracer {
        Tracer { budget }
    }

    /// The steps from a state to its solution, given the Bingos that its stall needs. There are none if
    /// search runs out of its budget.
    pub fn solve(
        &mut self,
        mut state: impl Traced,
        solution: &Grid,
        mut bingos: Bingos,
    ) -> Option<Vec<Step>> {
        let mut steps = climb_soundly(&mut state);
        while let Some(cell) = state.fewest_candidates() {
            let step = if bingos == Bingos::More {
                let wrong = state
                    .candidates(cell)
                    .iter()
                    .find(|&digit| Some(digit) != solution.get(cell))?;
                self.refute(&state, (cell, wrong))?
            } else {
                // Of the Bingos that are enough, a person is best served by the shortest.
                let mut shortest: Option<Step> = None;
                for (cell, digit) in state.enough_bingos(solution, bingos, self.budget.is_cancelled)
                {
                    let most = shortest
                        .as_ref()
                        .and_then(Step::trial)
                        .map_or(usize::MAX, |it| it.len().saturating_sub(1));
                    let mut trial = state.clone();
                    trial.fill(cell, digit);
                    let steps =
                        Vec::from_iter(steps_from(&mut trial, Difficulty::Expert).take(most));
                    if let Some(dead_end) = trial.dead_end() {
                        shortest = Some(Step::of_trial(
                            Technique::BowmansBingo,
                            (state.geometry(), state.candidates(cell)),
                            (cell, digit),
                            steps,
                            dead_end,
                        ));
                    }
                }
                bingos = Bingos::One;
                shortest?
            };
            state.take(&step);
            steps.push(step);
            steps.extend(climb_soundly(&mut state));
        }
        Some(steps)
    }

    /// Assumes a digit that is known to be wrong, and follows it to a contradiction. Where the ladder
    /// stalls, every candidate is wrong as well, and is refuted in its turn.
    fn refute(&mut self, state: &impl Traced, (cell, digit): (CellIndex, Digit)) -> Option<Step> {
        let mut trial = state.clone();
        trial.fill(cell, digit);
        let mut steps = climb(&mut trial);
        while trial.dead_end().is_none() {
            self.budget.steps =
                self.budget.steps.checked_sub(1).filter(|_| !(self.budget.is_cancelled)())?;
            let next = trial.fewest_candidates()?;
            let step = self.refute(&trial, (next, trial.candidates(next).first()?))?;
            trial.take(&step);
            steps.push(step);
            steps.extend(climb(&mut trial));
        }
        Some(Step::of_trial(
            Technique::Search,
            (state.geometry(), state.candidates(cell)),
            (cell, digit),
            steps,
            trial.dead_end()?,
        ))
    }
}

/// Takes steps until a contradiction, the solution or a stall.
pub fn climb(state: &mut impl Traced) -> Vec<Step> {
    steps_from(state, Difficulty::Expert).collect()
}

/// The same for a state that holds a solution, and so needs no look for a contradiction.
fn climb_soundly(state: &mut impl Traced) -> Vec<Step> {
    let mut steps = Vec::with_capacity(64);
    while let Some(step) = state.easiest_step(Difficulty::Expert) {
        state.take(&step);
        steps.push(step);
    }
    steps
}

/// Takes such steps one at a time, by the rungs up to some difficulty.
pub fn steps_from(state: &mut impl Traced, up_to: Difficulty) -> impl Iterator<Item = Step> {
    std::iter::from_fn(move || {
        let step = state.dead_end().is_none().then(|| state.easiest_step(up_to))??;
        state.take(&step);
        Some(step)
    })
}
