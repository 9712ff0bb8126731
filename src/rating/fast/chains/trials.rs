//! The trials of every candidate in a position, as true and as false.

use rayon::prelude::*;

use super::inner::{self, Conflicts, Workspace};
use super::length::{greatest_size, tenths_for};
use super::state::{Start, State};
use super::trial::Trial;
use crate::rating::fast::budget::Budget;
use crate::rating::fast::pool::Pool;
use crate::rating::fast::position::Position;
use crate::rating::fast::steps::Steps;
use crate::rating::fast::stopwatch::Stopwatch;
use crate::rating::{Outcome, Rule};
use crate::solver::lanes::plane::{Plane, kernel};

/// Trials with chains inside are shared among threads. A job takes the trials of this many candidates.
const CANDIDATES_PER_JOB: usize = 4;

#[derive(Default)]
pub struct Trials<const W: usize> {
    /// For each candidate, its trial as false and as true.
    trials: Vec<[Trial<W>; 2]>,
    conflicts: Conflicts<W>,
    workspaces: Pool<Workspace<W>>,
}

/// What all the trials of one rule in one position share.
pub struct Setting<'a, const W: usize> {
    pub rule: Rule,
    pub start: &'a Start<'a, W>,
    /// The conflicts in the start position, if the rule has static chains inside.
    pub conflicts: &'a Conflicts<W>,
    pub budget: &'a Budget<'a>,
}

impl<const W: usize> Trials<W> {
    #[inline(always)]
    pub fn of(&self, number: usize, is_true: bool) -> &Trial<W> {
        &self.trials[number][usize::from(is_true)]
    }

    /// Runs the trials of a rule in the puzzle's own position, where the rule before has just failed.
    pub fn run_outermost<P: Plane>(
        &mut self,
        rule: Rule,
        start: &Start<W>,
        steps: &mut Steps,
        position: &Position,
        budget: &Budget,
        stopwatch: &mut Stopwatch,
    ) -> Result<(), Outcome> {
        self.prepare::<P>(rule, start);
        if rule == Rule::DynamicChains {
            self.run_within_bound::<P>(start, position, steps);
            return Ok(());
        }
        let setting = Setting { rule, start, conflicts: &self.conflicts, budget };
        // These rules only add a kind of inner step to the end of the list of the rule before.
        let goes_on = rule <= Rule::NestedMultipleChains;
        let run_some = |(job, trials): (usize, &mut [[Trial<W>; 2]])| {
            self.workspaces.with(|workspace| {
                for (number, trials) in (job * CANDIDATES_PER_JOB..).zip(trials) {
                    if start.alive.has(number) {
                        budget.spend(rule, 2)?;
                        run_both::<P, W>(&setting, number, trials, goes_on, workspace)?;
                    }
                }
                Ok(())
            })
        };
        let trials = &mut self.trials[..start.numbering.len()];
        if rule == Rule::DynamicChainsPlus {
            return trials.chunks_mut(CANDIDATES_PER_JOB).enumerate().try_for_each(run_some);
        }
        stopwatch.in_parallel(|jobs| {
            trials
                .par_chunks_mut(CANDIDATES_PER_JOB)
                .enumerate()
                .try_for_each(|job| jobs.time(|| run_some(job)))
        })
    }

    /// Runs the trials of a rule inside another trial.
    pub fn run_inner<P: Plane>(
        &mut self,
        rule: Rule,
        start: &Start<W>,
        budget: &Budget,
    ) -> Result<(), Outcome> {
        self.prepare::<P>(rule, start);
        let setting = Setting { rule, start, conflicts: &self.conflicts, budget };
        budget.spend(rule, 2 * start.alive.len())?;
        self.workspaces.with(|workspace| {
            start.alive.ones().try_for_each(|number| {
                run_both::<P, W>(&setting, number, &mut self.trials[number], false, workspace)
            })
        })
    }

    fn prepare<P: Plane>(&mut self, rule: Rule, start: &Start<W>) {
        if self.trials.len() < start.numbering.len() {
            self.trials.resize_with(start.numbering.len(), Default::default);
        }
        if rule == Rule::NestedChains {
            self.conflicts.find::<P>(start);
        }
    }

    /// Runs trials that use only singles. Each contradiction may cut short the trials after it.
    fn run_within_bound<P: Plane>(
        &mut self,
        start: &Start<W>,
        position: &Position,
        steps: &mut Steps,
    ) {
        kernel!({
            let (base, mut state) = (Rule::DynamicChains.difficulty().tenths(), State::default());
            for number in start.alive.ones() {
                for (trial, is_true) in self.trials[number].iter_mut().zip([false, true]) {
                    trial.assume(start, &mut state, number, is_true);
                    trial.follow_singles::<false>(
                        start,
                        &mut state,
                        greatest_size(steps.bound() - base),
                    );
                    if let Some([last, opposite]) = trial.contradiction() {
                        let difficulty =
                            base + tenths_for(last.statements() + opposite.statements());
                        steps.settle(position, difficulty, start.numbering.candidate(number));
                    }
                }
            }
        })
    }
}

/// Runs both trials of a candidate, or goes on with them.
fn run_both<P: Plane, const W: usize>(
    setting: &Setting<W>,
    number: usize,
    trials: &mut [Trial<W>; 2],
    goes_on: bool,
    workspace: &mut Workspace<W>,
) -> Result<(), Outcome> {
    kernel!({
        let start = setting.start;
        for (trial, is_true) in trials.iter_mut().zip([false, true]) {
            if goes_on {
                trial.restore(start, &mut workspace.state);
                inner::take_steps::<P, W>(setting, trial, workspace, true)?;
            } else {
                trial.assume(start, &mut workspace.state, number, is_true);
            }
            while trial.has_news() {
                trial.follow_singles::<false>(start, &mut workspace.state, usize::MAX);
                if setting.rule == Rule::DynamicChains || trial.contradiction().is_some() {
                    break;
                }
                inner::take_steps::<P, W>(setting, trial, workspace, false)?;
            }
        }
        Ok(())
    })
}
