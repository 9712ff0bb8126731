use crate::board::{Flaw, Grid};
use crate::io::read::Row;
use crate::named::named_enum;

named_enum! {
    /// What an answer is worth.
    pub enum Mark {
        /// It is full, keeps the clues and breaks no rule.
        Correct,
        /// It has blanks, and nothing else is wrong with it.
        Incomplete,
        /// It changes a clue, or has a digit twice in a unit.
        Wrong,
        /// It is not a grid of the puzzle's board.
        Malformed,
    }
}

/// Judges an answer by the rules and the clues, so any solution of an ambiguous puzzle is correct.
pub fn check(puzzle: &Grid, answer: &Grid) -> Mark {
    answer.flaw_as_solution_of(puzzle).as_ref().map_or(Mark::Correct, mark_of)
}

fn mark_of(flaw: &Flaw) -> Mark {
    match flaw {
        Flaw::OtherBoard(..) => Mark::Malformed,
        Flaw::ChangedClue { .. } | Flaw::Clash(_) => Mark::Wrong,
        Flaw::Blanks(_) => Mark::Incomplete,
    }
}

/// The mark of a row's answer, and why.
pub fn mark_with_note(row: Row) -> (Mark, String) {
    match (row.puzzle(), row.answer()) {
        (Err(note), _) => (Mark::Malformed, format!("in the puzzle: {note}")),
        (_, None) => (Mark::Malformed, "the answer is missing".to_owned()),
        (_, Some(Err(note))) => (Mark::Malformed, format!("in the answer: {note}")),
        (Ok(puzzle), Some(Ok(answer))) => match answer.flaw_as_solution_of(puzzle) {
            Some(flaw) => (mark_of(&flaw), flaw.to_string()),
            None => (Mark::Correct, String::new()),
        },
    }
}
