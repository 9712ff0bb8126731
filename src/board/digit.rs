use std::fmt;

use super::Shape;
use super::set::{Member, Set};
use super::text::symbol;

/// One of a board's symbols, numbered from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Digit(u8);

/// A set of digits, such as the candidates of a cell.
pub type DigitSet = Set<Digit>;

impl Digit {
    /// The digit with this number, or `None` unless it is from 1 to 25. In a row of numbers, 0 is a blank.
    pub fn new(number: u8) -> Option<Digit> {
        (1..=Shape::MAX_SIZE as u8).contains(&number).then_some(Digit(number))
    }

    /// The digit's number, from 1.
    pub fn number(self) -> u8 {
        self.0
    }
}

impl Member for Digit {
    fn from_index(index: usize) -> Self {
        Digit(index as u8 + 1)
    }

    fn index(self) -> usize {
        usize::from(self.0 - 1)
    }
}

impl fmt::Display for Digit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        char::from(symbol(self.0)).fmt(f)
    }
}
