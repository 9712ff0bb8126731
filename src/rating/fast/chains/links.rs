//! Static chains from every candidate at once.
//!
//! A *pair* is a constraint with two options, which are *partners*: if one is false, the other is true.
//! The *depth* of a chain is the number of pairs in it. Each candidate has a set of those that it makes
//! false, and one pass over the links makes all the sets one pair deeper.

use super::numbering::Numbering;
use crate::rating::fast::bits::{BitSet, Bits};
use crate::rating::fast::candidates::Candidates;
use crate::solver::lanes::plane::Plane;

#[derive(Default)]
pub struct Links<const W: usize> {
    pairs: Vec<[u16; 2]>,
    /// A candidate that has a partner, and a rival of it.
    rivalries: Vec<[u16; 2]>,
    pub partners: Vec<BitSet<W>>,
    /// For each depth so far and each candidate, those that are false if it is true.
    if_true: Vec<BitSet<W>>,
    /// For each candidate, those that are false if it is false.
    if_false: Vec<BitSet<W>>,
    pub depth: usize,
}

impl<const W: usize> Links<W> {
    /// Starts at depth 0.
    #[inline(always)]
    pub fn start<P: Plane>(&mut self, numbering: &Numbering<W>, candidates: &Candidates) {
        for sets in [&mut self.partners, &mut self.if_false] {
            sets.clear();
            sets.resize(numbering.len(), BitSet::EMPTY);
        }
        self.pairs.clear();
        let mut paired = BitSet::<W>::EMPTY;
        for constraint in candidates.constraints_where::<P>(Bits::is_pair) {
            let [first, second] = numbering.pair(constraint, candidates.mask(constraint));
            let (only_first, only_second) = (BitSet::only(first), BitSet::only(second));
            self.partners[first] |= only_second;
            self.partners[second] |= only_first;
            paired |= only_first | only_second;
            self.pairs.push([first as u16, second as u16]);
        }
        self.rivalries.clear();
        for number in paired.ones() {
            numbering
                .entry(number)
                .rivals
                .append_to(&mut self.rivalries, |rival| [number as u16, rival]);
        }
        self.if_true.clear();
        self.if_true.extend_from_slice(numbering.rivals());
        self.depth = 0;
    }

    /// Makes the chains one pair deeper, unless that would add nothing. Returns whether it did.
    #[inline(always)]
    pub fn deepen(&mut self) -> bool {
        let (if_false, len) = (&mut self.if_false[..], self.partners.len());
        let (if_true, mut grown) = (&self.if_true[self.depth * len..], BitSet::EMPTY);
        for &[first, second] in &self.pairs {
            for (from, to) in [(first, second), (second, first)] {
                let (more, set) = (if_true[usize::from(from)], &mut if_false[usize::from(to)]);
                grown |= more & !*set;
                *set |= more;
            }
        }
        if !grown.any() {
            return false;
        }
        self.if_true.extend_from_within(self.depth * len..);
        self.depth += 1;
        let if_true = &mut self.if_true[self.depth * len..];
        for &[from, to] in &self.rivalries {
            if_true[usize::from(to)] |= if_false[usize::from(from)];
        }
        true
    }

    /// For each candidate, those that the chains so far make false if it is true.
    #[inline(always)]
    pub fn if_true(&self) -> &[BitSet<W>] {
        &self.if_true[self.depth * self.partners.len()..]
    }

    /// For each candidate, those that the chains so far make false if it is false.
    #[inline(always)]
    pub fn if_false(&self) -> &[BitSet<W>] {
        &self.if_false
    }

    /// The statements in the shortest chains from each of some true candidates to any of some false ones.
    #[inline(always)]
    pub fn size_to(&self, starts: impl Iterator<Item = usize>, ends: BitSet<W>) -> usize {
        let mut size = 0;
        for start in starts {
            // Each depth that falls short of the ends means one more pair.
            size += 2;
            for depth in 0..self.depth {
                let reached = self.if_true[depth * self.partners.len() + start];
                size += 2 * usize::from(!(reached & ends).any());
            }
        }
        size
    }
}
