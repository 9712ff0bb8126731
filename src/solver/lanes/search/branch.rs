//! Choosing the cell to guess.
//!
//! The search prefers cells with two candidates, then those with three, and then any. Among those
//! it takes the one whose digit is likely to remove most candidates. A cell scores one for each
//! unsettled cell in its row and column outside its box, two for each in its box outside its row
//! and column, and minus one for each in its own two triads. On the hardest puzzles this visits 40%
//! as many nodes as taking the first such cell does.

use crate::solver::lanes::candidates::{CellPlanes, cell_at, read_box, transposed};
use crate::solver::lanes::counting::{add, count_three, sum_of_three};
use crate::solver::lanes::plane::{Plane, kernel};
use crate::solver::lanes::round::{Crowded, Propagator};

const SCORE_BITS: usize = 6;

type Triads<P> = [[[P; 2]; 3]; 9];

/// Which cell a search guesses.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CellOrder {
    /// The one that is likely to end the search soonest.
    Best,
    /// The first in reading order. Digits are tried in ascending order, so the first solution is then
    /// the smallest.
    Reading,
}

pub struct Branching<P> {
    /// The chosen cell of each guessing lane.
    pub chosen: CellPlanes<P>,
    /// Each cell's score, lowest bit first.
    scores: [CellPlanes<P>; SCORE_BITS],
    /// It comes from [`Propagator::round_before_guess`].
    pub crowded: Crowded<P>,
    /// The number of unsettled cells in each triad. It is indexed by direction (across, then down),
    /// line and box.
    triads: [Triads<P>; 2],
}

impl<P: Plane> Branching<P> {
    pub const EMPTY: Self = Branching {
        chosen: [P::NONE; 81],
        scores: [[P::NONE; 81]; SCORE_BITS],
        crowded: [[P::NONE; 81]; 2],
        triads: [[[[P::NONE; 2]; 3]; 9]; 2],
    };

    /// Chooses one cell in each of `lanes`. Settled cells and hidden singles are never chosen, so a
    /// lane that has only those gets no cell.
    pub fn choose(&mut self, propagator: &Propagator<P>, lanes: P, order: CellOrder) {
        kernel!({
            let ([over_two, over_three], mut has_two, mut has_three) =
                (&self.crowded, P::NONE, P::NONE);
            for (cell, open) in self.chosen.iter_mut().enumerate() {
                *open = lanes & !propagator.settled[cell] & propagator.free[cell];
                has_two |= *open & !over_two[cell];
                has_three |= *open & !over_three[cell];
            }
            if !lanes.any() {
                return;
            }
            let mut better = (&self.scores[0], P::NONE);
            if order == CellOrder::Best {
                score(&self.chosen, &mut self.triads, &mut self.scores);
                let [lower @ .., highest] = &self.scores;
                better = (highest, P::NONE);
                for (cell, chosen) in self.chosen.iter_mut().enumerate() {
                    *chosen &= !((over_two[cell] & has_two) | (over_three[cell] & has_three));
                    better.1 |= *chosen & highest[cell];
                }
                for bit in lower.iter().rev() {
                    better = (bit, narrow(&mut self.chosen, better, bit));
                }
            }
            // Of the cells that are still tied, keep the first.
            let (mut earlier, (better, has_better)) = (P::NONE, better);
            for (chosen, &better) in self.chosen.iter_mut().zip(better) {
                let tied = *chosen & (better | !has_better);
                (*chosen, earlier) = (tied & !earlier, earlier | tied);
            }
        })
    }
}

/// Keeps only the `better` cells of `chosen` in `lanes`, which must be the lanes where that leaves
/// at least one. Returns the lanes in which some cell that is left is also in `next`, so that the
/// caller can narrow by `next` without another pass.
#[inline(always)]
fn narrow<P: Plane>(
    chosen: &mut CellPlanes<P>,
    (better, lanes): (&CellPlanes<P>, P),
    next: &CellPlanes<P>,
) -> P {
    let mut any = P::NONE;
    for (cell, chosen) in chosen.iter_mut().enumerate() {
        *chosen &= better[cell] | !lanes;
        any |= *chosen & next[cell];
    }
    any
}

