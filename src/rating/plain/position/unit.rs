use std::fmt;

use crate::board::classic::{CellSet, UNIT_CELLS, units_of};
use crate::board::{Cell, Member, Set, Shape};

/// A box, row or column of a 9x9 grid. It displays as its name, such as `row 4`.
///
/// Each kind is numbered from 1 in reading order.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Unit(u8);

pub type UnitSet = Set<Unit>;

/// The kinds of unit, in the order in which they are searched. Each has nine indices.
const KINDS: [&str; 3] = ["box", "row", "column"];

impl Unit {
    pub(crate) const BOXES: UnitSet = UnitSet::full(9);
    pub(crate) const ROWS: UnitSet = UnitSet::from_bits(0o777 << 9);
    pub(crate) const COLUMNS: UnitSet = UnitSet::from_bits(0o777 << 18);
    pub(crate) const LINES: UnitSet = UnitSet::from_bits(0o777_777 << 9);
    pub(crate) const ALL: UnitSet = UnitSet::full(27);

    /// The nine cells, in reading order.
    pub fn cells(self) -> Vec<Cell> {
        self.cell_set().iter().collect()
    }

    pub(crate) const fn cell_set(self) -> CellSet {
        UNIT_CELLS[self.0 as usize]
    }

    /// The box, row and column of a cell.
    pub(crate) fn all_of(cell: Cell) -> [Unit; 3] {
        units_of(cell.index(Shape::CLASSIC)).map(Unit::from_index)
    }

    /// The units that hold all of some cells.
    pub(crate) fn containing(cells: CellSet) -> impl Iterator<Item = Unit> {
        let units = cells.first().into_iter().flat_map(Unit::all_of);
        units.filter(move |unit| cells.is_within(unit.cell_set()))
    }

    /// The cells of some units.
    pub(crate) fn cells_of(units: UnitSet) -> CellSet {
        units.iter().fold(CellSet::EMPTY, |cells, unit| cells | unit.cell_set())
    }

    /// The other units of the same kind.
    pub(crate) fn siblings(self) -> UnitSet {
        [Unit::BOXES, Unit::ROWS, Unit::COLUMNS][self.index() / 9] - UnitSet::only(self)
    }

    pub(crate) fn kind(self) -> &'static str {
        KINDS[self.index() / 9]
    }

    pub(crate) fn number(self) -> usize {
        self.index() % 9 + 1
    }
}

impl Member for Unit {
    fn from_index(index: usize) -> Unit {
        Unit(index as u8)
    }

    fn index(self) -> usize {
        self.0.into()
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.kind(), self.number())
    }
}

impl fmt::Debug for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Unit({self})")
    }
}
