//! The files of a directory of shards.

use std::path::PathBuf;

use pyo3::prelude::*;
use sudokumill::DirectoryLock;

use crate::errors::raised;

#[pyfunction]
pub fn write_whole(py: Python, path: PathBuf, bytes: &[u8]) -> PyResult<()> {
    py.detach(|| sudokumill::write_whole(&path, bytes)).map_err(raised)
}

#[pyclass]
pub struct Lock(Option<DirectoryLock>);

#[pymethods]
impl Lock {
    #[new]
    fn new(directory: PathBuf) -> PyResult<Lock> {
        Ok(Lock(Some(DirectoryLock::acquire(directory).map_err(raised)?)))
    }

    fn close(&mut self) {
        self.0 = None;
    }
}

#[pyclass(frozen)]
pub struct Manifest(pub sudokumill::Manifest);

#[pymethods]
impl Manifest {
    #[new]
    fn new(json: &str) -> PyResult<Manifest> {
        sudokumill::Manifest::from_json(json).map(Manifest).map_err(raised)
    }

    #[staticmethod]
    fn read(directory: PathBuf) -> PyResult<Option<Manifest>> {
        Ok(sudokumill::Manifest::read(directory).map_err(raised)?.map(Manifest))
    }

    fn write(&self, directory: PathBuf) -> PyResult<()> {
        self.0.write(directory).map_err(raised)
    }

    fn check_directory(&self, directory: PathBuf, names: Vec<String>) -> PyResult<()> {
        self.0.check_directory(directory, names).map(drop).map_err(raised)
    }

    fn identity(&self) -> Manifest {
        Manifest(self.0.identity())
    }

    #[getter]
    fn seed(&self) -> Option<u64> {
        self.0.seed()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }
}
