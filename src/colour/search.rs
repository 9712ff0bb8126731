//! Backtracking search for the coloured variant. It guesses in the cell with fewest values left,
//! and breaks ties by how many undecided cells that one constrains.
//!
//! All numbers are chosen before any colour. Once they are known, the colours only have to be
//! ordered as the numbers are, and propagation alone rules out every colour that would fail.

use std::cmp::Reverse;

use super::domains::{Domains, ValueSet};
use super::{ColourBoard, Square};
use crate::solver::backtrack::{Tree, count_solutions};
use crate::solver::grading::Found;
use crate::support::random::Random;

/// Counts solutions up to `limit`. It gives up after `budget` steps in a row that find no new one.
pub fn search(board: &ColourBoard, limit: u64, budget: u64, random: Random) -> Found<ColourBoard> {
    let Ok(root) = Domains::of_clues(board) else { return Found::default() };
    count_solutions(ColourTree { board, random }, &root, limit, budget.into())
}

struct ColourTree<'a> {
    board: &'a ColourBoard,
    random: Random,
}

impl Tree for ColourTree<'_> {
    type State = Domains;
    type Guess = (usize, Square);
    type Guesses = Vec<Self::Guess>;
    type Solution = ColourBoard;

    const RENEWS_BUDGET: bool = true;

    /// Even a search that never backs up may need two guesses for each cell.
    fn cutoff(&self, attempt: u32) -> u64 {
        (256 << attempt) + 2 * self.board.cells.len() as u64
    }

    fn propagate(domains: &mut Domains) -> bool {
        domains.propagate().is_ok()
    }

    /// The numbers of one cell or, once every number is known, the colours of one cell.
    fn guesses(&mut self, domains: &Domains) -> Option<Self::Guesses> {
        let mut guesses = if let Some(cell) = self.most_constrained(domains, Domains::numbers) {
            let guess = |number| (cell, Square { number: Some(number), colour: None });
            Vec::from_iter(domains.numbers(cell).iter().map(guess))
        } else {
            let cell = self.most_constrained(domains, Domains::colours)?;
            let guess = |colour| (cell, Square { number: None, colour: Some(colour) });
            Vec::from_iter(domains.colours(cell).iter().map(guess))
        };
        self.random.shuffle(&mut guesses);
        Some(guesses)
    }

    fn assume(domains: &mut Domains, (cell, square): Self::Guess) -> bool {
        domains.assume(cell, square).is_ok()
    }

    fn solution(&self, solved: &Domains) -> ColourBoard {
        let square = |cell| Square {
            number: solved.numbers(cell).first(),
            colour: solved.colours(cell).first(),
        };
        ColourBoard {
            cells: (0..self.board.cells.len()).map(square).collect(),
            ..self.board.clone()
        }
    }
}

impl ColourTree<'_> {
    /// The undecided cell with fewest values. A tie goes to the cell that constrains most other
    /// undecided cells.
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
}
