//! Choosing the cell to guess.
//!
//! Of the cells with fewest candidates, take the one whose digit will reach most: count one for each
//! unsettled cell in its lines outside its box, two for each in its box outside its lines, and minus
//! one for each in its own triads. On the hardest puzzles this visits 40% of the nodes that taking
//! the first such cell does.

use crate::lanes::candidates::{Cells, cell_at, read_box, transposed};
use crate::lanes::counting::{add, count_three, sum_of_three};
use crate::lanes::plane::{Plane, kernel};
use crate::lanes::round::Board;

const SCORE_BITS: usize = 6;

type Triads<P> = [[[P; 2]; 3]; 9];

pub struct Branching<P> {
    /// The chosen cell of each guessing lane.
    pub chosen: Cells<P>,
    scores: [Cells<P>; SCORE_BITS],
    /// The cells with few candidates.
    few: Cells<P>,
    /// The unsettled cells of each triad across and down: by line, then box.
    triads: [Triads<P>; 2],
}

impl<P: Plane> Branching<P> {
    pub const EMPTY: Self = Branching {
        chosen: [P::NONE; 81],
        scores: [[P::NONE; 81]; SCORE_BITS],
        few: [P::NONE; 81],
        triads: [[[[P::NONE; 2]; 3]; 9]; 2],
    };

    /// Chooses a cell in each of `lanes`, if it has one that is neither settled nor about to be.
    pub fn choose(&mut self, board: &Board<P>, lanes: P) {
        kernel!({
            for (cell, chosen) in self.chosen.iter_mut().enumerate() {
                *chosen = lanes & !board.settled[cell] & board.free[cell];
            }
            if !lanes.any() {
                return;
            }
            score(&self.chosen, &mut self.triads, &mut self.scores);
            let mut has_few = self.mark_fewer_than::<3>(board);
            if (lanes & !has_few).any() {
                narrow(&mut self.chosen, (&self.few, has_few), &self.few);
                has_few = self.mark_fewer_than::<4>(board);
            }
            let mut better = (&self.few, has_few);
            for bit in self.scores.iter().rev() {
                better = (bit, narrow(&mut self.chosen, better, bit));
            }
            narrow(&mut self.chosen, better, better.0);
            let mut earlier = P::NONE;
            for chosen in &mut self.chosen {
                (*chosen, earlier) = (*chosen & !earlier, earlier | *chosen);
            }
        })
    }

    /// Marks the cells with few candidates, and returns the lanes in which one of them may be chosen.
    #[inline(always)]
    fn mark_fewer_than<const N: usize>(&mut self, board: &Board<P>) -> P {
        let mut any = P::NONE;
        for (cell, few) in self.few.iter_mut().enumerate() {
            *few = !board.candidates.count_in::<N>(cell)[N - 1];
            any |= *few & self.chosen[cell];
        }
        any
    }
}

/// Narrows `chosen` to the `better` cells in the `lanes` where that leaves any. Returns the lanes in
/// which the `next` preference would.
#[inline(always)]
fn narrow<P: Plane>(chosen: &mut Cells<P>, (better, lanes): (&Cells<P>, P), next: &Cells<P>) -> P {
    let mut any = P::NONE;
    for (cell, chosen) in chosen.iter_mut().enumerate() {
        *chosen &= better[cell] | !lanes;
        any |= *chosen & next[cell];
    }
    any
}

/// Up to a constant, the score is the unsettled cells of the row, of the column and twice those of the
/// box, plus four times the settled cells of the two triads. That splits into a part for each triad.
#[inline(always)]
fn score<P: Plane>(
    unsettled: &Cells<P>,
    [across, down]: &mut [Triads<P>; 2],
    scores: &mut [Cells<P>; SCORE_BITS],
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
