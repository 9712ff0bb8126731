//! The rule `multiple-chains`: static chains from every option of a constraint reach one statement.
//!
//! No simple chain is left, so no static trial meets a contradiction. The size of each branch is then
//! just that of a shortest path, whatever the order of the search.

use super::length::{greatest_size, tenths_for};
use super::links::{Kind, Links};
use super::numbering::Numbering;
use crate::lanes::plane::{Plane, kernel};
use crate::rating::Rule;
use crate::rating::fast::bits::{BitSet, Bits};
use crate::rating::fast::candidates::{Candidates, Constraint};
use crate::rating::fast::position::Position;
use crate::rating::fast::procedure::base_difficulty;
use crate::rating::fast::steps::Steps;

/// Whether the rule tries the options of a constraint that has three or more.
#[inline(always)]
pub fn is_tried(candidates: &Candidates, constraint: Constraint) -> bool {
    let first = constraint.option(candidates.mask(constraint).lowest());
    candidates.digits()[first.cell()].count() > 2
}

pub fn find<P: Plane, const W: usize>(
    position: &Position,
    numbering: &Numbering<W>,
    alive: BitSet<W>,
    links: &mut Links<W>,
    steps: &mut Steps,
) {
    kernel!({
        let base = base_difficulty(Rule::MultipleChains);
        // A branch has two statements for each pair and one more, and two other branches follow.
        let greatest_depth =
            |difficulty: u8| (greatest_size(difficulty.saturating_sub(base)) - 6) / 2;
        links.start(Kind::Mixed, numbering, &position.candidates, alive);
        let mut history = History {
            if_true: links.if_true.clone(),
            if_false: links.if_false.clone(),
            len: numbering.len(),
        };
        let (mut depth, mut goal) = (0, greatest_depth(steps.rating()).max(4));
        loop {
            while depth < goal && links.follow_pairs() {
                links.follow_rivals();
                history.if_true.extend_from_slice(&links.if_true);
                history.if_false.extend_from_slice(&links.if_false);
                depth += 1;
            }
            for constraint in position.candidates.constraints_where(Bits::has_three_or_more) {
                let options = numbering.options(constraint, position.candidates.mask(constraint));
                let removed =
                    options.clone().fold(alive, |all, option| all & links.if_true[option]);
                if !removed.any() || !is_tried(&position.candidates, constraint) {
                    continue;
                }
                let mut partners = BitSet::EMPTY;
                for target in removed.ones() {
                    let size = options
                        .clone()
                        .map(|option| 2 * history.depth(&history.if_true, option, target) + 2);
                    steps.settle(
                        position,
                        base + tenths_for(size.sum()),
                        numbering.candidate(target),
                    );
                    partners |= links.partners[target];
                }
                for target in partners.ones() {
                    if !(numbering.members(constraint) & alive & !links.if_false[target]).any() {
                        let size = options
                            .clone()
                            .map(|option| 2 * history.depth(&history.if_false, target, option) + 1);
                        steps.settle(
                            position,
                            base + tenths_for(size.sum()),
                            numbering.candidate(target),
                        );
                    }
                }
            }
            if depth < goal || depth >= greatest_depth(steps.bound()) {
                return;
            }
            goal = greatest_depth(steps.bound()).min(2 * depth);
        }
    })
}

/// The sets of the links at each depth so far.
struct History<const W: usize> {
    if_true: Vec<BitSet<W>>,
    if_false: Vec<BitSet<W>>,
    len: usize,
}

impl<const W: usize> History<W> {
    /// The least depth at which the set of `from` holds `to`.
    #[inline(always)]
    fn depth(&self, sets: &[BitSet<W>], from: usize, to: usize) -> usize {
        sets[from..].iter().step_by(self.len).filter(|set| !set.has(to)).count()
    }
}
