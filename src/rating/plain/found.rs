//! Where a rule's finder puts its steps.

use super::budget::Budget;
use super::position::{CandidateSet, Position};
use super::step::{Part, Step};
use crate::board::Candidate;
use crate::rating::{Outcome, Rating, Rule};

/// The steps of one rule in one position.
pub struct Found<'a> {
    pub rule: Rule,
    pub budget: &'a Budget<'a>,
    /// Why the finder gave up, if it did. Its steps are then incomplete.
    pub stopped: Option<Outcome>,
    position: &'a Position,
    /// The rating so far.
    rating: Rating,
    /// The least difficulty among the steps.
    least: Option<Rating>,
    steps: Vec<Step>,
}

impl<'a> Found<'a> {
    pub fn new(
        rule: Rule,
        position: &'a Position,
        rating: Rating,
        budget: &'a Budget<'a>,
    ) -> Found<'a> {
        Found { rule, budget, stopped: None, position, rating, least: None, steps: Vec::new() }
    }

    /// Whether a step of this difficulty could be applied. Finders of chains use it to stop early.
    pub fn wants(&self, difficulty: Rating) -> bool {
        self.least.is_none_or(|least| difficulty <= least.max(self.rating))
    }

    /// Adds a step, unless it would do nothing or is too hard to be applied.
    pub fn add(&mut self, step: Step) {
        if self.wants(step.difficulty) && step.changes(self.position) {
            self.least = Some(self.least.map_or(step.difficulty, |old| old.min(step.difficulty)));
            self.steps.push(step);
        }
    }

    /// Adds a step that fills a cell.
    pub fn place(&mut self, placed: Candidate, pattern: &[Part]) {
        self.add(Step { placement: Some(placed), ..self.step(0, pattern) });
    }

    /// Adds a step that removes candidates.
    pub fn remove(&mut self, removals: CandidateSet, pattern: &[Part]) {
        self.remove_harder(0, removals, pattern);
    }

    /// Adds a step that removes candidates, and is some tenths harder than the rule's easiest.
    pub fn remove_harder(&mut self, tenths: usize, removals: CandidateSet, pattern: &[Part]) {
        if removals.meets(self.position.candidates()) {
            self.add(Step { removals, ..self.step(tenths, pattern) });
        }
    }

    /// The steps that are no harder than the easiest of them, or than the rating so far.
    pub fn into_steps(mut self) -> Vec<Step> {
        let mut steps = std::mem::take(&mut self.steps);
        steps.retain(|step| self.wants(step.difficulty));
        steps
    }

    fn step(&self, tenths: usize, pattern: &[Part]) -> Step {
        Step {
            rule: self.rule,
            difficulty: self.rule.difficulty_plus(tenths),
            placement: None,
            removals: CandidateSet::EMPTY,
            pattern: pattern.to_vec(),
            chains: Vec::new(),
        }
    }
}
