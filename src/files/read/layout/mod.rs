//! Where the puzzles of a file are, and how they are written. Decided once, from a sample.
//!
//! First the container is recognised, and gives records of fields. Only plain text has to be tried in
//! several ways for that. Then the puzzle's column is chosen, and last its notation.

mod candidates;
mod cell_columns;
mod columns;
mod container;
mod grids;
mod head;
mod json;
mod names;
mod notation;
mod plain;
mod sniff;
mod text;

pub use columns::of_records;
pub use container::recognise;
pub use json::{content_of, headings_of, is_one_grid, is_one_record};
pub use plain::plain_start;
pub use sniff::{Content, Look, is_remark, sniff, why_malformed};
pub use text::{Plan, of_text};

use std::ops::Range;

use super::nested::Nested;
use super::records::{Record, Records};
use super::{InputLayout, InputOptions};
use crate::board::{Grid, Notation, ParseGridError};
use crate::files::error::Fault;
use crate::files::table::{Heading, Kind};

/// The columns that hold one grid: one for all of it, or one for each cell.
pub type Span = Range<usize>;

#[derive(Clone, Debug)]
pub struct Layout {
    /// The file's name, as it is shown to the user.
    pub file: String,
    /// The name of the layout or format.
    pub name: &'static str,
    /// The file's columns. One without a name has an empty one.
    pub columns: Vec<Heading>,
    pub nested: Nested,
    pub puzzle: Span,
    /// Whether the puzzles may have text round them.
    pub is_in_text: bool,
    pub solution: Option<Span>,
    pub answers: Option<Span>,
    /// The first columns of other grids, which are known and are left alone.
    pub other_grids: Vec<usize>,
    /// The columns that have grids inside text, such as a prompt or a reply.
    pub texts_with_grids: Vec<usize>,
    pub notation: Notation,
    /// Lines before this hold titles and the header.
    pub first_line: u64,
    /// The lines that were passed over as titles.
    pub titles: Vec<u64>,
    pub origin: Origin,
    /// Whether the first line is nothing but a puzzle, so that any other line may be too.
    pub starts_plain: bool,
}

/// Where records come from. Only a file has comments and headers among them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    File,
    /// A format that marks its own records, such as Parquet or JSON.
    Records,
    Texts,
    /// A record's one field has a byte for each cell.
    Numbers,
}

impl Layout {
    /// The layout of records that have one field.
    pub(super) fn bare(notation: Notation) -> Layout {
        let columns = vec![Heading::new("", Kind::Text)];
        let (file, titles) = (String::new(), Vec::new());
        Layout {
            file,
            name: InputLayout::Lines.name(),
            columns,
            nested: Nested::default(),
            is_in_text: false,
            puzzle: 0..1,
            solution: None,
            answers: None,
            other_grids: Vec::new(),
            texts_with_grids: Vec::new(),
            notation,
            first_line: 1,
            titles,
            origin: Origin::File,
            starts_plain: false,
        }
    }

    /// The columns that hold the puzzle, its solution and the answers.
    #[cfg(feature = "parquet")]
    pub(super) fn grid_columns(&self) -> impl Iterator<Item = usize> {
        let others = self.solution.iter().chain(&self.answers).cloned().flatten();
        self.puzzle.clone().chain(others).map(|column| self.nested.holder_of(column))
    }

    /// How a column's grids are written, if it holds just the puzzle or just the solution.
    pub fn notation_of(&self, column: usize) -> Option<Notation> {
        let span = column..column + 1;
        let holds_grids = self.puzzle == span || self.solution.as_ref() == Some(&span);
        (holds_grids && !self.texts_with_grids.contains(&column)).then_some(self.notation)
    }

    /// The layout and the columns that were chosen, for a summary. Only files have any to tell of.
    pub fn describe(&self) -> Option<String> {
        let names = Vec::from_iter(self.columns.iter().map(|column| column.name.clone()));
        let roles = [
            ("puzzles", Some(&self.puzzle).filter(|_| names != [""])),
            ("solutions", self.solution.as_ref()),
            ("answers", self.answers.as_ref()),
        ];
        let mut text = self.name.to_owned();
        for (role, span) in roles {
            let Some(span) = span.filter(|span| span.end <= names.len()) else { continue };
            let [first, last] = [span.start, span.end - 1].map(|it| names::label(&names, it));
            text += &match span.len() {
                1 => format!(", {role} in column {first}"),
                _ => format!(", {role} in columns {first} to {last}"),
            };
        }
        matches!(self.origin, Origin::File | Origin::Records).then_some(text)
    }

    /// Why a record's puzzle can't be trusted to be the one that was meant.
    #[inline]
    pub(super) fn doubt(&self, record: Record, puzzle: &Grid) -> Option<&'static str> {
        if self.solution.as_ref().is_some_and(|solution| record.width() < solution.end)
            && puzzle.is_full()
            && !(self.starts_plain && record.width() == 1)
        {
            return Some("a field is missing and the solution stands in the puzzle's column");
        }
        let is_stray = |column: usize| {
            column != self.puzzle.start
                && record.field(column).len() >= puzzle.numbers().len()
                && self.columns.get(column).is_none_or(|column| column.name.is_empty())
                && !self.other_grids.contains(&column)
                && self.notation.read(record.field(column)).is_ok_and(|grid| !grid.is_full())
        };
        (record.width() > 1 && (0..record.width()).any(is_stray))
            .then_some("the record holds a second puzzle")
    }

    /// Whether a record is the header again, as it is where files have been joined.
    pub(super) fn is_header(&self, record: Record) -> bool {
        let named = self.columns.iter().enumerate().filter(|(_, column)| !column.name.is_empty());
        let mut matches =
            named.map(|(index, column)| record.text(index).trim_matches('\u{feff}') == column.name);
        matches.next() == Some(true) && matches.all(|matches| matches)
    }
}

/// The layout of some texts, each of which is a record of one field.
pub fn of_texts(sample: &Records, options: &InputOptions) -> Result<Layout, Fault> {
    let options = InputOptions { column: None, ..options.clone() };
    Ok(Layout { origin: Origin::Texts, ..of_records(sample, Vec::new(), &options)? })
}

/// The grid in some of a record's columns.
#[inline]
pub(super) fn read_span(
    record: Record,
    span: &Span,
    notation: Notation,
) -> Result<Grid, ParseGridError> {
    match span.len() {
        1 => notation.read(record.field(span.start)),
        _ => notation.read_cells(
            (span.start..span.end.min(record.width())).map(|column| record.text(column)),
        ),
    }
}
