//! A grid as text.

use std::borrow::Cow;
use std::fmt::{self, Write};
use std::str::FromStr;

use super::{Grid, Pencilmarks, Shape};
use crate::support::named::named_enum;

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
    /// A symbol that is a blank, besides the usual ones.
    pub blank: Option<char>,
}

impl Notation {
    pub const CLASSIC: Notation = Notation::of(Shape::CLASSIC);

    /// The usual way to write a board.
    pub const fn of(shape: Shape) -> Notation {
        Notation { shape, alphabet: Alphabet::FromOne, blank: None }
    }

    /// Whether letters are among its digits.
    #[cfg(feature = "files")]
    pub fn has_letters(self) -> bool {
        self.shape.size() > 9 || self.alphabet == Alphabet::Letters
    }

    /// Reads a whole grid from one piece of text.
    #[inline]
    pub fn read(self, text: &[u8]) -> Result<Grid, ParseGridError> {
        if self == Notation::CLASSIC
            && let Some(grid) = read_classic(text.trim_ascii())
        {
            return Ok(grid);
        }
        if self == Notation::of(self.shape) && text.len() == self.shape.cell_count() {
            let mut grid = Grid::blank(self.shape);
            if read_symbols(text, grid.numbers_mut(), self.shape) {
                return Ok(grid);
            }
        }
        let text = String::from_utf8_lossy(text);
        self.read_cells(split_cells(&with_dots(&text, self.blank)).into_iter())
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
        let mut numbers = Vec::with_capacity(cells.len());
        // The first of the rarer blanks, and how many are like it.
        let mut rare: Option<(usize, String, usize)> = None;
        for (index, cell) in cells.enumerate() {
            let cell = cell.as_ref();
            let number = self.number(cell);
            match &mut rare {
                _ if number.is_some() => {}
                Some((_, first, count)) if first == cell => *count += 1,
                None if RARE_BLANKS.contains(&cell) => rare = Some((index, cell.to_owned(), 1)),
                _ => return Err(ParseGridError::bad_cell(index, cell, shape)),
            }
            numbers.push(number.unwrap_or(0));
        }
        let grid = Grid::from_numbers(shape, &numbers)?;
        match rare {
            // Beside another blank it may be a slip, and without a clue the text is a rule.
            Some((index, cell, count))
                if grid.clue_count() == 0 || grid.clue_count() + count < numbers.len() =>
            {
                Err(ParseGridError::bad_cell(index, &cell, shape))
            }
            _ => Ok(grid),
        }
    }

