//! The pipeline with a reader as its source.

use crate::io::FileError;
use crate::io::read::{Batch, Reader, Row};

pub const NO_PUZZLE: &str = "No record is a puzzle";

/// Whoever waits for a run. By default nobody does.
pub trait Progress: Sync {
    /// Some more rows are done, and so much of the stored input is read.
    fn advance(&self, _rows: u64, _bytes_read: u64) {}

    fn warn(&self, _message: &str) {}

    /// Whether nobody waits any longer, so that long work may stop short.
    fn is_cancelled(&self) -> bool {
        false
    }

    fn left_out(&self, batch: &Batch, row: Row, reason: &str) {
        self.warn(&format!("{}; left out", batch.error_at(row.line(), reason)));
    }
}

impl Progress for () {}

/// Parses the reader's batches and works on them in parallel, then hands them to `sink` in order. Each
/// batch has a state of its own, which is reused and finally returned.
///
/// Fails if there were records and none was a puzzle: that is the wrong file, not a few bad rows. A
/// window on a file can't tell.
pub fn stream_rows<State: Send>(
    mut reader: Reader,
    progress: &dyn Progress,
    new_state: impl Fn() -> State + Sync,
    work: impl Fn(&Batch, &mut State) -> Result<(), FileError> + Sync,
    mut sink: impl FnMut(&Batch, &mut State) -> Result<(), FileError> + Send,
) -> Result<Vec<State>, FileError> {
    let (mut seen_puzzle, mut first_note, mut announced_inputs) = (reader.has_window(), None, 0);
    let slots = super::run(
        super::ROWS_TIME,
        || (Batch::default(), new_state()),
        |(batch, _), records| reader.fill(batch, records),
        |(batch, state)| {
            if progress.is_cancelled() {
                return Err(batch.error("the run was called off"));
            }
            batch.parse();
            work(batch, state)
        },
        |(batch, state)| {
            if batch.input >= announced_inputs {
                announced_inputs = batch.input + 1;
                announce_titles(batch, progress);
            }
            seen_puzzle |= !batch.puzzles().is_empty();
            if !seen_puzzle && first_note.is_none() {
                first_note = batch.rows().find_map(|row| {
                    Some(
                        batch.error_at(row.line(), format!("{}. {NO_PUZZLE}", row.puzzle().err()?)),
                    )
                });
            }
            sink(batch, state)?;
            progress.advance(batch.rows().len() as u64, batch.bytes_read);
            Ok(())
        },
    )?;
    if !seen_puzzle && first_note.is_none() {
        progress.warn("warning: the input has no records");
    }
    match first_note {
        Some(note) if !seen_puzzle => Err(note),
        _ => Ok(slots.into_iter().map(|(_, state)| state).collect()),
    }
}

fn announce_titles(batch: &Batch, progress: &dyn Progress) {
    let layout = batch.layout();
    match layout.titles[..] {
        [] => {}
        [line] => progress.warn(&format!("{}: line {line} is read as a title", layout.file)),
        [first, .., last] => {
            progress.warn(&format!("{}: lines {first} to {last} are read as a title", layout.file))
        }
    }
}
