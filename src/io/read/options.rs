use crate::board::{Alphabet, Shape};

/// What a [`Reader`](crate::Reader) is told about its input. By default it works everything out.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct InputOptions {
    pub(super) column: Option<String>,
    pub(super) answers: Option<String>,
    pub(super) shape: Option<Shape>,
    pub(super) alphabet: Option<Alphabet>,
}

impl InputOptions {
    /// The puzzle's column, by name or by number from 1.
    pub fn column<'a>(self, column: impl Into<Option<&'a str>>) -> InputOptions {
        InputOptions { column: column.into().map(String::from), ..self }
    }

    /// A column of answers for [`Labeller::checker`](crate::Labeller::checker). It is then taken for
    /// neither the puzzle nor its solution.
    pub fn answers<'a>(self, column: impl Into<Option<&'a str>>) -> InputOptions {
        InputOptions { answers: column.into().map(String::from), ..self }
    }

    /// The board.
    pub fn shape(self, shape: impl Into<Option<Shape>>) -> InputOptions {
        InputOptions { shape: shape.into(), ..self }
    }

    /// The symbols that stand for the digits.
    pub fn alphabet(self, alphabet: impl Into<Option<Alphabet>>) -> InputOptions {
        InputOptions { alphabet: alphabet.into(), ..self }
    }
}