/// Computes every cell's score.
///
/// Apart from a constant, the score equals the number of unsettled cells in the row, plus that in
/// the column, plus twice that in the box, plus four times the number of settled cells in the
/// cell's two triads. In this form it is the sum of one part for the triad across and one for the
/// triad down, and each part serves three cells.
#[inline(always)]
fn score<P: Plane>(
    unsettled: &CellPlanes<P>,
    [across, down]: &mut [Triads<P>; 2],
    scores: &mut [CellPlanes<P>; SCORE_BITS],
) {
    for band in 0..3 {
        for stack in 0..3 {
            let cells = read_box(unsettled, band, stack);
            for line in 0..3 {
                across[3 * band + line][stack] = count_three(cells[line]);
                down[3 * stack + line][band] = count_three(transposed(cells)[line]);
            }
        }
    }
    let (mut rows, mut columns) = ([[P::NONE; 4]; 9], [[P::NONE; 4]; 9]);
    for line in 0..9 {
        (rows[line], columns[line]) = (sum_of_three(across[line]), sum_of_three(down[line]));
    }
    for band in 0..3 {
        for stack in 0..3 {
            let triads =
                [across[3 * band][stack], across[3 * band + 1][stack], across[3 * band + 2][stack]];
            let [b1, b2, b4, b8] = sum_of_three(triads);
            let (mut row_parts, mut column_parts) = ([[P::NONE; 5]; 3], [[P::NONE; 4]; 3]);
            for line in 0..3 {
                let [one, two] = triads[line];
                let box_part: [P; 5] =
                    add(&[P::NONE, b1, b2, b4, b8], &[P::NONE, P::NONE, !one, !two]);
                row_parts[line] = add(&rows[3 * band + line], &box_part);
                let [one, two] = down[3 * stack + line][band];
                column_parts[line] =
                    add(&columns[3 * stack + line], &[P::NONE, P::NONE, !one, !two]);
            }
            for (row, row_part) in row_parts.iter().enumerate() {
                for (column, column_part) in column_parts.iter().enumerate() {
                    let score: [P; SCORE_BITS] = add(row_part, column_part);
                    for (scores, bit) in scores.iter_mut().zip(score) {
                        scores[cell_at(band, stack, row, column)] = bit;
                    }
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cmp::Reverse;

    use super::*;
    use crate::board::CellIndex;
    use crate::solver::lanes::tests::samples::{STATES, UNIQUE, cells};
    use crate::solver::lanes::tests::test_on_each_backend;
    use crate::solver::lanes::tests::vectors::{cells_in, load, pack, plane_of};
    use crate::solver::scalar::Candidates;

    test_on_each_backend![the_first_cell_with_the_best_score_is_chosen];

    /// What `other` adds to the score of `cell` if it is unsettled.
    fn weight(cell: CellIndex, other: CellIndex) -> i32 {
        let (a, b) = (cell.index(), other.index());
        let shares_line = a / 9 == b / 9 || a % 9 == b % 9;
        let shares_box = a / 27 == b / 27 && a % 9 / 3 == b % 9 / 3;
        match (shares_line, shares_box) {
            (true, false) => 1,
            (false, true) => 2,
            (true, true) => -1,
            (false, false) => 0,
        }
    }

    fn the_first_cell_with_the_best_score_is_chosen<P: Plane>() {
        let mut states = Vec::from_iter(STATES[..700].iter().map(|state| state.candidates.clone()));
        // With few clues, often no cell has two candidates, or even three.
        for (index, sample) in UNIQUE[..300].iter().enumerate() {
            let mut sparse = sample.puzzle.clone();
            sample.puzzle.clues().skip(index % 20).for_each(|(cell, _)| sparse.set(cell, None));
            states.push(Candidates::with_clues_filled(&sparse));
        }
        for states in states.chunks(P::LANES) {
            let (mut propagator, mut branching) = (Propagator::<P>::EMPTY, Branching::EMPTY);
            propagator.candidates = load(states.iter().map(pack));
            propagator.count_crowded(&mut branching.crowded);
            let lanes: P = plane_of(states.len(), |lane| !states[lane].is_contradictory());
            branching.choose(&propagator, lanes, CellOrder::Best);
            for (lane, state) in states.iter().enumerate() {
                let unsettled = cells().filter(|&cell| lanes.has(lane) && state[cell].len() > 1);
                let best = unsettled.clone().min_by_key(|&cell| {
                    let score: i32 = unsettled.clone().map(|other| weight(cell, other)).sum();
                    (state[cell].len().min(4), Reverse(score))
                });
                assert_eq!(cells_in(&branching.chosen, lane), Vec::from_iter(best));
            }
        }
    }
}
