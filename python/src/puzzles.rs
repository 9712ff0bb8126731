//! A batch of puzzles, still in the strings or the bytes that Python gave.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::pybacked::{PyBackedBytes, PyBackedStr};
use pyo3::types::{PyBytes, PyList, PyString};
use sudokumill::Grid;
use sudokumill::internals::{Parser, Said, class_digest, in_batches, shape};

use crate::raised;
use crate::threads::stream;

#[pyclass(frozen)]
#[derive(Clone)]
pub struct Puzzles {
    cells: Arc<Cells>,
    pub parser: Parser,
}

enum Cells {
    Texts(Vec<PyBackedStr>),
    /// A signed byte for each cell.
    Numbers(PyBackedBytes),
}

#[pymethods]
impl Puzzles {
    /// `as_text` gives the text of an item that is not a string.
    #[staticmethod]
    fn of_texts(
        items: &Bound<PyList>,
        as_text: &Bound<PyAny>,
        size: Option<&str>,
        boxes: Option<&str>,
        first_symbol: Option<String>,
    ) -> PyResult<Puzzles> {
        let mut texts: Vec<PyBackedStr> = Vec::with_capacity(items.len());
        for item in items {
            let text = item.cast::<PyString>().ok().and_then(|text| text.clone().try_into().ok());
            texts.push(text.map_or_else(|| as_text.call1((item,))?.extract(), Ok)?);
        }
        let said = Said { column: None, shape: shape(size, boxes).map_err(raised)?, first_symbol };
        let parser = Parser::of_texts(texts.iter().map(|text| &**text), &said).map_err(raised)?;
        Ok(Puzzles { cells: Arc::new(Cells::Texts(texts)), parser })
    }

    #[staticmethod]
    fn of_numbers(numbers: PyBackedBytes, size: &str, boxes: Option<&str>) -> PyResult<Puzzles> {
        let shape = shape(Some(size), boxes).map_err(raised)?.expect("a size names a board");
        Ok(Puzzles { cells: Arc::new(Cells::Numbers(numbers)), parser: Parser::of_shape(shape) })
    }

    #[getter]
    fn size(&self) -> usize {
        self.parser.shape().size()
    }

    /// Sixteen bytes for the class of each puzzle. A row that is none is an error.
    fn digests<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        let (puzzles, mut digests) = (self.clone(), Vec::new());
        let digest = move |position| match puzzles.get(position) {
            Ok(puzzle) => Ok(class_digest(&puzzle).to_le_bytes()),
            Err(note) => Err(anyhow::anyhow!("exclude[{position}] is not a puzzle: {note}")),
        };
        let count = self.count();
        stream(
            py,
            None,
            move |caller| {
                in_batches(
                    (count, 1),
                    |batch| batch.map(&digest).collect(),
                    |batch| caller.send(batch),
                )
            },
            |batch: anyhow::Result<Vec<_>>| {
                batch.map(|batch| digests.extend(batch)).map_err(raised)
            },
        )?;
        Ok(PyBytes::new(py, digests.as_flattened()))
    }
}

impl Puzzles {
    pub fn count(&self) -> usize {
        match &*self.cells {
            Cells::Texts(texts) => texts.len(),
            Cells::Numbers(numbers) => numbers.len() / self.parser.shape().cell_count(),
        }
    }

    /// The puzzle at a position, or why that is not one.
    #[inline]
    pub fn get(&self, position: usize) -> Result<Grid, String> {
        let cells = self.parser.shape().cell_count();
        match &*self.cells {
            Cells::Texts(texts) => self.parser.text(&texts[position]),
            Cells::Numbers(numbers) => self.parser.numbers(&numbers[position * cells..][..cells]),
        }
    }

    pub fn texts(&self) -> &[PyBackedStr] {
        if let Cells::Texts(texts) = &*self.cells { texts } else { &[] }
    }
}
