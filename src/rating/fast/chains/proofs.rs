//! What the dynamic trials of a position prove.
//!
//! A statement holds if the trial of its opposite ends in a contradiction, or if trials that cover
//! every case all reach it.

use smallvec::SmallVec;

use super::length::{greatest_size, tenths_for};
use super::state::Start;
use super::trial::Branch;
use super::trials::Trials;
use crate::rating::Rule;
use crate::rating::fast::bits::{BitSet, Bits};
use crate::rating::fast::candidates::Constraint;
use crate::rating::fast::position::Position;
use crate::rating::fast::steps::Steps;
use crate::solver::lanes::plane::{Plane, kernel};

#[derive(Clone, Copy)]
pub enum Argument {
    /// The trial of the opposite statement ends in a contradiction.
    Contradiction,
    /// Both trials of this candidate reach the statement.
    TrueOrFalse(u16),
    /// The true trials of all the options of this constraint reach it.
    Options(Constraint),
}

/// Why a candidate is true or false.
#[derive(Clone, Copy)]
pub struct Proof {
    pub number: usize,
    pub is_true: bool,
    pub argument: Argument,
}

impl Proof {
    #[inline(always)]
    pub fn for_each_branch<'a, const W: usize>(
        self,
        start: &Start<W>,
        trials: &'a Trials<W>,
        mut visit: impl FnMut(Branch<'a, W>),
    ) {
        let Proof { number, is_true, argument } = self;
        match argument {
            Argument::Contradiction => {
                let branches = trials.of(number, !is_true).contradiction();
                for branch in branches.expect("the trial ended in one") {
                    visit(branch);
                }
            }
            Argument::TrueOrFalse(tried) => {
                for value in [true, false] {
                    visit(trials.of(tried.into(), value).branch(number, is_true));
                }
            }
            Argument::Options(constraint) => {
                for option in start.numbering.options(constraint, start.candidates.mask(constraint))
                {
                    visit(trials.of(option, true).branch(number, is_true));
                }
            }
        }
    }

    /// The number of statements in its branches.
    #[inline(always)]
    pub fn statements<const W: usize>(self, start: &Start<W>, trials: &Trials<W>) -> usize {
        let mut statements = 0;
        self.for_each_branch(
            start,
            trials,
            #[inline(always)]
            |branch| statements += branch.statements(),
        );
        statements
    }

    /// The total size of the distinct inner chains in the trials of a rule.
    #[inline(always)]
    pub fn inner_size<const W: usize>(
        self,
        rule: Rule,
        start: &Start<W>,
        trials: &Trials<W>,
    ) -> usize {
        if rule < Rule::NestedChains {
            return 0;
        }
        let (mut size, mut counted) = (0, SmallVec::<[u64; 64]>::new());
        self.for_each_branch(
            start,
            trials,
            #[inline(always)]
            |branch| {
                branch.for_each_chain(|chain| {
                    if !counted.contains(&chain.identity) {
                        counted.push(chain.identity);
                        size += chain.size as usize;
                    }
                });
            },
        );
        size
    }
}

/// Visits every proof, with the arguments in the order of the plain form.
#[inline(always)]
pub fn for_each_proof<const W: usize>(
    start: &Start<W>,
    trials: &Trials<W>,
    mut visit: impl FnMut(Proof),
) {
    for tried in start.alive.ones() {
        let [as_false, as_true] = [trials.of(tried, false), trials.of(tried, true)];
        for (trial, is_true) in [(as_true, false), (as_false, true)] {
            if trial.contradiction().is_some() {
                visit(Proof { number: tried, is_true, argument: Argument::Contradiction });
            }
        }
        let [cell, in_box, row, column] = *start.numbering.constraints(tried);
        if start.candidates.mask(cell.0).len() > 2 {
            let common = [
                as_true.reached[0] & as_false.reached[0],
                as_true.reached[1] & as_false.reached[1],
            ];
            for_each_statement(common, Argument::TrueOrFalse(tried as u16), &mut visit);
        }
        let (constraints, mut led) = ([in_box, row, column, cell], 0u32);
        for (index, (constraint, bit)) in constraints.into_iter().enumerate() {
            led |= u32::from(start.candidates.mask(constraint) & (bit - 1) == 0) << index;
        }
        for index in led.ones() {
            let ((constraint, bit), mut common) = (constraints[index], as_true.reached);
            for option in
                start.numbering.options(constraint, start.candidates.mask(constraint) & !bit)
            {
                common[0] &= trials.of(option, true).reached[0];
                common[1] &= trials.of(option, true).reached[1];
            }
            for_each_statement(common, Argument::Options(constraint), &mut visit);
        }
    }
}

#[inline(always)]
fn for_each_statement<const W: usize>(
    statements: [BitSet<W>; 2],
    argument: Argument,
    visit: &mut impl FnMut(Proof),
) {
    for number in (statements[0] | statements[1]).ones() {
        visit(Proof { number, is_true: statements[1].has(number), argument });
    }
}

/// Finds the steps of a rule whose trials have been run.
pub fn find<P: Plane, const W: usize>(
    rule: Rule,
    start: &Start<W>,
    trials: &Trials<W>,
    position: &Position,
    steps: &mut Steps,
) {
    kernel!({
        let base = rule.difficulty().tenths();
        for_each_proof(
            start,
            trials,
            #[inline(always)]
            |proof| {
                let statements = proof.statements(start, trials);
                if statements <= greatest_size(steps.bound() - base) {
                    let size = statements + proof.inner_size(rule, start, trials);
                    steps.settle(
                        position,
                        base + tenths_for(size),
                        start.numbering.candidate(proof.number),
                    );
                }
            },
        );
    })
}
