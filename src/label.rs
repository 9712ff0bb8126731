//! `grade`, `solve` and `check`: rows in, labelled rows out, and a tally of them.

use std::borrow::Cow;
use std::path::Path;

use crate::board::Grid;
use crate::columns::{Column, Facts};
use crate::curate::mark_with_note;
use crate::engine::{Engine, Job};
use crate::io::FileError;
use crate::io::read::{Batch, Kept, Reader, Row};
use crate::io::write::{Rows, Values, Writer};
use crate::pipeline::{Progress, stream_rows};
use crate::report::Tally;
use crate::verdict::{OUT_OF_STEPS, Status, Verdict};

pub struct Labelling {
    pub engine: Engine,
    /// What the engine does, if anything needs it.
    pub job: Option<Job>,
    pub columns: Vec<Column>,
    /// Whether the input's other columns are written too.
    pub keep: bool,
    /// Whether anyone will look at more of the tally than its statuses.
    pub detailed: bool,
}

struct State {
    verdicts: Vec<Verdict>,
    rows: Rows,
    tally: Tally,
}

impl Labelling {
    pub fn run(
        &self,
        mut reader: Reader,
        output: Option<&Path>,
        progress: &dyn Progress,
    ) -> Result<Tally, FileError> {
        let kept = self
            .keep
            .then(|| reader.layouts().map(|layouts| Kept::beside_puzzle(&layouts)))
            .transpose()?;
        let mut headings = Column::headings(&self.columns);
        headings.extend(kept.iter().flat_map(Kept::headings).cloned());
        let (mut writer, rows) = Writer::table(output, &headings)?;

        let states = stream_rows(
            reader,
            progress,
            || State { verdicts: Vec::new(), rows: rows.clone(), tally: Tally::default() },
            |batch, state| self.label(batch, kept.as_ref(), state),
            |_, state| writer.write(state.rows.bytes()),
        )?;
        writer.finish()?;
        Ok(states.into_iter().map(|state| state.tally).reduce(Tally::merge).unwrap_or_default())
    }

    fn label(
        &self,
        batch: &Batch,
        kept: Option<&Kept>,
        state: &mut State,
    ) -> Result<(), FileError> {
        let State { verdicts, rows, tally } = state;
        Column::check_board(&self.columns, batch.layout().notation.shape)
            .map_err(|error| batch.error(error))?;
        let nanos =
            self.job.map(|job| self.engine.run(job, batch.puzzles(), verdicts)).unwrap_or_default();
        rows.clear();
        for row in batch.rows() {
            let verdict = row.place().and_then(|place| verdicts.get(place));
            let (mark, note) = match row.puzzle() {
                _ if batch.layout().answers.is_some() => {
                    let (mark, note) = mark_with_note(row);
                    (Some(mark), note.into())
                }
                Ok(puzzle) => (None, note(row, puzzle, verdict, tally)),
                Err(note) => (None, note.into()),
            };
            let facts = Facts {
                file: &batch.layout().file,
                line: row.line(),
                puzzle: row.puzzle().ok(),
                verdict,
                mark,
                note: &note,
                nanos: row.place().and_then(|place| nanos.get(place).copied()),
                ..Facts::default()
            };
            tally.count(&facts, batch.input);
            if self.detailed {
                tally.describe(&facts);
            }
            self.columns.iter().for_each(|column| column.write(&facts, rows));
            if let Some(kept) = kept {
                kept.write(row, rows)?;
            }
            rows.end_row();
        }
        Ok(())
    }
}

/// What there is to say about a puzzle: that its clues clash, or that its search gave up.
#[inline]
pub fn remark(puzzle: &Grid, verdict: Option<&Verdict>) -> Cow<'static, str> {
    let may_clash = verdict.is_none_or(|verdict| verdict.status() == Status::Conflict);
    match may_clash.then(|| puzzle.clash()).flatten() {
        Some(clash) => clash.to_string().into(),
        None if verdict.is_some_and(|verdict| verdict.count().is_none()) => OUT_OF_STEPS.into(),
        None => "".into(),
    }
}

/// The remark on a row's puzzle, or that the file's solution is wrong.
#[inline]
fn note(
    row: Row,
    puzzle: &Grid,
    verdict: Option<&Verdict>,
    tally: &mut Tally,
) -> Cow<'static, str> {
    let otherwise = remark(puzzle, verdict);
    let is_conflict =
        verdict.map_or(!otherwise.is_empty(), |verdict| verdict.status() == Status::Conflict);
    let Some(supplied) = row.supplied_solution().filter(|_| !is_conflict) else { return otherwise };
    let flaw = match supplied {
        Ok(supplied) if Some(&supplied) == verdict.and_then(Verdict::solution) => None,
        Ok(supplied) => supplied.flaw_as_solution_of(puzzle).map(|flaw| flaw.to_string()),
        Err(note) => Some(note),
    };
    tally.supplied_solutions += 1;
    tally.wrong_solutions += u64::from(flaw.is_some());
    flaw.map_or(otherwise, |flaw| format!("the supplied solution is wrong: {flaw}").into())
}
