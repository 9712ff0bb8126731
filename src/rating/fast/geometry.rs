//! The 9x9 board as tables. Cells, digits and units are indices from 0.
//!
//! Units 0 to 8 are the boxes, 9 to 17 the rows and 18 to 26 the columns. A *place* is the index of a
//! cell in a unit, in reading order.

use std::ops::Range;

pub use crate::solver::lanes::packed::CellSet;

pub const BOXES: Range<usize> = 0..9;
pub const ROWS: Range<usize> = 9..18;
pub const COLUMNS: Range<usize> = 18..27;
pub const LINES: Range<usize> = 9..27;
pub const UNITS: Range<usize> = 0..27;

/// All nine digits, or all nine places of a unit.
pub const ALL_NINE: u16 = 0o777;

/// A set of digits or places for each unit, padded to a whole number of vectors.
pub type ByUnit = [u16; 32];

/// Builds an array at compile time from an expression in its index.
macro_rules! table {
    ($blank:expr; $length:expr; |$index:ident| $entry:expr) => {{
        let (mut table, mut $index) = ([$blank; $length], 0);
        while $index < $length {
            table[$index] = $entry;
            $index += 1;
        }
        table
    }};
}

pub(super) use table;

pub const fn compute_cell_at(unit: usize, place: usize) -> usize {
    match unit {
        0..9 => 27 * (unit / 3) + 3 * (unit % 3) + 9 * (place / 3) + place % 3,
        9..18 => 9 * (unit - 9) + place,
        _ => 9 * place + unit - 18,
    }
}

/// A cell's box, row and column, each with the cell's place in it.
pub const fn compute_places_of(cell: usize) -> [(usize, usize); 3] {
    let (row, column) = (cell / 9, cell % 9);
    let in_box = (row / 3 * 3 + column / 3, row % 3 * 3 + column % 3);
    [in_box, (ROWS.start + row, column), (COLUMNS.start + column, row)]
}

#[inline(always)]
pub fn cell_at(unit: usize, place: usize) -> usize {
    static CELLS: [[u8; 9]; 27] =
        table!([0; 9]; 27; |unit| table!(0; 9; |place| compute_cell_at(unit, place) as u8));
    CELLS[unit][place].into()
}

/// A cell's box, row and column, each with the cell's place in it.
#[inline(always)]
pub fn places_of(cell: usize) -> [(usize, usize); 3] {
    static PLACES: [[(u8, u8); 3]; 81] = table!([(0, 0); 3]; 81; |cell| {
        let places = compute_places_of(cell);
        table!((0, 0); 3; |kind| (places[kind].0 as u8, places[kind].1 as u8))
    });
    let widen = |(unit, place): (u8, u8)| (unit.into(), place.into());
    let [in_box, in_row, in_column] = PLACES[cell];
    [widen(in_box), widen(in_row), widen(in_column)]
}

/// A cell's box, row and column.
#[inline(always)]
pub fn units_of(cell: usize) -> [usize; 3] {
    let [in_box, in_row, in_column] = places_of(cell);
    [in_box.0, in_row.0, in_column.0]
}

/// The cells of each unit.
pub static UNIT_CELLS: [CellSet; 27] = table!(0; 27; |unit| {
    let (mut cells, mut place) = (0, 0);
    while place < 9 {
        cells |= 1 << compute_cell_at(unit, place);
        place += 1;
    }
    cells
});

/// For each cell, the other cells that share a unit with it.
pub static PEERS: [CellSet; 81] = table!(0; 81; |cell| {
    let [(in_box, _), (row, _), (column, _)] = compute_places_of(cell);
    (UNIT_CELLS[in_box] | UNIT_CELLS[row] | UNIT_CELLS[column]) & !(1 << cell)
});

/// The cells at some places of a unit.
#[inline(always)]
pub fn cells_at(unit: usize, places: u16) -> CellSet {
    let places = u64::from(places);
    let from_first_cell = match unit {
        0..9 => CellSet::from(places & 0o7 | (places & 0o70) << 6 | (places & 0o700) << 12),
        9..18 => CellSet::from(places),
        _ => {
            // The product repeats the low byte eight times, so bit `i` of copy `i` is bit `9 * i`.
            let upper_eight = ((places & 0xff) * 0x0101_0101_0101_0101) & 0x8040_2010_0804_0201;
            CellSet::from(upper_eight) | CellSet::from(places >> 8) << 72
        }
    };
    from_first_cell << compute_cell_at(unit, 0)
}
