//! Colour Sudoku: a square with no boxes, in which each cell has a number and a colour.
//!
//! Numbers do not repeat in a row or column. Cells that share an edge differ in colour, and of the two,
//! the one whose colour has the higher priority has the higher number.

mod domains;
mod generate;
mod search;
mod text;

pub use generate::generate;
pub use search::{Found, search};
pub use text::read_boards;

/// The most numbers, and the most colours, that a board may have.
pub const MAX_SIZE: usize = 25;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub size: usize,
    /// The names of the colours, highest priority first.
    pub colours: Vec<String>,
    /// The cells in reading order.
    pub cells: Vec<Square>,
}

/// What is known of one cell. Both are counted from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Square {
    pub number: Option<usize>,
    pub colour: Option<usize>,
}
