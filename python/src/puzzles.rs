//! A batch of puzzles. It stays in Python's hands, and workers ask for copies of some rows at a time.

use std::ops::Range;
use std::sync::mpsc::{SyncSender, sync_channel};

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyBytes;
use sudokumill::Grid;
use sudokumill::internals::{Parser, SAMPLE_FIELDS, Said, class_digest, in_batches, shape};

use crate::raised;
use crate::threads::stream;

/// Up to this many rows are not worth a second thread.
const FEW: usize = 64;

#[pyclass(frozen)]
pub struct Puzzles {
    /// Gives the bytes of the rows between two positions, and whether they are those of strings.
    fetch: Py<PyAny>,
    is_text: bool,
    pub count: usize,
    pub parser: Parser,
}

/// The copy of some rows: texts with a zero byte between them, or a signed byte for each cell.
pub struct Rows {
    pub positions: Range<usize>,
    bytes: PyBackedBytes,
    is_text: bool,
    are_strings: bool,
    parser: Parser,
}

enum Message<T> {
    Wanted(Range<usize>, SyncSender<Rows>),
    Done(T),
}

#[pymethods]
impl Puzzles {
    #[staticmethod]
    fn of_texts(
        count: usize,
        fetch: Bound<PyAny>,
        size: Option<&str>,
        boxes: Option<&str>,
        first_symbol: Option<String>,
    ) -> PyResult<Puzzles> {
        let said = Said { column: None, shape: shape(size, boxes).map_err(raised)?, first_symbol };
        let (sample, _): (PyBackedBytes, bool) = fetch.call1((0, SAMPLE_FIELDS))?.extract()?;
        let parser = Parser::of_texts(String::from_utf8_lossy(&sample).split('\0'), &said)
            .map_err(raised)?;
        Ok(Puzzles { fetch: fetch.unbind(), is_text: true, count, parser })
    }

    #[staticmethod]
    fn of_numbers(
        count: usize,
        fetch: Py<PyAny>,
        size: &str,
        boxes: Option<&str>,
    ) -> PyResult<Puzzles> {
        let shape = shape(Some(size), boxes).map_err(raised)?.expect("a size names a board");
        Ok(Puzzles { fetch, is_text: false, count, parser: Parser::of_shape(shape) })
    }

    #[getter]
    fn size(&self) -> usize {
        self.parser.shape().size()
    }

    /// Sixteen bytes for the class of each puzzle. A row that is none is an error.
    fn digests<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        let digest = |(position, row): (usize, Result<Grid, String>)| match row {
            Ok(puzzle) => Ok(class_digest(&puzzle).to_le_bytes()),
            Err(note) => Err(anyhow::anyhow!("item {position} is not a puzzle: {note}")),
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
        let (bytes, are_strings) =
            self.fetch.bind(py).call1((positions.start, positions.end))?.extract()?;
        Ok(Rows { positions, bytes, is_text: self.is_text, are_strings, parser: self.parser })
    }
}

impl Rows {
    /// Each row's puzzle, or why it is not one.
    pub fn iter(&self) -> impl Iterator<Item = Result<Grid, String>> {
        let (mut texts, mut numbers) =
            (self.texts(), self.bytes.chunks(self.parser.shape().cell_count()));
        self.positions.clone().map(move |_| match self.is_text {
            true => self.parser.text(texts.next().unwrap_or_default()),
            false => self.parser.numbers(numbers.next().unwrap_or_default()),
        })
    }

    /// Whether the rows are the caller's own strings, and say just this.
    pub fn are_strings_of<'a>(&self, texts: impl Iterator<Item = &'a [u8]>) -> bool {
        self.are_strings && texts.eq(self.texts())
    }

    fn texts(&self) -> impl Iterator<Item = &[u8]> {
        let ends = memchr::memchr_iter(0, &self.bytes).chain([self.bytes.len()]);
        ends.scan(0, |start, end| Some(&self.bytes[std::mem::replace(start, end + 1)..end]))
    }
}
