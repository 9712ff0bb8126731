//! Answers that stand apart from their puzzles.

use std::fmt;

use super::layout::{Layout, Origin};
use super::records::Record;
use super::{Answer, Batch, InputLayout, InputOptions, Reader, Row, Source};
use crate::board::Grid;
use crate::error::{Error, Fault, FileError};
use crate::note::Note;
use crate::progress::{Progress, Uncounted};
use crate::remedy::Remedy;

/// The answers of one source, in order, for [`Labeller::answers`](crate::Labeller::answers). They are
/// held in memory, at about 100 bytes each.
pub struct Answers {
    name: String,
    in_order: Vec<Answer>,
}

impl Answers {
    /// Reads a source in any layout. [`InputOptions::column`] names the answers' column, and
    /// [`InputOptions::shape`] should name the puzzles' board.
    ///
    /// In a list, each line up to the last that is not empty is an answer, whatever it holds. Only a first
    /// line of one word is taken for a header.
    pub fn read(
        source: Source,
        options: InputOptions,
        progress: &dyn Progress,
    ) -> Result<Answers, Error> {
        let (name, is_column_named) = (source.to_string(), options.column.is_some());
        let mut reader = Reader::new([source], options)?.allow_no_puzzles();
        let layouts = reader.layouts()?;
        if !is_column_named && layouts.iter().any(|layout| layout.other_grids.len() > 1) {
            let fault = Fault::new("several columns hold grids").with_remedy(Remedy::NameAnswers);
            return Err(fault.in_file(name).into());
        }
        reader.keep(vec![Vec::new(); layouts.len()]);

        let (mut in_order, mut next_line) = (Vec::new(), 1);
        let read =
            |batch: &Batch, _: &dyn Progress| Ok(Vec::from_iter(batch.rows().map(answer_of)));
        let append = |batch: &Batch, answers: Vec<Answer>| {
            let is_by_line = has_one_on_each_line(&batch.layout);
            if is_by_line && next_line == 1 {
                next_line = first_line_of_answers(batch);
            }
            for (row, answer) in batch.rows().zip(answers) {
                // The reader passes over empty lines, titles and comments.
                if is_by_line && row.line() >= next_line {
                    in_order.extend((next_line..row.line()).map(|_| Answer::Missing));
                    next_line = row.line() + line_count(row.record());
                } else if is_by_line {
                    continue;
                }
                in_order.push(answer);
            }
            Ok::<(), Error>(())
        };
        reader.map_batches(&Uncounted(progress), read, append)?;
        Ok(Answers { name, in_order })
    }

    /// The number of answers.
    pub fn len(&self) -> usize {
        self.in_order.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.in_order.is_empty()
    }

    /// The grid that the answer at a position gives for its puzzle, even inside text; or why it has none.
    /// An answer that is empty gives `None`.
    pub fn grid(&self, position: usize, puzzle: &Grid) -> Option<Result<Grid, Note>> {
        self.in_order.get(position)?.grid_for(puzzle, true)
    }

    /// The answers of a batch that has so many rows before it.
    pub(crate) fn for_batch(&self, batch: &Batch, rows_before: usize) -> Result<&[Answer], Error> {
        let answers = self.in_order.get(rows_before..rows_before + batch.rows().len());
        answers.ok_or_else(|| self.mismatch("more puzzles than that").into())
    }

    /// The error for a number of puzzles that is not that of the answers.
    pub(crate) fn mismatch(&self, puzzles: &str) -> FileError {
        let answers = crate::words::plural(self.len() as u64, "answer");
        let cause =
            format!("{answers} for {puzzles}. They are paired by order, so each puzzle needs one");
        FileError::invalid(&self.name, None, cause)
    }
}

impl fmt::Debug for Answers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Answers").field("name", &self.name).field("len", &self.len()).finish()
    }
}

fn has_one_on_each_line(layout: &Layout) -> bool {
    layout.origin == Origin::File
        && layout.name != InputLayout::Grids.name()
        && (layout.columns.len() == 1 || layout.columns.iter().all(|it| it.name.is_empty()))
}

/// A first line of one word is a header, even if the reader does not know the name. Were it an answer,
/// there would be too few.
fn first_line_of_answers(batch: &Batch) -> u64 {
    let is_name = |record: Record| {
        let word = record.text(0);
        record.line() == 1
            && record.used_width() == 1
            && word.starts_with(char::is_alphabetic)
            && word.chars().all(|symbol| symbol.is_alphanumeric() || symbol == '_')
            && batch.layout.notation.read(record.field(0)).is_err()
    };
    if batch.layout.columns.iter().any(|column| !column.name.is_empty()) {
        return batch.layout.first_line;
    }
    1 + u64::from(batch.records.iter().next().is_some_and(is_name))
}

/// A quoted field may take several lines.
fn line_count(record: Record) -> u64 {
    let breaks = (0..record.width()).map(|at| memchr::memchr_iter(b'\n', record.field(at)).count());
    1 + breaks.sum::<usize>() as u64
}

fn answer_of(row: Row) -> Answer {
    let (layout, record) = (&*row.batch.layout, row.record());
    let as_read = || match row.puzzle() {
        Ok(grid) => Answer::Grid(grid),
        Err(note) => Answer::other("", layout.notation, note),
    };
    let is_bare = record.field(layout.puzzle.start).len() == layout.notation.shape.cell_count();
    if layout.origin == Origin::Numbers
        || record.fault().is_some()
        || (is_bare && row.position().is_ok())
    {
        return as_read();
    }
    match Answer::read(record, &layout.puzzle, layout.notation) {
        // The words of a sentence have been taken for columns.
        Answer::Missing | Answer::Other(_)
            if has_one_on_each_line(layout) && record.width() > 1 =>
        {
            let line = Vec::from_iter(record.texts()).join(" ");
            Answer::other(&line, layout.notation, "the line is not a grid")
        }
        answer => answer,
    }
}
