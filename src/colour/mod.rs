//! Colour Sudoku: a square with no boxes, in which each cell has a number and a colour.
//!
//! Numbers do not repeat in a row or column. Cells that share an edge differ in colour, and of the two,
//! the one whose colour has the higher priority has the higher number.
//!
//! ```
//! use sudokumill::Source;
//! use sudokumill::colour::ColourBoard;
//!
//! let boards = ColourBoard::read_all(Source::bytes("2 2\nr g\n2# *#\n*# *#\n"))?;
//! let solutions = boards[0].solve(2, 1000);
//! assert_eq!((solutions.count, solutions.gave_up), (1, false));
//! # Ok::<(), sudokumill::FileError>(())
//! ```

mod domains;
mod generate;
mod search;
mod text;

pub use generate::NoBoard;

use crate::files::error::FileError;
use crate::files::read::Source;
use crate::support::random::Random;

/// A puzzle or a solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ColourBoard {
    size: usize,
    /// The names of the colours, highest priority first.
    colours: Vec<String>,
    /// The cells in reading order.
    cells: Vec<Square>,
}

/// What is known of one cell. Both are counted from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Square {
    number: Option<usize>,
    colour: Option<usize>,
}

/// What the search of a board found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solutions {
    /// The number of solutions, up to the search's limit.
    pub count: u64,
    /// One of them.
    pub solution: Option<ColourBoard>,
    /// The search ran out of its steps, so there may be more.
    pub gave_up: bool,
}

impl ColourBoard {
    /// The most numbers, and the most colours, that a board may have.
    pub const MAX_SIZE: usize = 25;

    /// Reads all the boards of a file.
    pub fn read_all(source: Source) -> Result<Vec<ColourBoard>, FileError> {
        let name = source.to_string();
        text::read_boards(&source.into_text()?).map_err(|fault| fault.in_file(name))
    }

    /// The names of the colours, highest priority first.
    pub fn colours(&self) -> &[String] {
        &self.colours
    }

    /// Counts solutions up to `limit`. It gives up after `max_steps` guesses in a row that find no new one.
    pub fn solve(&self, limit: u64, max_steps: u64) -> Solutions {
        let found = search::search(self, limit, max_steps, Random::new(0, [0; 3]));
        Solutions { count: found.count, solution: found.solution, gave_up: found.gave_up }
    }
}
