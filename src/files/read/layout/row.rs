//! What one record holds, under a layout.

use super::remarks::is_remark;
use super::{LastVariant, Layout};
use crate::board::{Grid, Notation, Shape, split_cells};
use crate::files::notations;
use crate::files::read::InputLayout;
use crate::files::read::grid::{self, Look, Span, Wanted, alphabet, sniff};
use crate::files::read::records::Record;

impl Layout {
    /// A record's puzzle and how it is written, or why it has none. A comment or a header gives `None`.
    #[inline]
    pub(in crate::files::read) fn read_puzzle(
        &self,
        record: Record,
        last: &mut LastVariant,
    ) -> Option<Result<(Grid, Notation), String>> {
        let is_plain = record.fault().is_none() && self.states_no_rules(record);
        let plain = is_plain.then(|| grid::read(record, &self.puzzle, self.notation, None));
        let read = match plain {
            Some(Ok(puzzle)) if puzzle.is_classic() || record.width() == 1 => {
                Ok((puzzle, self.notation))
            }
            _ => match self.read_any_puzzle(record, last) {
                Err(_) if self.is_skipped(record) => return None,
                read => read,
            },
        };
        Some(read.and_then(|(puzzle, notation)| match self.doubt(record, &puzzle) {
            Some(doubt) => Err(doubt.to_owned()),
            None => {
                let shape = puzzle.shape();
                Ok((puzzle, Notation { shape, ..notation }))
            }
        }))
    }

    /// The solution that a record gives, unless there is no column for it or that is empty.
    #[inline]
    pub(in crate::files::read) fn read_solution(
        &self,
        record: Record,
        notation: Notation,
    ) -> Option<Result<Grid, String>> {
        let own = self
            .solution
            .clone()
            .filter(|span| span.clone().any(|column| !record.field(column).is_missing()));
        let span = &own
            .or_else(|| self.spare_in(record, &self.spare_solutions))
            .or_else(|| self.late_solution_in(record))?;
        let read = grid::read(record, span, notation, Some(Wanted::Answer));
        Some(read.or_else(|why| {
            let other =
                self.read_in_own_notation(record, span, Some(notation.shape), Wanted::Answer);
            other.and_then(Result::ok).map(|(solution, _)| solution).ok_or(why)
        }))
    }

    /// The puzzle in any column of a record, of whichever board.
    pub(in crate::files::read) fn grid_in(&self, record: Record, column: usize) -> Option<Grid> {
        let span = column..column + 1;
        let usual = grid::read(record, &span, self.notation, None).ok();
        usual.or_else(|| {
            Some(sniff(record.field(column), Look::Within, &self.options).grid()?.grid.clone())
        })
    }

    /// Whether a record is a row, and not a title, a comment or a header.
    pub(in crate::files::read) fn is_row(&self, record: Record) -> bool {
        record.line() >= self.first_line
            && (!self.is_skipped(record)
                || self.read_puzzle(record, &mut LastVariant::default()).is_some())
    }

    /// The puzzle in any column of a record, with the terms in the record's column for the variant.
    pub(in crate::files::read) fn puzzle_in(&self, record: Record, column: usize) -> Option<Grid> {
        let terms = self.stated_terms(record).unwrap_or_default();
        let grid = self
            .grid_in(record, column)
            .or_else(|| Some(self.read_clues(record, &(column..column + 1), &terms).ok()?.0))?;
        if terms.is_empty() { Some(grid) } else { grid.with_terms(&terms).ok() }
    }

    fn read_any_puzzle(
        &self,
        record: Record,
        last: &mut LastVariant,
    ) -> Result<(Grid, Notation), String> {
        if let Some(fault) = record.fault() {
            return Err(fault.to_owned());
        } else if let Some(puzzle) =
            self.has_notations.then(|| self.read_fpuzzles(record)).flatten()
        {
            let terms = self.terms.first().map(|&column| record.text(column)).unwrap_or_default();
            let terms = format!("{terms} {}", self.options.variant.as_deref().unwrap_or_default());
            return Ok((last.add(&terms, puzzle?)?, self.notation));
        }
        let terms = self.stated_terms(record)?;
        let spare = record
            .field(self.puzzle.start)
            .is_missing()
            .then(|| self.spare_in(record, &self.spare_puzzles));
        let (puzzle, notation) =
            self.read_clues(record, &spare.flatten().unwrap_or(self.puzzle.clone()), &terms)?;
        Ok((if terms.is_empty() { puzzle } else { last.add(&terms, puzzle)? }, notation))
    }

