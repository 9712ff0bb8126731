//! Steps in words. The sentence that states each rule's reason is in the rule's own file.

use std::fmt::{self, Display};

use super::{Cause, Chain, Link, Part, Step};
use crate::board::DigitSet;
use crate::board::classic::CellSet;
use crate::rating::plain::position::{CandidateSet, DIGITS};
use crate::support::list::{all_of, one_of};

/// Chains are set in far enough to stand clear of the numbers in a list of steps.
const CHAIN_INDENT: usize = 8;
const INDENT: usize = 2;

/// A clause for each group of digits that go from the same cells, with a singular or plural verb.
fn removals_in_words(removals: CandidateSet, [singular, plural]: [&str; 2]) -> String {
    let mut groups: Vec<(DigitSet, CellSet)> = Vec::new();
    for digit in DIGITS.iter() {
        let cells = removals.places(digit);
        match groups.iter_mut().find(|group| group.1 == cells) {
            Some((digits, _)) => digits.insert(digit),
            None if !cells.is_empty() => groups.push((DigitSet::only(digit), cells)),
            None => {}
        }
    }
    let clause = |(digits, cells): (DigitSet, CellSet)| {
        let verb = if digits.len() == 1 { singular } else { plural };
        format!("{} {verb} {}", all_of(digits.iter()), all_of(cells.iter()))
    };
    groups.into_iter().map(clause).collect::<Vec<_>>().join("; ")
}

impl Part {
    /// Such as `r1c2 and r1c5`.
    pub(crate) fn cell_names(&self) -> String {
        all_of(self.cells.iter())
    }

    /// Such as `2 and 7`.
    pub(crate) fn digit_names(&self) -> String {
        all_of(self.digits.iter())
    }

    /// Such as `row 4`, or `rows 4 and 6`.
    pub(crate) fn unit_names(&self) -> String {
        let kind = self.units.first().map_or("", |unit| unit.kind());
        let plural = if self.units.len() > 1 { "s" } else { "" };
        format!("{kind}{plural} {}", all_of(self.units.iter().map(|unit| unit.number())))
    }
}

impl Step {
    /// Such as `r1c2 is 4`, or `4 and 6 leave r1c2; 7 leaves r1c2 and r1c5`.
    pub(crate) fn conclusion(&self) -> String {
        match self.placement {
            Some(placed) => format!("{} is {}", placed.cell(), placed.digit()),
            None => removals_in_words(self.removals, ["leaves", "leave"]),
        }
    }

    fn write_chains(&self, f: &mut fmt::Formatter<'_>, indent: usize) -> fmt::Result {
        self.chains.iter().try_for_each(|chain| chain.write(f, indent))
    }

    fn has_same_proof(&self, other: &Step) -> bool {
        self.pattern == other.pattern && self.chains == other.chains
    }
}

impl Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.reason())?;
        self.write_chains(f, CHAIN_INDENT)
    }
}

impl Chain {
    /// Writes a line for each link, with any inner step beneath it.
    fn write(&self, f: &mut fmt::Formatter<'_>, indent: usize) -> fmt::Result {
        write!(f, "\n{:indent$}If {}:", "", self.first().claim())?;
        let indent = indent + INDENT;
        for (index, link) in self.links.iter().enumerate().skip(1) {
            write!(f, "\n{:indent$}{:<13}  ", "", link.claim())?;
            let Some(inner) = link.inner_step() else {
                f.write_str(&link.because())?;
                continue;
            };
            let has_same_proof = |earlier: &&Link| {
                earlier.inner_step().is_some_and(|other| other.has_same_proof(inner))
            };
            match self.links[..index].iter().find(has_same_proof) {
                Some(earlier) => write!(f, "for the same reason that {}", earlier.claim())?,
                None => {
                    let indent = indent + 2 * INDENT;
                    write!(f, "{}\n{:indent$}{}", link.because(), "", inner.reason())?;
                    inner.write_chains(f, indent)?;
                }
            }
        }
        Ok(())
    }
}

impl Link {
    /// Such as `r1c2 is not 4`.
    pub(crate) fn claim(&self) -> String {
        let not = if self.is_true() { "" } else { "not " };
        format!("{} is {not}{}", self.candidate().cell(), self.candidate().digit())
    }

    /// The words that follow the claim.
    fn because(&self) -> String {
        let cells = all_of(self.rests_on.iter().map(|candidate| candidate.cell()));
        let digits = one_of(self.rests_on.iter().map(|candidate| candidate.digit()));
        let verb = if self.rests_on.len() == 1 { "is" } else { "are" };
        match (&self.cause, self.is_true()) {
            (Cause::Assumption, _) => "by assumption".to_owned(),
            (Cause::Cell, true) => format!("because it is not {digits}, and has nothing else left"),
            (Cause::Cell, false) => format!("because it is {digits}"),
            (Cause::Unit(unit), true) => {
                format!("because {cells} {verb} not, and {unit} has no other place for it")
            }
            (Cause::Unit(unit), false) => format!("because {unit} has it in {cells}"),
            (Cause::Step(inner), _) => {
                let premises = self.rests_on.iter().copied().collect();
                let premises = removals_in_words(premises, ["has left", "have left"]);
                format!("by {}, now that {premises}", inner.rule)
            }
        }
    }
}

impl Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.claim(), self.because())
    }
}
