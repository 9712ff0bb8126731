//! Every container is a table: a file of each kind gives its puzzles and keeps its other fields.

mod fields;
mod puzzles;

use crate::common::data;

fn kind(name: &str) -> Vec<u8> {
    std::fs::read(data("kinds").join(name)).unwrap()
}

/// The cells of a puzzle, as pandas would have them in a row.
fn numbers_of(puzzle: &str) -> Vec<u32> {
    puzzle.chars().map(|symbol| symbol.to_digit(10).unwrap_or(0)).collect()
}
