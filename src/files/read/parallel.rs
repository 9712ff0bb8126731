//! The pipeline with a reader as its source.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use super::{Batch, Reader};
use crate::files::error::{Error, FileError};
use crate::support::pipeline::{self, Pace};
use crate::support::progress::{Cancelled, Progress, Warning};

/// Long enough to fill the lanes, and short enough for progress to look smooth.
const BATCH_TIME: Duration = Duration::from_millis(250);

impl Reader {
    /// Calls `work` on each batch of rows, in parallel on the current [rayon] pool, and hands the batches
    /// with their results to `sink` in order. Memory does not grow with the input.
    ///
    /// `work` is given a [`Progress`] to pass on to anything that is slow.
    ///
    /// ```
    /// use sudokumill::{Engine, Error, InputOptions, Job, Reader, Source, Status};
    ///
    /// let file = Source::bytes("id,quiz\n1,..343412.14..3..\n2,..343412..4.....\n");
    /// let (reader, mut unique_lines) = (Reader::new([file], InputOptions::default())?, Vec::new());
    /// reader.map_batches(
    ///     &(),
    ///     |batch, _| Ok(Engine::new().run(Job::solve(), batch.puzzles())),
    ///     |batch, verdicts| {
    ///         let is_unique = |at: usize| verdicts.statuses()[at] == Status::Unique;
    ///         let rows = batch.rows().filter(|row| row.position().is_ok_and(is_unique));
    ///         unique_lines.extend(rows.map(|row| row.line()));
    ///         Ok::<(), Error>(())
    ///     },
    /// )?;
    /// assert_eq!(unique_lines, [2]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn map_batches<T: Send, E: From<Error> + Send>(
        self,
        progress: &dyn Progress,
        work: impl Fn(&Batch, &dyn Progress) -> Result<T, E> + Sync,
        mut sink: impl FnMut(&Batch, T) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let states = self.stream(
            progress,
            || None,
            |batch, result, progress| work(batch, progress).map(|made| *result = Some(made)),
            |batch, result| sink(batch, result.take().expect("the work has been done")),
        );
        states.map(drop)
    }

    /// Tells the reader that the work spreads each batch over the pool itself. A thread that waits for
    /// its part of a batch takes on other tasks meanwhile, and one that waited on a pipe would hold the
    /// batch up. So a pipe is then read one batch at a time.
    #[must_use]
    pub fn for_parallel_work(mut self) -> Reader {
        self.is_work_parallel = true;
        self
    }

    /// [`Reader::map_batches`] with a state for each batch, which is reused and finally returned.
    pub(crate) fn stream<State: Send, E: From<Error> + Send>(
        self,
        progress: &dyn Progress,
        new_state: impl Fn() -> State,
        work: impl Fn(&Batch, &mut State, &dyn Progress) -> Result<(), E> + Sync,
        mut sink: impl FnMut(&Batch, &mut State) -> Result<(), E> + Send,
    ) -> Result<Vec<State>, E> {
        self.stream_groups(
            1,
            progress,
            new_state,
            |batches, state, progress| work(&batches[0], state, progress),
            |batch, _, state| sink(batch, state),
        )
    }

    /// The same with up to `largest_group` batches at a time, where they are small. A batch is from one
    /// input, so it takes a group of them to fill the lanes from small files. The sink is given each
    /// batch with its place in its group.
    pub(crate) fn stream_groups<State: Send, E: From<Error> + Send>(
        mut self,
        largest_group: usize,
        progress: &dyn Progress,
        new_state: impl Fn() -> State,
        work: impl Fn(&[Batch], &mut State, &dyn Progress) -> Result<(), E> + Sync,
        mut sink: impl FnMut(&Batch, usize, &mut State) -> Result<(), E> + Send,
    ) -> Result<Vec<State>, E> {
        let mut pace = Pace { largest_batch: self.largest_batch, ..Pace::of_batches(BATCH_TIME) };
        if self.is_work_parallel && self.may_pause {
            pace.slots = 1;
        }
        let largest_group = if self.may_pause { 1 } else { largest_group };
        let (needs_puzzles, mut seen) = (self.needs_puzzles, Seen::default());
        let slots = pipeline::run(
            pace,
            || (Group::default(), new_state()),
            |(group, _), records| {
                Ok(group.fill(&mut self, records, largest_group).map_err(Error::from)?)
            },
            |(group, state)| {
                Cancelled::check(progress).map_err(Error::from)?;
                let batches = &mut group.batches[..group.used];
                batches.iter_mut().try_for_each(Batch::parse).map_err(Error::from)?;
                let of_group = BatchProgress::new(batches, progress);
                work(batches, state, &of_group).map(|()| of_group.finish())
            },
            |(group, state)| {
                for (place, batch) in group.batches[..group.used].iter().enumerate() {
                    seen.take_in(batch, progress);
                    sink(batch, place, state)?;
                }
                group.error.take().map_or(Ok(()), |error| Err(Error::from(error).into()))
            },
        )?;
        match seen.first_note {
            _ if seen.has_puzzle || !needs_puzzles => {}
            Some(note) => return Err(Error::NoPuzzles(note).into()),
            None => progress.warn(&Warning::NoRecords),
        }
        Ok(slots.into_iter().map(|(_, state)| state).collect())
    }
}

