use std::fmt;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use super::Unit;
use crate::board::{Cell, Shape};

/// A set of cells of a 9x9 grid, with a bit for each in reading order.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct CellSet(u128);

static PEERS: [CellSet; 81] = {
    let mut peers = [CellSet::EMPTY; 81];
    let mut index = 0;
    while index < 81 {
        let [in_box, row, column] = Unit::all_of(Cell::at(index, Shape::CLASSIC));
        let units = in_box.cell_set().0 | row.cell_set().0 | column.cell_set().0;
        peers[index] = CellSet(units & !(1 << index));
        index += 1;
    }
    peers
};

impl CellSet {
    pub const EMPTY: CellSet = CellSet(0);
    pub const ALL: CellSet = CellSet((1 << 81) - 1);

    pub const fn only(cell: Cell) -> CellSet {
        CellSet::EMPTY.with(cell)
    }

    pub const fn with(self, cell: Cell) -> CellSet {
        CellSet(self.0 | 1 << cell.index(Shape::CLASSIC))
    }

    /// The cells that `cell` *sees*: the others of its box, row and column.
    pub fn peers(cell: Cell) -> CellSet {
        PEERS[cell.index(Shape::CLASSIC)]
    }

    /// The cells that see all of these.
    pub fn common_peers(self) -> CellSet {
        self.iter().fold(CellSet::ALL, |common, cell| common & CellSet::peers(cell))
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether there are two cells or more. This is cheaper than counting them.
    pub fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    pub fn contains(self, cell: Cell) -> bool {
        self.meets(CellSet::only(cell))
    }

    /// Whether the two sets have a cell in common.
    pub fn meets(self, other: CellSet) -> bool {
        self.0 & other.0 != 0
    }

    pub fn is_within(self, other: CellSet) -> bool {
        (self - other).is_empty()
    }

    pub fn first(self) -> Option<Cell> {
        (!self.is_empty()).then(|| Cell::at(self.0.trailing_zeros() as usize, Shape::CLASSIC))
    }

    pub fn pop_first(&mut self) -> Option<Cell> {
        let first = self.first()?;
        self.0 &= self.0 - 1;
        Some(first)
    }

    /// The cell, if there is exactly one.
    pub fn single(self) -> Option<Cell> {
        if self.has_several() { None } else { self.first() }
    }

    /// The cells in reading order.
    pub fn iter(mut self) -> impl Iterator<Item = Cell> + Clone {
        std::iter::from_fn(move || self.pop_first())
    }

    /// Every subset but the empty one.
    pub fn subsets(self) -> impl Iterator<Item = CellSet> {
        let next = move |subset: &CellSet| Some(CellSet(subset.0.checked_sub(1)? & self.0));
        std::iter::successors(Some(self), next).take_while(|subset| !subset.is_empty())
    }
}

impl FromIterator<Cell> for CellSet {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> CellSet {
        cells.into_iter().fold(CellSet::EMPTY, CellSet::with)
    }
}

impl BitOr for CellSet {
    type Output = CellSet;

    fn bitor(self, other: CellSet) -> CellSet {
        CellSet(self.0 | other.0)
    }
}

impl BitOrAssign for CellSet {
    fn bitor_assign(&mut self, other: CellSet) {
        self.0 |= other.0;
    }
}

impl BitAnd for CellSet {
    type Output = CellSet;

    fn bitand(self, other: CellSet) -> CellSet {
        CellSet(self.0 & other.0)
    }
}

impl Sub for CellSet {
    type Output = CellSet;

    fn sub(self, other: CellSet) -> CellSet {
        CellSet(self.0 & !other.0)
    }
}

impl fmt::Debug for CellSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
