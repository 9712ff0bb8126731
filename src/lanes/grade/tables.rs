//! The candidates arranged as 9 x 9 tables, so that one routine serves subsets and fish.
//!
//! For naked subsets, a table is a unit, with a row for each cell and a column for each digit. For
//! hidden subsets, the rows are the digits and the columns are the cells. For fish, a table is a
//! digit, with a row for each line and a column for each crossing line.

use crate::grading::View;
use crate::lanes::candidates::{CandidatePlanes, cell_at};
use crate::lanes::plane::Plane;

/// For each row and column of a table, the index of that candidate's plane.
pub type IndexTable = [[u16; 9]; 9];

/// The planes that a [`IndexTable`] points to, copied out by [`read_table`].
pub type TablePlanes<P> = [[P; 9]; 9];

pub fn of_view(view: View) -> &'static [IndexTable] {
    match view {
        View::Naked => &NAKED,
        View::Hidden => &HIDDEN,
        View::Fish => &FISH,
    }
}

/// One table for each of the 27 units and the 9 digits. Every other table is one of these with its
/// rows and columns swapped.
pub fn distinct() -> impl Iterator<Item = &'static IndexTable> {
    NAKED.iter().chain(&FISH[..9])
}

#[inline(always)]
pub fn read_table<P: Plane>(
    candidates: &CandidatePlanes<P>,
    table: &IndexTable,
    rows: &mut TablePlanes<P>,
) {
    for (plane, &index) in rows.as_flattened_mut().iter_mut().zip(table.as_flattened()) {
        *plane = candidates.planes()[usize::from(index)];
    }
}

static NAKED: [IndexTable; 27] = tables(View::Naked);
static HIDDEN: [IndexTable; 27] = tables(View::Hidden);
static FISH: [IndexTable; 18] = tables(View::Fish);

const fn tables<const N: usize>(view: View) -> [IndexTable; N] {
    let mut tables = [[[0; 9]; 9]; N];
    let mut entry = 0;
    while entry < 81 * N {
        let (table, set, item) = (entry / 81, entry / 9 % 9, entry % 9);
        let (digit, cell) = match view {
            View::Naked => (item, cell_of_unit(table, set)),
            View::Hidden => (set, cell_of_unit(table, item)),
            View::Fish => (table % 9, cell_of_unit(table / 9 * 9 + set, item)),
        };
        tables[table][set][item] = (81 * digit + cell) as u16;
        entry += 1;
    }
    tables
}

/// Units are numbered rows first, then columns, then boxes.
const fn cell_of_unit(unit: usize, place: usize) -> usize {
    match (unit / 9, unit % 9) {
        (0, row) => 9 * row + place,
        (1, column) => 9 * place + column,
        (_, index) => cell_at(index / 3, index % 3, place / 3, place % 3),
    }
}
