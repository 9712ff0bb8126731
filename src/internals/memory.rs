//! The verbs, on puzzles that are in memory.

use std::ops::Range;

use anyhow::{Result, anyhow};

use super::{Said, Values};
use crate::board::{Grid, Notation, Shape};
use crate::columns::{Column, Facts};
use crate::engine::{Engine, Job};
use crate::explain::{Explanation, explain_rows};
use crate::io::read;
use crate::label::remark;
use crate::pipeline;

/// A puzzle, or a note on why a row is not one.
type Row = Result<Grid, String>;

/// Reads the puzzles of one batch, which share a board.
#[derive(Clone, Copy)]
pub struct Parser(Notation);

impl Parser {
    /// The parser that suits the first of some texts.
    pub fn of_texts<'a>(texts: impl Iterator<Item = &'a str>, said: &Said) -> Result<Parser> {
        let (_, layout) = read::of_fields(texts, &said.hints()?)
            .map_err(|fault| anyhow!("{}", fault.in_file("puzzles")))?;
        Ok(Parser(layout.notation))
    }

    /// The parser for rows of numbers.
    pub fn of_shape(shape: Shape) -> Parser {
        Parser(Notation { shape, ..Notation::CLASSIC })
    }

    /// The board.
    pub fn shape(self) -> Shape {
        self.0.shape
    }

    /// Reads a puzzle as the command reads a field.
    #[inline]
    pub fn text(self, text: &[u8]) -> Row {
        self.0
            .read(text)
            .map_err(|error| read::why_malformed(String::from_utf8_lossy(text).trim(), &error))
    }

    /// Reads a signed byte for each cell. The two extremes stand for all numbers beyond them.
    #[inline]
    pub fn numbers(self, bytes: &[u8]) -> Row {
        Grid::from_numbers(self.shape(), bytes).or_else(|_| {
            let cells = bytes.iter().map(|&byte| match byte.cast_signed() {
                extreme @ i8::MAX => format!("{extreme} or more"),
                extreme @ i8::MIN => format!("{extreme} or less"),
                number => number.to_string(),
            });
            self.0.read_cells(cells).map_err(|error| error.to_string())
        })
    }
}

/// What is asked about each puzzle.
#[derive(Clone, Copy)]
pub enum Verb {
    /// `solve`
    Solve {
        /// `--count`
        count: Option<u64>,
        /// `--any`
        any: bool,
    },
    /// `grade`
    Grade,
}

/// Turns puzzles into the rows that the command would write.
pub struct Labeller {
    engine: Engine,
    job: Option<Job>,
    columns: Vec<Column>,
}

impl Labeller {
    /// With no `columns`, it writes the verb's usual ones.
    pub fn new(verb: Verb, columns: &[String], shape: Shape, engine: Engine) -> Result<Labeller> {
        let (solve, usual, extras) = match verb {
            Verb::Solve { count, any } => (
                Job::solve(count, any),
                Column::of_solve(count.is_some()),
                &Column::SOLVE_EXTRAS[..],
            ),
            Verb::Grade => (Job::SOLVE, Column::OF_GRADE.to_vec(), &Column::GRADE_EXTRAS[..]),
        };
        let extras = Vec::from_iter(extras.iter().copied().filter(|&extra| extra != Column::File));
        let columns = Column::choose(columns, &usual, &extras, 1)?;
        Column::check_board(&columns, shape)?;
        Ok(Labeller { engine, job: Column::job(&columns, solve), columns })
    }

    /// The names of the columns.
    pub fn columns(&self) -> Vec<&'static str> {
        self.columns.iter().map(|column| column.name()).collect()
    }

    /// Writes some rows, which come after `skipped` others.
    pub fn label(&self, skipped: usize, rows: impl Iterator<Item = Row>, values: &mut impl Values) {
        let (mut puzzles, mut verdicts) = (Vec::with_capacity(rows.size_hint().0), Vec::new());
        let places = places(rows, &mut puzzles);
        let nanos = self.job.map(|job| self.engine.run(job, &puzzles, &mut verdicts));
        for (line, place) in (skipped as u64 + 1..).zip(&places) {
            let mut facts = Facts { line, ..Facts::default() };
            let note = match place {
                &Ok(place) => {
                    (facts.puzzle, facts.verdict) = (Some(&puzzles[place]), verdicts.get(place));
                    facts.nanos = nanos.as_ref().map(|nanos| nanos[place]);
                    remark(&puzzles[place], facts.verdict)
                }
                Err(note) => note.into(),
            };
            facts.note = &note;
            self.columns.iter().for_each(|column| column.write(&facts, values));
            values.end_row();
        }
    }
}

/// The factor by which batches to be explained are smaller.
pub const EXPLAIN_SHRINK: usize = crate::explain::ROWS_PER_TRACE;

/// The explanation of each row that has a puzzle, and the note of each that has not.
pub fn explain(
    engine: &Engine,
    rows: impl Iterator<Item = Row>,
) -> Vec<Result<Explanation, String>> {
    let mut puzzles = Vec::new();
    let places = places(rows, &mut puzzles);
    explain_rows(engine, &puzzles, places.into_iter().map(|place| place.map(drop))).collect()
}

/// Moves the puzzles out of some rows, and gives each row's place among them.
fn places(rows: impl Iterator<Item = Row>, puzzles: &mut Vec<Grid>) -> Vec<Result<usize, String>> {
    rows.map(|row| row.map(|puzzle| puzzles.push(puzzle)).map(|()| puzzles.len() - 1)).collect()
}

/// Works on `count` rows in batches, on the current rayon pool. `sink` takes the results in order, and
/// says whether to go on. `shrink` makes batches smaller by that factor.
pub fn in_batches<T: Send>(
    (count, shrink): (usize, usize),
    work: impl Fn(Range<usize>) -> T + Sync,
    mut sink: impl FnMut(T) -> bool + Send,
) {
    let mut next = 0;
    _ = pipeline::run(
        pipeline::ROWS_TIME,
        || (0..0, None),
        |(positions, _), size| {
            *positions = next..count.min(next + size.div_ceil(shrink));
            next = positions.end;
            Ok(next > positions.start)
        },
        |(positions, result)| {
            *result = Some(work(positions.clone()));
            Ok(())
        },
        |(_, result)| result.take().is_some_and(&mut sink).then_some(()).ok_or(()),
    );
}

/// Appends a grid's one-line form.
#[inline]
pub fn write_symbols(grid: &Grid, out: &mut Vec<u8>) {
    grid.write_symbols(out);
}
