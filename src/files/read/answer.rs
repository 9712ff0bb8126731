//! What a row gives as its answer to a puzzle.

use super::layout::{Span, read_span, why_malformed};
use super::records::Record;
use super::reply::find_answer;
use crate::board::{Grid, Notation};
use crate::support::note::{Note, NoteKind};

#[derive(Clone, Debug)]
pub enum Answer {
    Missing,
    Grid(Grid),
    Other(Box<Text>),
}

/// Text that is not just a grid. It may have one inside it.
#[derive(Clone, Debug)]
pub struct Text {
    text: String,
    notation: Notation,
    why_not_a_grid: String,
}

impl Answer {
    /// The answer in some of a record's columns.
    #[inline]
    pub fn read(record: Record, span: &Span, notation: Notation) -> Answer {
        if span.clone().all(|column| record.field(column).trim_ascii().is_empty()) {
            return Answer::Missing;
        }
        match read_span(record, span, notation) {
            Ok(grid) => Answer::Grid(grid),
            Err(error) if span.len() > 1 => Answer::other("", notation, error),
            Err(error) => {
                let text = record.text(span.start);
                Answer::other(&text, notation, why_malformed(&text, &error))
            }
        }
    }

    pub fn other(text: &str, notation: Notation, why_not_a_grid: impl ToString) -> Answer {
        let (text, why_not_a_grid) = (text.to_owned(), why_not_a_grid.to_string());
        Answer::Other(Box::new(Text { text, notation, why_not_a_grid }))
    }

    /// The grid that answers a puzzle, unless the answer is missing. With `extracts`, it may be inside text.
    #[inline]
    pub fn grid_for(&self, puzzle: &Grid, extracts: bool) -> Option<Result<Grid, Note>> {
        let other = match self {
            Answer::Missing => return None,
            Answer::Grid(grid) => return Some(Ok(grid.clone())),
            Answer::Other(other) => other,
        };
        Some(match find_answer(&other.text, other.notation, puzzle) {
            Some(grid) if extracts => Ok(grid),
            Some(_) => Err(Note::new(NoteKind::AnswerInText, "the grid has text round it")),
            None if extracts && other.text.contains(char::is_lowercase) => {
                let shape = other.notation.shape;
                Err(Note::new(
                    NoteKind::Malformed,
                    format!("the text holds no {shape} grid that can be read"),
                ))
            }
            None => Err(Note::new(NoteKind::Malformed, &other.why_not_a_grid)),
        })
    }
}
