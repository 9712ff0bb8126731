//! A quick test of whether a removed clue is a single, given only the clues that are left. If it
//! is, the removal needs no other check. This decides two removals in five.

use crate::board::{CellIndex, Digit, Geometry, Member, Shape};

/// The length of the arrays, which is enough for the largest board. It is a power of two, so that
/// `% CAPACITY` is cheap and removes the bounds checks.
const CAPACITY: usize = Shape::MAX_SIZE.next_power_of_two();

/// A set of digits or of lines, for each line, box or digit.
type Sets = [u32; CAPACITY];

/// What has been removed from a full grid so far. It assumes that every removal is accepted. A clue
/// that is put back only adds information, so a single that it reports is still a single.
pub struct QuickSingles {
    geometry: &'static Geometry,
    /// For each row, column and box, the digits that have been removed from it.
    lost_digits: [Sets; 3],
    /// The places of the blanks in each row and in each column.
    blanks: [Sets; 2],
    /// For each digit, the columns and the rows that it has been removed from.
    lost_by: [Sets; 2],
}

impl QuickSingles {
    pub fn of_full_grid(geometry: &'static Geometry) -> QuickSingles {
        QuickSingles {
            geometry,
            lost_digits: [[0; _]; _],
            blanks: [[0; _]; _],
            lost_by: [[0; _]; _],
        }
    }

    /// Removes a clue, and returns whether it is then a single. It is a naked single if its peers
    /// hold every other digit. If `hidden` is true, it also counts when the crossing lines leave
    /// its digit no other place in its row or column.
    #[inline]
    pub fn remove(&mut self, cell: CellIndex, digit: Digit, hidden: bool) -> bool {
        let (units, digit) = (self.geometry.unit_indices(cell), digit.index() % CAPACITY);
        let mut unseen = u32::MAX;
        for (lost, unit) in self.lost_digits.iter_mut().zip(units) {
            unseen &= lost[unit % CAPACITY];
            lost[unit % CAPACITY] |= 1 << digit;
        }
        let mut is_hidden = false;
        for (kind, crossing) in [(0, units[1]), (1, units[0])] {
            let blanks = &mut self.blanks[kind][units[kind] % CAPACITY];
            is_hidden |= *blanks & self.lost_by[kind][digit] == 0;
            *blanks |= 1 << crossing;
            self.lost_by[kind][digit] |= 1 << crossing;
        }
        (unseen == 0) | (hidden & is_hidden)
    }
}
