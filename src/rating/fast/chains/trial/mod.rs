//! A dynamic trial: one assumption, and all that follows from it up to the first contradiction.
//!
//! The order of the search decides which proof each statement gets, so it is that of the plain form.
//! A trial reaches one statement at most about each candidate, so a proof is a set of candidates.

mod branch;

pub use self::branch::{Branch, InnerChain};
use super::numbering::{ByNumber, Numbering};
use super::state::{Start, State, UNDECIDED};
use crate::rating::fast::bits::BitSet;
use crate::rating::fast::candidates::Constraint;

/// Why some candidates are false: a true candidate, an inner step, or the assumption.
#[derive(Clone, Copy)]
struct Reason<const W: usize> {
    /// The candidates of the statements that it rests on, with the true candidate if there is one.
    proof: BitSet<W>,
    statements: u16,
    /// The true candidate.
    number: u16,
    /// The constraint in which that was the last option.
    last_in: Option<Constraint>,
    chain: InnerChain,
}

/// A statement, and the index of its reason.
#[derive(Clone, Copy)]
struct End {
    number: u16,
    is_true: bool,
    reason: u16,
}

pub struct Trial<const W: usize> {
    /// The candidates that are false, and those that are true.
    pub reached: [BitSet<W>; 2],
    /// The candidates that inner chains have removed.
    removed_by_chains: BitSet<W>,
    /// The statement that ended the trial, which is the opposite of one that was reached.
    contradiction: Option<End>,
    reasons: Vec<Reason<W>>,
    /// How many statements have been reached, and how many of those have been applied to the state.
    len: usize,
    applied: usize,
    /// How many of the reasons have made their candidates false.
    followed: usize,
    reason_of: ByNumber<u16, W>,
    /// The candidates in the order in which they were reached.
    order: ByNumber<u16, W>,
}

impl<const W: usize> Default for Trial<W> {
    fn default() -> Self {
        Trial {
            reached: [BitSet::EMPTY; 2],
            removed_by_chains: BitSet::EMPTY,
            contradiction: None,
            reasons: Vec::new(),
            len: 0,
            applied: 0,
            followed: 0,
            reason_of: [[0; 64]; W],
            order: [[0; 64]; W],
        }
    }
}

impl<const W: usize> Trial<W> {
    /// Begins a trial.
    #[inline(always)]
    pub fn assume(&mut self, start: &Start<W>, state: &mut State, number: usize, is_true: bool) {
        state.reset(start);
        (self.reached, self.removed_by_chains) = ([BitSet::EMPTY; 2], BitSet::EMPTY);
        (self.contradiction, self.len, self.applied) = (None, 0, 0);
        self.reason_of = start.reason_of;
        self.reasons.clear();
        self.followed = usize::from(!is_true);
        let proof = if is_true { BitSet::only(number) } else { BitSet::EMPTY };
        let reason = self.add_reason(proof, number, None, InnerChain::default());
        self.reach(number, is_true, reason);
        if is_true {
            state.totals.satisfy(start.numbering.entry(number).slots);
        }
    }

    /// Rebuilds the state of a trial that has run out of singles.
    #[inline(always)]
    pub fn restore(&self, start: &Start<W>, state: &mut State) {
        state.reset(start);
        for &number in self.order() {
            state.totals.remove(&start.numbering.entry(number.into()).slots, number);
        }
    }

    /// Works breadth first, but follows each true statement before any false one. It gives up once
    /// no statement that is still to come can be part of a proof of `greatest_size`.
    #[inline(always)]
    pub fn follow_singles<const ONE_DIGIT: bool>(
        &mut self,
        start: &Start<W>,
        state: &mut State,
        greatest_size: usize,
    ) {
        let (numbering, alive) = (start.numbering, start.alive);
        let (mut applied, mut worth_applying) = (self.applied, self.len);
        loop {
            while let Some(reason) = self.reasons.get(self.followed) {
                // A false rival, a statement that follows from it and another branch add three.
                let is_small = usize::from(reason.statements) + 3 <= greatest_size;
                if !self.follow_true::<ONE_DIGIT>(numbering, alive, reason.number.into()) {
                    return;
                }
                worth_applying = if is_small { self.len } else { worth_applying };
            }
            // The constraints of a true candidate are satisfied, so removing it does nothing.
            let slots = loop {
                if applied >= worth_applying {
                    self.applied = applied;
                    return;
                }
                let number = self.order.as_flattened()[applied];
                let slots = &numbering.entry(number.into()).slots[ONE_DIGIT.into()..];
                applied += 1;
                if state.totals.remove(slots, number) {
                    break slots;
                }
            };
            while let Some((slot, last)) = state.totals.first_single(slots) {
                if !self.reach_last(numbering, alive, slot, last) {
                    return;
                }
                state.totals.satisfy(numbering.entry(last).slots);
            }
        }
    }

