//! Which columns of an input hold its puzzles, and how they are written. This is decided from a sample.
//!
//! Only plain text has to be split in several ways for that. Every other container gives its records
//! first. Then the [roles] are chosen, and last the reading must [account] for the file.

mod account;
mod aligned;
mod candidates;
mod cell_columns;
mod grids;
mod head;
mod kinds;
mod nested;
mod plain;
mod recognise;
mod remarks;
mod roles;
mod row;
mod rules;
mod terms;
mod text;

pub use account::Account;
pub use kinds::Kinds;
pub use plain::plain_start;
pub use recognise::recognise;
pub use roles::of_records;
pub use rules::LastVariant;
pub use text::of_text;

use std::sync::Arc;

use self::nested::Nested;
use super::container::assembler::Grouping;
use super::container::split::Splitter;
use super::grid::Span;
use super::names::{PUZZLE_NAMES, REGIONS, SOLUTION_NAMES, holds_rules, holds_terms, name_rank};
use super::{InputLayout, InputOptions};
use crate::board::Notation;
use crate::files::table::{Heading, Kind};

#[derive(Clone, Debug)]
pub struct Layout {
    /// The file's name, as it is shown to the user.
    pub file: String,
    /// The layout's name. A caller's own list of puzzles has none.
    pub name: Option<InputLayout>,
    pub options: InputOptions,
    /// The file's columns. One without a name has an empty one.
    pub columns: Vec<Heading>,
    pub nested: Nested,
    pub puzzle: Span,
    /// Whether the puzzles may have text round them.
    pub is_in_text: bool,
    pub solution: Option<Span>,
    pub answers: Vec<Span>,
    /// The column of prompts beside the puzzles, if no other column gives their terms.
    pub(super) prompt: Option<usize>,
    /// Other columns with a name for the puzzle, and for the solution. They count in a row that has none.
    pub spare_puzzles: Vec<usize>,
    pub spare_solutions: Vec<usize>,
    /// The columns that give a puzzle its boxes or further rules.
    pub rules: Vec<usize>,
    /// Those among them that have terms, with any that is named `variant` first, and one that has labels of regions.
    pub terms: Vec<usize>,
    pub regions: Option<usize>,
    /// The columns that have said nothing so far, or only that a puzzle is classic. They may yet give terms, or solutions.
    pub(super) silent: Vec<usize>,
    /// Whether puzzles are written together with their rules, as in a link.
    pub has_notations: bool,
    /// The first columns of other grids, which are known and are left alone.
    pub other_grids: Vec<usize>,
    /// The columns that have grids inside text, such as a prompt or a reply.
    pub texts_with_grids: Vec<usize>,
    /// How most of the puzzles are written. A row may have a board of its own.
    pub notation: Notation,
    /// Lines before this hold titles and the header.
    pub first_line: u64,
    /// The lines that were passed over as titles.
    pub titles: Vec<u64>,
    /// The parts of the file that are in no record.
    pub left_behind: Vec<String>,
    /// Whether the first line is nothing but a puzzle, so that any other line may be too.
    pub starts_plain: bool,
}

/// How a text becomes records.
pub enum Plan {
    Lines(Splitter),
    Grids(Grouping),
    /// Pencilmarks in frames.
    Drawn,
}

impl Layout {
    /// The layout of lines that are each a puzzle.
    pub(super) fn bare(notation: Notation, options: &InputOptions) -> Layout {
        Layout {
            file: String::new(),
            name: Some(InputLayout::Lines),
            options: options.clone(),
            columns: vec![Heading::new("", Kind::Text)],
            nested: Nested::default(),
            is_in_text: false,
            puzzle: 0..1,
            solution: None,
            answers: Vec::new(),
            prompt: None,
            spare_puzzles: Vec::new(),
            spare_solutions: Vec::new(),
            rules: Vec::new(),
            terms: Vec::new(),
            regions: None,
            silent: Vec::new(),
            has_notations: false,
            other_grids: Vec::new(),
            texts_with_grids: Vec::new(),
            notation,
            first_line: 1,
            titles: Vec::new(),
            left_behind: Vec::new(),
            starts_plain: false,
        }
    }

    pub(super) fn leaving_behind(mut self, parts: Vec<String>) -> Layout {
        self.left_behind.extend(parts);
        self
    }

    /// Whether the records are lines of plain text, among which there may be comments and headers.
    pub fn is_plain_text(&self) -> bool {
        matches!(self.name, Some(InputLayout::Lines | InputLayout::Table | InputLayout::Grids))
    }

    /// Whether each record names its own fields, so that a new column may appear in any.
    pub(super) fn has_keys(&self) -> bool {
        matches!(self.name, Some(InputLayout::Jsonl | InputLayout::Json | InputLayout::Xml))
    }

