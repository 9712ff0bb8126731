//! The one reader that every verb shares.
//!
//! ```text
//! stream     bytes: opened, unpacked, decoded
//! chunks     text, cut between records                 on whichever thread holds the reader
//! ─────────────────────────────────────────────────────────────────────────────────────────
//! split      records: fields and a line number         on the workers
//! batch      rows: a puzzle, or a note on why not
//! ```
//!
//! How a file is split, and where its puzzles are, is its `Layout`. That is decided once, from the
//! start of the file.

mod batch;
mod chunks;
mod grids;
mod input;
mod kept;
mod layout;
#[cfg(feature = "parquet")]
mod parquet;
mod prompt;
mod records;
mod split;
mod stream;

pub use batch::{Batch, Row};
pub use input::Source;
pub use kept::Kept;
pub use layout::{InputOptions, Layout};
#[cfg(feature = "internals")]
pub use layout::{SAMPLE_FIELDS, of_fields, why_malformed};

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use self::input::Input;
use self::stream::Meter;
use super::FileError;

const SKIPPED_AT_A_TIME: usize = 4096;

/// The records of one input that start on some lines.
pub struct Window {
    pub input: usize,
    pub lines: Range<u64>,
}

/// Several inputs, read one after another.
pub struct Reader {
    sources: VecDeque<Source>,
    current: Option<Input>,
    options: InputOptions,
    /// The number of inputs that have been read to their end.
    finished: usize,
    total_bytes: Option<u64>,
    meter: Meter,
    shrink: usize,
    window: Option<Window>,
}

impl Reader {
    /// Fails at once if a file is missing, before any work is done on the others.
    pub fn new(sources: Vec<Source>, options: InputOptions) -> Result<Reader, FileError> {
        let sizes =
            sources.iter().map(|source| source.size().map_err(|fault| fault.in_file(source)));
        let total_bytes = sizes.collect::<Result<Vec<_>, _>>()?.into_iter().sum();
        Ok(Reader {
            sources: sources.into(),
            current: None,
            options,
            finished: 0,
            total_bytes,
            meter: Meter::default(),
            shrink: 1,
            window: None,
        })
    }

    /// The size of all inputs as stored, if none is a pipe.
    pub fn total_bytes(&self) -> Option<u64> {
        self.total_bytes
    }

    /// The layout of every input, before any is read.
    pub fn layouts(&mut self) -> Result<Vec<Arc<Layout>>, FileError> {
        self.sources
            .iter_mut()
            .map(|source| source.peek_layout(&self.options, &self.meter))
            .collect()
    }

    /// The input's own columns, or those of them that are named.
    pub fn own_columns(&mut self, names: &[String]) -> Result<Kept, FileError> {
        Kept::all(&self.layouts()?).select(names).map_err(|fault| fault.in_file("--columns"))
    }

    /// Makes batches smaller by a factor, for work that makes much of each row.
    pub fn shrink_batches(&mut self, factor: usize) {
        self.shrink = factor;
    }

    /// Leaves out all that is outside a window. What lies before it is read, but not parsed.
    #[cfg(feature = "internals")]
    pub fn within(self, window: Window) -> Reader {
        Reader { window: Some(window), ..self }
    }

    pub fn has_window(&self) -> bool {
        self.window.is_some()
    }

    /// Puts about `records` more into the batch, and says whether there were any.
    pub fn fill(&mut self, batch: &mut Batch, records: usize) -> Result<bool, FileError> {
        let Some(Window { input, ref lines }) = self.window else {
            return self.fill_next(batch, records);
        };
        batch.window = lines.clone();
        if self.finished < input {
            self.sources.drain(..input);
            self.finished = input;
        }
        let mut records = records;
        while self.fill_next(batch, records)? && batch.input == input {
            let lines = batch.lines();
            if lines.end > batch.window.start {
                return Ok(lines.start < batch.window.end);
            }
            records = SKIPPED_AT_A_TIME;
        }
        Ok(false)
    }

    fn fill_next(&mut self, batch: &mut Batch, records: usize) -> Result<bool, FileError> {
        loop {
            let input = match &mut self.current {
                Some(input) => input,
                None => match self.sources.pop_front() {
                    Some(source) => self.current.insert(source.open(&self.options, &self.meter)?),
                    None => return Ok(false),
                },
            };
            if input.fill(batch, records.div_ceil(self.shrink))? {
                (batch.input, batch.bytes_read) = (self.finished, self.meter.bytes());
                return Ok(true);
            }
            self.current = None;
            self.finished += 1;
        }
    }
}
