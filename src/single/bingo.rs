//! Bowman's Bingo: assume one of a cell's two candidates and climb. If that ends in a
//! contradiction, the cell takes the other.

use super::{Candidates, climb};
use crate::board::{Cell, Digit, DigitSet, Grid};
use crate::verdict::{Bingos, End, Technique};

/// The least number of Bingos that finishes a puzzle, from the state where its first climb ended.
pub fn least_bingos(state: &Candidates, solution: &Grid) -> Bingos {
    let finishes_from = |state: &Candidates| last_bingo(state, solution).is_some();
    if state.is_settled() {
        Bingos::Zero
    } else if finishes_from(state) {
        Bingos::One
    } else if choices(state, solution)
        .any(|choice| choice.wrong_fails(state) && finishes_from(&choice.take_right(state).0))
    {
        Bingos::Two
    } else {
        Bingos::More
    }
}

/// A Bingo that finishes the puzzle.
fn last_bingo(state: &Candidates, solution: &Grid) -> Option<Choice> {
    choices(state, solution)
        .find(|choice| choice.take_right(state).1 == End::Solved && choice.wrong_fails(state))
}

/// A cell with exactly two candidates. Only assuming the wrong one can end in a contradiction.
#[derive(Clone, Copy, Debug)]
struct Choice {
    cell: Cell,
    right: Digit,
    wrong: Digit,
}

fn choices(state: &Candidates, solution: &Grid) -> impl Iterator<Item = Choice> {
    solution.clues().filter_map(|(cell, right)| {
        let wrong = (state[cell] - DigitSet::only(right)).single()?;
        Some(Choice { cell, right, wrong })
    })
}

impl Choice {
    fn wrong_fails(self, state: &Candidates) -> bool {
        assume(state, self.cell, self.wrong).1 == End::Contradiction
    }

    fn take_right(self, state: &Candidates) -> (Candidates, End) {
        assume(state, self.cell, self.right)
    }
}

fn assume(state: &Candidates, cell: Cell, digit: Digit) -> (Candidates, End) {
    let mut trial = state.clone();
    trial.keep_only(cell, digit);
    let end = climb(&mut trial, Technique::LADDER);
    (trial, end)
}
