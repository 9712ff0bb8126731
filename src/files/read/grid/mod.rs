//! The grid in a record's field. Every puzzle, solution and answer is read by [`read`].

pub mod alphabet;
pub mod chat;
mod find;
pub mod games;
mod no_solution;
mod note;
pub mod quoted_terms;
mod reply;
pub mod rows;
mod sniff;

pub use find::{Found, Wanted, find_grid, find_grids, runs_for};
pub use note::is_pencilmarks;
pub use reply::{ARE_SAMPLES, Reply, are_samples, lists_column_or_box, read_answer, samples_in};
pub use sniff::{Content, Look, is_one_grid, sniff, whole_grid};

use std::ops::Range;

use self::find::NotFound;
use super::records::{Field, Record, Type};
use crate::board::{Grid, Notation, ParseGridError, Pencilmarks, Shape};
use crate::files::notations;

/// The cells of the smallest board.
pub const FEWEST_CELLS: usize = 16;

/// The columns that hold one grid: one for all of it, or one for each cell.
pub type Span = Range<usize>;

/// The grid in the columns of `span`, or why they hold none. A grid that is `wanted` may have text round it.
#[inline]
pub fn read(
    record: Record,
    span: &Span,
    notation: Notation,
    wanted: Option<Wanted>,
) -> Result<Grid, String> {
    if span.len() == 1 {
        return read_field(record.field(span.start), notation, wanted);
    }
    let cells = (span.start..span.end.min(record.width())).map(|column| record.text(column));
    notation.read_cells(cells).map_err(|error| error.to_string())
}

/// The cells in the columns of `span` as one text, which is empty if they all are.
pub fn joined_cells(record: Record, span: &Span) -> String {
    let cells = (span.start..span.end.min(record.width())).map(|column| record.text(column));
    if cells.clone().all(|cell| cell.is_empty()) {
        return String::new();
    }
    Vec::from_iter(cells.map(|cell| if cell.is_empty() { ".".into() } else { cell })).join(" ")
}

/// The same for a grid in one field.
#[inline]
pub fn read_field(
    field: Field,
    notation: Notation,
    wanted: Option<Wanted>,
) -> Result<Grid, String> {
    if field.of_type == Type::Cells {
        read_cells(field.bytes, notation.shape).map_err(|error| error.to_string())
    } else if let Some(marks) = Pencilmarks::read(field.bytes) {
        Ok(Grid::of_pencilmarks(marks))
    } else {
        notation.read(field.bytes).or_else(|error| read_further(field, notation, wanted, &error))
    }
}

/// For a field that is not just a grid.
#[cold]
fn read_further(
    field: Field,
    notation: Notation,
    wanted: Option<Wanted>,
    error: &ParseGridError,
) -> Result<Grid, String> {
    let text = field.text();
    let in_prompt = || (wanted == Some(Wanted::Puzzle)).then(|| quoted_terms::read(&text))?;
    if let Some(puzzle) = notations::read(&text).or_else(in_prompt) {
        return puzzle;
    } else if let Some(clues) = games::clues_of(&text) {
        return notation.read(clues?.as_bytes()).map_err(|error| error.to_string());
    }
    match wanted.map_or(Err(NotFound::NoGrid), |wanted| find_grid(&text, notation, wanted)) {
        Ok(found) if wanted == Some(Wanted::Puzzle) && found.grid.is_full() => {
            Err("the text holds a full grid and no puzzle that can be read".to_owned())
        }
        Ok(found) => Ok(found.grid),
        Err(NotFound::SeveralPuzzles) => Err("the text holds several different puzzles".to_owned()),
        Err(NotFound::NoGrid) => Err(note::why_malformed(&text, error)),
    }
}

/// A caller that narrows wider numbers clamps them, so the extremes stand for all numbers beyond.
fn read_cells(cells: &[u8], shape: Shape) -> Result<Grid, ParseGridError> {
    Grid::from_numbers(shape, cells).or_else(|_| {
        Notation::of(shape).read_cells(cells.iter().map(|cell| match cell.cast_signed() {
            extreme @ i8::MAX => format!("{extreme} or more"),
            extreme @ i8::MIN => format!("{extreme} or less"),
            number => number.to_string(),
        }))
    })
}
