use std::fmt;

use crate::board::set::set_operators;
use crate::board::{Cell, Shape};

/// A set of cells of a 9x9 grid, with a bit for each in reading order.
///
/// Kernels name a cell by its *index*, from 0 to 80. The methods that they call are always inlined, so
/// that they get the kernel's instructions.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct CellSet(u128);

impl CellSet {
    pub const EMPTY: CellSet = CellSet(0);
    pub const ALL: CellSet = CellSet((1 << 81) - 1);

    /// The cells of the low 81 bits. The other bits are dropped.
    #[inline(always)]
    pub const fn from_bits(bits: u128) -> CellSet {
        CellSet(bits & CellSet::ALL.0)
    }

    #[inline(always)]
    pub const fn bits(self) -> u128 {
        self.0
    }

    #[inline(always)]
    pub const fn only_index(index: usize) -> CellSet {
        CellSet(1 << index)
    }

    pub const fn only(cell: Cell) -> CellSet {
        CellSet::only_index(cell.index(Shape::CLASSIC))
    }

    pub const fn with(self, cell: Cell) -> CellSet {
        CellSet(self.0 | CellSet::only(cell).0)
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether there are two cells or more. This is cheaper than counting them.
    pub fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    #[inline(always)]
    pub const fn contains_index(self, index: usize) -> bool {
        self.0 >> index & 1 != 0
    }

    pub fn contains(self, cell: Cell) -> bool {
        self.meets(CellSet::only(cell))
    }

    /// Whether the two sets have a cell in common.
    #[inline(always)]
    pub fn meets(self, other: CellSet) -> bool {
        self.0 & other.0 != 0
    }

    pub fn is_within(self, other: CellSet) -> bool {
        (self - other).is_empty()
    }

    pub fn first(mut self) -> Option<Cell> {
        self.pop_first()
    }

    pub fn pop_first(&mut self) -> Option<Cell> {
        Some(Cell::at(self.pop_first_index()?, Shape::CLASSIC))
    }

    #[inline(always)]
    fn pop_first_index(&mut self) -> Option<usize> {
        if self.is_empty() {
            return None;
        }
        let index = self.0.trailing_zeros() as usize;
        self.0 &= self.0 - 1;
        Some(index)
    }

    #[inline(always)]
    pub fn pop_last_index(&mut self) -> Option<usize> {
        let index = self.0.checked_ilog2()?;
        self.0 ^= 1 << index;
        Some(index as usize)
    }

    /// The cell, if there is exactly one.
    pub fn single(self) -> Option<Cell> {
        if self.has_several() { None } else { self.first() }
    }

    /// The indices of the cells, in reading order.
    #[inline(always)]
    pub fn indices(mut self) -> impl Iterator<Item = usize> + Clone {
        std::iter::from_fn(
            #[inline(always)]
            move || self.pop_first_index(),
        )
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

impl fmt::Debug for CellSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

set_operators!(impl for CellSet, CellSet);
