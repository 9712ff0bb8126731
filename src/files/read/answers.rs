//! Answers that stand apart from their puzzles.

use std::fmt;

use super::grid::alphabet::notations;
use super::grid::{read_answer, whole_grid};
use super::layout::Layout;
use super::records::{Field, Record, Records, Type};
use super::{Batch, InputLayout, InputOptions, Reader, Row, Source};
use crate::board::Grid;
use crate::files::error::{Error, Fault, FileError};
use crate::support::note::Note;
use crate::support::progress::{Progress, Uncounted};
use crate::support::remedy::Remedy;

/// The answers of one source, in order, for [`Labeller::answers`](crate::Labeller::answers). They are
/// held in memory, at about 50 bytes more than their text.
pub struct Answers {
    name: String,
    /// One field for each answer. It is read once its puzzle, and so its board, is known.
    in_order: Records,
    options: InputOptions,
}

impl Answers {
    /// Reads a source in any layout. [`InputOptions::column`] names the answers' column if there are several.
    ///
    /// In a list, each line up to the last that is not empty is an answer, whatever it holds. Only a first
    /// line of one word is taken for a header.
    pub fn read(
        source: Source,
        options: InputOptions,
        progress: &dyn Progress,
    ) -> Result<Answers, Error> {
        let (name, source) = (source.to_string(), source.without_pipe()?);
        let column = options.column.clone().or_else(|| only_column(&source));
        let mut reader =
            Reader::new([source], options.clone().column(column.as_deref()))?.allow_no_puzzles();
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

        let (mut in_order, mut next_line) = (Records::default(), 1);
        let append = |batch: &Batch, ()| {
            let is_by_line = has_one_on_each_line(&batch.layout);
            if batch.layout.columns.iter().any(|column| !column.name.is_empty()) {
                next_line = next_line.max(batch.layout.first_line);
            }
            for row in batch.rows() {
                // The reader passes over empty lines, titles and comments.
                if is_by_line {
                    (next_line..row.line()).for_each(|line| in_order.end_record(line, None));
                    next_line = row.line() + line_count(row.record());
                }
                add_answer(row, &mut in_order);
            }
            Ok::<(), Error>(())
        };
        reader.map_batches(&Uncounted(progress), |_, _| Ok(()), append)?;
        Ok(Answers { name, in_order, options })
    }

    /// The grid that the answer at `position` gives for its puzzle, or why it has none. With `extracts`, it
    /// may be inside text. An answer that is empty gives `None`.
    pub fn grid(
        &self,
        position: usize,
        puzzle: &Grid,
        extracts: bool,
    ) -> Option<Result<Grid, Note>> {
        let notation = notations(puzzle.shape(), &self.options).next()?;
        let record = (position < self.len()).then(|| self.in_order.get(position))?;
        read_answer(record, &(0..1), (puzzle, notation), extracts)
    }

    pub(crate) fn len(&self) -> usize {
        self.in_order.len()
    }

    /// The error for a number of puzzles that differs from the number of answers.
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
    matches!(layout.name, Some(InputLayout::Lines | InputLayout::Table))
        && (layout.columns.len() == 1 || layout.columns.iter().all(|it| it.name.is_empty()))
}

/// The name in a first line of one word, which pandas may write after the empty name of its index. Were
/// that line an answer, there would be too few.
fn only_column(source: &Source) -> Option<String> {
    let text = source.start_of_text()?;
    let word = text.lines().next()?.trim().trim_start_matches(',').trim_matches('"');
    let is_name = word.starts_with(char::is_alphabetic)
        && word.chars().all(|symbol| symbol.is_alphanumeric() || symbol == '_')
        && whole_grid(word, &InputOptions::default()).is_none();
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
    1 + record.fields().flat_map(|field| memchr::memchr_iter(b'\n', field.bytes)).count() as u64
}

fn add_answer(row: Row, answers: &mut Records) {
    let (layout, record) = (&*row.batch.layout, row.record());
    let (field, mut fault) = (record.field(layout.puzzle.start), record.fault());
    match row.puzzle() {
        Ok(grid) if layout.puzzle.len() > 1 => {
            answers.push(Field { of_type: Type::Cells, bytes: grid.numbers() })
        }
        Err(note) if layout.puzzle.len() > 1 => fault = Some(note.as_str()),
        // The words of a sentence have been taken for columns.
        Err(_) if has_one_on_each_line(layout) && record.width() > 1 => {
            answers.push_text(Vec::from_iter(record.texts()).join(" ").as_bytes())
        }
        _ => answers.push(field),
    }
    answers.end_record(row.line(), fault);
}
