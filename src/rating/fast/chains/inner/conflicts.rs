//! Which candidates conflict, so that a static chain of any length shows that they are not both true.
//!
//! If a and b are a pair, whatever conflicts with a conflicts with whatever conflicts with b. Adding
//! the pairs one at a time finds all the conflicts, as in Warshall's algorithm. A trial keeps the conflicts of
//! its start, so it has to add only the pairs that it has made.

use super::Stall;
use crate::rating::fast::bits::{BitSet, Bits};
use crate::rating::fast::chains::state::Start;
use crate::solver::lanes::plane::{Plane, kernel};

/// For each candidate, those that conflict with it.
#[derive(Default)]
pub struct Conflicts<const W: usize> {
    pub of: Vec<BitSet<W>>,
    /// The candidates that conflict with themselves, and so are false.
    pub refuted: BitSet<W>,
    pairs: Vec<[u16; 2]>,
    /// For each pair, the conflicts of its two options when it was added.
    joined: Vec<[BitSet<W>; 2]>,
}

impl<const W: usize> Conflicts<W> {
    /// Finds the conflicts of the position in which trials start.
    pub fn find<P: Plane>(&mut self, start: &Start<W>) {
        kernel!({
            self.pairs.clear();
            for constraint in start.candidates.constraints_where::<P>(Bits::is_pair) {
                let [first, second] =
                    start.numbering.pair(constraint, start.candidates.mask(constraint));
                self.pairs.push([first as u16, second as u16]);
            }
            self.refuted = BitSet::EMPTY;
            self.add_pairs(start.numbering.rivals(), start.alive);
            self.complete(start.numbering.rivals());
        })
    }

    /// Finds the candidates that are refuted in a trial. The conflicts are not complete after this.
    #[inline(always)]
    pub(super) fn find_refuted<P: Plane>(&mut self, stall: &Stall<W>, at_start: &Conflicts<W>) {
        self.pairs.clear();
        let old_pairs = stall.start.candidates.constraints_where::<P>(Bits::is_pair);
        for constraint in stall.candidates.constraints_where::<P>(Bits::is_pair).without(old_pairs)
        {
            let [first, second] =
                stall.start.numbering.pair(constraint, stall.candidates.mask(constraint));
            self.pairs.push([first as u16, second as u16]);
        }
        self.refuted = at_start.refuted & stall.alive;
        self.add_pairs(&at_start.of, stall.alive);
    }

    /// Keeps up only the conflicts of the pairs that are still to come.
    #[inline(always)]
    fn add_pairs(&mut self, before: &[BitSet<W>], alive: BitSet<W>) {
        self.of.resize(before.len(), BitSet::EMPTY);
        self.joined.clear();
        let mut to_come = BitSet::EMPTY;
        for pair in self.pairs.iter().rev() {
            self.joined.push([to_come; 2]);
            for number in pair.map(usize::from) {
                self.of[number] = before[number] & alive;
                to_come |= BitSet::only(number);
            }
        }
        for (pair, joined) in self.pairs.iter().zip(self.joined.iter_mut().rev()) {
            let ([first, second], to_come) = (pair.map(usize::from), joined[0]);
            let (mut of_first, mut of_second) = (self.of[first], self.of[second]);
            // A chain can pass a pair twice, if one option of it is refuted.
            let either = of_first | of_second;
            if self.of[first].has(first) {
                of_first = either;
            }
            if self.of[second].has(second) {
                of_second = either;
            }
            self.refuted |= of_first & of_second;
            *joined = [of_first, of_second];
            for (these, those) in [(of_first, of_second), (of_second, of_first)] {
                for number in (these & to_come).ones() {
                    self.of[number] |= those;
                }
            }
        }
    }

    /// Finds the conflicts of every candidate, given those before the pairs were added.
    #[inline(always)]
    pub(super) fn complete(&mut self, before: &[BitSet<W>]) {
        self.of.copy_from_slice(before);
        for &[of_first, of_second] in &self.joined {
            for (these, those) in [(of_first, of_second), (of_second, of_first)] {
                for number in these.ones() {
                    self.of[number] |= those;
                }
            }
        }
    }
}
