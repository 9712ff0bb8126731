//! The columns of a table that hold grids, or attempts at them.

use super::names::{PUZZLE_NAMES, SOLUTION_NAMES, name_rank};
use super::sniff::{Content, Look, grid_within, sniff, whole_grid};
use super::{InputOptions, Span, cell_columns, read_span};
use crate::board::{Grid, Notation, Shape};
use crate::files::error::Fault;
use crate::files::read::records::Record;

pub struct Candidate {
    pub span: Span,
    pub shape: Option<Shape>,
    /// The rows in which it holds a grid, those in which that is full, and those with text round it.
    pub grids: usize,
    pub full: usize,
    pub in_text: usize,
}

impl Candidate {
    /// A column in which nothing was found.
    pub fn empty(column: usize) -> Candidate {
        Candidate { span: column..column + 1, shape: None, grids: 0, full: 0, in_text: 0 }
    }

    pub fn is_full(&self) -> bool {
        2 * self.full > self.grids
    }

    pub fn is_in_text(&self) -> bool {
        2 * self.in_text > self.grids
    }

    /// Whether it holds grids that have blanks, and nothing round them.
    pub fn is_plain_puzzle(&self) -> bool {
        self.grids > 0 && !self.is_full() && !self.is_in_text()
    }

    /// Its grid in each row.
    pub fn read(&self, data: &[Record], options: &InputOptions) -> Vec<Option<Grid>> {
        let read = |record: &Record| {
            let text = record.text(self.span.start);
            whole_grid(&text, options).or_else(|| Some(grid_within(&text, options)?.grid))
        };
        data.iter().map(read).collect()
    }
}

pub fn find(
    data: &[Record],
    names: &[String],
    asked: Option<usize>,
    look: Look,
    options: &InputOptions,
) -> Result<Vec<Candidate>, Fault> {
    let of_column = |(column, name): (usize, &String)| {
        let contents = data.iter().map(|record| sniff(&record.text(column), look, options));
        let attempts = Vec::from_iter(contents.filter(|&content| content != Content::Other));
        let is_named = name_rank(name, &PUZZLE_NAMES).max(name_rank(name, &SOLUTION_NAMES)) == 2;
        let is_likely = is_named || asked == Some(column) || 3 * attempts.len() > data.len();
        (is_likely && !attempts.is_empty()).then(|| count(column, &attempts))
    };
    let mut found = Vec::from_iter(names.iter().enumerate().filter_map(of_column));

    if found.iter().all(|candidate| candidate.is_full() || candidate.is_in_text()) {
        let rows: Vec<Record> =
            data.iter().copied().filter(|&record| cell_columns::is_row_of_cells(record)).collect();
        for span in cell_columns::find(&rows, names, asked, options)? {
            let shape =
                options.shape.or(Shape::of_cell_count(span.len())).unwrap_or(Shape::CLASSIC);
            let notation = Notation { blank: options.blank, ..Notation::of(shape) };
            let full = rows
                .iter()
                .filter(|&&row| read_span(row, &span, notation).is_ok_and(|grid| grid.is_full()))
                .count();
            found.push(Candidate { span, shape: Some(shape), grids: rows.len(), full, in_text: 0 });
        }
    }
    // Beside larger grids, a long id is not a small one.
    let largest = found.iter().filter_map(|candidate| candidate.shape).map(Shape::size).max();
    found.retain(|candidate| {
        candidate.shape.is_none_or(|shape| Some(shape.size()) == largest)
            || asked == Some(candidate.span.start)
    });
    Ok(found)
}

fn count(column: usize, contents: &[Content]) -> Candidate {
    let (mut candidate, mut shapes) = (Candidate::empty(column), Vec::new());
    for content in contents {
        if let Content::Grid { shape, is_full, is_in_text } = *content {
            shapes.push(shape);
            candidate.full += usize::from(is_full);
            candidate.in_text += usize::from(is_in_text);
        }
    }
    let count = |shape| shapes.iter().filter(|&&other| other == shape).count();
    let shape = shapes.iter().copied().max_by_key(|&it| (count(it), it == Shape::CLASSIC));
    Candidate { shape, grids: shape.map_or(0, count), ..candidate }
}

/// Whether a column may hold the puzzles of a board, though perhaps in a form that can't be read.
pub fn may_hold_puzzles(
    data: &[Record],
    (column, name): (usize, &str),
    shape: Shape,
    options: &InputOptions,
) -> bool {
    let is_named = name_rank(name, &PUZZLE_NAMES) == 2;
    let may_be_puzzle = |record: &&Record| {
        let (field, text) = (record.field(column), record.text(column));
        match sniff(&text, Look::Within, options) {
            Content::Grid { is_full, shape: found, .. } => !is_full && (found == shape || is_named),
            Content::Attempt => name_rank(name, &SOLUTION_NAMES) == 0,
            Content::Other => {
                // Ids, dates and hashes are shorter.
                let is_long = field.len() >= shape.cell_count().clamp(65, 81)
                    || (text.len() >= 16 && text.starts_with(['[', '{']));
                // Clues may also be raw bytes, or a mask of truth values.
                let is_digit = |byte: &&u8| byte.is_ascii_digit() || (1..=9).contains(*byte);
                let clues = field.iter().filter(is_digit).count() + text.matches("true").count();
                let has_clues = clues >= shape.size();
                (is_long && has_clues) || (is_named && text.parse::<f64>().is_err())
            }
        }
    };
    3 * data.iter().filter(may_be_puzzle).count() > data.len()
}
