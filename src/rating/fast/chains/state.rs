//! The position in which trials start, and what is left of it in a running trial.

use super::numbering::{ByNumber, Numbering, SLOTS};
use crate::rating::fast::bits::{BitSet, Bits};
use crate::rating::fast::candidates::Candidates;

/// Stands for the reason of a candidate that is neither true nor false yet. No reason has its
/// highest bit.
pub const UNDECIDED: u16 = u16::MAX;

/// The position in which trials start. It has no singles.
pub struct Start<'a, const W: usize> {
    pub numbering: &'a Numbering<W>,
    pub candidates: &'a Candidates,
    pub alive: BitSet<W>,
    /// The reasons with which a trial begins. A candidate that has already gone has reason 0, which is
    /// the assumption, and so adds nothing to a proof.
    pub reason_of: ByNumber<u16, W>,
    totals: Totals,
}

impl<'a, const W: usize> Start<'a, W> {
    #[inline(always)]
    pub fn new(numbering: &'a Numbering<W>, candidates: &'a Candidates, alive: BitSet<W>) -> Self {
        let (mut reason_of, mut totals) = ([[0; 64]; W], Totals::EMPTY);
        for number in alive.ones() {
            reason_of.as_flattened_mut()[number] = UNDECIDED;
            for slot in numbering.entry(number).slots {
                totals.0[usize::from(slot)] += Totals::OPTION + number as i16;
            }
        }
        Start { numbering, candidates, alive, reason_of, totals }
    }
}

/// For each open constraint, a sum that tells when one option is left, and which.
///
/// Each option adds its number and a constant greater than any number, and the sum starts at minus twice
/// that constant. So it is negative just if there are fewer than two options.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Totals([i16; SLOTS]);

impl Totals {
    const OPTION: i16 = 512;
    const EMPTY: Totals = Totals([-2 * Totals::OPTION; _]);

    /// Takes a candidate from some of its constraints. Returns whether any has just one option left.
    #[inline(always)]
    pub fn remove(&mut self, slots: &[u8], number: u16) -> bool {
        let mut signs = 0;
        for &slot in slots {
            let total = &mut self.0[usize::from(slot)];
            *total -= Totals::OPTION + number as i16;
            signs |= *total;
        }
        signs < 0
    }

    /// The first of some constraints that has just one option left, and the number of that option.
    #[inline(always)]
    pub fn first_single(&self, slots: &[u8]) -> Option<(u8, usize)> {
        let mut singles = 0u32;
        for (index, &slot) in slots.iter().enumerate() {
            singles |= u32::from(self.0[usize::from(slot)] < 0) << index;
        }
        let slot = *slots.get(singles.lowest())?;
        Some((slot, (self.0[usize::from(slot)] + Totals::OPTION) as usize))
    }

    /// Keeps the constraints of a true candidate from ever being reported.
    #[inline(always)]
    pub fn satisfy(&mut self, slots: [u8; 4]) {
        for slot in slots {
            self.0[usize::from(slot)] = i16::MAX;
        }
    }
}

/// What is left in a running trial. Singles need only the totals, so the candidates are brought up to
/// date on demand.
pub struct State {
    pub totals: Totals,
    candidates: Candidates,
    /// How many of the trial's statements the candidates reflect.
    reflected: usize,
}

impl Default for State {
    fn default() -> State {
        State { totals: Totals::EMPTY, candidates: Candidates::NONE, reflected: 0 }
    }
}

impl State {
    #[inline(always)]
    pub fn reset<const W: usize>(&mut self, start: &Start<W>) {
        (self.totals, self.reflected) = (start.totals, 0);
    }

    /// The candidates about which a trial has reached no statement, given those about which it has.
    #[inline(always)]
    pub fn candidates<const W: usize>(&mut self, start: &Start<W>, decided: &[u16]) -> &Candidates {
        if self.reflected == 0 {
            self.candidates.clone_from(start.candidates);
        }
        for &number in &decided[self.reflected..] {
            self.candidates.remove_from(start.numbering.constraints(number.into()));
        }
        self.reflected = decided.len();
        &self.candidates
    }
}
