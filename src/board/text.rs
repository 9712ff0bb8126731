//! A grid as text.

use std::fmt::{self, Write};
use std::str::FromStr;

use super::{Grid, Shape};
use crate::named::named_enum;

/// Why some text or numbers are not a grid.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ParseGridError {
    /// There are too many cells, or too few.
    #[non_exhaustive]
    CellCount {
        /// The number of cells given.
        found: usize,
        /// The board that was expected.
        shape: Shape,
    },
    /// A cell holds something that is neither a digit of the board nor a blank.
    #[non_exhaustive]
    BadCell {
        /// The cell's row, from 1.
        row: usize,
        /// The cell's column, from 1.
        column: usize,
        /// What the cell holds.
        found: String,
    },
}

impl fmt::Display for ParseGridError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            ParseGridError::CellCount { found, shape } => {
                let cells = if *found == 1 { "cell" } else { "cells" };
                write!(f, "{found} {cells} where a {shape} puzzle has {}", shape.cell_count())
            }
            ParseGridError::BadCell { row, column, found } => {
                write!(f, "r{row}c{column} holds '{found}' which is neither a digit nor a blank")
            }
        }
    }
}

impl std::error::Error for ParseGridError {}

impl ParseGridError {
    pub(crate) fn bad_cell(index: usize, found: &str, shape: Shape) -> Self {
        let (row, column) = (index / shape.size() + 1, index % shape.size() + 1);
        let found = found.chars().take(20).flat_map(char::escape_debug).collect();
        ParseGridError::BadCell { row, column, found }
    }
}

named_enum! {
    /// The symbols of a board, named by the first.
    #[non_exhaustive]
    pub enum Alphabet {
        /// `1` to `9`, then letters. `0` is a blank.
        #[strum(serialize = "1")]
        FromOne,
        /// `0` to `9`, then letters.
        #[strum(serialize = "0")]
        FromZero,
        /// Letters only. `0` is a blank.
        #[strum(serialize = "A")]
        Letters,
    }
}

/// How a file writes its puzzles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Notation {
    pub shape: Shape,
    pub alphabet: Alphabet,
}

impl Notation {
    pub const CLASSIC: Notation = Notation { shape: Shape::CLASSIC, alphabet: Alphabet::FromOne };

    /// Reads a whole grid from one piece of text.
    #[inline]
    pub fn read(self, text: &[u8]) -> Result<Grid, ParseGridError> {
        if self == Notation::CLASSIC
            && let Some(grid) = read_classic(text.trim_ascii())
        {
            return Ok(grid);
        }
        self.read_cells(split_cells(&String::from_utf8_lossy(text)).into_iter())
    }

    /// Reads a grid from the text of each cell.
    pub fn read_cells(
        self,
        cells: impl ExactSizeIterator<Item = impl AsRef<str>>,
    ) -> Result<Grid, ParseGridError> {
        let shape = self.shape;
        if cells.len() != shape.cell_count() {
            return Err(ParseGridError::CellCount { found: cells.len(), shape });
        }
        let numbers = cells.enumerate().map(|(index, cell)| {
            self.number(cell.as_ref())
                .ok_or_else(|| ParseGridError::bad_cell(index, cell.as_ref(), shape))
        });
        Grid::from_numbers(shape, &numbers.collect::<Result<Vec<u8>, _>>()?)
    }

    /// The digit in one cell, or 0 for a blank.
    pub fn number(self, cell: &str) -> Option<u8> {
        let cell = cell.trim();
        // A column of numbers that has gaps comes out of pandas as floats.
        let cell = cell.strip_suffix(".0").filter(|whole| !whole.is_empty()).unwrap_or(cell);
        let value = match cell.as_bytes() {
            b"" | b"." | b"_" | b"*" | b".." | b"__" | b"-1" => return Some(0),
            &[symbol] => char::from(symbol).to_digit(36)?,
            &[tens @ b'0'..=b'9', ones @ b'0'..=b'9'] if self.alphabet != Alphabet::Letters => {
                u32::from(10 * (tens - b'0') + (ones - b'0'))
            }
            _ => return None,
        };
        let number = match (self.alphabet, value) {
            (Alphabet::FromZero, _) => value + 1,
            (Alphabet::FromOne, _) | (Alphabet::Letters, 0) => value,
            (Alphabet::Letters, 1..=9) => return None,
            (Alphabet::Letters, _) => value - 9,
        };
        (number as usize <= self.shape.size()).then_some(number as u8)
    }
}

