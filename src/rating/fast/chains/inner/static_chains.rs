//! Simple and multiple chains inside a trial.
//!
//! The conflicts tell which statements can be proved. Paths are searched only for those.

use super::Stall;
use super::conflicts::Conflicts;
use super::paths::Paths;
use crate::rating::fast::bits::{BitSet, Bits};
use crate::rating::fast::candidates::Constraint;
use crate::rating::fast::chains::length::tenths_for;
use crate::rating::fast::chains::multiple::is_tried;
use crate::rating::fast::chains::trial::{InnerChain, Trial};
use crate::solver::lanes::plane::{Plane, kernel};

#[derive(Default)]
pub struct StaticChains<const W: usize> {
    conflicts: Conflicts<W>,
    paths: Paths,
    found: Vec<Found<W>>,
}

/// A step that waits for the easier ones to be taken.
struct Found<const W: usize> {
    /// Steps are taken in this order.
    rank: [u32; 3],
    removals: BitSet<W>,
    premises: BitSet<W>,
    chain: InnerChain,
}

impl<const W: usize> StaticChains<W> {
    /// Takes the chains that lead from an assumption to its opposite.
    pub fn take_simple<P: Plane>(
        &mut self,
        stall: &Stall<W>,
        at_start: &Conflicts<W>,
        trial: &mut Trial<W>,
    ) {
        kernel!({
            self.conflicts.find_refuted::<P>(stall, at_start);
            let refuted = self.conflicts.refuted;
            if !refuted.any() {
                return;
            }
            let paired = paired::<P, W>(stall);
            for number in (refuted | surrounded(stall, refuted) & paired).ones() {
                for value in [true, false] {
                    let removals = stall.ruled_out_by(number, !value);
                    if (removals & !refuted).any()
                        || !value
                            && (stall.start.numbering.rivals()[number] & stall.alive & !refuted)
                                .any()
                    {
                        continue;
                    }
                    for is_one_digit in [true, false] {
                        self.paths.ends.clear();
                        if self.paths.search(
                            stall,
                            (number, value),
                            is_one_digit,
                            [paired | BitSet::only(number), paired],
                        ) {
                            let (mut chain, mut premises) = (InnerChain::default(), BitSet::EMPTY);
                            self.paths.trace(
                                stall,
                                self.paths.ends.len() - 1,
                                &mut chain,
                                &mut premises,
                            );
                            let tenths =
                                tenths_for(chain.size as usize) + if is_one_digit { 0 } else { 4 };
                            let rank = [tenths.into(), chain.size, self.found.len() as u32];
                            self.found.push(Found { rank, removals, premises, chain });
                        }
                    }
                }
            }
            self.take_found(stall, trial);
        })
    }

    /// Takes the multiple chains, after `take_simple` has found nothing.
    pub fn take_multiple<P: Plane>(
        &mut self,
        stall: &Stall<W>,
        at_start: &Conflicts<W>,
        trial: &mut Trial<W>,
    ) {
        kernel!({
            self.conflicts.complete(&at_start.of);
            for constraint in stall.candidates.constraints_where::<P>(Bits::has_three_or_more) {
                let mut removed = stall.alive;
                for option in
                    stall.start.numbering.options(constraint, stall.candidates.mask(constraint))
                {
                    removed &= self.conflicts.of[option];
                }
                if removed.any() && is_tried(stall.candidates, constraint) {
                    self.find_agreements::<P>(stall, constraint, removed);
                }
            }
            self.take_found(stall, trial);
        })
    }

    /// Finds the statements that all the options of a constraint reach.
    #[inline(always)]
    fn find_agreements<P: Plane>(
        &mut self,
        stall: &Stall<W>,
        constraint: Constraint,
        removed: BitSet<W>,
    ) {
        let (numbering, mask, paired) =
            (stall.start.numbering, stall.candidates.mask(constraint), paired::<P, W>(stall));
        self.paths.ends.clear();
        let mut bounds = [0; 10];
        for (index, option) in numbering.options(constraint, mask).enumerate() {
            self.paths.search(stall, (option, true), false, [paired | removed, paired]);
            bounds[index + 1] = self.paths.ends.len();
        }
        let first = numbering.option(constraint, mask.lowest());
        let turn = 4 * first + constraint.turn();
        let conclusions = [removed, surrounded(stall, removed)];
        'conclusions: for (order, end) in self.paths.ends[..bounds[1]].iter().enumerate() {
            if !conclusions[usize::from(end.is_true)].has(end.number.into()) {
                continue;
            }
            let (mut chain, mut premises) = (InnerChain::default(), numbering.members(constraint));
            for range in bounds[..=mask.len()].windows(2) {
                let mut ends = self.paths.ends[range[0]..range[1]].iter();
                let Some(index) = ends
                    .position(|other| (other.number, other.is_true) == (end.number, end.is_true))
                else {
                    continue 'conclusions;
                };
                self.paths.trace(stall, range[0] + index, &mut chain, &mut premises);
            }
            let (rank, removals) = (
                [chain.size, turn as u32, order as u32],
                stall.ruled_out_by(end.number.into(), end.is_true),
            );
            self.found.push(Found { rank, removals, premises, chain });
        }
    }

    #[inline(always)]
    fn take_found(&mut self, stall: &Stall<W>, trial: &mut Trial<W>) {
        self.found.sort_unstable_by_key(|found| found.rank);
        for found in self.found.drain(..) {
            stall.take_step(trial, found.removals, found.premises, found.chain);
        }
    }
}

/// The candidates that are in a pair. No path goes on from any other.
#[inline(always)]
fn paired<P: Plane, const W: usize>(stall: &Stall<W>) -> BitSet<W> {
    let mut paired = BitSet::EMPTY;
    for constraint in stall.candidates.constraints_where::<P>(Bits::is_pair) {
        paired |= stall.start.numbering.members(constraint);
    }
    paired & stall.alive
}

/// The candidates whose rivals are all among `removed`. A chain can prove no others true.
#[inline(always)]
fn surrounded<const W: usize>(stall: &Stall<W>, removed: BitSet<W>) -> BitSet<W> {
    let (numbering, mut neighbours, mut surrounded) =
        (stall.start.numbering, BitSet::EMPTY, BitSet::EMPTY);
    for number in removed.ones() {
        neighbours |= numbering.in_cell_of(number);
    }
    for number in (neighbours & stall.alive).ones() {
        if !(numbering.rivals()[number] & stall.alive & !removed).any() {
            surrounded |= BitSet::only(number);
        }
    }
    surrounded
}
