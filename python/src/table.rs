//! A dict of columns, built a piece at a time.

use std::collections::HashMap;

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyList, PySlice, PyString};

use crate::piece::{self, Piece, Value};

/// A longer run of one value is added all at once.
const SHORT_RUN: u32 = 16;

enum Column<'py> {
    List(Bound<'py, PyList>),
    /// A flat NumPy array with a byte for each cell.
    Grids(Bound<'py, PyAny>),
}

pub struct Table<'py> {
    columns: Vec<(&'static str, Column<'py>)>,
    rows: usize,
    cells: usize,
    strings: Strings<'py>,
}

impl<'py> Table<'py> {
    /// With `room` for so many rows of so many cells, grids go to arrays. `given` are the caller's items.
    pub fn new(
        py: Python<'py>,
        names: Vec<&'static str>,
        room: Option<(usize, usize)>,
        given: Option<Bound<'py, PyList>>,
    ) -> PyResult<Self> {
        let column = |name| match (name, room) {
            ("puzzle" | "solution" | "canonical", Some((rows, cells))) => {
                let array = py
                    .import("numpy")?
                    .call_method1("empty", (rows.saturating_mul(cells), "uint8"))?;
                Ok((name, Column::Grids(array)))
            }
            _ => Ok((name, Column::List(PyList::empty(py)))),
        };
        let columns = names.into_iter().map(column).collect::<PyResult<_>>()?;
        let strings = Strings { py, given, names: Vec::new(), lists: HashMap::new() };
        Ok(Table { columns, rows: 0, cells: room.map_or(0, |(_, cells)| cells), strings })
    }

    /// What makes the empty pieces of this table, on any thread.
    pub fn piece_maker(&self) -> impl Fn() -> Piece + Send + Sync + use<> {
        let cells =
            |(_, column): &(_, Column)| matches!(column, Column::Grids(_)).then_some(self.cells);
        let cells: Vec<Option<usize>> = self.columns.iter().map(cells).collect();
        move || Piece::new(&cells)
    }

    pub fn append(&mut self, piece: Piece) -> PyResult<()> {
        let first = self.rows;
        self.rows += piece.rows;
        for ((_, column), part) in self.columns.iter().zip(&piece.columns) {
            match column {
                Column::List(list) => self.strings.extend(list, part)?,
                Column::Grids(array) => {
                    let grids = PyBytes::new(array.py(), &part.bytes);
                    array.getattr("data")?.set_item(self.cells_from(first), grids)?;
                }
            }
        }
        Ok(())
    }

    /// The cells of the rows so far, from one on.
    fn cells_from(&self, row: usize) -> Bound<'py, PySlice> {
        PySlice::new(
            self.strings.py,
            (row * self.cells) as isize,
            (self.rows * self.cells) as isize,
            1,
        )
    }

    pub fn finish(self) -> PyResult<Bound<'py, PyDict>> {
        let table = PyDict::new(self.strings.py);
        for (name, column) in &self.columns {
            match column {
                Column::List(list) => table.set_item(name, list)?,
                Column::Grids(array) => {
                    table.set_item(name, array.get_item(self.cells_from(0))?)?
                }
            }
        }
        Ok(table)
    }
}

/// The strings that need not be made again.
struct Strings<'py> {
    py: Python<'py>,
    given: Option<Bound<'py, PyList>>,
    names: Vec<(&'static str, Bound<'py, PyString>)>,
    lists: HashMap<Vec<u8>, Bound<'py, PyString>>,
}

impl<'py> Strings<'py> {
    fn extend(&mut self, list: &Bound<'py, PyList>, part: &piece::Column) -> PyResult<()> {
        let py = self.py;
        for &(ref value, count) in &part.runs {
            let object = match value {
                Value::Empty => py.None().into_bound(py),
                Value::Integer(number) => number.into_pyobject(py)?.into_any(),
                Value::Name(name) => self.name(name),
                Value::Names(range) => self.list(part.text(range))?,
                Value::Text(range) => PyString::from_bytes(py, part.text(range))?.into_any(),
                Value::Given => {
                    let items = self
                        .given
                        .as_ref()
                        .expect("strings come in a list")
                        .get_slice(list.len(), list.len() + count as usize);
                    list.call_method1("extend", (items,))?;
                    continue;
                }
            };
            if count > SHORT_RUN {
                list.call_method1("extend", (PyList::new(py, [object])?.mul(count)?,))?;
            } else {
                (0..count).try_for_each(|_| list.append(&object))?;
            }
        }
        Ok(())
    }

    fn name(&mut self, name: &'static str) -> Bound<'py, PyAny> {
        let known = self.names.iter().position(|known| std::ptr::eq(known.0, name));
        self.names.extend(known.is_none().then(|| (name, PyString::intern(self.py, name))));
        self.names[known.unwrap_or(self.names.len() - 1)].1.clone().into_any()
    }

    fn list(&mut self, text: &[u8]) -> PyResult<Bound<'py, PyAny>> {
        if let Some(known) = self.lists.get(text) {
            return Ok(known.clone().into_any());
        }
        let string = PyString::from_bytes(self.py, text)?;
        Ok(self.lists.entry(text.to_vec()).or_insert(string).clone().into_any())
    }
}
