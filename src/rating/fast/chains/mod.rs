//! The rules that follow chains of statements.
//!
//! | Module | Job |
//! |---|---|
//! | `length` | what a proof's size adds to its difficulty |
//! | `simple` | static chains and cycles |
//! | `numbering`, `list` | sets and lists of candidates, for all the rules below |
//! | `links`, `multiple` | static chains from every option of a constraint |
//! | `nishio` | which trials on one digit end in a contradiction |
//! | `state`, `trial`, `trials`, `proofs` | dynamic trials, and what they prove |
//! | `inner` | the steps inside a trial |

mod inner;
mod length;
mod links;
mod list;
mod multiple;
mod nishio;
mod numbering;
mod proofs;
mod simple;
mod state;
mod trial;
mod trials;

use self::links::Links;
use self::numbering::Numbering;
use self::simple::SimpleChains;
use self::state::Start;
use self::trials::Trials;
use super::bits::BitSet;
use super::blanks::Blanks;
use super::budget::Budget;
use super::candidates::Candidates;
use super::position::Position;
use super::steps::Steps;
use super::stopwatch::Stopwatch;
use crate::rating::{Outcome, Rule};
use crate::solver::lanes::plane::{Plane, kernel};

/// The memory of the searches, which is kept from one puzzle to the next.
#[derive(Default)]
pub struct Chains {
    simple: SimpleChains,
    /// For fewer than 256 candidates, as in nearly all positions.
    narrow: Option<Box<Search<4>>>,
    /// For fewer than 512. Seventeen clues of at least eight digits never leave that many.
    wide: Option<Box<Search<8>>>,
    is_wide: bool,
    /// Few puzzles need the wide search, so a test can ask for it.
    #[cfg(test)]
    pub is_always_wide: bool,
}

/// Runs an expression on whichever search is in use.
macro_rules! with_search {
    ($chains:ident, |$search:ident| $body:expr) => {
        if $chains.is_wide {
            let $search = $chains.wide.get_or_insert_default();
            $body
        } else {
            let $search = $chains.narrow.get_or_insert_default();
            $body
        }
    };
}

impl Chains {
    /// Finds the steps of the rule `chain`, which needs no position to be entered.
    #[inline(always)]
    pub fn find_simple<P: Plane>(
        &mut self,
        blanks: &Blanks,
        candidates: &Candidates,
        steps: &mut Steps,
    ) {
        self.simple.find::<P>(blanks, candidates, steps);
    }

    /// Forgets the last position, since the next one does not follow from it.
    pub fn reset(&mut self) {
        self.narrow.iter_mut().for_each(|search| search.numbering.clear());
        self.wide.iter_mut().for_each(|search| search.numbering.clear());
    }

    /// Prepares to try the rules from Nishio up in a position.
    pub fn enter<P: Plane>(&mut self, position: &Position) {
        let count = kernel!({ position.candidates.len() });
        self.is_wide = count >= BitSet::<4>::CAPACITY;
        #[cfg(test)]
        {
            self.is_wide |= self.is_always_wide;
        }
        with_search!(self, |search| {
            search.alive = search.numbering.update::<P>(&position.candidates);
        });
    }

    /// Finds the steps of a rule in the position that was entered. The rules must be tried in order,
    /// because each rule's trials go on from where the previous rule's trials stopped.
    pub fn find<P: Plane>(
        &mut self,
        rule: Rule,
        position: &Position,
        blanks: &Blanks,
        steps: &mut Steps,
        budget: &Budget,
        stopwatch: &mut Stopwatch,
    ) -> Result<(), Outcome> {
        with_search!(self, |search| {
            search.find::<P>(rule, position, blanks, steps, budget, stopwatch)
        })
    }
}

/// A search whose sets of candidates have `W` words.
#[derive(Default)]
struct Search<const W: usize> {
    numbering: Numbering<W>,
    /// The numbers of the position's candidates.
    alive: BitSet<W>,
    links: Links<W>,
    trials: Trials<W>,
}

impl<const W: usize> Search<W> {
    fn find<P: Plane>(
        &mut self,
        rule: Rule,
        position: &Position,
        blanks: &Blanks,
        steps: &mut Steps,
        budget: &Budget,
        stopwatch: &mut Stopwatch,
    ) -> Result<(), Outcome> {
        let Search { numbering, alive, links, trials } = self;
        match rule {
            Rule::Nishio => nishio::find::<P, W>(position, blanks, numbering, *alive, steps),
            Rule::MultipleChains => {
                multiple::find::<P, W>(position, numbering, *alive, links, steps)
            }
            _ => {
                let start = Start::new(numbering, &position.candidates, *alive);
                trials.run_outermost::<P>(rule, &start, steps, position, budget, stopwatch)?;
                proofs::find::<P, W>(rule, &start, trials, position, steps);
            }
        }
        Ok(())
    }
}