    /// The puzzle in some columns, without the `terms` that it is given elsewhere.
    fn read_clues(
        &self,
        record: Record,
        span: &Span,
        terms: &str,
    ) -> Result<(Grid, Notation), String> {
        // The spaces in a position of HoDoKu, or in a link, may have cut it into words.
        let is_words =
            self.name == Some(InputLayout::Lines) && record.width() > 1 && span.start == 0;
        if let Some(Ok(puzzle)) =
            is_words.then(|| notations::read(&Vec::from_iter(record.texts()).join(" "))).flatten()
        {
            return Ok((puzzle, self.notation));
        }
        let is_sought = (!self.is_plain_text() || self.is_in_text) && !self.is_skipped(record);
        match grid::read(record, span, self.notation, is_sought.then_some(Wanted::Puzzle)) {
            Ok(puzzle) => Ok((puzzle, self.notation)),
            Err(why) => {
                // A variant may have no clues at all, and a prime size.
                let of_cells = || {
                    Shape::of_any_cell_count(split_cells(&record.text(span.start)).len())
                        .filter(|_| !terms.is_empty())
                };
                let own = self.read_in_own_notation(
                    record,
                    span,
                    self.options.shape.or_else(of_cells),
                    Wanted::Puzzle,
                );
                own.filter(|_| !self.is_skipped(record)).unwrap_or(Err(why))
            }
        }
    }

    /// The first of some spare columns in which a record has a grid, or an attempt at one.
    fn spare_in(&self, record: Record, spares: &[usize]) -> Option<Span> {
        let has_grid =
            |&&column: &&usize| !sniff(record.field(column), Look::Whole, &self.options).is_other();
        spares.iter().find(has_grid).map(|&column| column..column + 1)
    }

    /// With no column for the solution, the first that was silent in the sample and has a full grid in this record.
    fn late_solution_in(&self, record: Record) -> Option<Span> {
        let is_full = |&&column: &&usize| {
            let content = sniff(record.field(column), Look::Whole, &self.options);
            content.grid().is_some_and(|it| it.is_full()) && !self.rules.contains(&column)
        };
        self.silent
            .iter()
            .filter(|_| self.solution.is_none())
            .find(is_full)
            .map(|&column| column..column + 1)
    }

    /// The grid of a row that has another size or other symbols than most.
    fn read_in_own_notation(
        &self,
        record: Record,
        span: &Span,
        shape: Option<Shape>,
        wanted: Wanted,
    ) -> Option<Result<(Grid, Notation), String>> {
        let (field, options) = (record.field(span.start), self.options.clone().shape(shape));
        let look =
            if self.is_plain_text() && !self.is_in_text { Look::Whole } else { Look::Within };
        let content = (span.len() == 1).then(|| sniff(field, look, &options))?;
        let (seen, mut notation) = content.grid().map(|seen| (&seen.grid, seen.notation))?;
        // A line that is cut short, or a stray row of digits in a text, can pass for a smaller puzzle.
        let size = notation.shape.size();
        let is_plausible =
            !seen.is_classic() || (seen.clue_count() >= size - 1 && seen.clash().is_none());
        let is_list = field.bytes.starts_with(b"[") || self.name == Some(InputLayout::Grids);
        if !(is_plausible || is_list || shape.is_some())
            || (size > 9 && notation.shape == self.notation.shape && !is_plausible)
        {
            return None;
        }
        if size > 9 {
            let has_terms = self.stated_terms(record).is_ok_and(|terms| !terms.is_empty());
            match alphabet::choose(&[record], span, (notation.shape, has_terms), &options) {
                Ok(chosen) => notation = chosen,
                Err(fault) => return Some(Err(fault.into_cause())),
            }
        }
        Some(Ok((grid::read(record, span, notation, Some(wanted)).ok()?, notation)))
    }

    /// Why a record's puzzle can't be trusted to be the one that was meant.
    #[inline]
    fn doubt(&self, record: Record, puzzle: &Grid) -> Option<&'static str> {
        if puzzle.shape().is_prime() && puzzle.variant().is_none() {
            return Some(
                "a board of this size has no boxes, so it needs the term regions or no-boxes",
            );
        } else if self.solution.as_ref().is_some_and(|solution| record.width() < solution.end)
            && puzzle.is_full()
            && self.is_plain_text()
            && !(self.starts_plain && record.width() == 1)
        {
            return Some("a field is missing and the solution stands in the puzzle's column");
        }
        let is_stray = |column: usize| {
            let field = record.field(column).bytes;
            column != self.puzzle.start
                && field.len() >= puzzle.numbers().len()
                && self.columns.get(column).is_none_or(|column| column.name.is_empty())
                && !self.other_grids.contains(&column)
                && self.notation.read(field).is_ok_and(|grid| !grid.is_full())
        };
        (record.width() > 1 && (0..record.width()).any(is_stray))
            .then_some("the record holds a second puzzle")
    }

    /// Whether a record that holds no puzzle is no row at all.
    fn is_skipped(&self, record: Record) -> bool {
        let may_be_remark = match self.name {
            // A prompt may start as a comment does.
            _ if self.is_plain_text() => {
                !(self.is_in_text && record.field(self.puzzle.start).bytes.contains(&b'\n'))
            }
            // Only a line that is not JSON has a fault.
            Some(InputLayout::Jsonl) => record.fault().is_some(),
            _ => false,
        };
        may_be_remark && (is_remark(record, self.puzzle.start) || self.is_header(record))
    }

    /// Whether a record is the header again, as it is where files have been joined.
    pub(super) fn is_header(&self, record: Record) -> bool {
        let named = self.columns.iter().enumerate().filter(|(_, column)| !column.name.is_empty());
        let mut matches = named.map(|(index, column)| record.text(index) == column.name);
        matches.next() == Some(true) && matches.all(|matches| matches)
    }
}
