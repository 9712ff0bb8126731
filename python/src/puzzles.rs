//! A batch of puzzles. It stays in Python's hands, and workers ask for copies of some rows at a time.

use std::ops::Range;
use std::sync::mpsc::{SyncSender, sync_channel};

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList, PyString};
use sudokumill::Grid;
use sudokumill::internals::{Parser, SAMPLE_FIELDS, Said, class_digest, in_batches, shape};

use crate::raised;
use crate::threads::stream;

/// Up to this many rows are not worth a second thread.
const FEW: usize = 64;

#[pyclass(frozen)]
pub struct Puzzles {
    source: Source,
    pub count: usize,
    pub parser: Parser,
}

enum Source {
    /// Some items, and the function that gives the text of one that is not a string.
    Texts(Py<PyList>, Py<PyAny>),
    /// The function that gives a signed byte for each cell of some rows.
    Numbers(Py<PyAny>),
}

/// The copy of some rows.
pub struct Rows {
    pub positions: Range<usize>,
    parser: Parser,
    bytes: Vec<u8>,
    /// Where each row's text ends. Rows of numbers have none.
    ends: Vec<usize>,
}

enum Message<T> {
    Wanted(Range<usize>, SyncSender<Rows>),
    Done(T),
}

#[pymethods]
impl Puzzles {
    #[staticmethod]
    fn of_texts(
        items: Bound<PyList>,
        as_text: Bound<PyAny>,
        size: Option<&str>,
        boxes: Option<&str>,
        first_symbol: Option<String>,
    ) -> PyResult<Puzzles> {
        let said = Said { column: None, shape: shape(size, boxes).map_err(raised)?, first_symbol };
        let sample = items.iter().take(SAMPLE_FIELDS).map(|item| as_text.call1((item,))?.extract());
        let sample: Vec<String> = sample.collect::<PyResult<_>>()?;
        let parser = Parser::of_texts(sample.iter().map(String::as_str), &said).map_err(raised)?;
        Ok(Puzzles {
            count: items.len(),
            source: Source::Texts(items.unbind(), as_text.unbind()),
            parser,
        })
    }

    #[staticmethod]
    fn of_numbers(
        count: usize,
        numbers: Py<PyAny>,
        size: &str,
        boxes: Option<&str>,
    ) -> PyResult<Puzzles> {
        let shape = shape(Some(size), boxes).map_err(raised)?.expect("a size names a board");
        Ok(Puzzles { count, source: Source::Numbers(numbers), parser: Parser::of_shape(shape) })
    }

    #[getter]
    fn size(&self) -> usize {
        self.parser.shape().size()
    }

    /// Sixteen bytes for the class of each puzzle. A row that is none is an error.
    fn digests<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        let digest = |(position, row): (usize, Result<Grid, String>)| match row {
            Ok(puzzle) => Ok(class_digest(&puzzle).to_le_bytes()),
            Err(note) => Err(anyhow::anyhow!("exclude[{position}] is not a puzzle: {note}")),
        };
        let mut digests = Vec::new();
        self.map_batches(
            py,
            (None, 1),
            move |rows| rows.positions.clone().zip(rows.iter()).map(digest).collect(),
            |batch: anyhow::Result<Vec<_>>| {
                batch.map(|batch| digests.extend(batch)).map_err(raised)
            },
        )?;
        Ok(PyBytes::new(py, digests.as_flattened()))
    }
}

impl Puzzles {
    /// Does `work` on batches of rows, made smaller by the factor `shrink`, and gives the results to
    /// `consume` in order.
    pub fn map_batches<T: Send + 'static>(
        &self,
        py: Python,
        (threads, shrink): (Option<usize>, usize),
        work: impl Fn(&Rows) -> T + Send + Sync + 'static,
        mut consume: impl FnMut(T) -> PyResult<()>,
    ) -> PyResult<()> {
        let count = self.count;
        stream(
            py,
            threads.or((count <= FEW).then_some(1)),
            move |caller| {
                let fetch_and_work = |positions| {
                    let (sender, receiver) = sync_channel(1);
                    caller.send(Message::Wanted(positions, sender));
                    receiver.recv().ok().map(|rows| Message::Done(work(&rows)))
                };
                in_batches((count, shrink), fetch_and_work, |done| {
                    done.is_some_and(|done| caller.send(done))
                })
            },
            |message| match message {
                Message::Wanted(positions, sender) => {
                    self.copy(py, positions).map(|rows| _ = sender.send(rows))
                }
                Message::Done(result) => consume(result),
            },
        )
    }

    fn copy(&self, py: Python, positions: Range<usize>) -> PyResult<Rows> {
        let mut bytes = Vec::with_capacity(positions.len() * self.parser.shape().cell_count());
        let mut ends = Vec::new();
        match &self.source {
            Source::Numbers(numbers) => {
                bytes.extend_from_slice(
                    numbers.bind(py).call1((positions.start, positions.end))?.extract()?,
                );
            }
            Source::Texts(items, as_text) => {
                for position in positions.clone() {
                    let item = items.bind(py).get_item(position)?;
                    match text_of(&item) {
                        Some(text) => bytes.extend_from_slice(text),
                        None => bytes
                            .extend(as_text.bind(py).call1((item,))?.extract::<String>()?.bytes()),
                    }
                    ends.push(bytes.len());
                }
            }
        }
        Ok(Rows { positions, parser: self.parser, bytes, ends })
    }

    pub fn items<'py>(&self, py: Python<'py>) -> Option<Bound<'py, PyList>> {
        if let Source::Texts(items, _) = &self.source { Some(items.bind(py).clone()) } else { None }
    }
}

#[inline]
pub fn text_of<'a>(item: &'a Bound<PyAny>) -> Option<&'a [u8]> {
    item.cast_exact::<PyString>().ok()?.to_str().ok().map(str::as_bytes)
}

impl Rows {
    /// Each row's puzzle, or why it is not one.
    pub fn iter(&self) -> impl Iterator<Item = Result<Grid, String>> {
        let (cells, mut start) = (self.parser.shape().cell_count(), 0);
        (0..self.positions.len()).map(move |row| match self.ends.get(row) {
            Some(&end) => self.parser.text(&self.bytes[std::mem::replace(&mut start, end)..end]),
            None => self.parser.numbers(&self.bytes[row * cells..][..cells]),
        })
    }
}
