//! The rule `chain`: static chains and cycles.
//!
//! A chain shows that one of its two ends is true, and it can be read from either. So it is enough to
//! start from the candidates of the solution.

use super::length::tenths_for;
use super::links::{Kind, Links};
use super::numbering::Numbering;
use crate::lanes::plane::{Plane, kernel};
use crate::rating::fast::bits::BitSet;
use crate::rating::fast::position::Position;
use crate::rating::fast::steps::Steps;

impl Kind {
    /// The least difficulty of a cycle, and of a chain if that is a step.
    fn difficulties(self) -> (u8, Option<u8>) {
        match self {
            Kind::OneDigit => (65, Some(66)),
            Kind::Bivalue => (65, None),
            Kind::Mixed => (70, Some(70)),
        }
    }
}

pub fn find<P: Plane, const W: usize>(
    position: &Position,
    numbering: &Numbering<W>,
    alive: BitSet<W>,
    links: &mut Links<W>,
    steps: &mut Steps,
) {
    let mut search = Search { position, numbering, alive, links, steps };
    for kind in [Kind::OneDigit, Kind::Bivalue, Kind::Mixed] {
        search.run::<P>(kind);
    }
}

struct Search<'a, const W: usize> {
    position: &'a Position,
    numbering: &'a Numbering<W>,
    alive: BitSet<W>,
    links: &'a mut Links<W>,
    steps: &'a mut Steps,
}

impl<const W: usize> Search<'_, W> {
    fn run<P: Plane>(&mut self, kind: Kind) {
        kernel!({
            let (position, numbering) = (self.position, self.numbering);
            let (cycle, chain) = kind.difficulties();
            if cycle > self.steps.bound() {
                return;
            }
            self.links.start(kind, numbering, &position.candidates, BitSet::EMPTY);
            let starts: Vec<usize> = self
                .links
                .paired
                .ones()
                .filter(|&number| position.is_true(numbering.candidate(number)))
                .collect();
            for depth in 1.. {
                if !self.links.follow_pairs() {
                    break;
                }
                // One more pair may close a cycle, or lead back to the start. Both take as many
                // statements as removing a rival of the two ends does at this depth.
                let length = tenths_for(2 * depth + 2);
                self.links.follow_rivals();
                let mut removed = BitSet::EMPTY;
                for &start in &starts {
                    let if_false = self.links.if_false[start];
                    let rivals = numbering.rivals()[start] & self.alive;
                    removed |= if_false & rivals;
                    let mut next = BitSet::EMPTY;
                    for partner in self.links.partners[start].ones() {
                        next |= self.links.if_true[partner];
                    }
                    if !(next & rivals).any() {
                        continue;
                    }
                    if let Some(chain) = chain
                        && (if_false & self.links.partners[start]).any()
                    {
                        self.steps.settle(position, chain + length, numbering.candidate(start));
                    }
                    for end in (numbering.rivals_in_units(start) & self.links.paired).ones() {
                        if (if_false & self.links.partners[end]).any() {
                            for target in (rivals & numbering.rivals()[end]).ones() {
                                self.steps.settle(
                                    position,
                                    cycle + length,
                                    numbering.candidate(target),
                                );
                            }
                        }
                    }
                }
                if let Some(chain) = chain {
                    for target in removed.ones() {
                        self.steps.settle(position, chain + length, numbering.candidate(target));
                    }
                }
                if cycle + tenths_for(2 * depth + 4) > self.steps.bound() {
                    break;
                }
            }
        })
    }
}
