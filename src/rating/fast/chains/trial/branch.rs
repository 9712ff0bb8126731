//! Reading proofs from a finished trial.

use super::{End, Reason, Trial};
use crate::rating::fast::bits::BitSet;
use crate::rating::fast::candidates::Constraint;

impl<const W: usize> Trial<W> {
    /// The proof of a statement that was reached.
    #[inline(always)]
    pub fn branch(&self, number: usize, is_true: bool) -> Branch<'_, W> {
        Branch { trial: self, reason: self.reason(number), number, is_true }
    }

    /// The proofs of the statement that ended the trial, and of its opposite.
    #[inline(always)]
    pub fn contradiction(&self) -> Option<[Branch<'_, W>; 2]> {
        let End { number, is_true, reason } = self.contradiction?;
        let (number, reason) = (number.into(), &self.reasons[usize::from(reason)]);
        Some([Branch { trial: self, reason, number, is_true }, self.branch(number, !is_true)])
    }
}

/// The part of a trial that proves one statement.
#[derive(Clone, Copy)]
pub struct Branch<'a, const W: usize> {
    trial: &'a Trial<W>,
    reason: &'a Reason<W>,
    number: usize,
    is_true: bool,
}

impl<const W: usize> Branch<'_, W> {
    /// The number of its statements.
    #[inline(always)]
    pub fn statements(self) -> usize {
        usize::from(self.reason.statements) + usize::from(!self.is_true)
    }

    /// Visits the inner chain of each statement that has one.
    #[inline(always)]
    pub fn for_each_chain(self, mut visit: impl FnMut(InnerChain)) {
        let earlier = self.reason.proof & !BitSet::only(self.number);
        for number in (earlier & self.trial.removed_by_chains).ones() {
            visit(self.trial.reason(number).chain);
        }
        if self.reason.chain.size > 0 {
            visit(self.reason.chain);
        }
    }

    /// Visits the statements in order. A true one comes with the constraint in which it was the last
    /// option, unless it was assumed.
    #[inline(always)]
    pub fn for_each_statement(self, mut visit: impl FnMut(usize, bool, Option<Constraint>)) {
        let earlier = self.reason.proof & !BitSet::only(self.number);
        let numbers = self.trial.order().iter().map(|&number| usize::from(number));
        for number in numbers.filter(|&number| earlier.has(number)).take(self.statements() - 1) {
            let is_true = self.trial.reached[1].has(number);
            visit(number, is_true, self.trial.reason(number).last_in.filter(|_| is_true));
        }
        visit(self.number, self.is_true, self.reason.last_in.filter(|_| self.is_true));
    }
}

/// What an inner step adds to the size of a proof that uses it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct InnerChain {
    pub size: u32,
    /// A hash of its statements. Steps with the same statements add their size only once.
    pub identity: u64,
}

impl InnerChain {
    /// Adds a statement to the identity.
    #[inline(always)]
    pub fn note(&mut self, number: usize, is_true: bool) {
        let statement = 2 * number as u64 + u64::from(is_true) + 1;
        self.identity =
            (self.identity ^ statement).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
    }
}
