//! `solve`, `grade` and `explain`.

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict};
use sudokumill::internals::{self, EXPLAIN_SHRINK, Labeller, Verb, in_batches};

use crate::puzzles::Puzzles;
use crate::table::{Piece, Table};
use crate::threads::stream;
use crate::{engine, raised};

/// Fewer rows than this are not worth another thread.
const ROWS_PER_THREAD: usize = 64;

#[derive(FromPyObject)]
pub struct Settings {
    columns: Vec<String>,
    arrays: bool,
    threads: Option<usize>,
    max_steps: Option<u64>,
}

impl Settings {
    fn threads_for(&self, puzzles: &Puzzles) -> Option<usize> {
        self.threads.or((puzzles.count() <= ROWS_PER_THREAD).then_some(1))
    }
}

#[pyfunction]
pub fn solve<'py>(
    py: Python<'py>,
    puzzles: &Puzzles,
    settings: Settings,
    count: Option<u64>,
    any: bool,
) -> PyResult<Bound<'py, PyDict>> {
    label(py, Verb::Solve { count, any }, puzzles, &settings)
}

#[pyfunction]
pub fn grade<'py>(
    py: Python<'py>,
    puzzles: &Puzzles,
    settings: Settings,
) -> PyResult<Bound<'py, PyDict>> {
    label(py, Verb::Grade, puzzles, &settings)
}

fn label<'py>(
    py: Python<'py>,
    verb: Verb,
    puzzles: &Puzzles,
    settings: &Settings,
) -> PyResult<Bound<'py, PyDict>> {
    let (shape, count, arrays) = (puzzles.parser.shape(), puzzles.count(), settings.arrays);
    let labeller = Labeller::new(verb, &settings.columns, shape, engine(settings.max_steps))
        .map_err(raised)?;
    let mut table = Table::new(py, labeller.columns(), arrays, shape.cell_count(), puzzles.texts());
    let rows = puzzles.clone();
    let work = move |positions: std::ops::Range<usize>| {
        let mut piece = Piece::new(arrays, positions.len());
        labeller.label(positions, |position| rows.get(position), &mut piece);
        piece
    };
    stream(
        py,
        settings.threads_for(puzzles),
        move |caller| in_batches((count, 1), work, |piece| caller.send(piece)),
        |piece| table.append(piece),
    )?;
    table.finish()
}

/// Calls `take` with the JSON Lines of one batch after another.
#[pyfunction]
pub fn explain(
    py: Python,
    puzzles: &Puzzles,
    settings: Settings,
    take: &Bound<PyAny>,
) -> PyResult<()> {
    let (rows, count, engine) = (puzzles.clone(), puzzles.count(), engine(settings.max_steps));
    let work = move |positions: std::ops::Range<usize>| {
        internals::explain(&engine, positions.map(|position| rows.get(position)))
    };
    stream(
        py,
        settings.threads_for(puzzles),
        move |caller| in_batches((count, EXPLAIN_SHRINK), work, |lines| caller.send(lines)),
        |lines: Vec<u8>| take.call1((PyBytes::new(py, &lines),)).map(drop),
    )
}
