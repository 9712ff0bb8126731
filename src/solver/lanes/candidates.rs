//! The 729 planes, and how cells are grouped in them.
//!
//! ```text
//!            stack 0    stack 1    stack 2
//!          ┌──────────┬──────────┬──────────┐
//!          │  0  1  2 │  3  4  5 │  6  7  8 │   A triad is the three cells that a box shares
//!  band 0  │  9 10 11 │ 12 13 14 │ 15 16 17 │   with a line: 3 4 5 is one across, and 3 12 21
//!          │ 18 19 20 │ 21 22 23 │ 24 25 26 │   is one down. A band has 3 x 3 triads across,
//!          ├──────────┼──────────┼──────────┤   and a stack has 3 x 3 down.
//!  band 1  │ 27 28 29 │ ...
//! ```
//!
//! Each digit has one plane for each cell. In this engine digits and cells are indices from 0.

use super::counting::{MoreThan, any_of};
use super::packed::PackedGrid;
use super::plane::{Plane, kernel};
use super::transpose::Sliced;

/// A plane for each cell.
pub type CellPlanes<P> = [P; 81];

/// Three rows of three: the cells of a box, the boxes of the board, or the triads of a band.
pub type ThreeByThree<T> = [[T; 3]; 3];

/// One `PackedState` in each lane.
pub type CandidatePlanes<P> = Sliced<P, 12>;

/// One `PackedGrid` in each lane.
pub type GridPlanes<P> = Sliced<P, 6>;

/// The cell at a row and column of the box where `band` meets `stack`.
#[inline(always)]
pub const fn cell_at(band: usize, stack: usize, row: usize, column: usize) -> usize {
    27 * band + 9 * row + 3 * stack + column
}

#[inline(always)]
pub fn read_box<P: Plane>(cells: &CellPlanes<P>, band: usize, stack: usize) -> ThreeByThree<P> {
    let at = cell_at(band, stack, 0, 0);
    [
        [cells[at], cells[at + 1], cells[at + 2]],
        [cells[at + 9], cells[at + 10], cells[at + 11]],
        [cells[at + 18], cells[at + 19], cells[at + 20]],
    ]
}

#[inline(always)]
pub fn transposed<T: Copy>([[a, b, c], [d, e, f], [g, h, i]]: ThreeByThree<T>) -> ThreeByThree<T> {
    [[a, d, g], [b, e, h], [c, f, i]]
}

/// For each row of a square, the lanes in which any of its entries is set.
#[inline(always)]
pub fn any_in_rows<P: Plane>([a, b, c]: ThreeByThree<P>) -> [P; 3] {
    [any_of(a), any_of(b), any_of(c)]
}

/// The two indices below 3 that are not `index`.
#[inline(always)]
pub const fn others(index: usize) -> (usize, usize) {
    ((index + 1) % 3, (index + 2) % 3)
}

impl<P: Plane> CandidatePlanes<P> {
    #[inline(always)]
    pub fn digits(&self) -> &[CellPlanes<P>; 9] {
        self.planes().as_chunks().0.first_chunk().expect("768 planes hold 9 times 81")
    }

    #[inline(always)]
    pub fn digits_mut(&mut self) -> &mut [CellPlanes<P>; 9] {
        self.planes_mut().as_chunks_mut().0.first_chunk_mut().expect("768 planes hold 9 times 81")
    }

    /// For each digit, the lanes in which the cell may hold it.
    #[inline(always)]
    pub fn in_cell(&self, cell: usize) -> [P; 9] {
        let mut digits = [P::NONE; 9];
        for (digit, places) in digits.iter_mut().zip(self.digits()) {
            *digit = places[cell];
        }
        digits
    }

    /// For each `n` below `N`, the lanes in which the cell has more than `n` candidates.
    #[inline(always)]
    pub fn count_in<const N: usize>(&self, cell: usize) -> [P; N] {
        let mut count = MoreThan::NOTHING;
        for places in self.digits() {
            count.add(places[cell]);
        }
        count.0
    }

    /// Starts `lanes` from the grids in `puzzles`: a clue gets one candidate, and a blank gets all
    /// nine. In those lanes, `clues` is set to the cells that hold a clue. Other lanes are left
    /// alone.
    pub fn start(&mut self, lanes: P, puzzles: &GridPlanes<P>, clues: &mut CellPlanes<P>) {
        kernel!({
            for (cell, clue) in clues.iter_mut().enumerate() {
                let [one, two, four, eight] = puzzles.bits_of(cell);
                let by_low_bits = [!one & !two, one & !two, !one & two, one & two];
                let by_high_bits = [!four & !eight & lanes, four & lanes, eight & lanes];
                let blank = by_low_bits[0] & by_high_bits[0];
                for (number, places) in (1..).zip(self.digits_mut()) {
                    let is_clue = by_low_bits[number % 4] & by_high_bits[number / 4];
                    places[cell] = (places[cell] & !lanes) | blank | is_clue;
                }
                *clue = (*clue & !lanes) | (lanes & !blank);
            }
        })
    }

    /// In `lanes`, writes the digits of the `settled` cells to `grids`, and blanks for the others.
    pub fn write_grids(&self, lanes: P, settled: &CellPlanes<P>, grids: &mut GridPlanes<P>) {
        kernel!({
            for (cell, &settled) in settled.iter().enumerate() {
                let [n1, n2, n3, n4, n5, n6, n7, n8, n9] = self.in_cell(cell);
                let bits = [n1 | n3 | n5 | n7 | n9, n2 | n3 | n6 | n7, n4 | n5 | n6 | n7, n8 | n9];
                let planes = &mut grids.planes_mut()[PackedGrid::offset(cell)..][..4];
                for (plane, bit) in planes.iter_mut().zip(bits) {
                    *plane = lanes.select(bit & settled, *plane);
                }
            }
        })
    }
}

impl<P: Plane> GridPlanes<P> {
    /// The number in a cell, lowest bit first.
    #[inline(always)]
    pub fn bits_of(&self, cell: usize) -> [P; 4] {
        self.planes().as_chunks().0[PackedGrid::offset(cell) / 4]
    }

    /// For each digit, the lanes in which a cell holds it.
    #[inline(always)]
    pub fn digits_in(&self, cell: usize) -> [P; 9] {
        let [one, two, four, eight] = self.bits_of(cell);
        let (both, only_one, only_two) = (one & two, one & !two, two & !one);
        [
            only_one & !(four | eight),
            only_two & !four,
            both & !four,
            four & !(one | two),
            four & only_one,
            four & only_two,
            four & both,
            eight & !one,
            eight & one,
        ]
    }
}
