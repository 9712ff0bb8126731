//! The procedure that turns the rules into a rating.

use super::budget::Budget;
use super::found::Found;
use super::position::{CandidateSet, Position};
use super::rules;
use super::step::Step;
use crate::rating::{Outcome, Rated, Rating, Rule, RuleSet};

/// Which of a sweep's steps are taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Schedule {
    /// All of them. This defines the rating.
    AllAtOnce,
    /// Those that a player would take in turn. A step is skipped if it mentions a candidate that an
    /// earlier one has removed, and no chain is followed while a single waits. This makes a solution
    /// shorter and easier to follow, but once in a while it ends with another rating.
    InTurn,
}

/// A puzzle on its way to being solved, one *sweep* at a time. A sweep takes the first rule that has
/// any step, raises the rating to the easiest of them, and applies all that are within the rating.
#[derive(Clone, Debug)]
pub struct Solver {
    position: Position,
    schedule: Schedule,
    rating: Rating,
    /// The rating when the first cell was filled.
    pearl: Option<Rating>,
    /// The rating after the first sweep.
    diamond: Option<Rating>,
    /// The rule that last raised the rating.
    rule: Option<Rule>,
    rules: RuleSet,
}

impl Solver {
    pub fn new(position: Position, schedule: Schedule) -> Solver {
        let (rating, rules) = (Rating::from_tenths(0), RuleSet::default());
        Solver { position, schedule, rating, pearl: None, diamond: None, rule: None, rules }
    }

    /// Sweeps to the end, and shows the steps of each sweep to `visit`.
    pub fn finish(
        mut self,
        max: Option<Rating>,
        budget: &Budget,
        mut visit: impl FnMut(Vec<Step>),
    ) -> Outcome {
        loop {
            match self.sweep(max, budget) {
                Ok(steps) => visit(steps),
                Err(outcome) => return outcome,
            }
        }
    }

    /// Makes one sweep and gives its steps, or says how the rating ended.
    ///
    /// The steps all hold in the position before the sweep, and come with the easiest first. One that
    /// would only repeat those before it is left out.
    pub fn sweep(&mut self, max: Option<Rating>, budget: &Budget) -> Result<Vec<Step>, Outcome> {
        if self.position.candidates().is_empty() {
            return Err(self.rated().map_or(Outcome::Unfinished, Outcome::Rated));
        }
        let mut steps = self.steps_of_first_rule(max, budget)?;
        steps.sort_by_key(Step::complexity);
        let Step { rule, difficulty, .. } = steps[0];
        if max.is_some_and(|max| difficulty > max) {
            return Err(Outcome::Above);
        }
        if difficulty > self.rating {
            (self.rating, self.rule) = (difficulty, Some(rule));
        }
        let before = self.position.candidates();
        steps.retain(|step| self.is_due(step, before) && step.apply(&mut self.position));
        self.rules.insert(rule);
        self.diamond.get_or_insert(self.rating);
        if steps.iter().any(|step| step.placement.is_some()) {
            self.pearl.get_or_insert(self.rating);
        }
        Ok(steps)
    }

    /// Whether the schedule takes a step that was found when the candidates were `before`.
    fn is_due(&self, step: &Step, before: CandidateSet) -> bool {
        let single_waits = || step.rule >= Rule::Chain && self.position.has_single();
        self.schedule == Schedule::AllAtOnce
            || !(step.mentions(before - self.position.candidates()) || single_waits())
    }

    fn steps_of_first_rule(
        &self,
        max: Option<Rating>,
        budget: &Budget,
    ) -> Result<Vec<Step>, Outcome> {
        budget.check_cancelled()?;
        for &rule in Rule::ALL {
            if max.is_some_and(|max| rule.difficulty() > max) {
                return Err(Outcome::Above);
            }
            let mut found = Found::new(rule, &self.position, self.rating, budget);
            (rules::definition(rule).find)(&self.position, &mut found);
            if let Some(outcome) = found.stopped {
                return Err(outcome);
            }
            let steps = found.into_steps();
            if !steps.is_empty() {
                return Ok(steps);
            }
        }
        Err(Outcome::Unfinished)
    }

    fn rated(&self) -> Option<Rated> {
        let Solver { rating, rules, .. } = *self;
        Some(Rated { rating, pearl: self.pearl?, diamond: self.diamond?, rule: self.rule?, rules })
    }
}
