//! Rows: each has a puzzle, or a note on why it has none.

use std::fmt::{self, Display};
use std::ops::Range;
use std::sync::Arc;

use smallvec::SmallVec;

use super::container::split::Splitter;
use super::container::{Piece, Unsplit};
use super::grid::{
    ARE_SAMPLES, Reply, are_samples, find_grids, joined_cells, read_answer, samples_in,
};
use super::layout::{LastVariant, Layout};
use super::records::{Field, Record, Records};
use crate::board::{Grid, Grids, Notation};
use crate::files::error::FileError;
use crate::files::notations;
use crate::files::table::OriginalValues;
use crate::solver::lanes::with_wide_vectors;
use crate::support::note::{Note, NoteKind};
use crate::support::progress::Warning;

/// Some consecutive rows of one input, with their puzzles packed for the [`Engine`](crate::Engine).
///
/// A batch has one board. Where a file's rows change their size, a new batch begins.
pub struct Batch {
    /// Which input the rows are from, counted from 0.
    pub(crate) input: usize,
    pub(crate) layout: Arc<Layout>,
    /// How its puzzles are written.
    pub(crate) notation: Notation,
    records: Arc<Records>,
    /// For each row: its record, its line, and its puzzle's position.
    record_numbers: Vec<u32>,
    pub(crate) lines: Vec<u64>,
    pub(crate) positions: Vec<Option<u32>>,
    puzzles: Grids,
    /// The rows that have no puzzle, in order, and why.
    pub(super) notes: Vec<(usize, Note)>,
    /// The line of the first record that is no row, such as a comment.
    pub(super) first_skipped: Option<u64>,
}

/// A piece of an input, on its way to a worker.
pub(super) struct Unread {
    pub piece: Piece,
    pub input: usize,
    pub layout: Arc<Layout>,
    /// The bytes of the input, as it is stored, that the piece stands for.
    pub stored_bytes: u64,
    /// Whether [`Row::record`] is needed for more than the grids.
    pub keeps_records: bool,
    /// Records that start on other lines are left out.
    pub window: Range<u64>,
}

/// The batches that a worker has made. Their memory is reused, so a steady run allocates little.
#[derive(Default)]
pub(super) struct Batches {
    all: Vec<Batch>,
    used: usize,
}

impl Batches {
    pub fn in_use(&self) -> &[Batch] {
        &self.all[..self.used]
    }

    /// Empties them, and returns the records that they have read.
    pub fn clear(&mut self) -> Vec<Records> {
        let used = &mut self.all[..std::mem::take(&mut self.used)];
        used.iter_mut()
            .filter_map(|batch| Arc::into_inner(std::mem::take(&mut batch.records)))
            .collect()
    }

    /// Finds the rows of a piece. This is the costly part of reading, so workers do it.
    pub fn read(&mut self, unread: &mut Unread) -> Result<(), FileError> {
        let Unread { piece, input, layout, window, .. } = unread;
        let first_lines = window.start.max(layout.first_line)..window.end;
        let mut batch = self.begin(*input, layout);
        if !unread.keeps_records && batch.read_plain_lines(piece, &first_lines) {
            return Ok(());
        }
        piece.split().map_err(|fault| fault.in_file(&layout.file))?;
        let records = Arc::new(layout.nested.add_to(std::mem::take(&mut piece.records)));
        let layout = layout.with_keys(&records.keys);
        (batch.layout, batch.records) = (Arc::clone(&layout), Arc::clone(&records));
        batch.puzzles.reset(layout.notation.shape);
        let mut last_variant = LastVariant::default();
        for (number, record) in
            (0..).zip(records.iter()).filter(|(_, it)| first_lines.contains(&it.line()))
        {
            match layout.read_puzzle(record, &mut last_variant) {
                Some(Ok((puzzle, notation))) => {
                    if notation != batch.notation {
                        if !batch.puzzles.is_empty() {
                            batch = self.begin(*input, &layout);
                            batch.records = Arc::clone(&records);
                        }
                        batch.notation = notation;
                        batch.puzzles.reset(notation.shape);
                    }
                    batch.positions.push(Some((batch.lines.len() - batch.notes.len()) as u32));
                    batch.puzzles.push(&puzzle);
                }
                Some(Err(why)) => {
                    batch.positions.push(None);
                    batch.notes.push((batch.lines.len(), Note::new(NoteKind::Malformed, why)));
                }
                None => {
                    batch.first_skipped.get_or_insert(record.line());
                    continue;
                }
            }
            batch.record_numbers.push(number);
            batch.lines.push(record.line());
        }
        Ok(())
    }

    fn begin(&mut self, input: usize, layout: &Arc<Layout>) -> &mut Batch {
        if self.used == self.all.len() {
            let (records, record_numbers, lines, positions, puzzles, notes) = Default::default();
            let (layout, notation) = (Arc::clone(layout), layout.notation);
            self.all.push(Batch {
                input,
                layout,
                notation,
                records,
                record_numbers,
                lines,
                positions,
                puzzles,
                notes,
                first_skipped: None,
            });
        }
        self.used += 1;
        let batch = &mut self.all[self.used - 1];
        (batch.input, batch.layout, batch.notation) = (input, Arc::clone(layout), layout.notation);
        batch.record_numbers.clear();
        batch.lines.clear();
        batch.positions.clear();
        batch.notes.clear();
        batch.first_skipped = None;
        batch
    }
}

