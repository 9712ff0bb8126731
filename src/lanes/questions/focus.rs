//! What a question is about: the clue that was removed, or the whole board.

use crate::lanes::candidates::{Candidates, Cells, Grids};
use crate::lanes::packed::PackedGrid;
use crate::lanes::plane::{Plane, kernel};

/// A focus travels in the spare bits of a packed grid's last word, from this one on: one bit for each
/// row, each column and each digit.
const FIRST_BIT: usize = 8;

/// Some clues with a focus.
#[derive(Clone, Copy, Debug)]
pub struct Question(pub(super) PackedGrid);

impl Question {
    /// Can a puzzle that had this digit in this cell do without it?
    #[inline]
    pub fn without(clues: PackedGrid, cell: usize, digit: usize) -> Question {
        Question::new(clues, 1 << (cell / 9) | 1 << (9 + cell % 9) | 1 << (18 + digit))
    }

    /// Do the rungs solve a puzzle that is known to have a solution?
    #[inline]
    pub fn whole(clues: PackedGrid) -> Question {
        Question::new(clues, (1 << 18) - 1)
    }

    #[inline]
    fn new(mut clues: PackedGrid, focus: u64) -> Question {
        clues.0[5] |= focus << FIRST_BIT;
        Question(clues)
    }
}

/// The rows, the columns and the digits of each lane's focus.
pub struct Focus<P>([[P; 9]; 3]);

impl<P: Plane> Focus<P> {
    pub const NONE: Self = Focus([[P::NONE; 9]; 3]);

    /// In `lanes`, takes the focus of some questions.
    #[inline(always)]
    pub fn start(&mut self, lanes: P, questions: &Grids<P>) {
        let bits = &questions.planes()[5 * 64 + FIRST_BIT..];
        for (focus, &bit) in self.0.as_flattened_mut().iter_mut().zip(bits) {
            *focus = lanes.select(bit, *focus);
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