/// Reads exactly 81 symbols. There is no branch for each cell, so this compiles to vector code.
#[inline]
fn read_classic(symbols: &[u8]) -> Option<Grid> {
    let mut numbers: [u8; 81] = symbols.try_into().ok()?;
    let mut largest = 0;
    for number in &mut numbers {
        *number = if *number == b'.' { 0 } else { number.wrapping_sub(b'0') };
        largest = largest.max(*number);
    }
    (largest <= 9).then(|| Grid::classic(numbers))
}

/// Whether a character only stands between cells, or around them.
pub fn is_decoration(symbol: char) -> bool {
    symbol.is_whitespace()
        || "|,;/[](){}\"'=\u{feff}".contains(symbol)
        || ('─'..='╿').contains(&symbol)
}

/// The cells in a grid or one of its rows: separated numbers, or symbols in groups of one length.
pub fn split_cells(text: &str) -> Vec<&str> {
    fn symbols(text: &str) -> impl Iterator<Item = &str> {
        text.split_inclusive(|_| true)
    }
    let words: Vec<&str> = text.split(is_decoration).filter(|word| !word.is_empty()).collect();
    let is_number = |word: &&str| {
        word.len() <= 2 || word.strip_suffix(".0").is_some_and(|whole| whole.len() <= 2)
    };
    if words.len() >= 4 && words.iter().all(is_number) {
        words
    } else if words.iter().all(|word| word.len() == words[0].len()) {
        words.into_iter().flat_map(symbols).collect()
    } else {
        // Joining uneven groups could make one puzzle out of a short one and its rating.
        symbols(text.trim()).collect()
    }
}

/// `.` for a blank, then `1` to `9`, then `A` to `P`.
#[inline]
pub(super) fn symbol(number: u8) -> u8 {
    match number {
        0 => b'.',
        1..=9 => b'0' + number,
        _ => b'A' - 10 + number,
    }
}

/// Appends the one-line form of a grid's numbers.
#[cfg(feature = "files")]
#[inline]
pub fn write_symbols(numbers: &[u8], out: &mut Vec<u8>) {
    match <[u8; 81]>::try_from(numbers) {
        Ok(mut symbols) => {
            symbols.iter_mut().for_each(|symbol| *symbol += if *symbol == 0 { b'.' } else { b'0' });
            out.extend_from_slice(&symbols)
        }
        Err(_) => out.extend(numbers.iter().copied().map(symbol)),
    }
}

impl Grid {
    /// Reads a grid of a known board, in the forms that [`Grid::from_str`] takes.
    pub fn parse(shape: Shape, text: &str) -> Result<Grid, ParseGridError> {
        Notation { shape, ..Notation::CLASSIC }.read(text.as_bytes())
    }
}

impl Grid {
    /// Reads a grid whose board is known, such as one with boxes of 3x2. Its digits start at 1.
    pub fn parse_as(text: &str, shape: Shape) -> Result<Grid, ParseGridError> {
        Notation { shape, alphabet: Alphabet::FromOne }.read(text.as_bytes())
    }
}

/// Reads the cells in reading order, as symbols (`1` to `9`, then `A` to `P`) or as separated numbers.
/// A blank is `.`, `0`, `_` or `*`. The number of cells gives the board, by [`Shape::of_size`].
impl FromStr for Grid {
    type Err = ParseGridError;

    fn from_str(text: &str) -> Result<Grid, ParseGridError> {
        let shape = read_classic(text.as_bytes()).map_or_else(
            || Shape::of_cell_count(split_cells(text).len()),
            |grid| Some(grid.shape()),
        );
        Grid::parse(shape.unwrap_or(Shape::CLASSIC), text)
    }
}

/// Writes the grid on one line, with `.` for a blank.
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.numbers().iter().try_for_each(|&number| f.write_char(symbol(number).into()))
    }
}
