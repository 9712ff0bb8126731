//! `explain`, with the keys of the command's JSON Lines.

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString};
use sudokumill::internals::{self, EXPLAIN_SHRINK};
use sudokumill::{Explanation, Grid, Status, Step};

use crate::engine;
use crate::labelling::Settings;
use crate::puzzles::Puzzles;

#[pyfunction]
pub fn explain<'py>(
    py: Python<'py>,
    puzzles: &Puzzles,
    settings: Settings,
) -> PyResult<Bound<'py, PyDict>> {
    let names = ["puzzle", "status", "solution", "steps", "note"];
    let (engine, columns) = (engine(settings.max_steps), names.map(|_| PyList::empty(py)));
    let append = |row: Result<Explanation, String>| {
        let [puzzle, status, solution, steps, note] = &columns;
        let (explained, verdict) = (row.as_ref().ok(), row.as_ref().ok().map(Explanation::verdict));
        puzzle.append(explained.map(|explained| explained.puzzle().to_string()))?;
        status.append(verdict.map_or(Status::Malformed, |verdict| verdict.status()).name())?;
        solution.append(verdict.and_then(|verdict| verdict.solution()).map(Grid::to_string))?;
        steps.append(dicts(py, explained.map_or(&[], Explanation::steps))?)?;
        note.append(
            Some(row.as_ref().map_or_else(String::as_str, Explanation::note))
                .filter(|note| !note.is_empty()),
        )
    };
    puzzles.map_batches(
        py,
        (settings.threads, EXPLAIN_SHRINK),
        move |rows| internals::explain(&engine, rows.iter()),
        |rows| rows.into_iter().try_for_each(append),
    )?;
    let table = PyDict::new(py);
    names.iter().zip(&columns).try_for_each(|(name, column)| table.set_item(name, column))?;
    Ok(table)
}

fn dicts<'py>(py: Python<'py>, steps: &[Step]) -> PyResult<Vec<Bound<'py, PyDict>>> {
    let dict = |step: &Step| {
        let dict = PyDict::new(py);
        dict.set_item(intern!(py, "technique"), PyString::intern(py, step.technique().name()))?;
        dict.set_item(intern!(py, "place"), step.placements())?;
        dict.set_item(intern!(py, "remove"), step.removals())?;
        dict.set_item(intern!(py, "cells"), step.cells())?;
        dict.set_item(intern!(py, "digits"), step.digits())?;
        if let Some(trial) = step.trial() {
            dict.set_item(intern!(py, "steps"), dicts(py, trial)?)?;
        }
        Ok(dict)
    };
    steps.iter().map(dict).collect()
}
