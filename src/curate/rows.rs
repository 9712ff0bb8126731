//! Rows on their way through a verb that keeps the input's columns.

use crate::board::Grid;
use crate::class::Fingerprint;
use crate::engine::{Engine, Job};
use crate::io::FileError;
use crate::io::read::{Batch, Kept, Reader, Row};
use crate::io::write::{Rows, Values};
use crate::named::named_enum;
use crate::pipeline::{Progress, stream_rows};
use crate::verdict::Verdict;

named_enum! {
    /// Which of a row's grids gives its class.
    pub enum By {
        Puzzle,
        Solution,
    }
}

#[derive(Clone, Copy)]
pub struct Classifier {
    pub engine: Engine,
    pub by: By,
    /// Whether two classes must never share a fingerprint.
    pub exact: bool,
}

/// A row's class, or why it is a bad row.
pub type Class = Result<Fingerprint, String>;

impl Classifier {
    fn classify(
        &self,
        batch: &Batch,
        verdicts: &mut Vec<Verdict>,
        classes: &mut Vec<Class>,
    ) -> Result<(), FileError> {
        if self.by == By::Solution {
            self.engine.run(Job::SOLVE, batch.puzzles(), verdicts);
        }
        classes.clear();
        for row in batch.rows() {
            let class = self.grid_of(row, verdicts).map(Fingerprint::of);
            if self.exact
                && let Ok(class) = &class
            {
                class
                    .require_exact(batch.layout().notation.shape)
                    .map_err(|error| batch.error_at(row.line(), error))?;
            }
            classes.push(class);
        }
        Ok(())
    }

    fn grid_of<'a>(&self, row: Row<'a>, verdicts: &'a [Verdict]) -> Result<&'a Grid, String> {
        let puzzle = row.puzzle()?;
        match row.place().filter(|_| self.by == By::Solution).map(|place| &verdicts[place]) {
            Some(verdict) => verdict
                .solution()
                .ok_or_else(|| format!("the puzzle is {} and not unique", verdict.status())),
            None => Ok(puzzle),
        }
    }
}

/// Hands the classes of all good rows to `sink`.
pub fn read_classes(
    reader: Reader,
    classifier: Classifier,
    progress: &dyn Progress,
    mut sink: impl FnMut(Fingerprint) + Send,
) -> Result<(), FileError> {
    let work =
        |batch: &Batch, (verdicts, classes): &mut _| classifier.classify(batch, verdicts, classes);
    let states = stream_rows(
        reader,
        progress,
        Default::default,
        work,
        |batch, (_, classes): &mut (_, Vec<Class>)| {
            for (row, class) in batch.rows().zip(classes) {
                class.as_ref().map_or_else(
                    |reason| progress.left_out(batch, row, reason),
                    |&class| sink(class),
                );
            }
            Ok(())
        },
    );
    states.map(drop)
}

/// A batch with the class and the bytes of each row.
pub struct Sorted {
    classes: Vec<Class>,
    rows: Rows,
    ends: Vec<usize>,
    verdicts: Vec<Verdict>,
}

impl Sorted {
    pub fn iter(&self) -> impl Iterator<Item = (&Class, &[u8])> {
        let starts = [0].iter().chain(&self.ends);
        self.classes
            .iter()
            .zip(starts.zip(&self.ends).map(|(&start, &end)| &self.rows.bytes()[start..end]))
    }
}

/// Classifies and encodes rows in parallel. `sink` then decides, in order, where each goes.
pub fn stream_sorted(
    reader: Reader,
    (kept, rows): (&Kept, &Rows),
    classifier: Classifier,
    progress: &dyn Progress,
    mut sink: impl FnMut(&Batch, &Sorted) -> Result<(), FileError> + Send,
) -> Result<(), FileError> {
    let new_state = || Sorted {
        classes: Vec::new(),
        rows: rows.clone(),
        ends: Vec::new(),
        verdicts: Vec::new(),
    };
    let work = |batch: &Batch, sorted: &mut Sorted| {
        classifier.classify(batch, &mut sorted.verdicts, &mut sorted.classes)?;
        sorted.rows.clear();
        sorted.ends.clear();
        for row in batch.rows() {
            kept.write(row, &mut sorted.rows)?;
            sorted.rows.end_row();
            sorted.ends.push(sorted.rows.bytes().len());
        }
        Ok(())
    };
    stream_rows(reader, progress, new_state, work, |batch, sorted| sink(batch, sorted)).map(drop)
}
