//! Answers that stand apart from their puzzles.

use std::fmt;

use super::layout::{Layout, Origin};
use super::records::Record;
use super::source::Place;
use super::{Answer, Batch, InputLayout, InputOptions, Reader, Row, Source};
use crate::board::Grid;
use crate::files::error::{Error, Fault, FileError};
use crate::support::note::Note;
use crate::support::progress::{Progress, Uncounted};
use crate::support::remedy::Remedy;

/// The answers of one source, in order, for [`Labeller::answers`](crate::Labeller::answers). They are
/// held in memory, at about 100 bytes each.
pub struct Answers {
    name: String,
    in_order: Vec<Answer>,
}

impl Answers {
    /// Reads a source in any layout. [`InputOptions::column`] names the answers' column if there are several, and
    /// [`InputOptions::shape`] should name the puzzles' board.
    ///
    /// In a list, each line up to the last that is not empty is an answer, whatever it holds. Only a first
    /// line of one word is taken for a header.
    pub fn read(
        source: Source,
        options: InputOptions,
        progress: &dyn Progress,
    ) -> Result<Answers, Error> {
        let (name, source) = (source.to_string(), source.into_memory()?);
        let column = options.column.clone().or_else(|| only_column(&source, &options));
        let mut reader =
            Reader::new([source], options.column(column.as_deref()))?.allow_no_puzzles();
        let layouts = reader.layouts().map_err(|error| match error.remedy() {
            Some(Remedy::ChooseColumn | Remedy::NameColumn) => {
                error.with_remedy(Remedy::NameAnswers)
            }
            _ => error,
        })?;
        if column.is_none() {
            layouts.iter().try_for_each(|layout| check_has_one_column(layout))?;
        }
        reader.keep(vec![Vec::new(); layouts.len()]);

        let (mut in_order, mut next_line) = (Vec::new(), 1);
        let read =
            |batch: &Batch, _: &dyn Progress| Ok(Vec::from_iter(batch.rows().map(answer_of)));
        let append = |batch: &Batch, answers: Vec<Answer>| {
            let is_by_line = has_one_on_each_line(&batch.layout);
            if batch.layout.columns.iter().any(|column| !column.name.is_empty()) {
                next_line = next_line.max(batch.layout.first_line);
            }
            for (row, answer) in batch.rows().zip(answers) {
                // The reader passes over empty lines, titles and comments.
                if is_by_line {
                    in_order.extend((next_line..row.line()).map(|_| Answer::Missing));
                    next_line = row.line() + line_count(row.record());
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
        let answers = crate::support::words::plural(self.len() as u64, "answer");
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

/// The name in a first line of one word, which pandas may write after the empty name of its index. Were
/// that line an answer, there would be too few.
fn only_column(source: &Source, options: &InputOptions) -> Option<String> {
    let Place::Memory(bytes) = &source.place else { return None };
    let text = Source::bytes(bytes.clone()).into_text().ok()?;
    let word = text.lines().next()?.trim().trim_start_matches(',').trim_matches('"');
    let is_name = word.starts_with(char::is_alphabetic)
        && word.chars().all(|symbol| symbol.is_alphanumeric() || symbol == '_')
        && options.shape.is_none_or(|shape| word.len() != shape.cell_count());
    is_name.then(|| word.to_owned())
}

/// Any other column could be the one that is meant, even if it holds no grid: a model may have given none.
fn check_has_one_column(layout: &Layout) -> Result<(), FileError> {
    let names = layout.columns.iter().map(|column| column.name.as_str());
    let names = Vec::from_iter(names.filter(|name| !name.is_empty()));
    let cause = if names.len() > layout.puzzle.len() {
        format!("the answers could be in any of the columns {}", names.join(", "))
    } else if layout.other_grids.len() > 1 {
        "several columns hold grids".to_owned()
    } else {
        return Ok(());
    };
    Err(Fault::new(cause).with_remedy(Remedy::NameAnswers).in_file(&layout.file))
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
