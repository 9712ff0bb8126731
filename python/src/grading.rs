//! `grade` in shards, and their report.

use std::path::PathBuf;
use std::sync::Arc;

use pyo3::prelude::*;
use sudokumill::internals::{self, Said};

use crate::threads::task;
use crate::{engine, raised};

#[derive(FromPyObject)]
pub struct Options {
    column: Option<String>,
    size: Option<String>,
    boxes: Option<String>,
    first_symbol: Option<String>,
    columns: Vec<String>,
    keep: bool,
    max_steps: Option<u64>,
}

#[pyclass(frozen)]
pub struct Grading(Arc<internals::Grading>);

#[pymethods]
impl Grading {
    #[new]
    fn new(files: Vec<(PathBuf, String)>, options: Options) -> PyResult<Grading> {
        let Options { column, size, boxes, first_symbol, columns, keep, max_steps } = options;
        let shape = internals::shape(size.as_deref(), boxes.as_deref()).map_err(raised)?;
        let said = Said { column, shape, first_symbol };
        internals::Grading::new(files, &said, &columns, keep, engine(max_steps))
            .map(|grading| Grading(Arc::new(grading)))
            .map_err(raised)
    }

    #[getter]
    fn columns(&self) -> Vec<&'static str> {
        self.0.columns()
    }

    fn lines(&self, py: Python, input: usize) -> PyResult<(u64, u64)> {
        py.detach(|| self.0.lines(input)).map(|lines| (lines.start, lines.end)).map_err(raised)
    }

    fn write_shard(
        &self,
        check: &Bound<PyAny>,
        input: usize,
        start: u64,
        end: u64,
        path: PathBuf,
    ) -> PyResult<String> {
        let grading = Arc::clone(&self.0);
        task(check, move |is_cancelled| grading.write_shard(input, start..end, &path, is_cancelled))?
            .map_err(raised)
    }
}

#[pyclass]
pub struct Report(internals::Report);

#[pymethods]
impl Report {
    #[new]
    fn new(files: Vec<String>) -> Report {
        Report(internals::Report::new(files))
    }

    fn add(&mut self, part: &str) -> PyResult<(u64, Vec<String>)> {
        self.0.add(part).map_err(raised)
    }

    fn write(&self, directory: PathBuf) -> PyResult<()> {
        self.0.write(&directory).map_err(raised)
    }

    fn counts(&self) -> String {
        self.0.counts()
    }
}
