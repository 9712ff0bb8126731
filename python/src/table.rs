//! Rows on their way to a dict of columns. Workers do all that can be done without the GIL.

use std::collections::HashMap;
use std::ops::Range;

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{PyByteArray, PyDict, PyList, PyString};
use sudokumill::Grid;
use sudokumill::internals::{Values, write_names, write_symbols};

/// A range is one of [`Piece::bytes`].
enum Value {
    Empty,
    Integer(u64),
    Name(&'static str),
    /// Text that many rows share.
    Names(Range<usize>),
    Text(Range<usize>),
    Numbers(Range<usize>),
}

/// Some rows, one value after another.
pub struct Piece {
    values: Vec<Value>,
    bytes: Vec<u8>,
    /// Whether grids stay numbers.
    arrays: bool,
}

impl Piece {
    pub fn new(arrays: bool, rows: usize) -> Piece {
        Piece {
            values: Vec::with_capacity(8 * rows),
            bytes: Vec::with_capacity(200 * rows),
            arrays,
        }
    }

    #[inline]
    fn push(&mut self, kind: fn(Range<usize>) -> Value, write: impl FnOnce(&mut Vec<u8>)) {
        let start = self.bytes.len();
        write(&mut self.bytes);
        self.values.push(kind(start..self.bytes.len()));
    }
}

impl Values for Piece {
    fn empty(&mut self) {
        self.values.push(Value::Empty);
    }

    fn integer(&mut self, number: u64) {
        self.values.push(Value::Integer(number));
    }

    fn name(&mut self, name: &'static str) {
        self.values.push(Value::Name(name));
    }

    fn names(&mut self, names: impl Iterator<Item = &'static str>) {
        self.push(Value::Names, |bytes| write_names(names, bytes));
    }

    fn grid(&mut self, grid: &Grid) {
        match self.arrays {
            true => self.push(Value::Numbers, |bytes| bytes.extend_from_slice(grid.numbers())),
            false => self.push(Value::Text, |bytes| write_symbols(grid, bytes)),
        }
    }

    fn text(&mut self, text: &[u8]) {
        self.push(Value::Text, |bytes| bytes.extend_from_slice(text));
    }

    fn end_row(&mut self) {}
}

enum Column<'py> {
    List(Bound<'py, PyList>),
    /// A byte for each cell. A row without a grid has zeros.
    Grids(Vec<u8>),
}

pub struct Table<'a, 'py> {
    py: Python<'py>,
    columns: Vec<(&'static str, Column<'py>)>,
    cells: usize,
    /// The caller's strings. One that is already in the usual form serves as its row's `puzzle`.
    given: &'a [PyBackedStr],
    names: Vec<(&'static str, Bound<'py, PyString>)>,
    shared: HashMap<Vec<u8>, Bound<'py, PyString>>,
}

impl<'a, 'py> Table<'a, 'py> {
    pub fn new(
        py: Python<'py>,
        names: Vec<&'static str>,
        arrays: bool,
        cells: usize,
        given: &'a [PyBackedStr],
    ) -> Self {
        let column = |name| match name {
            "puzzle" | "solution" | "canonical" if arrays => (name, Column::Grids(Vec::new())),
            _ => (name, Column::List(PyList::empty(py))),
        };
        let columns = names.into_iter().map(column).collect();
        Table { py, columns, cells, given, names: Vec::new(), shared: HashMap::new() }
    }

    pub fn append(&mut self, Piece { values, bytes, .. }: Piece) -> PyResult<()> {
        let py = self.py;
        for row in values.chunks(self.columns.len()) {
            let given;
            (given, self.given) = self
                .given
                .split_first()
                .map_or((None, &[][..]), |(first, rest)| (Some(first), rest));
            for ((_, column), value) in self.columns.iter_mut().zip(row) {
                match (column, value) {
                    (Column::Grids(grids), Value::Numbers(range)) => {
                        grids.extend_from_slice(&bytes[range.clone()])
                    }
                    (Column::Grids(grids), _) => grids.resize(grids.len() + self.cells, 0),
                    (Column::List(list), Value::Empty | Value::Numbers(_)) => {
                        list.append(py.None())?
                    }
                    (Column::List(list), Value::Integer(number)) => list.append(number)?,
                    (Column::List(list), &Value::Name(name)) => {
                        let known = self.names.iter().position(|known| std::ptr::eq(known.0, name));
                        self.names
                            .extend(known.is_none().then(|| (name, PyString::intern(py, name))));
                        list.append(&self.names[known.unwrap_or(self.names.len() - 1)].1)?;
                    }
                    (Column::List(list), Value::Names(range)) => {
                        let text = &bytes[range.clone()];
                        if !self.shared.contains_key(text) {
                            self.shared.insert(text.to_vec(), PyString::from_bytes(py, text)?);
                        }
                        list.append(&self.shared[text])?;
                    }
                    (Column::List(list), Value::Text(range)) => {
                        let text = &bytes[range.clone()];
                        match given.filter(|given| given.as_bytes() == text) {
                            Some(given) => list.append(given)?,
                            None => list.append(PyString::from_bytes(py, text)?)?,
                        }
                    }
                }
            }
        }
        Ok(())
    }

    /// Each column as a list, or as a bytearray of grids.
    pub fn finish(self) -> PyResult<Bound<'py, PyDict>> {
        let table = PyDict::new(self.py);
        for (name, column) in self.columns {
            match column {
                Column::List(list) => table.set_item(name, list)?,
                Column::Grids(grids) => table.set_item(name, PyByteArray::new(self.py, &grids))?,
            }
        }
        Ok(table)
    }
}
