//! `solve` and `grade`.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};
use sudokumill::internals::{Labeller, Verb};

use crate::puzzles::{Puzzles, Rows};
use crate::table::Table;
use crate::{engine, raised};

#[derive(FromPyObject)]
pub struct Settings {
    columns: Vec<String>,
    arrays: bool,
    pub threads: Option<usize>,
    pub max_steps: Option<u64>,
}

#[pyfunction]
pub fn solve<'py>(
    py: Python<'py>,
    puzzles: &Puzzles,
    given: Option<Bound<'py, PyList>>,
    settings: Settings,
    count: Option<u64>,
    any: bool,
) -> PyResult<Bound<'py, PyDict>> {
    label(py, Verb::Solve { count, any }, puzzles, given, &settings)
}

#[pyfunction]
pub fn grade<'py>(
    py: Python<'py>,
    puzzles: &Puzzles,
    given: Option<Bound<'py, PyList>>,
    settings: Settings,
) -> PyResult<Bound<'py, PyDict>> {
    label(py, Verb::Grade, puzzles, given, &settings)
}

fn label<'py>(
    py: Python<'py>,
    verb: Verb,
    puzzles: &Puzzles,
    given: Option<Bound<'py, PyList>>,
    settings: &Settings,
) -> PyResult<Bound<'py, PyDict>> {
    let (shape, arrays) = (puzzles.parser.shape(), settings.arrays);
    let labeller = Labeller::new(verb, &settings.columns, shape, engine(settings.max_steps))
        .map_err(raised)?;
    let room = arrays.then_some((puzzles.count, shape.cell_count()));
    let mut table = Table::new(py, labeller.columns(), room, given)?;
    let new_piece = table.piece_maker();
    let of_puzzles = labeller.columns().iter().position(|&name| name == "puzzle");
    let work = move |rows: &Rows| {
        let mut piece = new_piece();
        labeller.label(rows.positions.start, rows.iter(), &mut piece);
        of_puzzles.inspect(|&place| piece.columns[place].reuse(rows));
        piece
    };
    puzzles.map_batches(py, (settings.threads, 1), work, |piece| table.append(piece))?;
    table.finish()
}
