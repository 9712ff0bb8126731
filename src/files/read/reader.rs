use std::collections::VecDeque;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::input::Input;
use super::source::Place;
use super::{Batch, InputOptions, Layout, Shard, Source};
use crate::board::Shape;
use crate::files::error::FileError;
use crate::support::pipeline::LARGEST_BATCH;

/// Reads puzzles from several sources in turn. It works out the layout of each on its own.
///
/// Give it to a [`Labeller`](crate::Labeller) or a [`Curator`](crate::Curator), or work on its rows
/// with [`Reader::map_batches`].
pub struct Reader {
    names: Vec<String>,
    /// The inputs that have not been read to their end.
    queue: VecDeque<Queued>,
    options: InputOptions,
    /// For each input that has not been started, the columns that are kept.
    kept: Vec<Vec<usize>>,
    total_bytes: Option<u64>,
    /// The input and the shard to which reading is limited.
    window: Option<(usize, Shard)>,
    pub(super) may_pause: bool,
    pub(super) is_work_parallel: bool,
    pub(super) largest_batch: usize,
    pub(super) needs_puzzles: bool,
}

enum Queued {
    Closed(Source),
    Open(Box<Input>),
}

impl Queued {
    fn open(self, options: &InputOptions) -> Result<Box<Input>, FileError> {
        match self {
            Queued::Closed(source) => Input::open(source, options).map(Box::new),
            Queued::Open(input) => Ok(input),
        }
    }
}

impl Reader {
    /// The reader of one file.
    pub fn open(path: impl AsRef<Path>) -> Result<Reader, FileError> {
        Reader::new([Source::file(path)], InputOptions::default())
    }

    /// The reader of some sources. It fails at once if a file is missing, before any work is done on
    /// the others.
    pub fn new(
        sources: impl IntoIterator<Item = Source>,
        options: InputOptions,
    ) -> Result<Reader, FileError> {
        let parts = sources.into_iter().map(Source::into_parts).collect::<Result<Vec<_>, _>>()?;
        let sources = Vec::from_iter(parts.into_iter().flatten());
        let sizes = sources.iter().map(Source::size).collect::<Result<Vec<_>, _>>()?;
        Ok(Reader {
            names: sources.iter().map(Source::to_string).collect(),
            may_pause: sources.iter().any(Source::may_pause),
            queue: sources.into_iter().map(Queued::Closed).collect(),
            options,
            kept: Vec::new(),
            total_bytes: sizes.into_iter().sum(),
            window: None,
            is_work_parallel: false,
            largest_batch: LARGEST_BATCH,
            needs_puzzles: true,
        })
    }

    /// The names of the sources.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The size of all inputs as they are stored, if all are regular files.
    pub fn total_bytes(&self) -> Option<u64> {
        self.total_bytes
    }

    /// The board of each source. This reads the start of each, and fails if its layout can't be told.
    pub fn shapes(&mut self) -> Result<Vec<Shape>, FileError> {
        Ok(self.layouts()?.iter().map(|layout| layout.notation.shape).collect())
    }

    /// Keeps batches to about so many rows, for work that makes much of each.
    #[must_use]
    pub fn largest_batch(self, rows: usize) -> Reader {
        Reader { largest_batch: rows.clamp(1, LARGEST_BATCH), ..self }
    }

    /// Lets a run succeed when every row is malformed, where it would be
    /// [`Error::NoPuzzles`](crate::Error::NoPuzzles).
    #[must_use]
    pub fn allow_no_puzzles(self) -> Reader {
        Reader { needs_puzzles: false, ..self }
    }

    /// Reads only one of the [shards](Reader::shards) of the source at some position. A shard may have
    /// no puzzles.
    ///
    /// Parquet, and UTF-8 lines or tables that are not compressed, are read from near the shard's start.
    /// Other sources are read from their own.
    #[must_use]
    pub fn within(self, source: usize, shard: &Shard) -> Reader {
        Reader { window: Some((source, shard.clone())), ..self.allow_no_puzzles() }
    }

    pub(super) fn into_first_input(mut self) -> Result<Option<Box<Input>>, FileError> {
        self.queue.pop_front().map(|queued| queued.open(&self.options)).transpose()
    }

    /// The real paths of the inputs that are files and have not been opened.
    pub(crate) fn paths(&self) -> Vec<PathBuf> {
        let path = |queued: &Queued| match queued {
            Queued::Closed(Source { place: Place::File(path), .. }) => path.canonicalize().ok(),
            _ => None,
        };
        self.queue.iter().filter_map(path).collect()
    }

    /// The layout of every input, before any is read. A pipe stays open afterwards. A regular file is
    /// closed again, since there may be thousands.
    pub(crate) fn layouts(&mut self) -> Result<Vec<Arc<Layout>>, FileError> {
        let mut layouts = Vec::new();
        for queued in std::mem::take(&mut self.queue) {
            let again =
                if let Queued::Closed(source) = &queued { source.try_clone() } else { None };
            let mut input = queued.open(&self.options)?;
            layouts.push(input.layout()?);
            self.queue.push_back(again.map_or(Queued::Open(input), Queued::Closed));
        }
        Ok(layouts)
    }

    /// Says which columns of each input are needed besides those of its grids.
    pub(crate) fn keep(&mut self, columns: Vec<Vec<usize>>) {
        self.kept = columns;
    }

    /// Puts about `records` more into the batch, and says whether there were any.
    pub(super) fn fill(&mut self, batch: &mut Batch, records: usize) -> Result<bool, FileError> {
        batch.keeps_records = !self.kept.is_empty();
        let Some((input, shard)) = self.window.clone() else {
            return self.fill_next(batch, records);
        };
        batch.window = shard.lines;
        while self.current_input() < input && self.queue.pop_front().is_some() {}

        // What can't be skipped before the window is read, but not parsed.
        let mut records = records;
        while self.fill_next(batch, records)? && batch.input == input {
            let lines = batch.line_range();
            if lines.end > batch.window.start {
                return Ok(lines.start < batch.window.end);
            }
            records = LARGEST_BATCH;
        }
        Ok(false)
    }

    fn fill_next(&mut self, batch: &mut Batch, records: usize) -> Result<bool, FileError> {
        loop {
            batch.input = self.current_input();
            let Some(queued) = self.queue.pop_front() else { return Ok(false) };
            let mut input = queued.open(&self.options)?;
            if let Some(columns) = self.kept.get_mut(batch.input).filter(|it| !it.is_empty()) {
                input.keep(&std::mem::take(columns))?;
            }
            if let Some((_, shard)) = &self.window {
                input.skip_towards(shard)?;
            }
            if input.fill(batch, records)? {
                self.queue.push_front(Queued::Open(input));
                return Ok(true);
            }
        }
    }

    /// Leaves the rest unread.
    pub(super) fn close(&mut self) {
        self.queue.clear();
    }

    fn current_input(&self) -> usize {
        self.names.len() - self.queue.len()
    }
}

impl fmt::Debug for Reader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("names", &self.names).finish_non_exhaustive()
    }
}
