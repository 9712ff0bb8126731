use std::fmt::{self, Display};
use std::ops::Range;
use std::sync::Arc;

use super::Answer;
use super::find::{Found, NotFound, Wanted, find_grid, find_grids};
use super::layout::{Layout, Origin, Span, is_remark, read_span, why_malformed};
use super::records::{Record, Records};
use super::split::{Splitter, lines};
use crate::board::{Grid, Grids, Notation, ParseGridError, Shape};
use crate::files::error::FileError;
use crate::files::table::OriginalValues;
use crate::support::note::{Note, NoteKind};
use crate::support::progress::Warning;

/// Some consecutive rows of one input, with their puzzles packed for the [`Engine`](crate::Engine).
// A batch is reused, so a steady run allocates nothing.
pub struct Batch {
    /// Which input the rows are from, counted from 0.
    pub(crate) input: usize,
    /// The bytes of the input, as it is stored, that the rows stand for.
    pub(super) stored_bytes: u64,
    pub(crate) layout: Arc<Layout>,
    pub(super) text: Vec<u8>,
    pub(super) unsplit: Option<Unsplit>,
    pub(super) records: Records,
    /// For each column of a Parquet file that was decoded, the values of the records.
    pub(super) originals: Vec<Option<OriginalValues>>,
    /// Whether [`Row::record`] is needed for more than the grids.
    pub(super) keeps_records: bool,
    /// Records that start on other lines are left out.
    pub(super) window: Range<u64>,
    /// For each row: its record, its line, and its puzzle's position.
    record_numbers: Vec<u32>,
    pub(crate) lines: Vec<u64>,
    pub(crate) positions: Vec<Option<u32>>,
    puzzles: Grids,
    /// The rows that have no puzzle, in order, and why.
    notes: Vec<(usize, Note)>,
}

/// What a worker has still to turn into records.
pub(super) enum Unsplit {
    /// The batch's text, with its splitter and its first line.
    Text(Splitter, u64),
    /// The batch's originals, with their types and their lines.
    #[cfg(feature = "parquet")]
    Arrays(arrow_schema::Fields, Range<u64>),
}

impl Batch {
    pub(super) fn new() -> Batch {
        Batch {
            input: 0,
            stored_bytes: 0,
            layout: Arc::new(Layout::bare(Notation::CLASSIC)),
            text: Vec::new(),
            unsplit: None,
            records: Records::default(),
            originals: Vec::new(),
            keeps_records: false,
            window: 0..u64::MAX,
            record_numbers: Vec::new(),
            lines: Vec::new(),
            positions: Vec::new(),
            puzzles: Grids::default(),
            notes: Vec::new(),
        }
    }

    /// Finds the rows in what the reader put here. This is the costly part, so workers do it.
    pub(super) fn parse(&mut self) -> Result<(), FileError> {
        self.record_numbers.clear();
        self.lines.clear();
        self.positions.clear();
        self.notes.clear();
        match self.unsplit.take() {
            Some(Unsplit::Text(splitter, first_line)) => {
                if self.read_plain_lines(&splitter, first_line) {
                    return Ok(());
                }
                splitter.split(&self.text, first_line, &mut self.records)
            }
            #[cfg(feature = "parquet")]
            Some(Unsplit::Arrays(fields, lines)) => {
                super::parquet::push_rows(&fields, &self.originals, lines, &mut self.records)
                    .map_err(|fault| fault.in_file(self.file()))?
            }
            None => {}
        }
        let layout = &*self.layout;
        if !layout.nested.paths.is_empty() {
            self.records = layout.nested.add_to(&self.records);
        }
        self.puzzles.reset(layout.notation.shape);
        let lines = self.window.start.max(layout.first_line)..self.window.end;
        for (number, record) in (0..).zip(self.records.iter()) {
            if !lines.contains(&record.line()) {
                continue;
            }
            match read_puzzle(record, layout) {
                Ok(puzzle) => {
                    self.positions.push(Some((self.lines.len() - self.notes.len()) as u32));
                    self.puzzles.push(&puzzle);
                }
                Err(_) if is_skipped(record, layout) => continue,
                Err(reason) => {
                    self.positions.push(None);
                    self.notes.push((self.lines.len(), Note::new(NoteKind::Malformed, reason)));
                }
            }
            self.record_numbers.push(number);
            self.lines.push(record.line());
        }
        Ok(())
    }

