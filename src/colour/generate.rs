//! Boards with one solution.

use std::fmt;

use super::search::search;
use super::{ColourBoard, Square};
use crate::support::random::Random;

const NAMES: [&str; 8] = ["r", "g", "b", "y", "p", "c", "o", "w"];
/// A clue stays if it takes more steps than this to show that it can go.
const STEPS_FOR_A_CLUE: u64 = 200;

/// Why no board was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NoBoard {
    /// The size or the number of colours is not from 1 to [`ColourBoard::MAX_SIZE`].
    OutOfRange,
    /// No board of that size has so few colours.
    TooFewColours,
    /// The search ran out of its steps.
    OutOfSteps,
}

impl fmt::Display for NoBoard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            NoBoard::OutOfRange => "a board has from 1 to 25 rows, and from 1 to 25 colours",
            NoBoard::TooFewColours => "no board of that size has so few colours",
            NoBoard::OutOfSteps => "no board was found",
        })
    }
}

impl std::error::Error for NoBoard {}

impl ColourBoard {
    /// Board number `index` of a seed. It is a random solution, less the numbers and colours that it can
    /// do without and stay unique.
    pub fn generate(
        size: usize,
        colours: usize,
        seed: u64,
        index: u64,
        max_steps: u64,
    ) -> Result<ColourBoard, NoBoard> {
        if [size, colours].iter().any(|count| !(1..=ColourBoard::MAX_SIZE).contains(count)) {
            return Err(NoBoard::OutOfRange);
        }
        let name = |colour: usize| {
            NAMES.get(colour).map_or_else(|| format!("k{}", colour + 1), |&name| name.to_owned())
        };
        let blank = ColourBoard {
            size,
            colours: (0..colours).map(name).collect(),
            cells: vec![Square::default(); size * size],
        };
        let random = |purpose| Random::new(seed, [index, purpose, (size << 8 | colours) as u64]);
        let found = search(&blank, 1, max_steps, random(0));
        let reason = if found.gave_up { NoBoard::OutOfSteps } else { NoBoard::TooFewColours };
        let mut board = found.solution.ok_or(reason)?;

        let mut clues: Vec<(usize, bool)> =
            (0..size * size).flat_map(|cell| [(cell, true), (cell, false)]).collect();
        random(1).shuffle(&mut clues);
        for (cell, is_number) in clues {
            let before = board.cells[cell];
            board.cells[cell] = if is_number {
                Square { number: None, ..before }
            } else {
                Square { colour: None, ..before }
            };
            let found = search(&board, 2, STEPS_FOR_A_CLUE, random(2));
            if found.count > 1 || found.gave_up {
                board.cells[cell] = before;
            }
        }
        Ok(board)
    }
}
