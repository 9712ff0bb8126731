//! Boards with one solution.

use super::{Board, Found, Square, search};
use crate::random::Random;

const NAMES: [&str; 8] = ["r", "g", "b", "y", "p", "c", "o", "w"];
/// A clue stays if it takes more steps than this to show that it can go.
const STEPS_FOR_A_CLUE: u64 = 200;

/// Board number `index` of a seed: a random solution, less the numbers and colours that it can do
/// without. Fails with the search that found no solution.
pub fn generate(
    size: usize,
    colours: usize,
    (seed, index): (u64, u64),
    budget: u64,
) -> Result<Board, Found> {
    let name = |colour: usize| {
        NAMES.get(colour).map_or_else(|| format!("k{}", colour + 1), |&name| name.to_owned())
    };
    let blank = Board {
        size,
        colours: (0..colours).map(name).collect(),
        cells: vec![Square::default(); size * size],
    };
    let random = |purpose| Random::new(seed, [index, purpose, (size << 8 | colours) as u64]);
    let found = search(&blank, 1, budget, random(0));
    let Some(mut board) = found.solution else { return Err(found) };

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