/// The batches that a thread takes at a time.
#[derive(Default)]
struct Group {
    /// Only the first are in use. The others keep their memory.
    batches: Vec<Batch>,
    used: usize,
    /// What stopped the reading after them.
    error: Option<FileError>,
}

impl Group {
    /// Reads about so many records, and says whether there were any.
    fn fill(
        &mut self,
        reader: &mut Reader,
        records: usize,
        largest: usize,
    ) -> Result<bool, FileError> {
        let mut read = 0;
        self.used = 0;
        while self.used < largest && 2 * read < records {
            if self.used == self.batches.len() {
                self.batches.push(Batch::new());
            }
            match reader.fill(&mut self.batches[self.used], records - read) {
                Ok(true) => read += self.batches[self.used].weight(),
                Ok(false) => break,
                Err(error) if self.used == 0 => return Err(error),
                Err(error) => {
                    reader.close();
                    self.error = Some(error);
                    break;
                }
            }
            self.used += 1;
        }
        Ok(self.used > 0)
    }
}

/// What the batches so far have held.
#[derive(Default)]
struct Seen {
    inputs: usize,
    has_puzzle: bool,
    /// The place and note of the first row, if that is not a puzzle.
    first_note: Option<String>,
}

impl Seen {
    fn take_in(&mut self, batch: &Batch, progress: &dyn Progress) {
        let titles = &batch.layout.titles;
        if batch.input >= self.inputs
            && let Some((&first, &last)) = titles.first().zip(titles.last())
        {
            progress.warn(&Warning::Title { file: batch.file().to_owned(), lines: first..=last });
        }
        self.inputs = batch.input + 1;
        self.has_puzzle |= !batch.puzzles().is_empty();
        if !self.has_puzzle && self.first_note.is_none() {
            self.first_note =
                batch.rows().find_map(|row| Some(row.error(row.position().err()?).to_string()));
        }
    }
}

/// Passes on the progress of the work on some batches, with the bytes that their puzzles stand for.
struct BatchProgress<'a> {
    outer: &'a dyn Progress,
    rows: u64,
    stored_bytes: u64,
    rows_done: AtomicU64,
}

impl<'a> BatchProgress<'a> {
    fn new(batches: &[Batch], outer: &'a dyn Progress) -> Self {
        let rows = batches.iter().map(|batch| batch.rows().len() as u64).sum();
        let stored_bytes = batches.iter().map(|batch| batch.stored_bytes).sum();
        BatchProgress { outer, rows, stored_bytes, rows_done: AtomicU64::new(0) }
    }

    fn bytes_of(&self, rows: u64) -> u64 {
        self.stored_bytes * rows.min(self.rows) / self.rows.max(1)
    }

    /// Reports whatever the work has not.
    fn finish(&self) {
        let done = self.rows_done.load(Ordering::Relaxed);
        self.outer.advance(self.rows.saturating_sub(done), self.stored_bytes - self.bytes_of(done));
    }
}

impl Progress for BatchProgress<'_> {
    fn advance(&self, puzzles: u64, _: u64) {
        let before = self.rows_done.fetch_add(puzzles, Ordering::Relaxed);
        self.outer.advance(puzzles, self.bytes_of(before + puzzles) - self.bytes_of(before));
    }

    fn warn(&self, warning: &Warning) {
        self.outer.warn(warning);
    }

    fn is_cancelled(&self) -> bool {
        self.outer.is_cancelled()
    }
}
