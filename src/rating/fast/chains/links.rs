//! Static chains from every candidate at once.
//!
//! A *pair* is a constraint with two options, which are *partners*: if one is false, the other is true.
//! The *depth* of a chain is the number of pairs in it. Each candidate has a set of those that it makes
//! false, and one pass over the links makes all the sets one pair deeper.

use super::numbering::Numbering;
use crate::rating::fast::bits::{BitSet, Bits};
use crate::rating::fast::candidates::Candidates;

/// Which links a chain may use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// Pairs and rivals in units.
    OneDigit,
    /// Pairs in cells, and rivals in units.
    Bivalue,
    Mixed,
}

#[derive(Default)]
pub struct Links<const W: usize> {
    pairs: Vec<[u16; 2]>,
    /// A candidate that has a partner, and a rival of it.
    rivalries: Vec<[u16; 2]>,
    /// The candidates that have a partner.
    pub paired: BitSet<W>,
    pub partners: Vec<BitSet<W>>,
    /// For each candidate, those that are false if it is true.
    pub if_true: Vec<BitSet<W>>,
    /// For each candidate, those that are false if it is false.
    pub if_false: Vec<BitSet<W>>,
}

impl<const W: usize> Links<W> {
    /// Starts at depth 0. `if_true` will be kept up for the candidates with partners, and for `others`.
    #[inline(always)]
    pub fn start(
        &mut self,
        kind: Kind,
        numbering: &Numbering<W>,
        candidates: &Candidates,
        others: BitSet<W>,
    ) {
        for sets in [&mut self.partners, &mut self.if_false] {
            sets.clear();
            sets.resize(numbering.len(), BitSet::EMPTY);
        }
        self.pairs.clear();
        let mut paired = BitSet::EMPTY;
        let pairs = candidates.constraints_where(Bits::is_pair);
        for constraint in match kind {
            Kind::OneDigit => pairs.in_units(),
            Kind::Bivalue => pairs.in_cells(),
            Kind::Mixed => pairs,
        } {
            let [first, second] = numbering.pair(constraint, candidates.mask(constraint));
            let (only_first, only_second) = (BitSet::only(first), BitSet::only(second));
            self.partners[first] |= only_second;
            self.partners[second] |= only_first;
            paired |= only_first | only_second;
            self.pairs.push([first as u16, second as u16]);
        }
        self.paired = paired;

        self.if_true.clear();
        self.if_true.extend_from_slice(numbering.rivals());
        self.rivalries.clear();
        for number in paired.ones() {
            if kind != Kind::Mixed {
                self.if_true[number] = numbering.rivals_in_units(number);
            }
            for rival in (self.if_true[number] & (paired | others)).ones() {
                self.rivalries.push([number as u16, rival as u16]);
            }
        }
    }

    /// Makes `if_false` one pair deeper than `if_true`, and returns whether it grew.
    #[inline(always)]
    pub fn follow_pairs(&mut self) -> bool {
        let (if_true, if_false) = (&self.if_true[..], &mut self.if_false[..]);
        let mut grown = BitSet::EMPTY;
        for &[first, second] in &self.pairs {
            for (from, to) in [(first, second), (second, first)] {
                let (more, set) = (if_true[usize::from(from)], &mut if_false[usize::from(to)]);
                grown |= more & !*set;
                *set |= more;
            }
        }
        grown.any()
    }

    /// Makes `if_true` as deep as `if_false`.
    #[inline(always)]
    pub fn follow_rivals(&mut self) {
        let (if_true, if_false) = (&mut self.if_true[..], &self.if_false[..]);
        for &[from, to] in &self.rivalries {
            if_true[usize::from(to)] |= if_false[usize::from(from)];
        }
    }
}