    /// Makes the rivals of a true candidate false. Returns whether the trial goes on.
    #[inline(always)]
    fn follow_true<const ONE_DIGIT: bool>(
        &mut self,
        numbering: &Numbering<W>,
        alive: BitSet<W>,
        number: usize,
    ) -> bool {
        let (entry, rivals) = (numbering.entry(number), numbering.rivals_of(number, ONE_DIGIT));
        let reason = self.followed as u16;
        self.followed += 1;
        if (rivals & self.reached[1]).any() {
            self.end_among(entry.rivals(ONE_DIGIT), reason);
            return false;
        }
        self.reached[0] |= rivals & alive;
        let (reason_of, order, mut len) =
            (self.reason_of.as_flattened_mut(), self.order.as_flattened_mut(), self.len);
        // Whether a rival is new can't be predicted, so this does not branch on it. Nor does it check
        // bounds, which the remainders make needless.
        let mut reach_if_new = |rival: u16| {
            let known = &mut reason_of[usize::from(rival) % BitSet::<W>::CAPACITY];
            order[len % BitSet::<W>::CAPACITY] = rival;
            len += usize::from(*known >> 15);
            *known = reason.min(*known);
        };
        if ONE_DIGIT {
            entry.rivals(true).iter().for_each(|&rival| reach_if_new(rival));
        } else {
            entry.rivals.for_each_with_repeats(reach_if_new);
        }
        self.len = len;
        true
    }

    /// Makes rivals false as far as the first one that is true.
    #[inline(always)]
    fn end_among(&mut self, rivals: &[u16], reason: u16) {
        for &rival in rivals {
            if self.reached[1].has(rival.into()) {
                self.contradiction = Some(End { number: rival, is_true: false, reason });
                return;
            } else if self.reason_of.as_flattened()[usize::from(rival)] == UNDECIDED {
                self.reach(rival.into(), false, reason);
            }
        }
    }

    /// Makes the last option of a constraint true. Returns whether the trial goes on.
    #[inline(always)]
    fn reach_last(
        &mut self,
        numbering: &Numbering<W>,
        alive: BitSet<W>,
        slot: u8,
        number: usize,
    ) -> bool {
        // For a moment the last option has the reason of the assumption, which adds nothing to a proof.
        let known = std::mem::replace(&mut self.reason_of.as_flattened_mut()[number], 0);
        let slot = numbering.slot(slot);
        let mut proof = slot.members & alive;
        slot.options.for_each_with_repeats(
            #[inline(always)]
            |option| proof |= self.reason(option.into()).proof,
        );
        let reason = self.add_reason(proof, number, Some(slot.constraint), InnerChain::default());
        if known == UNDECIDED {
            self.reach(number, true, reason);
        } else {
            self.reason_of.as_flattened_mut()[number] = known;
            self.contradiction = Some(End { number: number as u16, is_true: true, reason });
        }
        known == UNDECIDED
    }

    /// Takes an inner step, if it removes something new and rests on something that the trial has
    /// removed.
    #[inline(always)]
    pub fn take_step(&mut self, removals: BitSet<W>, premises: BitSet<W>, chain: InnerChain) {
        let removals = removals & !self.reached[0];
        if !removals.any() || !premises.any() {
            return;
        }
        let mut proof = premises;
        for premise in premises.ones() {
            proof |= self.reason(premise).proof;
        }
        let reason = self.add_reason(proof, 0, None, chain);
        self.followed += 1;
        for number in removals.ones() {
            self.reach(number, false, reason);
        }
        if chain.size > 0 {
            self.removed_by_chains |= removals;
        }
    }

    #[inline(always)]
    fn add_reason(
        &mut self,
        proof: BitSet<W>,
        number: usize,
        last_in: Option<Constraint>,
        chain: InnerChain,
    ) -> u16 {
        self.reasons.push(Reason {
            proof,
            statements: proof.len() as u16,
            number: number as u16,
            last_in,
            chain,
        });
        self.reasons.len() as u16 - 1
    }

    #[inline(always)]
    fn reach(&mut self, number: usize, is_true: bool, reason: u16) {
        self.reached[usize::from(is_true)] |= BitSet::only(number);
        self.reason_of.as_flattened_mut()[number] = reason;
        self.order.as_flattened_mut()[self.len] = number as u16;
        self.len += 1;
    }

    #[inline(always)]
    fn reason(&self, number: usize) -> &Reason<W> {
        &self.reasons[usize::from(self.reason_of.as_flattened()[number])]
    }

    /// The candidates in the order in which they were reached.
    #[inline(always)]
    pub fn order(&self) -> &[u16] {
        &self.order.as_flattened()[..self.len]
    }

    /// Whether an inner step has removed something that the state still holds.
    #[inline(always)]
    pub fn has_news(&self) -> bool {
        self.applied < self.len
    }
}
