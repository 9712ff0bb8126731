//! Cells and candidates, as players name them.

use std::fmt;

use super::{CellIndex, Digit, Shape};

/// A cell, by its row and column. Both count from 1, as in `r4c7`.
///
/// Cells are ordered in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    row: u8,
    column: u8,
}

impl Cell {
    /// The cell in a row and column, or `None` unless both are from 1 to 25.
    pub fn new(row: usize, column: usize) -> Option<Cell> {
        let exists = [row, column].iter().all(|line| (1..=Shape::MAX_SIZE).contains(line));
        exists.then_some(Cell { row: row as u8, column: column as u8 })
    }

    /// The cell at an index in reading order, from 0.
    pub(crate) const fn at(index: usize, shape: Shape) -> Cell {
        Cell { row: (index / shape.size() + 1) as u8, column: (index % shape.size() + 1) as u8 }
    }

    /// The cell's index in reading order, from 0.
    pub(crate) const fn index(self, shape: Shape) -> usize {
        (self.row() - 1) * shape.size() + self.column() - 1
    }

    /// The row, from 1 at the top.
    pub const fn row(self) -> usize {
        self.row as usize
    }

    /// The column, from 1 on the left.
    pub const fn column(self) -> usize {
        self.column as usize
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row, self.column)
    }
}

impl Shape {
    /// The board's cells in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.cell_count()).map(move |index| Cell::at(index, self))
    }

    pub(super) fn index_of(self, cell: Cell) -> CellIndex {
        assert!(cell.row().max(cell.column()) <= self.size(), "a {self} board has no {cell}");
        CellIndex::new(cell.index(self))
    }
}

/// A digit in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Candidate {
    cell: Cell,
    digit: Digit,
}

impl Candidate {
    /// The candidate for `digit` in `cell`.
    pub const fn new(cell: Cell, digit: Digit) -> Candidate {
        Candidate { cell, digit }
    }

    /// The cell.
    pub const fn cell(self) -> Cell {
        self.cell
    }

    /// The digit.
    pub const fn digit(self) -> Digit {
        self.digit
    }
}
