//! The native part of the Python package. `sudokumill/_native.pyi` describes it, and the Python modules
//! beside that check the arguments' types.

mod explaining;
mod generating;
mod grading;
mod labelling;
mod piece;
mod puzzles;
mod table;
mod threads;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use sudokumill::Engine;
use sudokumill::internals::FileError;

#[pymodule]
mod _native {
    #[pymodule_export]
    use crate::explaining::explain;
    #[pymodule_export]
    use crate::generating::{Request, fresh_seed};
    #[pymodule_export]
    use crate::grading::{Grading, Report};
    #[pymodule_export]
    use crate::labelling::{grade, solve};
    #[pymodule_export]
    use crate::puzzles::Puzzles;
    #[pymodule_export]
    use crate::write_whole;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const GRADE_VERSION: u32 = sudokumill::Grade::VERSION;
}

#[pyfunction]
fn write_whole(py: Python, path: std::path::PathBuf, bytes: &[u8]) -> PyResult<()> {
    py.detach(|| sudokumill::internals::write_whole(&path, bytes)).map_err(raised)
}

fn engine(max_steps: Option<u64>) -> Engine {
    max_steps.map_or(Engine::new(), |steps| Engine::new().max_steps(steps))
}

/// The system's trouble with a file is an `OSError`. Anything else comes from an argument.
fn raised(error: impl Into<anyhow::Error>) -> PyErr {
    let error = error.into();
    match error.downcast_ref().and_then(FileError::io_kind) {
        Some(kind) => std::io::Error::new(kind, error.to_string()).into(),
        None => PyValueError::new_err(as_keywords(&format!("{error:#}"))),
    }
}

/// A message of the command's, with `first_symbol` for `--first-symbol`.
fn as_keywords(message: &str) -> String {
    let flags =
        "allow-equivalent attempts box clues column difficulty first-symbol hardest size symmetry";
    flags.split(' ').fold(message.to_owned(), |message, flag| {
        message.replace(&format!("--{flag}"), &flag.replace('-', "_"))
    })
}
