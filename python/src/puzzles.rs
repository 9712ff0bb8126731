//! A batch of puzzles. It stays in Python's hands, and the reader asks for copies of some rows at a time.

use std::ops::Range;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyBytes;
use sudokumill::{
    Alphabet, Answers, Batch, Error, Fingerprint, InputOptions, Progress, Reader, Shape, Source,
};

use crate::errors::{parse_optional, parse_shape, raised};
use crate::threads::{Caller, stream};

/// Up to this many rows are not worth a second thread.
const FEW: usize = 64;
/// The rows that are copied at a time.
const BLOCK: usize = 4096;
/// The texts that decide the board. The reader looks at no more than these.
const SAMPLE: usize = 1000;

#[pyclass(frozen)]
pub struct Puzzles {
    /// Gives the rows between two positions: texts with a zero byte between them, or a signed byte for
    /// each cell.
    fetch: Py<PyAny>,
    /// How texts are to be read. Numbers need no options.
    text_options: Option<InputOptions>,
    pub count: usize,
    pub shape: Shape,
}

/// Hands something to the thread that holds the GIL.
pub type Sender<'a, T> = &'a (dyn Fn(T) -> Result<(), Error> + Sync);

/// What the workers tell the thread that holds the GIL.
enum Message<T> {
    Wanted(Range<usize>, SyncSender<PyBackedBytes>),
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
        first_symbol: Option<&str>,
        blank: Option<&str>,
    ) -> PyResult<Puzzles> {
        let alphabet: Option<Alphabet> = parse_optional("first_symbol", first_symbol)?;
        let options = InputOptions::default().shape(parse_shape(size, boxes)?).alphabet(alphabet);
        let options = options.blank(parse_optional::<char>("blank", blank)?);
        let sample: PyBackedBytes = fetch.call1((0, SAMPLE))?.extract()?;
        let sample =
            Source::texts(Vec::from_iter(sample.split(|&byte| byte == 0).map(<[u8]>::to_vec)));
        let shapes = Reader::new([sample], options.clone()).and_then(|mut reader| reader.shapes());
        let shape = shapes.map_err(raised)?[0];
        Ok(Puzzles {
            fetch: fetch.unbind(),
            text_options: Some(options.shape(shape)),
            count,
            shape,
        })
    }

    #[staticmethod]
    fn of_numbers(
        count: usize,
        fetch: Py<PyAny>,
        size: &str,
        boxes: Option<&str>,
    ) -> PyResult<Puzzles> {
        let shape = parse_shape(Some(size), boxes)?.expect("a size names a board");
        Ok(Puzzles { fetch, text_options: None, count, shape })
    }

    #[getter]
    fn count(&self) -> usize {
        self.count
    }

    /// The board, by its boxes' rows and columns.
    #[getter]
    fn r#box(&self) -> String {
        format!("{}x{}", self.shape.box_rows(), self.shape.box_columns())
    }

    #[getter]
    fn size(&self) -> usize {
        self.shape.size()
    }

    /// Sixteen bytes for the class of each puzzle. A row that is not a puzzle is an error.
    fn digests<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        let of_batch = |batch: &Batch| -> Result<Vec<[u8; 16]>, String> {
            let digests = batch.rows().map(|row| match row.puzzle() {
                Ok(puzzle) => Ok(Fingerprint::of(&puzzle).to_bytes()),
                Err(note) => Err(format!("item {} is not a puzzle: {note}", row.line() - 1)),
            });
            digests.collect()
        };
        let mut digests = Vec::new();
        self.read(
            py,
            self.threads_for_quick_work(None),
            move |reader, progress, send| {
                reader.map_batches(progress, |batch, _| Ok(of_batch(batch)), |_, made| send(made))
            },
            |batch| batch.map(|batch| digests.extend(batch)).map_err(PyValueError::new_err),
        )?;
        Ok(PyBytes::new(py, digests.as_flattened()))
    }
}

impl Puzzles {
    /// The threads that were asked for. By default there is one for a few puzzles, and else all cores.
    pub fn threads_for_quick_work(&self, asked: Option<usize>) -> Option<usize> {
        asked.or((self.count <= FEW).then_some(1))
    }

