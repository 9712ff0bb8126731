//! A step of the rating, with its proof.

mod chain;
#[cfg(feature = "serde")]
mod json;
mod pattern;
mod text;
mod translate;

pub use chain::{Cause, Chain, Link};
pub use pattern::{Part, Role};
pub use translate::Translation;

use super::position::{CandidateSet, Position, Statement};
use crate::board::Candidate;
use crate::rating::{Rating, Rule};

/// One deduction by a [`Rule`], with its proof.
///
/// The proof is a [pattern](Step::pattern) of cells, or [chains](Step::chains), or both. A step
/// displays as its [reason](Step::reason), and then the links of its chains on indented lines.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub(super) rule: Rule,
    pub(super) difficulty: Rating,
    pub(super) placement: Option<Candidate>,
    /// Until the step is [taken](take_all), this holds all that the proof rules out, even candidates
    /// that are gone. They may be back in an explanation, which leaves out some earlier steps.
    pub(super) removals: CandidateSet,
    pub(super) pattern: Vec<Part>,
    pub(super) chains: Vec<Chain>,
}

impl Step {
    /// The rule that justifies the step.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The step's difficulty, which for some rules grows with the size of the proof.
    pub fn difficulty(&self) -> Rating {
        self.difficulty
    }

    /// The digits that it places. Placing one removes it from the cell's peers.
    pub fn placements(&self) -> Vec<Candidate> {
        self.placement.into_iter().collect()
    }

    /// The candidates that it removes, in reading order.
    pub fn removals(&self) -> Vec<Candidate> {
        self.removals.iter().collect()
    }

    /// The groups of cells that the proof looks at. Beside several chains, this is the cell or unit
    /// whose options they assume.
    pub fn pattern(&self) -> &[Part] {
        &self.pattern
    }

    /// The chains of the proof. Rules that are easier than [`Rule::Chain`] have none.
    ///
    /// A lone chain ends in the opposite of one of its statements, and so refutes its assumption. Or,
    /// under [`Rule::Chain`], it leads from a false candidate to a true one, and so shows that one of
    /// the two is true. Several chains all end in the same statement, and one of their assumptions
    /// must hold.
    pub fn chains(&self) -> &[Chain] {
        &self.chains
    }

    /// A step that makes a statement hold.
    pub(super) fn proving(
        statement: Statement,
        rule: Rule,
        difficulty: Rating,
        chains: Vec<Chain>,
    ) -> Step {
        let (placement, removals) = match statement.is_true() {
            true => (Some(statement.candidate()), CandidateSet::EMPTY),
            false => (None, CandidateSet::only(statement.candidate())),
        };
        Step { rule, difficulty, placement, removals, pattern: Vec::new(), chains }
    }

    /// Whether the step would do anything.
    pub(super) fn changes(&self, position: &Position) -> bool {
        let candidates = position.candidates();
        self.placement.is_some_and(|placed| candidates.contains(placed))
            || self.removals.meets(candidates)
    }

    /// Applies the step, and says whether that did anything.
    pub(super) fn apply(&self, position: &mut Position) -> bool {
        let changes = self.changes(position);
        match self.placement {
            _ if !changes => {}
            Some(placed) => position.fill(placed),
            None => position.remove_all(self.removals),
        }
        changes
    }

    /// Orders steps from the easiest to follow.
    pub(super) fn complexity(&self) -> (Rating, usize) {
        (self.difficulty, self.pattern.len() + self.links().count())
    }

    pub(super) fn links(&self) -> impl Iterator<Item = &Link> {
        self.chains.iter().flat_map(Chain::links)
    }

    /// The *premises*: the candidates that must be gone for the proof to hold.
    pub(super) fn premises(&self) -> CandidateSet {
        let of_inner_steps = self.links().filter_map(Link::inner_premises);
        of_inner_steps.fold(self.own_premises(), |all, premises| all | premises)
    }

    /// The step's premises, without the premises of the steps inside its chains.
    pub(super) fn own_premises(&self) -> CandidateSet {
        let of_links = self.links().filter_map(Link::own_premises);
        of_links.fold(pattern::premises(&self.pattern), |all, premises| all | premises)
    }

    /// Whether the proof speaks of any of some candidates.
    pub(super) fn mentions(&self, candidates: CandidateSet) -> bool {
        let in_part = |part: &Part| CandidateSet::new(part.cells, part.digits).meets(candidates);
        let in_link = |link: &Link| {
            candidates.contains(link.candidate())
                || link.inner_step().is_some_and(|inner| inner.mentions(candidates))
        };
        self.pattern.iter().any(in_part) || self.links().any(in_link)
    }

    /// Drops from the proof's patterns what is not in the position.
    fn trim_patterns(&mut self, position: &Position) {
        self.pattern.iter_mut().for_each(|part| part.trim(position));
        for link in self.chains.iter_mut().flat_map(|chain| &mut chain.links) {
            if let Cause::Step(inner) = &mut link.cause {
                let mut inside = position.clone();
                link.rests_on.iter().for_each(|&candidate| inside.remove(candidate));
                inner.trim_patterns(&inside);
            }
        }
    }
}

/// Applies steps that all hold in `position`, one after another. It returns those that did anything,
/// cut down to what a player would see and remove.
pub(super) fn take_all(mut steps: Vec<Step>, position: &mut Position) -> Vec<Step> {
    steps.iter_mut().for_each(|step| step.trim_patterns(position));
    steps.retain_mut(|step| {
        step.removals = step.removals & position.candidates();
        step.apply(position)
    });
    steps
}