    /// The columns that the file has itself, and that are not taken out of others.
    pub fn own_columns(&self) -> impl Iterator<Item = (usize, &Heading)> {
        self.columns
            .iter()
            .enumerate()
            .filter(|(column, _)| !self.nested.columns().contains(column))
    }

    /// Whether a grid has one of the file's columns to itself, and is not inside one or spread over many.
    pub fn is_own_column(&self, span: &Span) -> bool {
        span.len() == 1 && self.nested.path_of(span.start).is_none()
    }

    /// The column that has one of some names, the first of which is preferred.
    pub fn column_named(&self, names: &[&str]) -> Option<usize> {
        names
            .iter()
            .find_map(|name| self.columns.iter().position(|it| it.name.eq_ignore_ascii_case(name)))
    }

    /// The layout of records that have `keys`. A key that the sample lacked is a further column, and only
    /// its name can give it a role.
    pub(super) fn with_keys(self: &Arc<Layout>, keys: &[String]) -> Arc<Layout> {
        let mut grown = Arc::clone(self);
        for name in keys.iter().skip(self.own_columns().count()) {
            let layout = Arc::make_mut(&mut grown);
            let column = layout.columns.len();
            layout.columns.push(Heading::new(name, Kind::Text));
            layout.rules.extend(holds_rules(name).then_some(column));
            layout.silent.push(column);
            layout.terms.extend(holds_terms(name).then_some(column));
            layout.regions =
                layout.regions.or(name.eq_ignore_ascii_case(REGIONS).then_some(column));
            if layout.solution.is_none() && name_rank(name, &SOLUTION_NAMES[..1]) == 2 {
                layout.solution = Some(column..column + 1);
            }
            layout.add_spare(column);
        }
        grown
    }

    /// Makes a column a spare one, if its name suits and it has no role.
    fn add_spare(&mut self, column: usize) {
        let name = &self.columns[column].name;
        let has_grids = self.other_grids.contains(&column);
        if self
            .solution
            .iter()
            .chain(&self.answers)
            .chain([&self.puzzle])
            .any(|it| it.contains(&column))
        {
            return;
        }
        if name_rank(name, &PUZZLE_NAMES) == 2 && self.options.column.is_none() {
            self.spare_puzzles.push(column);
        } else if name_rank(name, &SOLUTION_NAMES) > u8::from(has_grids)
            && !self.texts_with_grids.contains(&column)
            && !(has_grids && self.solution.is_none())
        {
            self.spare_solutions.push(column);
        }
    }

    /// Whether any row may supply a solution.
    pub fn may_have_solutions(&self) -> bool {
        self.solution.is_some() || !self.spare_solutions.is_empty() || !self.silent.is_empty()
    }

    /// The file's own columns that hold, or may yet hold, the puzzle, its rules, its solution and the answers.
    pub(super) fn columns_in_use(&self) -> Vec<usize> {
        let others = self.solution.iter().chain(&self.answers).cloned().flatten();
        let all = self.puzzle.clone().chain(others).chain(
            [&self.rules, &self.spare_puzzles, &self.spare_solutions, &self.silent]
                .into_iter()
                .flatten()
                .copied(),
        );
        // Any key of an object of f-puzzles may be a rule.
        let keys = (0..self.columns.len())
            .filter(|_| self.has_notations && self.column_named(&["size"]).is_some());
        all.chain(keys)
            .chain(self.prompt)
            .filter(|&column| column < self.columns.len())
            .map(|column| self.nested.holder_of(column))
            .collect()
    }

    /// How a column's grids are written, if it holds just the puzzle or just the solution.
    pub fn notation_of(&self, column: usize) -> Option<Notation> {
        let span = column..column + 1;
        let holds_grids = self.puzzle == span || self.solution.as_ref() == Some(&span);
        (holds_grids && !self.texts_with_grids.contains(&column)).then_some(self.notation)
    }

    /// The layout and the columns that were chosen, for a summary. Only files have any to tell of.
    pub fn describe(&self) -> Option<String> {
        let has_columns = self.name != Some(InputLayout::Grids)
            && (self.columns.len() > 1 || !self.columns[0].name.is_empty());
        let roles = [
            ("puzzles", Some(&self.puzzle).filter(|_| has_columns)),
            ("solutions", self.solution.as_ref()),
        ];
        let mut text = self.name?.to_string();
        for (role, span) in
            roles.into_iter().chain(self.answers.iter().map(|it| ("answers", Some(it))))
        {
            let Some(span) = span else { continue };
            let [first, last] = [span.start, span.end - 1].map(|it| label(&self.columns, it));
            text += &match span.len() {
                1 => format!(", {role} in column {first}"),
                _ => format!(", {role} in columns {first} to {last}"),
            };
        }
        Some(text)
    }
}

/// A column as a message names it.
fn label(columns: &[Heading], column: usize) -> String {
    match columns.get(column).map_or("", |column| &column.name) {
        "" => (column + 1).to_string(),
        name => format!("'{}'", name.escape_debug()),
    }
}