    /// These rows as the answers to others.
    pub fn to_answers(
        &self,
        py: Python,
        name: &'static str,
        threads: Option<usize>,
    ) -> PyResult<Answers> {
        let mut answers = None;
        self.read_source(
            py,
            self.threads_for_quick_work(threads),
            move |source, options, progress, send| {
                send(Answers::read(source.named(name), options, progress)?)
            },
            |read| {
                answers = Some(read);
                Ok(())
            },
        )?;
        Ok(answers.expect("they were sent"))
    }

    /// Runs `work` on a reader of the puzzles, without the GIL. What it sends comes to `consume`.
    pub fn read<T: Send + 'static>(
        &self,
        py: Python,
        threads: Option<usize>,
        work: impl FnOnce(Reader, &dyn Progress, Sender<T>) -> Result<(), Error> + Send + 'static,
        consume: impl FnMut(T) -> PyResult<()>,
    ) -> PyResult<()> {
        self.read_source(
            py,
            threads,
            move |source, options, progress, send| {
                work(Reader::new([source], options)?.allow_no_puzzles(), progress, send)
            },
            consume,
        )
    }

    fn read_source<T: Send + 'static>(
        &self,
        py: Python,
        threads: Option<usize>,
        work: impl FnOnce(Source, InputOptions, &dyn Progress, Sender<T>) -> Result<(), Error>
        + Send
        + 'static,
        mut consume: impl FnMut(T) -> PyResult<()>,
    ) -> PyResult<()> {
        let (count, shape, text_options) = (self.count, self.shape, self.text_options.clone());
        let produce = move |caller: &Caller<Message<T>>| {
            let width = text_options.is_none().then_some(shape.cell_count());
            let rows = Rows::new(caller.clone(), count, width);
            let source = if text_options.is_some() {
                Source::texts(rows)
            } else {
                Source::numbers(shape, rows)
            };
            work(source, text_options.unwrap_or_default(), &*caller.is_cancelled, &|made| {
                caller.send(Message::Done(made))
            })
        };
        let answer = |message| match message {
            Message::Wanted(rows, sender) => {
                let block = self.fetch.bind(py).call1((rows.start, rows.end))?.extract()?;
                _ = sender.send(block);
                Ok(())
            }
            Message::Done(made) => consume(made),
        };
        stream(py, threads, produce, answer)?.map_err(raised)
    }
}

/// The bytes of each row. It asks for a block before it needs it, since the GIL's thread may be busy.
struct Rows<T> {
    caller: Caller<Message<T>>,
    /// The rows that have not been handed out.
    positions: Range<usize>,
    /// The bytes of a row of numbers. A text ends at a zero byte instead.
    width: Option<usize>,
    /// What is left of the current block.
    rest: Option<Row>,
    next_block: Option<Receiver<PyBackedBytes>>,
}

/// Some bytes of a block.
struct Row(Arc<PyBackedBytes>, Range<usize>);

impl AsRef<[u8]> for Row {
    fn as_ref(&self) -> &[u8] {
        &self.0[self.1.clone()]
    }
}

impl<T> Rows<T> {
    fn new(caller: Caller<Message<T>>, count: usize, width: Option<usize>) -> Rows<T> {
        let mut rows = Rows { caller, positions: 0..count, width, rest: None, next_block: None };
        rows.next_block = rows.ask_from(0);
        rows
    }

    fn ask_from(&self, first: usize) -> Option<Receiver<PyBackedBytes>> {
        let (wanted, (sender, receiver)) =
            (first..self.positions.end.min(first + BLOCK), sync_channel(1));
        (!wanted.is_empty() && self.caller.send(Message::Wanted(wanted, sender)).is_ok())
            .then_some(receiver)
    }
}

impl<T> Iterator for Rows<T> {
    type Item = Row;

    fn next(&mut self) -> Option<Row> {
        let position = self.positions.next()?;
        if position.is_multiple_of(BLOCK) {
            let block = self.next_block.take()?.recv().ok()?;
            self.next_block = self.ask_from(position + BLOCK);
            let length = block.len();
            self.rest = Some(Row(Arc::new(block), 0..length));
        }
        let rest = self.rest.as_mut()?;
        let length =
            self.width.or_else(|| memchr::memchr(0, rest.as_ref())).unwrap_or(rest.1.len());
        let row = Row(Arc::clone(&rest.0), rest.1.start..rest.1.start + length);
        rest.1.start = rest.1.end.min(row.1.end + usize::from(self.width.is_none()));
        Some(row)
    }
}
