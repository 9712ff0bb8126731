//! The singles that a puzzle's clues show at a glance. They decide half of all removals.

use crate::board::{Cell, Digit, Geometry, Grid, Member};

/// A set of digits or of lines.
type Bits = u32;

/// For index `i`, what is known of line `i`, box `i` and digit `i`.
#[derive(Clone, Copy, Default)]
struct Entry {
    /// The clues of the row, the column and the box.
    digits: [Bits; 3],
    /// The places of the blanks in the row and in the column.
    blanks: [Bits; 2],
    /// The rows and the columns that have the digit as a clue.
    lines: [Bits; 2],
}

pub struct Glance {
    geometry: &'static Geometry,
    entries: smallvec::SmallVec<[Entry; 9]>,
}

impl Glance {
    pub fn new(puzzle: &Grid) -> Glance {
        let (geometry, size) = (puzzle.geometry(), puzzle.shape().size());
        let all = (1 << size) - 1;
        let entries = |entry| smallvec::SmallVec::from_elem(entry, size);
        if puzzle.is_full() {
            return Glance {
                geometry,
                entries: entries(Entry { digits: [all; 3], blanks: [0; 2], lines: [all; 2] }),
            };
        }
        let mut glance =
            Glance { geometry, entries: entries(Entry { blanks: [all; 2], ..Entry::default() }) };
        puzzle.clues().for_each(|clue| glance.toggle(clue));
        glance
    }

    #[inline]
    fn units(&self, cell: Cell) -> [usize; 3] {
        self.geometry.unit_indices(cell)
    }

    /// Removes a clue that is there, or adds one that is not.
    #[inline]
    pub fn toggle(&mut self, (cell, digit): (Cell, Digit)) {
        let (units, entries) = (self.units(cell), self.entries.as_mut_slice());
        for (kind, unit) in units.into_iter().enumerate() {
            entries[unit].digits[kind] ^= 1 << digit.index();
        }
        for (kind, other) in [(0, 1), (1, 0)] {
            entries[units[kind]].blanks[kind] ^= 1 << units[other];
            entries[digit.index()].lines[kind] ^= 1 << units[kind];
        }
    }

    /// Whether a blank cell sees every other digit or, if `hidden` singles count, the clues' lines leave
    /// its digit no other place in one of its units. Nothing here branches, as nothing could be foreseen.
    #[inline]
    pub fn is_single(&self, (cell, digit): (Cell, Digit), hidden: bool) -> bool {
        let ([row, column, in_box], entries) = (self.units(cell), self.entries.as_slice());
        let seen = entries[row].digits[0] | entries[column].digits[1] | entries[in_box].digits[2];
        let is_naked = seen | 1 << digit.index() == self.geometry.all_digits().bits();

        let [rows, columns] = entries[digit.index()].lines;
        let (band, stack) = self.geometry.lines_of_box(in_box);
        let open_columns = ((1 << stack.end) - (1 << stack.start)) & !columns;
        let mut elsewhere_in_box = 0;
        for (other, entry) in band.clone().zip(&entries[band]) {
            let is_open = Bits::from(rows >> other & 1 == 0).wrapping_neg();
            elsewhere_in_box |=
                entry.blanks[0] & open_columns & is_open & !(Bits::from(other == row) << column);
        }
        let is_hidden = (entries[row].blanks[0] & !columns == 1 << column)
            | (entries[column].blanks[1] & !rows == 1 << row)
            | (elsewhere_in_box == 0);
        is_naked | (hidden & is_hidden)
    }
}
