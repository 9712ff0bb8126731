//! Marking each row's answer.

use super::notes::Notes;
use crate::board::Grid;
use crate::curate::Mark;
use crate::io::read::{Batch, Row};
use crate::note::{Note, NoteKind};

/// How a run marks its answers.
pub struct Marker {
    pub extracts: bool,
}

impl Marker {
    /// Marks each answer, and notes why it is not correct.
    pub fn mark(&self, batch: &Batch, notes: &mut Notes) {
        notes.marks.clear();
        notes.by_row.clear();
        for row in batch.rows() {
            let (mark, note) = match self.grids(row) {
                Ok((puzzle, answer)) => match answer.flaw_as_solution_of(&puzzle) {
                    Some(flaw) => {
                        (Mark::of_flaw(&flaw), Some(Note::new(NoteKind::WrongAnswer, flaw)))
                    }
                    None => (Mark::Correct, None),
                },
                Err(note) => (Mark::Malformed, Some(note)),
            };
            notes.marks.push(mark);
            notes.by_row.push(note);
        }
    }

    /// A row's puzzle and answer.
    fn grids(&self, row: Row) -> Result<(Grid, Grid), Note> {
        let inside =
            |part: &str, note: &Note| Note::new(note.kind(), format!("in the {part}: {note}"));
        let puzzle = row.puzzle().map_err(|note| inside("puzzle", note))?;
        match row.answer().grid_for(&puzzle, self.extracts) {
            Some(Ok(answer)) => Ok((puzzle, answer)),
            Some(Err(note)) => Err(inside("answer", &note)),
            None => Err(Note::new(NoteKind::Malformed, "the answer is missing")),
        }
    }
}
