use std::fmt::Display;
use std::ops::Range;
use std::sync::Arc;

use super::layout::{Layout, Span, is_remark, read_span, why_malformed};
use super::records::{Record, Records};
use super::split::{Splitter, lines};
use crate::board::{Grid, Notation, ParseGridError};
use crate::io::{Fault, FileError};

/// Some consecutive rows of one input. A batch is reused, so a steady run allocates nothing.
pub struct Batch {
    /// Which input the rows are from, counted from 0.
    pub input: usize,
    /// The stored bytes of all inputs up to here.
    pub bytes_read: u64,
    pub(super) layout: Arc<Layout>,
    /// Text that is still to be split, with its splitter and its first line.
    pub(super) text: Vec<u8>,
    pub(super) unsplit: Option<(Splitter, u64)>,
    pub(super) records: Records,
    /// Records that start on other lines are left out.
    pub(super) window: Range<u64>,
    /// For each row, its record, and its place in `puzzles` or `notes`.
    rows: Vec<(u32, Result<u32, u32>)>,
    puzzles: Vec<Grid>,
    notes: Vec<String>,
}

impl Default for Batch {
    fn default() -> Batch {
        Batch {
            input: 0,
            bytes_read: 0,
            layout: Arc::new(Layout::bare(Notation::CLASSIC)),
            text: Vec::new(),
            unsplit: None,
            records: Records::default(),
            window: 0..u64::MAX,
            rows: Vec::new(),
            puzzles: Vec::new(),
            notes: Vec::new(),
        }
    }
}

impl Batch {
    /// Finds the rows in what the reader put here. This is the costly part, so workers do it.
    pub fn parse(&mut self) {
        if let Some((splitter, first_line)) = self.unsplit.take() {
            splitter.split(&self.text, first_line, &mut self.records);
        }
        self.rows.clear();
        self.puzzles.clear();
        self.notes.clear();
        let layout = &*self.layout;
        let lines = self.window.start.max(layout.first_line)..self.window.end;
        for (index, record) in
            (0..).zip(self.records.iter()).filter(|(_, record)| lines.contains(&record.line()))
        {
            let puzzle = read_span(record, &layout.puzzle, layout.notation);
            let fault = record.fault().or_else(|| layout.doubt(record, puzzle.as_ref().ok()?));
            let note = match (fault, puzzle) {
                (None, Ok(puzzle)) => {
                    self.rows.push((index, Ok(self.puzzles.len() as u32)));
                    self.puzzles.push(puzzle);
                    continue;
                }
                _ if is_remark(record, layout.puzzle.start) || layout.is_header(record) => continue,
                (Some(fault), _) => fault.to_owned(),
                (None, Err(error)) if layout.puzzle.len() == 1 => {
                    why_malformed(&record.text(layout.puzzle.start), &error)
                }
                (None, Err(error)) => error.to_string(),
            };
            self.rows.push((index, Err(self.notes.len() as u32)));
            self.notes.push(note);
        }
    }

    /// The lines on which its records may start, before it is parsed.
    pub fn lines(&self) -> Range<u64> {
        match (&self.unsplit, self.records.len()) {
            (&Some((_, first)), _) => first..first + lines(&self.text).count() as u64,
            (None, 0) => 0..0,
            (None, count) => self.records.get(0).line()..self.records.get(count - 1).line() + 1,
        }
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// The puzzles of the rows that have one.
    pub fn puzzles(&self) -> &[Grid] {
        &self.puzzles
    }

    pub fn rows(&self) -> impl ExactSizeIterator<Item = Row<'_>> {
        self.rows.iter().map(|&(record, place)| Row {
            batch: self,
            record: self.records.get(record as usize),
            place,
        })
    }

    pub fn error(&self, cause: impl Display) -> FileError {
        Fault::new(cause).in_file(&self.layout.file)
    }

    pub fn error_at(&self, line: u64, cause: impl Display) -> FileError {
        Fault::at(line, cause).in_file(&self.layout.file)
    }
}

#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub(super) batch: &'a Batch,
    pub(super) record: Record<'a>,
    place: Result<u32, u32>,
}

impl<'a> Row<'a> {
    /// Where the record starts in its file, from 1.
    pub fn line(self) -> u64 {
        self.record.line()
    }

    /// The puzzle, or a note on why the record is not one.
    #[inline]
    pub fn puzzle(self) -> Result<&'a Grid, &'a str> {
        let puzzle = self.place.map(|place| &self.batch.puzzles[place as usize]);
        puzzle.map_err(|place| self.batch.notes[place as usize].as_str())
    }

    /// The puzzle's place in [`Batch::puzzles`].
    pub fn place(self) -> Option<usize> {
        self.place.ok().map(|place| place as usize)
    }

    /// The solution that the file gives, if it has a column for it and that is not empty here.
    #[inline]
    pub fn supplied_solution(self) -> Option<Result<Grid, String>> {
        self.grid_in(self.batch.layout.solution.as_ref()?)
    }

    /// The same for the column of answers.
    pub fn answer(self) -> Option<Result<Grid, String>> {
        self.grid_in(self.batch.layout.answers.as_ref()?)
    }

    fn grid_in(self, span: &Span) -> Option<Result<Grid, String>> {
        let is_given =
            span.clone().any(|column| !self.record.field(column).trim_ascii().is_empty());
        let note = |error: ParseGridError| match span.len() {
            1 => why_malformed(&self.record.text(span.start), &error),
            _ => error.to_string(),
        };
        is_given.then(|| read_span(self.record, span, self.batch.layout.notation).map_err(note))
    }

    /// The text in one of the input's columns.
    pub fn field(self, column: usize) -> &'a [u8] {
        self.record.field(column)
    }
}
