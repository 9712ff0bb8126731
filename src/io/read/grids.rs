//! Puzzles that are written as a grid, a row on each line: bare, drawn or as CSV.

use super::records::Records;
use crate::board::{Shape, is_decoration, split_cells};

/// How one file's lines are grouped into grids.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grouping {
    pub shape: Shape,
    /// Whether an empty line ends a grid. If not, it may stand between bands.
    pub empty_line_ends_grid: bool,
    /// Whether each row starts with its number, as pandas writes it.
    pub has_row_labels: bool,
    /// Whether blanks are written out. If so, a row of empty cells is an empty line.
    pub blanks_are_written: bool,
    /// How many rows of empty cells, or of column numbers, stand above the first grid.
    pub lead: usize,
    /// How many stand between grids. A spreadsheet saves an empty line as such a row.
    pub gap: usize,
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
        let unlabelled = line.split_once([',', ';', '\t']).filter(|_| self.grouping.has_row_labels);
        let line = unlabelled.map_or(line, |(_, cells)| cells);
        let kind = match classify(line, shape.size()) {
            Line::Row(cells) if self.grouping.blanks_are_written && cells.concat().is_empty() => {
                Line::Empty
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
            if self.fillers > 0 && (is_empty || counts_up(cells)) {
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
            let odd = cell.contains(is_decoration) || (cell.len() > 2 && !cell.ends_with(".0"));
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

enum Line<'a> {
    Empty,
    /// Part of a drawing, or a comment.
    Rule,
    Title,
    Row(Vec<&'a str>),
}

fn classify(line: &str, size: usize) -> Line<'_> {
    let trimmed = line.trim();
    let is_drawn = |symbol| is_decoration(symbol) || "-+.:*".contains(symbol);
    let has_stroke = ["--", "==", "──", "━━", "══"].iter().any(|stroke| trimmed.contains(stroke));
    if trimmed.starts_with('#')
        || trimmed.starts_with("//")
        || (has_stroke && trimmed.chars().all(is_drawn))
    {
        return Line::Rule;
    }
    let cells = row_cells(line, size);
    let is_cell = |cell: &&&str| {
        cell.chars().all(|symbol| symbol.is_ascii_digit() || "._*-".contains(symbol))
    };
    let plain = cells.iter().filter(is_cell).count();
    let is_lettered = size > 9 && cells.len() == size && cells.iter().all(|cell| cell.len() <= 2);
    let mut strange = cells.iter().filter(|cell| !is_cell(cell));
    let has_strange_blank = cells.len() == size
        && strange.next().is_some_and(|first| strange.all(|other| other == first));
    let is_label = cells.iter().any(|cell| cell.len() > 4);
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

/// The cells of one row. Between delimiters, they may be empty.
pub fn row_cells(line: &str, size: usize) -> Vec<&str> {
    let delimiter =
        [',', ';', '\t'].into_iter().find(|&delimiter| line.matches(delimiter).count() >= 3);
    let Some(delimiter) = delimiter.filter(|_| !line.contains('|')) else {
        return split_cells(line);
    };
    let mut cells: Vec<&str> =
        line.split(delimiter).map(|cell| cell.trim_matches(is_decoration)).collect();
    while cells.len() > size && cells.last() == Some(&"") {
        cells.pop();
    }
    cells
}

/// Whether the cells are 0, 1, 2, ... or 1, 2, 3, ..., as a row of column numbers is.
pub fn counts_up(cells: &[impl AsRef<str>]) -> bool {
    (0..=1).any(|first: usize| {
        (first..).zip(cells).all(|(count, cell)| cell.as_ref().parse() == Ok(count))
    })
}
