//! The forms that grids, cells, digits and candidates take in serde.
//!
//! A grid is its one-line text, a digit is its number, a cell is `[row, column]`, and a candidate is
//! `[row, column, digit]`. Both are sequences, since Python tells serde's tuples apart from lists.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Candidate, Cell, Digit, Grid};
use crate::support::named::serde_as_text;

serde_as_text!(Grid);

impl Serialize for Digit {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.number().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Digit {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Digit, D::Error> {
        Digit::new(u8::deserialize(deserializer)?).ok_or_else(|| Error::custom("no such digit"))
    }
}

impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq([self.row(), self.column()])
    }
}

impl<'de> Deserialize<'de> for Cell {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Cell, D::Error> {
        let [row, column] = numbers(deserializer)?;
        Cell::new(row, column).ok_or_else(|| Error::custom("no such cell"))
    }
}

impl Serialize for Candidate {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq([
            self.cell().row(),
            self.cell().column(),
            self.digit().number().into(),
        ])
    }
}

impl<'de> Deserialize<'de> for Candidate {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Candidate, D::Error> {
        let [row, column, digit] = numbers(deserializer)?;
        let digit = u8::try_from(digit)
            .ok()
            .and_then(Digit::new)
            .ok_or_else(|| Error::custom("no such digit"))?;
        let cell = Cell::new(row, column).ok_or_else(|| Error::custom("no such cell"))?;
        Ok(Candidate::new(cell, digit))
    }
}

fn numbers<'de, D: Deserializer<'de>, const N: usize>(
    deserializer: D,
) -> Result<[usize; N], D::Error> {
    let numbers = Vec::<usize>::deserialize(deserializer)?;
    numbers.try_into().map_err(|_| Error::custom(format!("expected {N} numbers")))
}