    /// Reads text that is nothing but a 9x9 puzzle on each line, and says whether it was. That is the
    /// commonest input, and it needs no records unless columns are kept.
    fn read_plain_lines(&mut self, splitter: &Splitter, first_line: u64) -> bool {
        let Layout { puzzle, solution, answers, notation, .. } = &*self.layout;
        let is_plain = matches!(splitter, Splitter::Words { .. } | Splitter::Delimited(_))
            && (puzzle, solution, answers, *notation) == (&(0..1), &None, &None, Notation::CLASSIC)
            && first_line >= self.layout.first_line
            && !self.keeps_records
            && self.puzzles.read_plain_lines(&self.text);
        let lines = first_line..first_line + self.puzzles.len() as u64;
        if !is_plain || lines.start < self.window.start || lines.end > self.window.end {
            return false;
        }
        self.positions.extend((0..self.puzzles.len() as u32).map(Some));
        self.lines.extend(lines);
        true
    }

    /// About how many plain puzzles would take as much work and memory, before it is parsed.
    pub(super) fn weight(&self) -> usize {
        match self.unsplit {
            Some(Unsplit::Text(..)) => self.text.len().div_ceil(82),
            // The size of arrays is not known, so they stand alone.
            #[cfg(feature = "parquet")]
            Some(Unsplit::Arrays(..)) => crate::support::pipeline::LARGEST_BATCH,
            None => self.records.len().max(self.records.size().max(self.text.len()) / 82),
        }
    }

    /// The lines on which its records may start, before it is parsed.
    pub(super) fn line_range(&self) -> Range<u64> {
        match (&self.unsplit, self.records.len()) {
            (&Some(Unsplit::Text(_, first)), _) => first..first + lines(&self.text).count() as u64,
            #[cfg(feature = "parquet")]
            (Some(Unsplit::Arrays(_, lines)), _) => lines.clone(),
            (None, 0) => 0..0,
            (None, count) => self.records.get(0).line()..self.records.get(count - 1).line() + 1,
        }
    }

    /// The number of rows that were read before these, where their lines show it.
    pub(crate) fn rows_before(&self) -> Option<usize> {
        let is_numbered = matches!(self.layout.origin, Origin::Texts | Origin::Numbers);
        self.lines.first().filter(|_| is_numbered && self.input == 0).map(|&line| line as usize - 1)
    }

    /// The name of the input.
    pub fn file(&self) -> &str {
        &self.layout.file
    }

    /// The puzzles of the rows that have one.
    pub fn puzzles(&self) -> &Grids {
        &self.puzzles
    }

    /// The rows in order, malformed ones too.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = Row<'_>> {
        (0..self.lines.len()).map(|index| self.row(index))
    }

    #[inline]
    pub(crate) fn row(&self, index: usize) -> Row<'_> {
        Row { batch: self, index }
    }
}

impl fmt::Debug for Batch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Batch")
            .field("file", &self.file())
            .field("rows", &self.lines.len())
            .finish()
    }
}

/// A record's puzzle, or why it has none.
#[inline]
fn read_puzzle(record: Record, layout: &Layout) -> Result<Grid, String> {
    if layout.origin == Origin::Numbers {
        return read_numbers(record.field(0), layout.notation.shape);
    }
    if let Some(fault) = record.fault() {
        return Err(fault.to_owned());
    }
    let puzzle = read_span(record, &layout.puzzle, layout.notation).or_else(|error| {
        let is_sought = layout.origin != Origin::File || layout.is_in_text;
        let wanted = (is_sought && !is_skipped(record, layout)).then_some(Wanted::Puzzle);
        look_further(record, &layout.puzzle, layout.notation, wanted, &error)
    })?;
    layout.doubt(record, &puzzle).map_or(Ok(puzzle), |doubt| Err(doubt.to_owned()))
}

/// For columns that are not just a grid: the one that is wanted from inside their text, or a note.
#[cold]
fn look_further(
    record: Record,
    span: &Span,
    notation: Notation,
    wanted: Option<Wanted>,
    error: &ParseGridError,
) -> Result<Grid, String> {
    if span.len() > 1 {
        return Err(error.to_string());
    }
    let text = record.text(span.start);
    match wanted.map_or(Err(NotFound::NoGrid), |wanted| find_grid(&text, notation, wanted)) {
        Ok(found) if wanted == Some(Wanted::Puzzle) && found.grid.is_full() => {
            Err("the text holds a full grid and no puzzle that can be read".to_owned())
        }
        Ok(found) => Ok(found.grid),
        Err(NotFound::SeveralPuzzles) => Err("the text holds several different puzzles".to_owned()),
        Err(NotFound::NoGrid) => Err(why_malformed(&text, error)),
    }
}

