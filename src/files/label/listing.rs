//! Output rows that are not one for each input row: a row for each solution or each answer, or only some rows.

use crate::board::Grids;
use crate::engine::Verdicts;
use crate::files::table::{Facts, Lesson};
use crate::support::note::Note;

pub struct Listing {
    /// The row of the batch that each comes from.
    pub rows: Vec<usize>,
    lines: Vec<u64>,
    positions: Vec<Option<u32>>,
    /// Without these, the batch's own are already in the listing's order.
    notes: Option<Vec<Option<Note>>>,
    lessons: Vec<Lesson>,
    solutions: Option<Grids>,
}

impl Listing {
    /// Each row some times over. The notes and marks of `facts` must be for the rows that result.
    pub fn repeating(facts: &Facts, times: usize) -> Listing {
        let rows = (0..facts.numbers.len()).flat_map(|row| std::iter::repeat_n(row, times));
        Listing { notes: None, ..Listing::of_rows(facts, rows.collect()) }
    }

    /// A puzzle that has no solution keeps its one row.
    pub fn of_solutions(facts: &Facts, verdicts: &Verdicts) -> Listing {
        let (mut rows, mut solutions) = (Vec::new(), Grids::new(facts.puzzles.shape()));
        for (row, position) in facts.positions.iter().enumerate() {
            match position.map(|position| verdicts.all_solutions(position as usize)) {
                Some(own) if !own.is_empty() => solutions.extend_from(&own, 0..own.len()),
                _ => solutions.push_numbers(None),
            }
            rows.resize(solutions.len(), row);
        }
        Listing { solutions: Some(solutions), ..Listing::of_rows(facts, rows) }
    }

    pub fn of_rows(facts: &Facts, rows: Vec<usize>) -> Listing {
        Listing {
            lines: rows.iter().map(|&row| facts.numbers[row]).collect(),
            positions: rows.iter().map(|&row| facts.positions[row]).collect(),
            notes: Some(rows.iter().map(|&row| facts.notes.get(row).cloned().flatten()).collect()),
            lessons: rows.iter().filter_map(|&row| facts.lessons.get(row).cloned()).collect(),
            rows,
            solutions: None,
        }
    }

    pub fn facts<'a>(&'a self, batch: &Facts<'a>) -> Facts<'a> {
        Facts {
            numbers: &self.lines,
            positions: &self.positions,
            range: 0..self.rows.len(),
            notes: self.notes.as_deref().unwrap_or(batch.notes),
            lessons: &self.lessons,
            listed: self.solutions.as_ref(),
            ..*batch
        }
    }
}
