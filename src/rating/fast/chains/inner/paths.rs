//! Shortest static chains from one assumption, in the order of the plain form.

use super::Stall;
use crate::rating::fast::bits::{BitSet, Bits};
use crate::rating::fast::candidates::Constraint;
use crate::rating::fast::chains::trial::InnerChain;

/// The end of a path.
#[derive(Clone, Copy)]
pub struct End {
    pub number: u16,
    pub is_true: bool,
    /// The statements of the path, with the assumption.
    pub size: u16,
    /// The index of the end before this one.
    previous: u32,
    /// The pair that made it true.
    pair: Option<Constraint>,
}

/// The ends of paths. Several searches can add to one list.
#[derive(Default)]
pub struct Paths {
    pub ends: Vec<End>,
}

impl Paths {
    /// Adds the paths from an assumption, as far as its opposite. Returns whether the last end is that.
    /// Paths pass only candidates that are `allowed` as false and as true.
    #[inline(always)]
    pub fn search<const W: usize>(
        &mut self,
        stall: &Stall<W>,
        (assumed, value): (usize, bool),
        is_one_digit: bool,
        mut allowed: [BitSet<W>; 2],
    ) -> bool {
        let (numbering, first) = (stall.start.numbering, self.ends.len());
        self.ends.push(End {
            number: assumed as u16,
            is_true: value,
            size: 1,
            previous: 0,
            pair: None,
        });
        allowed[usize::from(value)].remove(assumed);
        let (mut next_true, mut next_false) = (first..first + usize::from(value), first);
        loop {
            for previous in next_true {
                let End { number, size, .. } = self.ends[previous];
                for &rival in numbering.entry(number.into()).rivals(is_one_digit) {
                    if allowed[0].has(rival.into()) {
                        allowed[0].remove(rival.into());
                        self.ends.push(End {
                            number: rival,
                            is_true: false,
                            size: size + 1,
                            previous: previous as u32,
                            pair: None,
                        });
                        if usize::from(rival) == assumed {
                            return true;
                        }
                    }
                }
            }
            let Some(skipped) = self.ends[next_false..].iter().position(|end| !end.is_true) else {
                return false;
            };
            let previous = next_false + skipped;
            next_false = previous + 1;
            let (End { number, size, .. }, first_new) = (self.ends[previous], self.ends.len());
            for &(constraint, bit) in &numbering.constraints(number.into())[is_one_digit.into()..] {
                let others = stall.candidates.mask(constraint) & !bit;
                if others.is_single() {
                    let partner = numbering.option(constraint, others.lowest());
                    if allowed[1].has(partner) {
                        allowed[1].remove(partner);
                        self.ends.push(End {
                            number: partner as u16,
                            is_true: true,
                            size: size + 1,
                            previous: previous as u32,
                            pair: Some(constraint),
                        });
                        if partner == assumed {
                            return true;
                        }
                    }
                }
            }
            next_true = first_new..self.ends.len();
        }
    }

    /// Adds a path to an inner chain, and the options of its pairs to `premises`.
    #[inline(always)]
    pub fn trace<const W: usize>(
        &self,
        stall: &Stall<W>,
        mut index: usize,
        chain: &mut InnerChain,
        premises: &mut BitSet<W>,
    ) {
        let size = self.ends[index].size;
        chain.size += u32::from(size);
        for _ in 0..size {
            let end = self.ends[index];
            chain.note(end.number.into(), end.is_true);
            if let Some(pair) = end.pair {
                *premises |= stall.start.numbering.members(pair);
            }
            index = end.previous as usize;
        }
    }
}
