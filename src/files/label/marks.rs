//! Marking each row's answer.

use super::notes::Notes;
use crate::board::Grid;
use crate::board::Mark;
use crate::engine::Score;
use crate::engine::{Engine, Status, Verdicts};
use crate::files::read::{Answers, Batch, Row};
use crate::support::note::{Note, NoteKind};

/// How a run marks its answers.
pub struct Marker<'a> {
    pub engine: &'a Engine,
    pub extracts: bool,
    /// The answers and the position of the batch's first, unless they are in a column.
    pub answers: Option<(&'a Answers, usize)>,
    /// The verdicts of the batch's puzzles, if its answers are to be scored.
    pub verdicts: Option<&'a Verdicts>,
}

impl Marker<'_> {
    /// Marks each answer, and notes why it is not correct.
    pub fn mark(&self, batch: &Batch, notes: &mut Notes) {
        notes.marks.clear();
        notes.by_row.clear();
        notes.scores.clear();
        for (index, row) in batch.rows().enumerate() {
            let grids = self.grids(row, index);
            notes.scores.extend(self.verdicts.map(|it| self.score(row, grids.as_ref().ok(), it)));
            let (mark, note) = match grids {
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

    /// Only a puzzle that has a solution gives a score. An answer that is no grid of its board gets 0.
    fn score(&self, row: Row, grids: Option<&(Grid, Grid)>, verdicts: &Verdicts) -> Option<Score> {
        let position = row.position().ok()?;
        let grids = grids.filter(|(puzzle, answer)| puzzle.shape() == answer.shape());
        match (verdicts.statuses()[position], grids) {
            (Status::Unique | Status::Multiple, None) => Some(Score::default()),
            (Status::Unique, Some((puzzle, answer))) => {
                Some(Score::of(puzzle.numbers(), answer.numbers(), verdicts.solution(position)?))
            }
            (Status::Multiple | Status::Unknown, Some((puzzle, answer))) => {
                Score::among_several(puzzle, answer, self.engine.budget(puzzle.shape()))
            }
            _ => None,
        }
    }

    /// The puzzle and the answer of the batch's row `index`.
    fn grids(&self, row: Row, index: usize) -> Result<(Grid, Grid), Note> {
        let inside =
            |part: &str, note: &Note| Note::new(note.kind(), format!("in the {part}: {note}"));
        let puzzle = row.puzzle().map_err(|note| inside("puzzle", note))?;
        let answer = match self.answers {
            Some((answers, first)) => answers.grid(first + index, &puzzle, self.extracts),
            None => row.answer(&puzzle, self.extracts),
        };
        match answer {
            Some(Ok(answer)) => Ok((puzzle, answer)),
            Some(Err(note)) => Err(inside("answer", &note)),
            None => Err(Note::new(NoteKind::Malformed, "the answer is missing")),
        }
    }
}
