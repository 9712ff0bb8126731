//! Puzzles that are written as a grid, a row on each line: bare, drawn or as CSV.

use std::borrow::Cow;

use crate::board::{Shape, is_decoration, is_one_cell, with_dots};
use crate::files::read::grid::rows::{counts_up, is_column_labels, is_rule, row_cells};
use crate::files::read::records::{Records, as_text};

/// How one file's lines are grouped into grids.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grouping {
    pub shape: Shape,
    /// Whether an empty line ends a grid. If not, it may stand between bands.
    pub empty_line_ends_grid: bool,
    /// Whether each row starts with a label, and the columns have labels above them.
    pub has_row_labels: bool,
    pub has_letters: bool,
    /// Whether a record has a field for its title.
    pub keeps_titles: bool,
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

/// Gathers lines into records. The first field holds a grid's cells with spaces between them, and the
/// second holds the title above the grid.
pub struct Assembler {
    grouping: Grouping,
    rows: Vec<Row>,
    title: Vec<u8>,
    /// The filler rows that may still be passed over before the next grid.
    fillers: usize,
    /// Lines that may be the start of a grid of another size.
    other_rows: Vec<(Row, Vec<u8>)>,
    /// Whether the lines are in an `.sdk` file's `[Puzzle]` section, once that section has begun.
    is_in_puzzle: Option<bool>,
}

/// A line's number and its cells.
type Row = (u64, Vec<String>);

impl Assembler {
    pub fn new(grouping: Grouping) -> Assembler {
        let (rows, title, other_rows, is_in_puzzle) = Default::default();
        Assembler { grouping, rows, title, fillers: grouping.lead, other_rows, is_in_puzzle }
    }

    pub fn size(&self) -> usize {
        self.grouping.shape.size()
    }

    pub fn push_lines(&mut self, text: &[u8], first_line: u64, records: &mut Records) {
        for (number, line) in (first_line..).zip(text.split_inclusive(|&byte| byte == b'\n')) {
            let line = line.strip_suffix(b"\n").unwrap_or(line);
            let line = line.strip_suffix(b"\r").unwrap_or(line);
            match section_name(line) {
                Some(name) if name.eq_ignore_ascii_case(b"puzzle") => {
                    self.is_in_puzzle = Some(true)
                }
                Some(_) if self.is_in_puzzle.is_some() => self.is_in_puzzle = Some(false),
                _ if self.is_in_puzzle == Some(false) => {}
                _ if self.take_row_of_other_size(line, number, records) => {}
                _ => self.push_line(line, number, records),
            }
        }
    }

    /// Ends the text.
    pub fn finish(&mut self, records: &mut Records) {
        self.give_up_other_size(records);
        self.end_grid(records);
    }

    /// Between two grids, lines that are all cells are held back until they make a square or fail to.
    fn take_row_of_other_size(&mut self, line: &[u8], number: u64, records: &mut Records) -> bool {
        if !self.rows.is_empty() || self.grouping.has_row_labels {
            return false;
        }
        let text = as_text(line);
        if is_rule(&text) && !self.other_rows.is_empty() {
            return true;
        }
        let cells = row_cells(&text, self.size());
        let is_cell = |cell: &&str| is_plain_cell(cell) || (cells.len() > 9 && is_letter(cell));
        let fits = cells.len() != self.size()
            && Shape::of_size(cells.len()).is_some()
            && cells.iter().all(|cell| !cell.is_empty() && is_cell(cell));
        if !fits
            || self.other_rows.first().is_some_and(|((_, first), _)| first.len() != cells.len())
        {
            self.give_up_other_size(records);
            return false;
        }
        self.other_rows
            .push(((number, cells.iter().map(|&cell| cell.to_owned()).collect()), line.to_vec()));
        if self.other_rows.len() == cells.len() {
            self.rows.extend(self.other_rows.drain(..).map(|(row, _)| row));
            self.add_record(cells.len(), records);
        }
        true
    }

    fn give_up_other_size(&mut self, records: &mut Records) {
        for ((number, _), line) in std::mem::take(&mut self.other_rows) {
            self.push_line(&line, number, records);
        }
    }

