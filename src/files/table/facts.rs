//! All that is known of a batch of rows. Columns and tallies are both made from it.

use std::ops::Range;

use crate::board::Mark;
use crate::board::{Grid, Grids, Rules, count_clues};
use crate::engine::Score;
use crate::engine::{Status, Verdicts};
use crate::rating::Rated;
use crate::solver::grading::Grade;
use crate::support::note::Note;
use crate::support::remedy::Remedy;

/// What a program says of a remedy, in terms of its own options.
pub type Advice = fn(Remedy) -> Option<&'static str>;

/// A row's long texts. The steps and the messages are JSON.
#[derive(Clone, Default)]
pub struct Lesson {
    pub steps: String,
    pub prompt: String,
    pub messages: String,
}

pub struct Facts<'a> {
    /// The rows' file or, for generated puzzles, what their ids start with.
    pub origin: &'a str,
    /// The name of generated puzzles' level.
    pub level: &'a str,
    /// Each row's line, or the index of each generated puzzle.
    pub numbers: &'a [u64],
    /// Where each row's puzzle is among `puzzles`.
    pub positions: &'a [Option<u32>],
    /// The rows that columns and tallies are made from. That is all of them, except in a [part](Facts::part).
    pub range: Range<usize>,
    pub puzzles: &'a Grids,
    pub verdicts: Option<&'a Verdicts>,
    /// The solution of each row, where a puzzle has a row for each of its solutions.
    pub listed: Option<&'a Grids>,
    /// Where a puzzle has a row for each of its answers: the names of their columns, and the samples in each.
    pub answers: (&'a [String], usize),
    /// These five are by row, and may be shorter than the batch.
    pub lessons: &'a [Lesson],
    pub copies: &'a [u64],
    pub marks: &'a [Mark],
    pub scores: &'a [Option<Score>],
    pub notes: &'a [Option<Note>],
    pub advice: Advice,
}

impl<'a> Facts<'a> {
    /// The facts of rows on which no work has been done.
    pub fn new(
        origin: &'a str,
        numbers: &'a [u64],
        positions: &'a [Option<u32>],
        puzzles: &'a Grids,
    ) -> Facts<'a> {
        Facts {
            origin,
            level: "",
            numbers,
            positions,
            range: 0..numbers.len(),
            puzzles,
            verdicts: None,
            listed: None,
            answers: (&[], 1),
            lessons: &[],
            copies: &[],
            marks: &[],
            scores: &[],
            notes: &[],
            advice: |_| None,
        }
    }

    /// The facts of only some rows.
    pub fn part(&self, range: Range<usize>) -> Facts<'a> {
        Facts { range, ..*self }
    }

    /// The positions of the rows' puzzles, if each row has the next one. A column of grids is then copied whole.
    pub fn consecutive_positions(&self) -> Option<Range<usize>> {
        let positions = &self.positions[self.range.clone()];
        let first = (*positions.first()?)?;
        let is_next = |all, (next, &position)| all & (position == Some(next));
        let are_consecutive = (first..).zip(positions).fold(true, is_next);
        are_consecutive.then(|| first as usize..first as usize + positions.len())
    }

    #[inline]
    pub fn rows(&self) -> impl Iterator<Item = RowFacts<'_>> {
        self.range.clone().map(|index| RowFacts { all: self, index })
    }
}

/// The facts of one row.
#[derive(Clone, Copy)]
pub struct RowFacts<'a> {
    all: &'a Facts<'a>,
    index: usize,
}

impl<'a> RowFacts<'a> {
    pub fn origin(self) -> &'a str {
        self.all.origin
    }

    pub fn level(self) -> &'a str {
        self.all.level
    }

    #[inline]
    pub fn number(self) -> u64 {
        self.all.numbers[self.index]
    }

    #[inline]
    fn position(self) -> Option<usize> {
        Some(self.all.positions[self.index]? as usize)
    }

    pub fn puzzle(self) -> Option<Grid> {
        Some(self.all.puzzles.grid(self.position()?))
    }

    #[inline]
    pub fn puzzle_numbers(self) -> Option<&'a [u8]> {
        Some(self.all.puzzles.numbers_at(self.position()?))
    }

    #[inline]
    pub fn rules(self) -> Option<&'a Rules> {
        Some(self.all.puzzles.rules_at(self.position()?))
    }

    #[inline]
    pub fn clue_count(self) -> Option<usize> {
        self.puzzle_numbers().map(count_clues)
    }

    /// Looks the row's puzzle up among the verdicts.
    #[inline]
    pub fn result<T>(self, look_up: impl FnOnce(&'a Verdicts, usize) -> Option<T>) -> Option<T> {
        look_up(self.all.verdicts?, self.position()?)
    }

    /// A row that has a puzzle but no verdict has no status either.
    #[inline]
    pub fn status(self) -> Option<Status> {
        match self.position() {
            Some(position) => Some(self.all.verdicts?.statuses()[position]),
            None => Some(Status::Malformed),
        }
    }

    #[inline]
    pub fn grade(self) -> Option<Grade> {
        self.result(Verdicts::grade)
    }

    #[inline]
    pub fn rated(self) -> Option<Rated> {
        self.result(Verdicts::rated)
    }

    #[inline]
    pub fn nanos(self) -> Option<f32> {
        self.result(|verdicts, position| Some(verdicts.nanos()[position]))
    }

    pub fn lesson(self) -> Option<&'a Lesson> {
        self.all.lessons.get(self.index)
    }

    /// The name of its answer's column.
    pub fn answers_name(self) -> &'a str {
        let (names, samples) = self.all.answers;
        names.get(self.index / samples % names.len().max(1)).map_or("", String::as_str)
    }

    /// Which of that column's samples its answer is, from 1.
    pub fn sample(self) -> u64 {
        (self.index % self.all.answers.1) as u64 + 1
    }

    /// Which of its row's copies it is, from 1.
    pub fn copy(self) -> Option<u64> {
        self.all.copies.get(self.index).copied()
    }

    #[inline]
    pub fn mark(self) -> Option<Mark> {
        self.all.marks.get(self.index).copied()
    }

    #[inline]
    pub fn score(self) -> Option<Score> {
        *self.all.scores.get(self.index)?
    }

    /// The note in words, with the program's advice.
    #[inline]
    pub fn note(self) -> Option<String> {
        Some(self.all.notes.get(self.index)?.as_ref()?.with_advice(self.all.advice))
    }
}
