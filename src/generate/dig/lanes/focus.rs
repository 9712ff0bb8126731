//! What a question is about: the clue that was removed, or the whole board.

use crate::board::{CellIndex, Digit, Member};
use crate::lanes::candidates::{Candidates, Cells};
use crate::lanes::plane::{Plane, kernel};

/// The rows, the columns and the digits of each lane's focus.
pub struct Focus<P>([[P; 9]; 3]);

impl<P: Plane> Focus<P> {
    pub const NONE: Self = Focus([[P::NONE; 9]; 3]);

    /// Forgets the focus of all but some lanes.
    #[inline(always)]
    pub fn keep(&mut self, lanes: P) {
        for plane in self.0.as_flattened_mut() {
            *plane &= lanes;
        }
    }

    #[inline(always)]
    pub fn on_clue(&mut self, lane: usize, (cell, digit): (CellIndex, Digit)) {
        let indices = [cell.index() / 9, cell.index() % 9, digit.index()];
        for (planes, index) in self.0.iter_mut().zip(indices) {
            planes[index].insert(lane);
        }
    }

    #[inline(always)]
    pub fn on_board(&mut self, lane: usize) {
        for plane in self.0[..2].as_flattened_mut() {
            plane.insert(lane);
        }
    }

    /// Removes the digits in focus from their cells.
    pub fn ban(&self, candidates: &mut Candidates<P>) {
        kernel!({
            let [rows, columns, digits] = self.0;
            for (places, digit) in candidates.digits_mut().iter_mut().zip(digits) {
                for (places, row) in places.as_chunks_mut::<9>().0.iter_mut().zip(rows) {
                    for (place, column) in places.iter_mut().zip(columns) {
                        *place &= !(digit & row & column);
                    }
                }
            }
        })
    }

    /// The lanes in which a cell in focus is `open` and not `filling`.
    #[inline(always)]
    pub fn is_open(&self, open: &Cells<P>, filling: &Cells<P>) -> P {
        let ([rows, columns, _], mut any) = (&self.0, P::NONE);
        for row in 0..9 {
            let mut in_row = P::NONE;
            for column in 0..9 {
                in_row |= columns[column] & open[9 * row + column] & !filling[9 * row + column];
            }
            any |= in_row & rows[row];
        }
        any
    }
}
