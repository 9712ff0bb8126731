//! Dynamic chains inside a trial.

use super::Stall;
use crate::rating::fast::bits::{BitSet, Bits};
use crate::rating::fast::budget::Budget;
use crate::rating::fast::chains::proofs::{Argument, Proof, for_each_proof};
use crate::rating::fast::chains::state::Start;
use crate::rating::fast::chains::trial::{InnerChain, Trial};
use crate::rating::fast::chains::trials::Trials;
use crate::rating::{Outcome, Rule};
use crate::solver::lanes::plane::{Plane, kernel};

/// Runs the trials of a rule where `trial` has stalled, and takes their steps from the smallest up.
pub fn take_steps<P: Plane, const W: usize>(
    rule: Rule,
    stall: &Stall<W>,
    trials: &mut Trials<W>,
    trial: &mut Trial<W>,
    budget: &Budget,
) -> Result<(), Outcome> {
    kernel!({
        let start = &Start::new(stall.start.numbering, stall.candidates, stall.alive);
        trials.run_inner::<P>(rule, start, budget)?;
        let (mut found, mut least) = (Vec::new(), [[[u32::MAX; 2]; 64]; W]);
        for_each_proof(
            start,
            trials,
            #[inline(always)]
            |proof| {
                let statements = proof.statements(start, trials) as u32;
                let least = &mut least.as_flattened_mut()[proof.number][usize::from(proof.is_true)];
                let is_contradiction = matches!(proof.argument, Argument::Contradiction);
                if is_contradiction || statements < *least {
                    let size = statements + proof.inner_size(rule, start, trials) as u32;
                    *least = if is_contradiction { *least } else { size.min(*least) };
                    found.push(((size, turn(proof, start, trials)), proof));
                }
            },
        );
        found.sort_unstable_by_key(|&(rank, _)| rank);
        for ((size, _), proof) in found {
            let removals = stall.ruled_out_by(proof.number, proof.is_true);
            if !(removals & !trial.reached[0]).any() {
                continue;
            }
            let (mut chain, mut premises) = (InnerChain { size, identity: 0 }, BitSet::EMPTY);
            if let Argument::Options(constraint) = proof.argument {
                premises = start.numbering.members(constraint);
            }
            proof.for_each_branch(
                start,
                trials,
                #[inline(always)]
                |branch| {
                    branch.for_each_statement(|number, is_true, last_in| {
                        chain.note(number, is_true);
                        if let Some(constraint) = last_in {
                            premises |= start.numbering.members(constraint);
                        }
                    });
                },
            );
            stall.take_step(trial, removals, premises, chain);
        }
        Ok(())
    })
}

/// Orders proofs as the plain form meets them: by the candidate that is tried first, by the argument,
/// and by when the first trial reached the statement.
#[inline(always)]
fn turn<const W: usize>(proof: Proof, start: &Start<W>, trials: &Trials<W>) -> [u16; 3] {
    let (tried, argument) = match proof.argument {
        Argument::Contradiction => return [proof.number as u16, proof.is_true.into(), 0],
        Argument::TrueOrFalse(tried) => (tried.into(), 2),
        Argument::Options(constraint) => {
            let first =
                start.numbering.option(constraint, start.candidates.mask(constraint).lowest());
            (first, 3 + constraint.turn())
        }
    };
    let reached = trials
        .of(tried, true)
        .order()
        .iter()
        .position(|&number| usize::from(number) == proof.number);
    [tried as u16, argument as u16, reached.expect("every trial reached it") as u16]
}
