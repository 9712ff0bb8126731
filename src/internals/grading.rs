//! `grade` in shards, each of which is some lines of one file.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use serde::{Deserialize, Serialize};

use super::Said;
use crate::columns::Column;
use crate::engine::{Engine, Job};
use crate::io::read::{Batch, InputOptions, Reader, Source, Window};
use crate::io::write::create_directory;
use crate::label::Labelling;
use crate::pipeline::{LARGEST_BATCH, NO_PUZZLE, Progress};
use crate::report::{Summary, Tally, write_report};
use crate::verdict::{Difficulty, Status};

/// The options of `grade`, checked.
pub struct Grading {
    /// Each file's path, and the name that the user knows it by.
    files: Vec<(PathBuf, String)>,
    hints: InputOptions,
    labelling: Labelling,
}

/// What one shard has met.
#[derive(Serialize, Deserialize)]
struct Part {
    tally: Tally,
    warnings: Vec<String>,
    elapsed: Duration,
    backend: Option<String>,
}

struct Task<'a> {
    warnings: Mutex<Vec<String>>,
    is_cancelled: &'a AtomicBool,
}

impl Progress for Task<'_> {
    fn warn(&self, message: &str) {
        self.warnings.lock().unwrap_or_else(PoisonError::into_inner).push(message.to_owned());
    }

    fn is_cancelled(&self) -> bool {
        self.is_cancelled.is_cancelled()
    }
}

impl Grading {
    /// With no `columns`, it writes the usual ones.
    pub fn new(
        files: Vec<(PathBuf, String)>,
        said: &Said,
        columns: &[String],
        keep: bool,
        engine: Engine,
    ) -> Result<Grading> {
        let columns =
            Column::choose(columns, &Column::OF_GRADE, &Column::GRADE_EXTRAS, files.len())?;
        let labelling = Labelling { engine, job: Some(Job::Grade), columns, keep, detailed: true };
        Ok(Grading { files, hints: said.hints()?, labelling })
    }

    /// The names of the columns, without those that are kept.
    pub fn columns(&self) -> Vec<&'static str> {
        self.labelling.columns.iter().map(|column| column.name()).collect()
    }

    /// The lines of a file on which a record may start.
    pub fn lines(&self, input: usize) -> Result<Range<u64>> {
        let (mut reader, mut batch) = (self.reader(input..input + 1)?, Batch::default());
        let first = reader.layouts()?[0].first_line;
        let mut end = first;
        while reader.fill(&mut batch, LARGEST_BATCH)? {
            end = end.max(batch.lines().end);
        }
        Ok(first..end)
    }

    /// Writes the rows of some lines, whole or not at all, and returns what they held for a [`Report`].
    pub fn write_shard(
        &self,
        input: usize,
        lines: Range<u64>,
        path: &Path,
        is_cancelled: &AtomicBool,
    ) -> Result<String> {
        // Kept columns are those of all files, so that every shard has the same.
        let inputs = if self.labelling.keep { 0..self.files.len() } else { input..input + 1 };
        let window = Window { input: input - inputs.start, lines };
        let (start, task) = (Instant::now(), Task { warnings: Mutex::default(), is_cancelled });
        let mut tally =
            self.labelling.run(self.reader(inputs)?.within(window), Some(path), &task)?;
        tally.first_note.iter_mut().for_each(|note| note.0 = input);
        let backend = self.labelling.engine.backend().map(|backend| backend.to_string());
        let part = Part {
            tally,
            warnings: task.warnings.into_inner()?,
            elapsed: start.elapsed(),
            backend,
        };
        Ok(serde_json::to_string(&part)?)
    }

    fn reader(&self, inputs: Range<usize>) -> Result<Reader> {
        let sources =
            self.files[inputs].iter().cloned().map(|(path, name)| Source::File { path, name });
        Ok(Reader::new(sources.collect(), self.hints.clone())?)
    }
}

/// The shards of a run, merged. Its time is the sum of theirs, as if on one thread.
pub struct Report(Summary);

impl Report {
    /// A report on no rows of the files with these names.
    pub fn new(files: Vec<String>) -> Report {
        let (tally, elapsed) = (Tally::default(), Duration::ZERO);
        Report(Summary { tally, files, graded: true, backend: None, threads: 1, elapsed })
    }

    /// Takes in what [`Grading::write_shard`] returned, and gives its rows and warnings.
    pub fn add(&mut self, part: &str) -> Result<(u64, Vec<String>)> {
        let Part { tally, warnings, elapsed, backend } = serde_json::from_str(part)?;
        let rows = tally.rows;
        self.0.tally = std::mem::take(&mut self.0.tally).merge(tally);
        self.0.elapsed += elapsed;
        self.0.backend = backend.and_then(|name| name.parse().ok());
        Ok((rows, warnings))
    }

    /// Writes the files of `--report`. It fails as the command does if no record was a puzzle.
    pub fn write(&self, directory: &Path) -> Result<()> {
        let tally = &self.0.tally;
        if let Some((.., note)) = &tally.first_note
            && tally.with_status(Status::Malformed) == tally.rows
        {
            bail!("{note}. {NO_PUZZLE}");
        }
        create_directory(directory)?;
        Ok(write_report(directory, &self.0)?)
    }

    /// The counts by status and by difficulty, and of wrong supplied solutions, as JSON.
    pub fn counts(&self) -> String {
        let tally = &self.0.tally;
        let statuses = tally.statuses().map(|(status, count)| (status.to_string(), count.into()));
        let difficulties = Difficulty::ALL
            .iter()
            .map(|&difficulty| (difficulty.to_string(), tally.with_difficulty(difficulty).into()));
        let counts = serde_json::json!({
            "status": serde_json::Map::from_iter(statuses),
            "difficulty": serde_json::Map::from_iter(difficulties),
            "wrong_solutions": tally.wrong_solutions,
        });
        counts.to_string()
    }
}
