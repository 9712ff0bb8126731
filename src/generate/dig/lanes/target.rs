//! The cells that each lane's check is about: the cell of the clue that was just removed, or the
//! whole grid.

use crate::board::{CellIndex, Digit, Member};
use crate::solver::lanes::candidates::{CandidatePlanes, CellPlanes};
use crate::solver::lanes::plane::{Plane, kernel};

/// Each lane's target, as a set of rows, a set of columns and a set of digits. Its cells are those
/// where the rows and the columns cross.
pub struct Target<P>([[P; 9]; 3]);

impl<P: Plane> Target<P> {
    pub const NONE: Self = Target([[P::NONE; 9]; 3]);

    /// Clears the target of every lane but `lanes`. A lane's target must be cleared before it is
    /// set again.
    #[inline(always)]
    pub fn keep(&mut self, lanes: P) {
        for plane in self.0.as_flattened_mut() {
            *plane &= lanes;
        }
    }

    #[inline(always)]
    pub fn set_clue(&mut self, lane: usize, (cell, digit): (CellIndex, Digit)) {
        let indices = [cell.index() / 9, cell.index() % 9, digit.index()];
        for (planes, index) in self.0.iter_mut().zip(indices) {
            planes[index].insert(lane);
        }
    }

    #[inline(always)]
    pub fn set_whole_grid(&mut self, lane: usize) {
        for plane in self.0[..2].as_flattened_mut() {
            plane.insert(lane);
        }
    }

    /// Removes each lane's target digit from its target cell.
    pub fn ban(&self, candidates: &mut CandidatePlanes<P>) {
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

    /// The lanes in which some target cell is `open` and not `filling`.
    #[inline(always)]
    pub fn is_open(&self, open: &CellPlanes<P>, filling: &CellPlanes<P>) -> P {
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
