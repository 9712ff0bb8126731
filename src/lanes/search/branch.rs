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

pub struct Branching<P> {
    /// The chosen cell of each guessing lane.
    pub chosen: Cells<P>,
    scores: [Cells<P>; SCORE_BITS],
    /// The cells with few candidates.
    few: Cells<P>,
}

impl<P: Plane> Branching<P> {
    pub const EMPTY: Self = Branching {
        chosen: [P::NONE; 81],
        scores: [[P::NONE; 81]; SCORE_BITS],
        few: [P::NONE; 81],
    };

    /// Chooses one unsettled cell in each of `lanes`.
    pub fn choose(&mut self, board: &Board<P>, lanes: P) {
        kernel!({
            for (chosen, &settled) in self.chosen.iter_mut().zip(&board.settled) {
                *chosen = lanes & !settled;
            }
            if !lanes.any() {
                return;
            }
            score(&self.chosen, &mut self.scores);
            if (lanes & !self.prefer_fewer_than::<3>(board)).any() {
                self.prefer_fewer_than::<4>(board);
            }
            for bit in self.scores.iter().rev() {
                prefer(&mut self.chosen, bit);
            }
            let mut earlier = P::NONE;
            for chosen in &mut self.chosen {
                (*chosen, earlier) = (*chosen & !earlier, earlier | *chosen);
            }
        })
    }

    #[inline(always)]
    fn prefer_fewer_than<const N: usize>(&mut self, board: &Board<P>) -> P {
        for (cell, few) in self.few.iter_mut().enumerate() {
            *few = !board.candidates.count_in::<N>(cell)[N - 1];
        }
        prefer(&mut self.chosen, &self.few)
    }
}

/// Narrows `chosen` to the `better` cells in the lanes where that leaves any, and returns those lanes.
#[inline(always)]
fn prefer<P: Plane>(chosen: &mut Cells<P>, better: &Cells<P>) -> P {
    let mut any = P::NONE;
    for (&chosen, &better) in chosen.iter().zip(better) {
        any |= chosen & better;
    }
    for (chosen, &better) in chosen.iter_mut().zip(better) {
        *chosen &= better | !any;
    }
    any
}

/// Up to a constant, the score is the unsettled cells of the row, of the column and twice those of the
/// box, plus four times the settled cells of the two triads. That splits into a part for each triad.
#[inline(always)]
fn score<P: Plane>(unsettled: &Cells<P>, scores: &mut [Cells<P>; SCORE_BITS]) {
    // The unsettled cells of each triad: by line, then box.
    let mut across = [[[P::NONE; 2]; 3]; 9];
    let mut down = across;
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