    /// The digit in one cell, or 0 for a blank.
    pub fn number(self, cell: &str) -> Option<u8> {
        let cell = cell.trim();
        let has_numbers = self.alphabet != Alphabet::Letters;
        let value = match cell.as_bytes() {
            _ if self.blank.is_some_and(|blank| cell.chars().eq([blank])) => return Some(0),
            b"" | b"." | b"_" | b"*" | b".." | b"__" | b"-1" => return Some(0),
            &[symbol] => char::from(symbol).to_digit(36)?,
            &[tens @ b'0'..=b'9', ones @ b'0'..=b'9'] if has_numbers => {
                u32::from(10 * (tens - b'0') + (ones - b'0'))
            }
            _ if NULLS.contains(&cell) => return Some(0),
            _ => match u32::try_from(whole_real(cell).filter(|_| has_numbers)?) {
                Ok(value) => value,
                Err(_) => return Some(0),
            },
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

/// These are blanks in a grid that has no other kind, and whose board has no such symbol.
pub const RARE_BLANKS: [&str; 5] = ["-", "+", "x", "X", "?"];
/// How programs write a missing number.
const NULLS: [&str; 5] = ["null", "None", "nan", "NaN", "<NA>"];

/// A small whole number that is written as a real: `5.0`, `5.` or `5.000e+00`.
fn whole_real(word: &str) -> Option<i8> {
    let is_real = word.starts_with(|it: char| it.is_ascii_digit() || it == '-')
        && (word.contains('.') || word.contains('+'));
    let real: f64 = is_real.then(|| word.parse().ok())??;
    (real.fract() == 0.0 && (-1.0..100.0).contains(&real)).then_some(real as i8)
}

/// Whether a word is one cell, where others like it stand beside it.
pub fn is_one_cell(word: &str) -> bool {
    word.len() <= 2 || NULLS.contains(&word) || whole_real(word).is_some()
}

/// The text with a dot for each of its own blanks.
pub fn with_dots(text: &str, blank: Option<char>) -> Cow<'_, str> {
    blank.map_or(text.into(), |blank| text.replace(blank, ".").into())
}

/// Each symbol of a text.
pub fn symbols(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive(|_| true)
}

/// Whether a text is a list of pairs or triples, such as `[[1, 4], [1, 5], ...]`.
pub fn is_coordinates(text: &str) -> bool {
    let mut lists = text.split(['[', '(']).filter_map(|rest| rest.split_once([']', ')']));
    text.starts_with(['[', '('])
        && lists.clone().nth(3).is_some()
        && lists.all(|(list, _)| (1..=2).contains(&list.matches(',').count()))
}

/// Reads exactly 81 symbols.
#[inline]
fn read_classic(symbols: &[u8]) -> Option<Grid> {
    let mut numbers = [0; 81];
    let is_read = symbols.len() == 81 && read_symbols(symbols, &mut numbers, Shape::CLASSIC);
    is_read.then(|| Grid::classic(numbers))
}

/// Turns dots, digits and capitals into numbers, and says whether they all suit the board. Both slices have a byte for
/// each cell.
#[inline(always)]
pub(super) fn read_symbols(symbols: &[u8], numbers: &mut [u8], shape: Shape) -> bool {
    let of_digit = |symbol: u8| if symbol == b'.' { 0 } else { symbol.wrapping_sub(b'0') };
    let of_letter =
        |symbol: u8| if symbol >= b'A' { symbol.wrapping_sub(b'A' - 10) } else { u8::MAX };
    let of_digit_or_letter = |it: u8| if it <= b'9' { of_digit(it) } else { of_letter(it) };
    let size = shape.size() as u8;
    match size {
        ..=9 => map_cells(symbols, numbers, size, of_digit),
        _ => map_cells(symbols, numbers, size, of_digit_or_letter),
    }
}

/// Whether a character only stands between cells, or around them.
pub fn is_decoration(symbol: char) -> bool {
    let is_bracket = matches!(symbol, '[' | ']' | '(' | ')' | '{' | '}' | '"' | '\'');
    is_bracket
        || symbol.is_whitespace()
        || matches!(symbol, '|' | ',' | ';' | '/' | '=' | '─'..='╿')
}

/// The cells in a grid or one of its rows: separated numbers, or symbols in groups of one length.
pub fn split_cells(text: &str) -> Vec<&str> {
    if is_coordinates(text) {
        return Vec::new();
    }
    if text.starts_with('[') && ["\"\"", "\" \"", "''"].iter().any(|empty| text.contains(empty)) {
        // In a list of strings, an empty one is a cell.
        let items = Vec::from_iter(text.split(',').map(|item| item.trim_matches(is_decoration)));
        if items.iter().all(|item| is_one_cell(item)) {
            return items;
        }
    }
    let words: Vec<&str> = text.split(is_decoration).filter(|word| !word.is_empty()).collect();
    if words.len() >= 4 && words.iter().all(|word| is_one_cell(word)) {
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
pub fn symbol(number: u8) -> u8 {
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
    let start = out.len();
    out.resize(start + numbers.len(), 0);
    fill_with_symbols(numbers, &mut out[start..]);
}

/// The same into a byte for each cell.
#[cfg(feature = "files")]
#[inline(always)]
pub fn fill_with_symbols(numbers: &[u8], symbols: &mut [u8]) {
    // A blank wraps round, and is then held at the number that wraps back to a dot.
    let digit = |number: u8| number.wrapping_sub(1).min(b'.'.wrapping_sub(b'1')).wrapping_add(b'1');
    let digit_or_letter = |it: u8| digit(it) + if it > 9 { b'A' - b'9' - 1 } else { 0 };
    match numbers.len() {
        ..=81 => map_cells(numbers, symbols, u8::MAX, digit),
        _ => map_cells(numbers, symbols, u8::MAX, digit_or_letter),
    };
}

/// Maps each cell of a grid, and says whether no result is above `limit`.
#[inline(always)]
fn map_cells(from: &[u8], to: &mut [u8], limit: u8, map: impl Fn(u8) -> u8) -> bool {
    match from.len() {
        // A known length unrolls the loop.
        81 => map_chunks::<32>(&from[..81], &mut to[..81], limit, map),
        // No board has fewer than 16 cells.
        _ => map_chunks::<16>(from, to, limit, map),
    }
}

/// The same for at least `N` cells, `N` at a time. The last chunk overlaps the others. With no branch for each cell, this
/// compiles to vector code.
#[inline(always)]
fn map_chunks<const N: usize>(
    from: &[u8],
    to: &mut [u8],
    limit: u8,
    map: impl Fn(u8) -> u8,
) -> bool {
    #[inline(always)]
    fn map_chunk<const N: usize>(
        from: &[u8; N],
        to: &mut [u8; N],
        largest: &mut [u8; N],
        map: impl Fn(u8) -> u8,
    ) {
        for ((&from, to), largest) in { *from }.iter().zip(to).zip(largest) {
            *to = map(from);
            *largest = (*to).max(*largest);
        }
    }
    let mut largest = [0; N];
    for (from, to) in from.as_chunks().0.iter().zip(to.as_chunks_mut().0) {
        map_chunk(from, to, &mut largest, &map);
    }
    if let (Some(from), Some(to)) = (from.last_chunk(), to.last_chunk_mut()) {
        map_chunk(from, to, &mut largest, &map);
    }
    largest.iter().fold(true, |are_within, &result| are_within & (result <= limit))
}

impl Grid {
    /// Reads a grid whose board is known, such as one with boxes of 3x2. Its digits start at 1.
    pub fn parse_as(text: &str, shape: Shape) -> Result<Grid, ParseGridError> {
        Notation::of(shape).read(text.as_bytes())
    }
}

/// Reads the cells in reading order, as symbols (`1` to `9`, then `A` to `P`) or as separated numbers.
/// A blank is `.`, `0`, `_` or `*`, or else `-`, `+`, `x` or `?` throughout. The number of cells gives the board, by [`Shape::of_size`].
/// Pencilmarks are 729 symbols, nine for each cell.
impl FromStr for Grid {
    type Err = ParseGridError;

    fn from_str(text: &str) -> Result<Grid, ParseGridError> {
        if let Some(marks) = Pencilmarks::read(text.trim().as_bytes()) {
            return Ok(Grid::of_pencilmarks(marks));
        }
        let shape = read_classic(text.as_bytes()).map_or_else(
            || Shape::of_cell_count(split_cells(text).len()),
            |grid| Some(grid.shape()),
        );
        Grid::parse_as(text, shape.unwrap_or(Shape::CLASSIC))
    }
}

/// Writes the grid on one line, with `.` for a blank, or else its pencilmarks. Its variant is not written.
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(marks) = &self.rules().marks {
            return marks.fmt(f);
        }
        self.numbers().iter().try_for_each(|&number| f.write_char(symbol(number).into()))
    }
}
