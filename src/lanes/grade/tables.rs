//! The planes seen as 9 x 9 tables, whose rows are sets and whose columns are items.

use crate::lanes::candidates::{Candidates, cell_at};
use crate::lanes::plane::Plane;
use crate::verdict::View;

/// The index of the plane at each row and column.
pub type Table = [[u16; 9]; 9];

/// The planes of a table.
pub type Rows<P> = [[P; 9]; 9];

pub fn of_view(view: View) -> &'static [Table] {
    match view {
        View::Naked => &NAKED,
        View::Hidden => &HIDDEN,
        View::Fish => &FISH,
    }
}

/// The tables of the 27 units and the 9 digits. The others are these with rows and columns swapped.
pub fn distinct() -> impl Iterator<Item = &'static Table> {
    NAKED.iter().chain(&FISH[..9])
}

#[inline(always)]
pub fn read_table<P: Plane>(candidates: &Candidates<P>, table: &Table, rows: &mut Rows<P>) {
    for (plane, &index) in rows.as_flattened_mut().iter_mut().zip(table.as_flattened()) {
        *plane = candidates.planes()[usize::from(index)];
    }
}

static NAKED: [Table; 27] = tables(View::Naked);
static HIDDEN: [Table; 27] = tables(View::Hidden);
static FISH: [Table; 18] = tables(View::Fish);

const fn tables<const N: usize>(view: View) -> [Table; N] {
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
