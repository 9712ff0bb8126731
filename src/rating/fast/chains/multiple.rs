//! The rule `multiple-chains`: static chains from every option of a constraint reach one statement.
//!
//! No simple chain is left, so no static trial meets a contradiction. The size of each branch is then
//! just that of a shortest path, whatever the order of the search.

use super::length::{greatest_size, tenths_for};
use super::links::Links;
use super::numbering::Numbering;
use crate::rating::Rule;
use crate::rating::fast::bits::{BitSet, Bits};
use crate::rating::fast::candidates::{Candidates, Constraint};
use crate::rating::fast::position::Position;
use crate::rating::fast::steps::Steps;
use crate::solver::lanes::plane::{Plane, kernel};

/// Whether the rule tries the options of a constraint that has three or more.
#[inline(always)]
pub fn is_tried(candidates: &Candidates, constraint: Constraint) -> bool {
    let first = constraint.option(candidates.mask(constraint).lowest());
    candidates.digits()[first.cell()].len() > 2
}

pub fn find<P: Plane, const W: usize>(
    position: &Position,
    numbering: &Numbering<W>,
    alive: BitSet<W>,
    links: &mut Links<W>,
    steps: &mut Steps,
) {
    kernel!({
        let base = Rule::MultipleChains.difficulty().tenths();
        // A branch has two statements for each pair and one more, and two other branches follow.
        let greatest_depth =
            |difficulty: u8| (greatest_size(difficulty.saturating_sub(base)) - 6) / 2;
        links.start::<P>(numbering, &position.candidates);
        let constraints = position.candidates.constraints_where::<P>(Bits::has_three_or_more);
        let mut goal = greatest_depth(steps.rating()).max(4);
        loop {
            while links.depth < goal && links.deepen() {}
            for constraint in constraints {
                find_agreements(position, numbering, alive, links, constraint, steps);
            }
            if links.depth < goal || links.depth >= greatest_depth(steps.bound()) {
                return;
            }
            goal = greatest_depth(steps.bound()).min(2 * links.depth);
        }
    })
}

/// Finds the statements that the chains so far reach from every option of a constraint.
#[inline(always)]
fn find_agreements<const W: usize>(
    position: &Position,
    numbering: &Numbering<W>,
    alive: BitSet<W>,
    links: &Links<W>,
    constraint: Constraint,
    steps: &mut Steps,
) {
    let (mask, if_true, mut removed) =
        (position.candidates.mask(constraint), links.if_true(), alive);
    numbering.for_each_option_with_repeats::<4>(
        constraint,
        mask,
        #[inline(always)]
        |option| removed &= if_true[option],
    );
    if !removed.any() || !is_tried(&position.candidates, constraint) {
        return;
    }
    let options = numbering.options(constraint, mask);
    let mut settle = |target, size| {
        let difficulty = Rule::MultipleChains.difficulty().tenths() + tenths_for(size);
        steps.settle(position, difficulty, numbering.candidate(target));
    };
    let mut partners = BitSet::EMPTY;
    for target in removed.ones() {
        settle(target, links.size_to(options.clone(), BitSet::only(target)));
        partners |= links.partners[target];
    }
    // A branch to a true candidate goes to one of its partners, and has one statement more.
    for target in partners.ones() {
        if !(numbering.members(constraint) & alive & !links.if_false()[target]).any() {
            settle(target, links.size_to(options.clone(), links.partners[target]) + mask.len());
        }
    }
}