    fn push_line(&mut self, line: &[u8], number: u64, records: &mut Records) {
        let text = as_text(line);
        let dotted = self.grouping.with_dots(&text);
        match classify(&dotted, &self.grouping, self.rows.is_empty()) {
            Line::Rule => {}
            Line::Empty if !self.grouping.empty_line_ends_grid => {}
            Line::Empty => self.end_grid(records),
            Line::Title => {
                self.end_grid(records);
                let end =
                    line.iter().rposition(|byte| !b",;\t ".contains(byte)).map_or(0, |at| at + 1);
                if text.contains(char::is_alphabetic) {
                    self.title = line[..end].trim_ascii().to_vec();
                }
            }
            Line::Labels => self.end_grid(records),
            Line::Row(cells) if cells.len() > self.grouping.shape.cell_count() / 2 => {
                self.end_grid(records);
                records.push_text(dotted.as_bytes());
                self.end_record(number, None, records);
            }
            Line::Row(cells) if self.rows.is_empty() && self.fillers > 0 && is_filler(&cells) => {
                self.fillers -= 1;
            }
            Line::Row(cells) => {
                self.rows.push((number, cells.into_iter().map(String::from).collect()));
                if self.rows.len() == self.size() {
                    self.end_grid(records);
                }
            }
        }
    }

    fn end_grid(&mut self, records: &mut Records) {
        if self.rows.iter().flat_map(|(_, cells)| cells).any(|cell| !cell.is_empty()) {
            self.add_record(self.size(), records);
        }
        self.rows.clear();
    }

    fn add_record(&mut self, size: usize, records: &mut Records) {
        let rows = std::mem::take(&mut self.rows);
        let fault = match rows.iter().find(|(_, cells)| cells.len() != size) {
            Some((line, cells)) => {
                Some(format!("line {line} has {} cells where a row has {size}", cells.len()))
            }
            None => (rows.len() < size)
                .then(|| format!("the grid ends after {} of its {size} rows", rows.len())),
        };
        let cells = rows.iter().flat_map(|(_, cells)| cells).map(|cell| match cell.as_str() {
            "" => ".",
            // A cell with something odd in it must stay one cell, and a bad one.
            cell if cell.contains(is_decoration) || !is_one_cell(cell) => "!",
            cell => cell,
        });
        records.push_text(Vec::from_iter(cells).join(" ").as_bytes());
        self.end_record(rows[0].0, fault.as_deref(), records);
        self.fillers = self.grouping.gap;
    }

    fn end_record(&mut self, line: u64, fault: Option<&str>, records: &mut Records) {
        let title = std::mem::take(&mut self.title);
        records.push_text(if self.grouping.keeps_titles { &title } else { b"" });
        records.end_record(line, fault);
    }
}

/// The name in a line such as `[Puzzle]`.
pub fn section_name(line: &[u8]) -> Option<&[u8]> {
    let name = line.trim_ascii().strip_prefix(b"[")?.strip_suffix(b"]")?;
    (name.len() > 2 && name.iter().all(u8::is_ascii_alphabetic)).then_some(name)
}

pub fn is_comment(line: &str) -> bool {
    ["#", "//", "%"].iter().any(|mark| line.trim_start().starts_with(mark))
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
    /// The labels above a grid's columns.
    Labels,
    Row(Vec<&'a str>),
}

fn classify<'a>(line: &'a str, grouping: &Grouping, is_between_grids: bool) -> Line<'a> {
    let size = grouping.shape.size();
    if is_comment(line) || is_rule(line.trim()) {
        return Line::Rule;
    }
    let mut cells = row_cells(line, size + usize::from(grouping.has_row_labels));
    if grouping.has_row_labels && !cells.is_empty() {
        if is_column_labels(&cells, size) {
            return Line::Labels;
        }
        cells.remove(0);
    }
    let (count, plain) = (cells.len(), cells.iter().filter(|cell| is_plain_cell(cell)).count());
    let is_lettered = grouping.has_letters && count == size && cells.iter().all(|it| it.len() <= 2);
    let mut strange = cells.iter().filter(|cell| !is_plain_cell(cell));
    let has_strange_blank = count == size
        && strange
            .next()
            .is_some_and(|first| first.chars().count() <= 2 && strange.all(|other| other == first));
    let is_label = cells.iter().any(|cell| cell.len() > 4 && !is_one_cell(cell));
    let is_plain = 3 * count > 2 * size && 4 * plain > 3 * count && !is_label;
    let is_padding_from =
        |first| grouping.blanks_are_written && cells.iter().skip(first).all(|it| it.is_empty());
    match count {
        0 => Line::Empty,
        _ if !(is_lettered || has_strange_blank || is_plain) => Line::Title,
        _ if is_padding_from(0) => Line::Empty,
        // A spreadsheet pads a line that gives the board's size.
        _ if is_padding_from(2) && is_between_grids => Line::Title,
        _ => Line::Row(cells),
    }
}

fn is_plain_cell(cell: &str) -> bool {
    cell.chars().all(|symbol| symbol.is_ascii_digit() || "._*-".contains(symbol))
        || (cell.len() > 2 && is_one_cell(cell))
}

fn is_letter(cell: &str) -> bool {
    matches!(cell.as_bytes(), [b'A'..=b'Y'])
}
