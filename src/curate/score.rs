//! Partial credit for an answer.

use crate::board::Grid;
use crate::engine::{Engine, Job};

/// How an answer has filled a puzzle's blanks.
#[derive(Clone, Copy, Debug, Default)]
pub struct Score {
    pub right: u16,
    pub wrong: u16,
    /// The share of the blanks that are right, or 0 unless every clue is still there.
    pub share: f64,
}

impl Score {
    /// Compares an answer with one solution. All three have a number for each cell.
    pub fn of(puzzle: &[u8], answer: &[u8], solution: &[u8]) -> Score {
        let (mut blanks, mut right, mut filled, mut keeps_clues) = (0, 0, 0, true);
        for ((&clue, &given), &digit) in puzzle.iter().zip(answer).zip(solution) {
            blanks += u16::from(clue == 0);
            filled += u16::from(clue == 0 && given != 0);
            right += u16::from(clue == 0 && given == digit);
            keeps_clues &= clue == 0 || given == clue;
        }
        let share = if blanks == 0 { 1.0 } else { f64::from(right) / f64::from(blanks) };
        Score { right, wrong: filled - right, share: if keeps_clues { share } else { 0.0 } }
    }

    /// For a puzzle that has several solutions: compares the answer with one that it agrees with or, if
    /// there is none, with the smallest. There is no score if the search runs out of steps.
    pub fn among_several(puzzle: &Grid, answer: &Grid, engine: &Engine) -> Option<Score> {
        let mut filled = answer.clone();
        puzzle.clues().for_each(|(cell, clue)| filled.set(cell, Some(clue)));
        let solve = |grid: &Grid| {
            engine.without_lanes().run_one(Job::solve().any_solution(), grid).solution().cloned()
        };
        let solution = solve(&filled).or_else(|| solve(puzzle))?;
        Some(Score::of(puzzle.numbers(), answer.numbers(), solution.numbers()))
    }
}
