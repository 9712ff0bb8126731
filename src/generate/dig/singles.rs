//! The singles that a puzzle's clues show at a glance. They decide two removals in five.

use crate::board::{CellIndex, Digit, Geometry, Member, Shape};

/// Room for the largest board. A power of two spares the bounds checks.
const ROOM: usize = Shape::MAX_SIZE.next_power_of_two();

/// A set of digits or of lines, for each line, box or digit.
type Sets = [u32; ROOM];

pub struct Glance {
    geometry: &'static Geometry,
    /// The digits that each row, column and box has lost.
    lost_digits: [Sets; 3],
    /// The places of the blanks in each row and in each column.
    blanks: [Sets; 2],
    /// The columns and the rows that have lost each digit.
    lost_by: [Sets; 2],
}

impl Glance {
    pub fn of_full_grid(geometry: &'static Geometry) -> Glance {
        Glance { geometry, lost_digits: [[0; _]; _], blanks: [[0; _]; _], lost_by: [[0; _]; _] }
    }

    /// Removes a clue. Says whether its cell sees every other digit or, if `hidden` singles count, the
    /// crossing lines leave its digit no other place in its row or column.
    #[inline]
    pub fn remove(&mut self, cell: CellIndex, digit: Digit, hidden: bool) -> bool {
        let (units, digit) = (self.geometry.unit_indices(cell), digit.index() % ROOM);
        let mut unseen = u32::MAX;
        for (lost, unit) in self.lost_digits.iter_mut().zip(units) {
            unseen &= lost[unit % ROOM];
            lost[unit % ROOM] |= 1 << digit;
        }
        let mut is_hidden = false;
        for (kind, crossing) in [(0, units[1]), (1, units[0])] {
            let blanks = &mut self.blanks[kind][units[kind] % ROOM];
            is_hidden |= *blanks & self.lost_by[kind][digit] == 0;
            *blanks |= 1 << crossing;
            self.lost_by[kind][digit] |= 1 << crossing;
        }
        (unseen == 0) | (hidden & is_hidden)
    }
}
