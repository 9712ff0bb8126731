//! The 9x9 board as bitmasks and constant tables, for the lanes and both forms of the rating.

mod cell_set;
mod units;

pub use cell_set::CellSet;
pub use units::{
    BOXES, COLUMNS, LINES, PEERS, ROWS, UNIT_CELLS, UNITS, cell_at, cells_at, compute_cell_at,
    compute_places_of, places_of, units_of,
};
