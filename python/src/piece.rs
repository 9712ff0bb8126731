//! Some rows, made ready for Python as far as that goes without the GIL.

use std::ops::Range;

use sudokumill::Grid;
use sudokumill::internals::{Values, write_names, write_symbols};

use crate::puzzles::Rows;

/// A range is one of the column's bytes.
#[derive(PartialEq)]
pub enum Value {
    Empty,
    Integer(u64),
    Name(&'static str),
    /// Text that many rows share.
    Names(Range<u32>),
    Text(Range<u32>),
    /// The caller's own item for the row.
    Given,
}

#[derive(Default)]
pub struct Column {
    /// Each value, with the number of rows in a row that have it.
    pub runs: Vec<(Value, u32)>,
    pub bytes: Vec<u8>,
    /// In a column that becomes an array, the cells of a grid. It has only bytes.
    cells: Option<usize>,
}

impl Column {
    #[inline]
    fn push(&mut self, value: Value) {
        match self.runs.last_mut() {
            Some((last, count)) if *last == value => *count += 1,
            _ => self.runs.push((value, 1)),
        }
    }

    #[inline]
    fn write(&mut self, write: impl FnOnce(&mut Vec<u8>)) -> Range<u32> {
        let start = self.bytes.len() as u32;
        write(&mut self.bytes);
        start..self.bytes.len() as u32
    }

    /// Has the caller's strings serve, if they say the same. Making strings is most of a quick job's time.
    pub fn reuse(&mut self, rows: &Rows) {
        let texts = self
            .runs
            .iter()
            .map(|run| if let (Value::Text(range), 1) = run { self.text(range) } else { b"\0" });
        if rows.are_strings_of(texts) {
            self.runs = vec![(Value::Given, rows.positions.len() as u32)];
        }
    }

    pub fn text(&self, range: &Range<u32>) -> &[u8] {
        &self.bytes[range.start as usize..range.end as usize]
    }
}

pub struct Piece {
    pub columns: Vec<Column>,
    pub rows: usize,
    /// The column that the next value goes in.
    next: usize,
}

impl Piece {
    /// For each column that becomes an array, `cells` has the cells of a grid.
    pub fn new(cells: &[Option<usize>]) -> Piece {
        let columns = cells.iter().map(|&cells| Column { cells, ..Column::default() }).collect();
        Piece { columns, rows: 0, next: 0 }
    }

    #[inline]
    fn column(&mut self) -> &mut Column {
        self.next += 1;
        &mut self.columns[self.next - 1]
    }
}

impl Values for Piece {
    fn empty(&mut self) {
        match self.column() {
            Column { cells: Some(cells), bytes, .. } => bytes.resize(bytes.len() + *cells, 0),
            column => column.push(Value::Empty),
        }
    }

    fn integer(&mut self, number: u64) {
        self.column().push(Value::Integer(number));
    }

    fn name(&mut self, name: &'static str) {
        self.column().push(Value::Name(name));
    }

    fn names(&mut self, names: impl Iterator<Item = &'static str>) {
        let column = self.column();
        let range = column.write(|bytes| write_names(names, bytes));
        match column.runs.last() {
            Some((Value::Names(last), _)) if column.text(last) == column.text(&range) => {
                column.push(Value::Names(last.clone()));
                column.bytes.truncate(range.start as usize);
            }
            _ => column.push(Value::Names(range)),
        }
    }

    fn grid(&mut self, grid: &Grid) {
        let column = self.column();
        if column.cells.is_some() {
            return column.bytes.extend_from_slice(grid.numbers());
        }
        let range = column.write(|bytes| write_symbols(grid, bytes));
        column.push(Value::Text(range));
    }

    fn text(&mut self, text: &[u8]) {
        let column = self.column();
        let range = column.write(|bytes| bytes.extend_from_slice(text));
        column.push(Value::Text(range));
    }

    fn end_row(&mut self) {
        (self.rows, self.next) = (self.rows + 1, 0);
    }
}
