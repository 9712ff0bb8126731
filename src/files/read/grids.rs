//! Puzzles that are written as a grid, a row on each line: bare, drawn or as CSV.

use std::borrow::Cow;

use super::records::Records;
use super::rows::{counts_up, is_column_labels, is_rule, row_cells};
use crate::board::{Shape, is_decoration, is_one_cell, with_dots};

/// How one file's lines are grouped into grids.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grouping {
    pub shape: Shape,
    /// Whether an empty line ends a grid. If not, it may stand between bands.
    pub empty_line_ends_grid: bool,
    /// Whether each row starts with a label, and the columns have labels above them.
    pub has_row_labels: bool,
    /// The symbol for a blank, if it is not a usual one.
    pub blank: Option<char>,
    /// Whether blanks are written out. If so, a row of empty cells is an empty line.
    pub blanks_are_written: bool,
    /// How many [fillers](is_filler) stand above the first grid.
    pub lead: usize,
    /// How many stand between grids. A spreadsheet saves an empty line as such a row.
    pub gap: usize,
}

impl Grouping {
    /// A line with a dot for each blank. A rule stays as it is, unless it has a dash for each cell.
    pub fn with_dots<'a>(&self, line: &'a str) -> Cow<'a, str> {
        let is_row = || row_cells(line, self.shape.size()) == vec!["-"; self.shape.size()];
        with_dots(line, self.blank.filter(|_| !is_rule(line) || is_row()))
    }
}

/// Gathers lines into records of one field, which holds the cells with spaces between them.
pub struct Assembler {
    grouping: Grouping,
    cells: String,
    rows: usize,
    first_line: u64,
    fault: Option<String>,
    /// The filler rows that may still be passed over before the next grid.
    fillers: usize,
    only_fillers: bool,
}

impl Assembler {
    pub fn new(grouping: Grouping) -> Assembler {
        let cells = String::new();
        Assembler {
            grouping,
            cells,
            rows: 0,
            first_line: 0,
            fault: None,
            fillers: grouping.lead,
            only_fillers: true,
        }
    }

    pub fn push_lines(&mut self, text: &[u8], first_line: u64, records: &mut Records) {
        for (number, line) in (first_line..).zip(String::from_utf8_lossy(text).lines()) {
            self.push_line(line, number, records);
        }
    }

    fn push_line(&mut self, line: &str, number: u64, records: &mut Records) {
        let shape = self.grouping.shape;
        let dotted = self.grouping.with_dots(line);
        let line = &*dotted;
        let has_only = |cells: &[&str], first| cells.iter().skip(first).all(|it| it.is_empty());
        let kind = match classify(line, &self.grouping) {
            Line::Row(cells) if self.grouping.blanks_are_written && has_only(&cells, 0) => {
                Line::Empty
            }
            // A spreadsheet pads a line that gives the board's size.
            Line::Row(cells)
                if self.grouping.blanks_are_written && self.rows == 0 && has_only(&cells, 2) =>
            {
                Line::Title
            }
            kind => kind,
        };
        match kind {
            Line::Rule => {}
            Line::Empty if !self.grouping.empty_line_ends_grid => {}
            Line::Empty | Line::Title => self.finish(records),
            Line::Row(cells) if cells.len() > shape.cell_count() / 2 => {
                self.finish(records);
                records.push_field(line.as_bytes());
                records.end_record(number);
            }
            Line::Row(cells) => self.push_row(&cells, number, records),
        }
    }

    fn push_row(&mut self, cells: &[&str], number: u64, records: &mut Records) {
        let size = self.grouping.shape.size();
        let is_empty = cells.iter().all(|cell| cell.is_empty());
        if self.rows == 0 {
            if self.fillers > 0 && is_filler(cells) {
                self.fillers -= 1;
                return;
            }
            (self.first_line, self.only_fillers) = (number, true);
        }
        if cells.len() != size {
            self.fault.get_or_insert(format!(
                "line {number} has {} cells where a row has {size}",
                cells.len()
            ));
        }
        for &cell in cells {
            // A cell with something odd in it must stay one cell, and a bad one.
            let odd = cell.contains(is_decoration) || !is_one_cell(cell);
            self.cells += if cell.is_empty() {
                "."
            } else if odd {
                "?"
            } else {
                cell
            };
            self.cells += " ";
        }
        self.only_fillers &= is_empty;
        self.rows += 1;
        if self.rows == size {
            self.finish(records);
        }
    }

    /// Ends the grid that has been begun.
    pub fn finish(&mut self, records: &mut Records) {
        let (rows, size) = (std::mem::take(&mut self.rows), self.grouping.shape.size());
        let short = (rows < size).then(|| format!("the grid ends after {rows} of its {size} rows"));
        let fault = self.fault.take().or(short);
        if rows > 0 && !self.only_fillers {
            records.push_field(self.cells.trim_end().as_bytes());
            match fault {
                Some(note) => records.end_faulty_record(self.first_line, note),
                None => records.end_record(self.first_line),
            }
            self.fillers = self.grouping.gap;
        }
        self.cells.clear();
    }
}

/// Whether a row may stand beside a grid: it is empty, numbers the columns, or gives the board's size.
pub fn is_filler(cells: &[&str]) -> bool {
    let is_size = |cell: &&str| cell.is_empty() || cell.parse() == Ok(cells.len());
    counts_up(cells)
        || (cells.iter().take(2).all(is_size) && cells.iter().skip(2).all(|it| it.is_empty()))
}

enum Line<'a> {
    Empty,
    /// Part of a drawing, or a comment.
    Rule,
    Title,
    Row(Vec<&'a str>),
}

fn classify<'a>(line: &'a str, grouping: &Grouping) -> Line<'a> {
    let (trimmed, size) = (line.trim(), grouping.shape.size());
    if trimmed.starts_with('#') || trimmed.starts_with("//") || is_rule(trimmed) {
        return Line::Rule;
    }
    let mut cells = row_cells(line, size + usize::from(grouping.has_row_labels));
    if grouping.has_row_labels && !cells.is_empty() {
        if is_column_labels(&cells, size) {
            return Line::Title;
        }
        cells.remove(0);
    }
    let is_cell = |cell: &&&str| {
        cell.chars().all(|symbol| symbol.is_ascii_digit() || "._*-".contains(symbol))
            || (cell.len() > 2 && is_one_cell(cell))
    };
    let plain = cells.iter().filter(is_cell).count();
    let is_lettered = size > 9 && cells.len() == size && cells.iter().all(|cell| cell.len() <= 2);
    let mut strange = cells.iter().filter(|cell| !is_cell(cell));
    let has_strange_blank = cells.len() == size
        && strange
            .next()
            .is_some_and(|first| first.chars().count() <= 2 && strange.all(|other| other == first));
    let is_label = cells.iter().any(|cell| cell.len() > 4 && !is_one_cell(cell));
    match cells.len() {
        0 => Line::Empty,
        count
            if is_lettered
                || has_strange_blank
                || (3 * count > 2 * size && 4 * plain > 3 * count && !is_label) =>
        {
            Line::Row(cells)
        }
        _ => Line::Title,
    }
}
