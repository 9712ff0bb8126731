//! `explain`, with the keys of the command's JSON Lines.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};
use pythonize::pythonize;
use sudokumill::{Batch, Explanation, Grid, Job, Note, Status};

use crate::engine;
use crate::errors::advice;
use crate::labelling::Settings;
use crate::puzzles::Puzzles;

/// A trace is hundreds of objects, so batches are kept small.
const LARGEST_BATCH: usize = 256;

#[pyfunction]
pub fn explain<'py>(
    py: Python<'py>,
    puzzles: &Puzzles,
    settings: Settings,
) -> PyResult<Bound<'py, PyDict>> {
    let names = ["puzzle", "status", "solution", "steps", "note"];
    let (engine, columns) = (engine(settings.max_steps), names.map(|_| PyList::empty(py)));
    let explain_batch = move |batch: &Batch| -> Vec<Result<Explanation, Note>> {
        let verdicts = engine.run(Job::grade(), batch.puzzles());
        let mut pairs = batch.puzzles().iter().zip(verdicts.iter());
        let mut explain_next = || {
            let (puzzle, verdict) = pairs.next().expect("each puzzle has a verdict");
            engine.explain_verdict(&puzzle, verdict)
        };
        batch
            .rows()
            .map(|row| row.position().map(|_| explain_next()).map_err(Note::clone))
            .collect()
    };
    let append = |row: Result<Explanation, Note>| {
        let [puzzle, status, solution, steps, note] = &columns;
        let (explained, verdict) = (row.as_ref().ok(), row.as_ref().ok().map(Explanation::verdict));
        puzzle.append(explained.map(|explained| explained.puzzle().to_string()))?;
        status.append(verdict.map_or(Status::Malformed, |verdict| verdict.status()).name())?;
        solution.append(verdict.and_then(|verdict| verdict.solution()).map(Grid::to_string))?;
        steps.append(pythonize(py, explained.map_or(&[][..], Explanation::steps))?)?;
        note.append(
            row.as_ref()
                .map_or_else(Some, Explanation::typed_note)
                .map(|note| note.with_advice(advice)),
        )
    };
    puzzles.read(
        py,
        settings.threads,
        move |reader, progress, send| {
            let reader = reader.largest_batch(LARGEST_BATCH);
            reader.map_batches(progress, |batch, _| Ok(explain_batch(batch)), |_, rows| send(rows))
        },
        |rows| rows.into_iter().try_for_each(append),
    )?;
    let table = PyDict::new(py);
    names.iter().zip(&columns).try_for_each(|(name, column)| table.set_item(name, column))?;
    Ok(table)
}
