//! The proof of a step that starts from an assumption.

use smallvec::SmallVec;

use super::Step;
use crate::board::Candidate;
use crate::rating::plain::position::{CandidateSet, Constraint, Statement, Unit};

/// An assumption and what follows from it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chain {
    pub(crate) links: Vec<Link>,
}

impl Chain {
    /// The links. The first is the assumption, and each of the others rests on earlier ones.
    pub fn links(&self) -> &[Link] {
        &self.links
    }

    pub(crate) fn first(&self) -> &Link {
        &self.links[0]
    }

    pub(crate) fn last(&self) -> &Link {
        &self.links[self.links.len() - 1]
    }
}

/// A statement in a chain, that a candidate is true or false, and why it follows.
///
/// It displays as both in words, without the proof of an inner step.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    pub(super) statement: Statement,
    pub(super) cause: Cause,
    pub(super) rests_on: SmallVec<[Candidate; 4]>,
}

/// Why a [`Link`] follows.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause {
    /// It is assumed.
    Assumption,
    /// A true candidate is the last in its cell. A false one shares its cell with a true one.
    Cell,
    /// A true candidate is its digit's last place in the unit. A false one shares its digit and the
    /// unit with a true one.
    Unit(Unit),
    /// The candidate is false by an inner step, which removes it or fills its cell. That step holds
    /// once the candidates that the link rests on are gone.
    Step(Box<Step>),
}

impl Link {
    /// The candidate that the statement is about.
    pub fn candidate(&self) -> Candidate {
        self.statement.candidate()
    }

    /// Whether the statement says that the candidate is true.
    pub fn is_true(&self) -> bool {
        self.statement.is_true()
    }

    /// Why the statement follows.
    pub fn cause(&self) -> &Cause {
        &self.cause
    }

    /// The candidates of the earlier links that it rests on. A candidate that is false by its cell
    /// or unit rests on one that is true. Any other rests on ones that are false.
    pub fn rests_on(&self) -> &[Candidate] {
        &self.rests_on
    }

    pub(crate) fn statement(&self) -> Statement {
        self.statement
    }

    pub(crate) fn inner_step(&self) -> Option<&Step> {
        if let Cause::Step(inner) = &self.cause { Some(inner) } else { None }
    }

    pub(crate) fn assuming(statement: Statement) -> Link {
        Link { statement, cause: Cause::Assumption, rests_on: SmallVec::new() }
    }

    pub(crate) fn by_constraint(
        statement: Statement,
        constraint: Constraint,
        rests_on: impl IntoIterator<Item = Candidate>,
    ) -> Link {
        let cause = match constraint {
            Constraint::Cell(_) => Cause::Cell,
            Constraint::Unit(unit, _) => Cause::Unit(unit),
        };
        Link { statement, cause, rests_on: rests_on.into_iter().collect() }
    }

    pub(crate) fn by_step(removed: Candidate, step: &Step, rests_on: &[Candidate]) -> Link {
        // The step's other removals are of no use to this link.
        let removals = step.removals & CandidateSet::only(removed);
        let cause = Cause::Step(Box::new(Step { removals, ..step.clone() }));
        Link { statement: Statement::new(removed, false), cause, rests_on: rests_on.into() }
    }

    /// For a true candidate, its rivals that were gone before the chain began.
    pub(super) fn own_premises(&self) -> Option<CandidateSet> {
        let candidate = self.is_true().then(|| self.candidate())?;
        let constraint = match self.cause {
            Cause::Cell => Constraint::Cell(candidate.cell()),
            Cause::Unit(unit) => Constraint::Unit(unit, candidate.digit()),
            Cause::Assumption | Cause::Step(_) => return None,
        };
        let mut premises = self.without_earlier_links(constraint.candidates());
        premises.remove(candidate);
        Some(premises)
    }

    /// The premises of its inner step that were gone before the chain began.
    pub(super) fn inner_premises(&self) -> Option<CandidateSet> {
        Some(self.without_earlier_links(self.inner_step()?.premises()))
    }

    fn without_earlier_links(&self, mut candidates: CandidateSet) -> CandidateSet {
        self.rests_on.iter().for_each(|&candidate| candidates.remove(candidate));
        candidates
    }
}
