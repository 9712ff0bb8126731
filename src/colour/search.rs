//! Backtracking search for the coloured variant. It guesses in the cell with fewest values left,
//! and breaks ties by how many undecided cells that one constrains.
//!
//! All numbers are chosen before any colour. Once they are known, the colours only have to be
//! ordered as the numbers are, and propagation alone rules out every colour that would fail.

use std::cmp::Reverse;

use super::domains::{Domains, ValueSet};
use super::{ColourBoard, Square};
use crate::support::random::Random;
use crate::support::restart::{Stop, with_restarts};

/// The first attempt restarts after this many steps without a solution, plus two for each cell.
const FIRST_CUTOFF: u64 = 256;

pub type Found = crate::solver::grading::Found<ColourBoard>;

/// Counts solutions up to `limit`. It gives up after `budget` steps in a row that find no new one.
pub fn search(board: &ColourBoard, limit: u64, budget: u64, random: Random) -> Found {
    let Ok(root) = Domains::of_clues(board) else { return Found::default() };
    let mut search = ColourBacktracker {
        board,
        limit,
        budget,
        random,
        found: Found::default(),
        count: 0,
        cutoff: 0,
        steps_since_solution: 0,
        steps_since_progress: 0,
    };
    let gave_up = with_restarts(FIRST_CUTOFF, |cutoff| {
        (search.count, search.steps_since_solution, search.cutoff) = (0, 0, cutoff);
        search.visit(root.clone())
    });
    Found { gave_up, ..search.found }
}

struct ColourBacktracker<'a> {
    board: &'a ColourBoard,
    limit: u64,
    budget: u64,
    random: Random,
    /// The most solutions that any attempt has found. Each attempt counts from zero, so that no
    /// solution is counted twice.
    found: Found,
    /// The solutions that this attempt has found.
    count: u64,
    cutoff: u64,
    /// The steps since this attempt began or last found a solution.
    steps_since_solution: u64,
    /// The steps since `found` last grew, over all attempts. This is what the budget limits.
    steps_since_progress: u64,
}

impl ColourBacktracker<'_> {
    fn visit(&mut self, mut domains: Domains) -> Result<(), Stop> {
        (self.steps_since_solution, self.steps_since_progress) =
            (self.steps_since_solution + 1, self.steps_since_progress + 1);
        if self.steps_since_progress > self.budget {
            return Err(Stop::OutOfBudget);
        }
        if self.steps_since_solution > self.cutoff + 2 * self.board.cells.len() as u64 {
            return Err(Stop::CutoffReached);
        }
        if domains.propagate().is_err() {
            return Ok(());
        }
        let Some((cell, mut choices)) = self.choose(&domains) else { return self.count(&domains) };
        self.random.shuffle(&mut choices);
        choices.into_iter().try_for_each(|choice| {
            let mut branch = domains.clone();
            branch.assume(cell, choice).map_or(Ok(()), |()| self.visit(branch))
        })
    }

    /// The cell to guess and the guesses to try there: its numbers or, once every number is known,
    /// its colours.
    fn choose(&self, domains: &Domains) -> Option<(usize, Vec<Square>)> {
        if let Some(cell) = self.most_constrained(domains, Domains::numbers) {
            return Some((
                cell,
                domains
                    .numbers(cell)
                    .iter()
                    .map(|number| Square { number: Some(number), colour: None })
                    .collect(),
            ));
        }
        let cell = self.most_constrained(domains, Domains::colours)?;
        Some((
            cell,
            domains
                .colours(cell)
                .iter()
                .map(|colour| Square { number: None, colour: Some(colour) })
                .collect(),
        ))
    }

    /// Of the undecided cells with fewest values, the one that constrains most other undecided
    /// cells.
    fn most_constrained(
        &self,
        domains: &Domains,
        values: fn(&Domains, usize) -> ValueSet,
    ) -> Option<usize> {
        let counts: Vec<usize> =
            (0..self.board.cells.len()).map(|cell| values(domains, cell).len()).collect();
        let fewest = counts.iter().filter(|&&count| count > 1).min()?;
        let degree = |cell| {
            domains
                .lines(cell)
                .into_iter()
                .flatten()
                .chain(domains.neighbours(cell))
                .filter(|&other| counts[other] > 1)
                .count()
        };
        (0..counts.len())
            .filter(|&cell| counts[cell] == *fewest)
            .min_by_key(|&cell| Reverse(degree(cell)))
    }

    fn count(&mut self, solved: &Domains) -> Result<(), Stop> {
        (self.count, self.steps_since_solution) = (self.count + 1, 0);
        if self.count > self.found.count {
            (self.found.count, self.steps_since_progress) = (self.count, 0);
        }
        self.found.solution.get_or_insert_with(|| {
            let square = |cell| Square {
                number: solved.numbers(cell).first(),
                colour: solved.colours(cell).first(),
            };
            ColourBoard {
                cells: (0..self.board.cells.len()).map(square).collect(),
                ..self.board.clone()
            }
        });
        if self.count < self.limit { Ok(()) } else { Err(Stop::LimitReached) }
    }
}