impl Batch {
    /// Reads text that is nothing but a classic puzzle on each line, and says whether it was. That is the
    /// commonest input, and it needs no records.
    fn read_plain_lines(&mut self, piece: &Piece, window: &Range<u64>) -> bool {
        let Layout { puzzle, solution, answers, notation, .. } = &*self.layout;
        let Some(Unsplit::Text(Splitter::Words { .. } | Splitter::Delimited(_), first)) =
            piece.unsplit
        else {
            return false;
        };
        let is_plain = (puzzle, solution, *notation)
            == (&(0..1), &None, Notation::of(notation.shape))
            && answers.is_empty()
            && !self.layout.has_variants()
            && !notation.shape.is_prime()
            && with_wide_vectors(
                #[inline(always)]
                || self.puzzles.read_plain_lines(&piece.text, notation.shape),
            );
        let lines = first..first + self.puzzles.len() as u64;
        if !is_plain || lines.start < window.start || lines.end > window.end {
            return false;
        }
        self.positions.extend((0..self.puzzles.len() as u32).map(Some));
        self.lines.extend(lines);
        true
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

type Replies = SmallVec<[Option<Result<Reply, Note>>; 1]>;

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
        let Batch { layout, notation, .. } = self.batch;
        layout.may_have_solutions().then_some(())?;
        Some(
            layout
                .read_solution(self.record(), *notation)?
                .map_err(|why| Note::new(NoteKind::Malformed, why)),
        )
    }

    /// The warning that this row is missing from the output.
    pub fn left_out(self, note: Note) -> Warning {
        Warning::LeftOut { file: self.batch.file().to_owned(), line: self.line(), note }
    }

    /// An error that names the row's file and line.
    pub fn error(self, cause: impl Display) -> FileError {
        FileError::invalid(self.batch.file(), Some(self.line()), cause)
    }

    /// The replies in one of the columns of answers, with `None` for a missing one. With several `samples`, the field
    /// is a list. With `extracts`, a reply's grid may be inside text.
    #[inline]
    pub(crate) fn replies(
        self,
        column: usize,
        samples: usize,
        puzzle: &Grid,
        extracts: bool,
    ) -> Result<Replies, FileError> {
        let (span, record, board) =
            (&self.batch.layout.answers[column], self.record(), (puzzle, self.batch.notation));
        let cells = (span.len() > 1).then(|| joined_cells(record, span));
        let field = cells.as_ref().map_or(record.field(span.start), Field::of_text);
        if samples == 1 && are_samples(field, board) {
            return Err(self.error(ARE_SAMPLES));
        } else if samples == 1 {
            return Ok([read_answer(field, board, extracts)].into());
        }
        let listed = samples_in(field, board.1)
            .or(field.is_missing().then(Vec::new))
            .filter(|it| it.len() <= samples);
        let listed = listed.ok_or_else(|| {
            self.error(format!("the answer is not a JSON list of up to {samples} samples"))
        })?;
        Ok((0..samples)
            .map(|it| read_answer(Field::of_text(listed.get(it)?), board, extracts))
            .collect())
    }

    /// Whether the puzzle came with drawings or prose, which are not read.
    pub(crate) fn may_hide_rules(self) -> bool {
        let layout = &self.batch.layout;
        let linked = || notations::linked(&self.record().text(layout.puzzle.start));
        layout.has_notations
            && layout
                .as_fpuzzles(self.record())
                .or_else(linked)
                .is_some_and(|it| notations::may_hide_rules(&it))
    }

    pub(crate) fn record(self) -> Record<'a> {
        self.batch.records.get(self.batch.record_numbers[self.index] as usize)
    }

    /// The puzzle, if it has no column to keep because it stood on several lines, or was spread over one.
    pub(crate) fn spread_puzzle(self) -> Option<Grid> {
        let Batch { layout, notation, .. } = self.batch;
        let field = self.record().field(layout.puzzle.start);
        let is_spread = layout.columns[layout.puzzle.start].name.is_empty()
            && layout.puzzle.len() == 1
            && field.written().len() != notation.shape.cell_count()
            && notations::read(&field.text()).is_none()
            && (notation.read(field.bytes).is_ok()
                || find_grids(&field.text(), *notation).is_empty());
        is_spread.then(|| self.puzzle().ok())?
    }

    /// A column's values as a Parquet file has them, and this row's place among them.
    #[inline]
    pub(crate) fn original(self, column: usize) -> Option<(&'a OriginalValues, u32)> {
        let values = self.batch.records.originals.get(column)?.as_ref()?;
        Some((values, self.batch.record_numbers[self.index]))
    }
}
