//! One candidate in each lane that its search must do without.
//!
//! A generator knows one solution of its puzzle. When it removes a clue, it only has to ask whether there
//! is a solution with another digit in that cell, which is far less work than counting to two.

use crate::lanes::candidates::{Candidates, Grids};
use crate::lanes::packed::PackedGrid;
use crate::lanes::plane::{Plane, kernel};

/// A ban travels in the spare bits of a packed grid's last word, from this one on.
const FIRST_BIT: usize = 8;

/// One bit each for a row, a column and a digit, or none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ban(u32);

impl Ban {
    pub fn new(cell: usize, digit: usize) -> Ban {
        Ban(1 << (cell / 9) | 1 << (9 + cell % 9) | 1 << (18 + digit))
    }

    #[inline]
    pub fn attach(self, mut grid: PackedGrid) -> PackedGrid {
        grid.0[5] = u64::from(grid.get(80)) | u64::from(self.0) << FIRST_BIT;
        grid
    }
}

/// The rows, the columns and the digits of the bans.
pub struct Bans<P>([[P; 9]; 3]);

impl<P: Plane> Bans<P> {
    pub const NONE: Self = Bans([[P::NONE; 9]; 3]);

    /// In `lanes`, takes the bans that are attached to some grids.
    #[inline(always)]
    pub fn start(&mut self, lanes: P, grids: &Grids<P>) {
        for (ban, &bit) in
            self.0.as_flattened_mut().iter_mut().zip(&grids.planes()[5 * 64 + FIRST_BIT..])
        {
            *ban = lanes.select(bit, *ban);
        }
    }

    /// Removes the banned candidates, which backing up brings back.
    pub fn apply(&self, candidates: &mut Candidates<P>) {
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
}