fn read_numbers(bytes: &[u8], shape: Shape) -> Result<Grid, String> {
    Grid::from_numbers(shape, bytes).or_else(|_| {
        let cells = bytes.iter().map(|&byte| match byte.cast_signed() {
            extreme @ i8::MAX => format!("{extreme} or more"),
            extreme @ i8::MIN => format!("{extreme} or less"),
            number => number.to_string(),
        });
        Notation::of(shape).read_cells(cells).map_err(|error| error.to_string())
    })
}

/// Whether a record that holds no puzzle is no row at all.
fn is_skipped(record: Record, layout: &Layout) -> bool {
    let may_be_remark = match layout.origin {
        // A prompt may start as a comment does.
        Origin::File if layout.is_in_text && record.field(layout.puzzle.start).contains(&b'\n') => {
            false
        }
        Origin::File => true,
        // Only a line that is not JSON has a fault.
        Origin::Records => record.fault().is_some(),
        Origin::Texts | Origin::Numbers => false,
    };
    may_be_remark && (is_remark(record, layout.puzzle.start) || layout.is_header(record))
}

/// One row of a [`Batch`].
#[derive(Clone, Copy, Debug)]
pub struct Row<'a> {
    pub(crate) batch: &'a Batch,
    index: usize,
}

impl<'a> Row<'a> {
    /// Where the row starts in its file, from 1.
    pub fn line(self) -> u64 {
        self.batch.lines[self.index]
    }

    /// The position of the row's puzzle in [`Batch::puzzles`], and so among their verdicts; or why the
    /// row is not a puzzle.
    #[inline]
    pub fn position(self) -> Result<usize, &'a Note> {
        let notes = &self.batch.notes;
        let note = || &notes[notes.partition_point(|&(index, _)| index < self.index)].1;
        self.batch.positions[self.index].map(|position| position as usize).ok_or_else(note)
    }

    /// The puzzle, or why the row is not one.
    #[inline]
    pub fn puzzle(self) -> Result<Grid, &'a Note> {
        self.position().map(|position| self.batch.puzzles.grid(position))
    }

    /// The solution that the file gives, if it has a column for it and that is not empty here.
    #[inline]
    pub fn supplied_solution(self) -> Option<Result<Grid, Note>> {
        self.grid_in(self.batch.layout.solution.as_ref()?)
    }

    /// The warning that this row is missing from the output.
    pub fn left_out(self, note: Note) -> Warning {
        Warning::LeftOut { file: self.batch.file().to_owned(), line: self.line(), note }
    }

    /// An error that names the row's file and line.
    pub fn error(self, cause: impl Display) -> FileError {
        FileError::invalid(self.batch.file(), Some(self.line()), cause)
    }

    /// What the column of answers holds.
    #[inline]
    pub(crate) fn answer(self) -> Answer {
        let Layout { answers, notation, .. } = &*self.batch.layout;
        answers.as_ref().map_or(Answer::Missing, |it| Answer::read(self.record(), it, *notation))
    }

    pub(crate) fn record(self) -> Record<'a> {
        self.batch.records.get(self.batch.record_numbers[self.index] as usize)
    }

    /// Where a column's grid is, if there is text round it.
    pub(crate) fn place_in_text(self, column: usize, wanted: Wanted) -> Option<Range<usize>> {
        Some(find_grid(self.prose(column)?, self.batch.layout.notation, wanted).ok()?.place)
    }

    /// All the grids that a column has inside text.
    pub(crate) fn grids_in_text(self, column: usize) -> Vec<Found> {
        self.prose(column).map_or(Vec::new(), |text| find_grids(text, self.batch.layout.notation))
    }

    /// A column's text, unless it is just a grid or too short to hold one.
    fn prose(self, column: usize) -> Option<&'a str> {
        let (field, notation) = (self.record().field(column), self.batch.layout.notation);
        let is_prose = field.len() > notation.shape.cell_count() && notation.read(field).is_err();
        is_prose.then(|| str::from_utf8(field).ok())?
    }

    /// A column's values as a Parquet file has them, and this row's place among them.
    #[inline]
    pub(crate) fn original(self, column: usize) -> Option<(&'a OriginalValues, u32)> {
        Some((self.batch.originals.get(column)?.as_ref()?, self.batch.record_numbers[self.index]))
    }

    fn grid_in(self, span: &Span) -> Option<Result<Grid, Note>> {
        let record = self.record();
        let is_given = span.clone().any(|column| !record.field(column).trim_ascii().is_empty());
        let notation = self.batch.layout.notation;
        let grid = is_given.then(|| read_span(record, span, notation))?;
        let grid =
            grid.or_else(|it| look_further(record, span, notation, Some(Wanted::Answer), &it));
        Some(grid.map_err(|reason| Note::new(NoteKind::Malformed, reason)))
    }
}
