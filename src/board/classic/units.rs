//! Which cells lie in which units. Cells and units are indices from 0.
//!
//! Units 0 to 8 are the boxes, 9 to 17 the rows and 18 to 26 the columns. A *place* is the index of a
//! cell in a unit, in reading order.

use std::ops::Range;

use super::CellSet;
use crate::board::{Cell, Shape};
use crate::support::table::table;

pub const BOXES: Range<usize> = 0..9;
pub const ROWS: Range<usize> = 9..18;
pub const COLUMNS: Range<usize> = 18..27;
pub const LINES: Range<usize> = 9..27;
pub const UNITS: Range<usize> = 0..27;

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
pub static UNIT_CELLS: [CellSet; 27] = table!(CellSet::EMPTY; 27; |unit| {
    let (mut cells, mut place) = (0, 0);
    while place < 9 {
        cells |= 1 << compute_cell_at(unit, place);
        place += 1;
    }
    CellSet::from_bits(cells)
});

/// For each cell, the other cells that share a unit with it.
pub static PEERS: [CellSet; 81] = table!(CellSet::EMPTY; 81; |cell| {
    let [(in_box, _), (row, _), (column, _)] = compute_places_of(cell);
    let units = UNIT_CELLS[in_box].bits() | UNIT_CELLS[row].bits() | UNIT_CELLS[column].bits();
    CellSet::from_bits(units & !(1 << cell))
});

/// The cells at some places of a unit.
#[inline(always)]
pub fn cells_at(unit: usize, places: u16) -> CellSet {
    let places = u64::from(places);
    let from_first_cell = match unit {
        0..9 => u128::from(places & 0o7 | (places & 0o70) << 6 | (places & 0o700) << 12),
        9..18 => u128::from(places),
        _ => {
            // The product repeats the low byte eight times, so bit `i` of copy `i` is bit `9 * i`.
            let upper_eight = ((places & 0xff) * 0x0101_0101_0101_0101) & 0x8040_2010_0804_0201;
            u128::from(upper_eight) | u128::from(places >> 8) << 72
        }
    };
    CellSet::from_bits(from_first_cell << compute_cell_at(unit, 0))
}

impl CellSet {
    /// The cells that `cell` *sees*: the other cells of its box, row and column.
    pub fn peers(cell: Cell) -> CellSet {
        PEERS[cell.index(Shape::CLASSIC)]
    }

    /// The cells that see every cell of this set.
    pub fn common_peers(self) -> CellSet {
        self.indices().fold(CellSet::ALL, |common, cell| common & PEERS[cell])
    }
}
