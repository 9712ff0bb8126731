//! Backtracking, choosing by minimum remaining values and then by degree.
//!
//! Numbers are chosen before colours. Once they are known, the colours only have to rise and fall with
//! them, and for that propagation never leads astray.

use std::cmp::Reverse;

use super::domains::{Domains, Values};
use super::{Board, Square};
use crate::random::Random;
use crate::restart::{Stop, with_restarts};

/// The steps that the first attempt may take without a solution.
const FIRST_PATIENCE: u64 = 256;

pub type Found = crate::verdict::Found<Board>;

/// Counts solutions up to `limit`. It gives up after `budget` steps in a row that find no new one.
pub fn search(board: &Board, limit: u64, budget: u64, random: Random) -> Found {
    let Ok(root) = Domains::of_clues(board) else { return Found::default() };
    let mut search = Search {
        board,
        limit,
        budget,
        random,
        found: Found::default(),
        count: 0,
        patience: 0,
        barren: 0,
        spent: 0,
    };
    let gave_up = with_restarts(FIRST_PATIENCE, |patience| {
        (search.count, search.barren, search.patience) = (0, 0, patience);
        search.visit(root.clone())
    });
    Found { gave_up, ..search.found }
}

struct Search<'a> {
    board: &'a Board,
    limit: u64,
    budget: u64,
    random: Random,
    /// The most that any attempt has found. Each counts from nothing, so none counts a solution twice.
    found: Found,
    count: u64,
    patience: u64,
    /// The steps since this attempt's last solution, and since `found` last grew.
    barren: u64,
    spent: u64,
}

impl Search<'_> {
    fn visit(&mut self, mut domains: Domains) -> Result<(), Stop> {
        (self.barren, self.spent) = (self.barren + 1, self.spent + 1);
        if self.spent > self.budget {
            return Err(Stop::OutOfBudget);
        }
        if self.barren > self.patience + 2 * self.board.cells.len() as u64 {
            return Err(Stop::OutOfPatience);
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

    /// A cell, and its numbers or, once all of those are known, its colours.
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

    /// Of the open cells with fewest values, the one that constrains most other open cells.
    fn most_constrained(
        &self,
        domains: &Domains,
        values: fn(&Domains, usize) -> Values,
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
        (self.count, self.barren) = (self.count + 1, 0);
        if self.count > self.found.count {
            (self.found.count, self.spent) = (self.count, 0);
        }
        self.found.solution.get_or_insert_with(|| {
            let square = |cell| Square {
                number: solved.numbers(cell).first(),
                colour: solved.colours(cell).first(),
            };
            Board { cells: (0..self.board.cells.len()).map(square).collect(), ..self.board.clone() }
        });
        if self.count < self.limit { Ok(()) } else { Err(Stop::LimitReached) }
    }
}
