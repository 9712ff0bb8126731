//! The values of one column.

use std::fmt;
use std::io::Write;
use std::ops::Range;

use super::OriginalValues;
use crate::board::{Grids, Shape, write_symbols};

/// A column's type, for the formats that have types.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Text,
    Integer,
    Real,
    /// Whole numbers that need more than 63 bits: themselves in JSON, and text in Parquet.
    LargeInteger,
    /// A small number for each cell of a board: an array in NumPy's files, and text in other formats.
    Cells,
    /// Lists, objects or truth values: themselves in JSON, and text in other formats.
    Json,
}

/// One value of a [`Table`](crate::Table). It displays as it stands in a CSV file, without quotes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value<'a> {
    /// It is not known, or there is none.
    Missing,
    /// A whole number.
    Integer(u64),
    /// A number, and the decimal places with which it is written.
    Decimal(f64, u8),
    /// One of the library's own names, such as a status.
    Name(&'static str),
    /// Any text. What comes from a file may not be UTF-8.
    Text(&'a [u8]),
    /// A grid: one number for each cell, with 0 for a blank.
    Grid(&'a [u8]),
}

impl Value<'_> {
    /// A number or a null, unless the value is neither. An input's own numbers are kept as text.
    pub(crate) fn as_integer(self) -> Option<Option<i64>> {
        match self {
            Value::Missing => Some(None),
            Value::Integer(number) => i64::try_from(number).ok().map(Some),
            Value::Text(text) => str::from_utf8(text).ok()?.parse().ok().map(Some),
            _ => None,
        }
    }

    pub(crate) fn as_real(self) -> Option<Option<f64>> {
        match self {
            Value::Missing => Some(None),
            Value::Decimal(number, _) => Some(Some(number)),
            // A longer integer would lose digits.
            Value::Text(text) if text.len() > 16 && text[1..].iter().all(u8::is_ascii_digit) => {
                None
            }
            Value::Text(text) => str::from_utf8(text).ok()?.parse().ok().map(Some),
            _ => None,
        }
    }

    /// Appends the value as text.
    #[inline(always)]
    pub fn write(self, text: &mut Vec<u8>) {
        match self {
            Value::Missing => {}
            Value::Integer(number) => {
                text.extend_from_slice(itoa::Buffer::new().format(number).as_bytes())
            }
            Value::Decimal(number, places) => _ = write!(text, "{number:.0$}", usize::from(places)),
            Value::Name(name) => text.extend_from_slice(name.as_bytes()),
            Value::Text(bytes) => text.extend_from_slice(bytes),
            Value::Grid(numbers) => write_symbols(numbers, text),
        }
    }
}

impl fmt::Display for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::new();
        self.write(&mut text);
        f.pad(&String::from_utf8_lossy(&text))
    }
}

/// The values of one column of a [`Table`](crate::Table).
#[derive(Clone, Debug)]
pub struct Values(Storage);

#[derive(Clone, Debug)]
pub(crate) enum Storage {
    Integers(Vec<Option<u64>>),
    Decimals(Vec<Option<f64>>, u8),
    Names(Vec<Option<&'static str>>),
    Texts(Texts),
    /// A grid for every row, and whether the row has one.
    Grids(Grids, Vec<bool>),
}

/// Texts one after another. An empty one is missing, unless it is kept.
#[derive(Clone, Debug, Default)]
pub(crate) struct Texts {
    bytes: Vec<u8>,
    ends: Vec<usize>,
    /// The rows whose text is empty and not missing, in order.
    kept: Vec<usize>,
    /// The values that the texts stand for, and the place of each text's among them.
    original: Option<OriginalValues>,
    places: Vec<u32>,
}

impl Texts {
    /// Adds the text that `write` appends.
    #[inline]
    pub fn push_with(&mut self, write: impl FnOnce(&mut Vec<u8>)) {
        write(&mut self.bytes);
        self.ends.push(self.bytes.len());
    }

    /// Says that the last text is there, though it is empty.
    pub fn keep_last(&mut self) {
        self.kept.push(self.ends.len() - 1);
    }

    /// Says which value the last text stands for. All must be from the same values.
    pub fn push_original(&mut self, values: &OriginalValues, place: u32) {
        self.original.get_or_insert_with(|| values.clone());
        self.places.push(place);
    }

    /// All the texts, with nothing between them.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn iter(&self) -> impl Iterator<Item = &[u8]> {
        (0..self.ends.len()).map(|row| self.get(row))
    }

    #[inline]
    pub fn get(&self, row: usize) -> &[u8] {
        &self.bytes[row.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[row]]
    }
}

impl Default for Values {
    fn default() -> Values {
        Values(Storage::Texts(Texts::default()))
    }
}

impl Values {
    /// The number of rows.
    pub fn len(&self) -> usize {
        match &self.0 {
            Storage::Integers(values) => values.len(),
            Storage::Decimals(values, _) => values.len(),
            Storage::Names(values) => values.len(),
            Storage::Texts(texts) => texts.ends.len(),
            Storage::Grids(_, are_present) => are_present.len(),
        }
    }

    /// Whether there are no rows.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The value in a row, from 0.
    ///
    /// # Panics
    /// If there is no such row.
    #[inline(always)]
    pub fn value(&self, row: usize) -> Value<'_> {
        let value = match &self.0 {
            Storage::Integers(values) => values[row].map(Value::Integer),
            Storage::Decimals(values, places) => {
                values[row].map(|value| Value::Decimal(value, *places))
            }
            Storage::Names(values) => values[row].map(Value::Name),
            Storage::Texts(texts) => {
                let is_there =
                    |text: &&[u8]| !text.is_empty() || texts.kept.binary_search(&row).is_ok();
                Some(texts.get(row)).filter(is_there).map(Value::Text)
            }
            Storage::Grids(grids, are_present) => {
                are_present[row].then(|| Value::Grid(grids.numbers_at(row)))
            }
        };
        value.unwrap_or(Value::Missing)
    }

    /// The values in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Value<'_>> {
        (0..self.len()).map(|row| self.value(row))
    }

    /// In a column of grids, all of them packed. A row that has none holds a blank grid.
    pub fn grids(&self) -> Option<&Grids> {
        if let Storage::Grids(grids, _) = &self.0 { Some(grids) } else { None }
    }

    /// The start of the first text that is not UTF-8.
    pub(crate) fn first_not_utf8(&self) -> Option<String> {
        let Storage::Texts(texts) = &self.0 else { return None };
        let suspects = (!texts.bytes.is_ascii()).then(|| texts.iter())?;
        let text = { suspects }.find(|text| str::from_utf8(text).is_err())?;
        Some(Value::Text(text).to_string().chars().take(40).collect())
    }

    pub(crate) fn storage(&self) -> &Storage {
        &self.0
    }

    /// About how many bytes the values take.
    #[cfg(feature = "parquet")]
    pub(crate) fn size(&self) -> usize {
        match &self.0 {
            Storage::Texts(texts) => texts.bytes.len(),
            _ => self.len() * self.size_of_row(0),
        }
    }

    /// One row's part of that.
    #[cfg(feature = "parquet")]
    pub(crate) fn size_of_row(&self, row: usize) -> usize {
        match &self.0 {
            Storage::Texts(texts) => texts.get(row).len(),
            Storage::Grids(grids, _) => grids.shape().cell_count(),
            _ => size_of::<u64>(),
        }
    }

    /// In a column that is kept from Parquet, its values, and each row's place among them. A column
    /// in which any value has been rewritten has none.
    #[cfg(feature = "parquet")]
    pub(crate) fn original(&self) -> Option<(&OriginalValues, &[u32])> {
        let Storage::Texts(texts) = &self.0 else { return None };
        (texts.places.len() == texts.ends.len())
            .then_some((texts.original.as_ref()?, &texts.places))
    }

    // Each of the following replaces the values. It keeps their memory if they are of the same type.

    pub(crate) fn set_integers(&mut self, new: impl Iterator<Item = Option<u64>>) {
        match &mut self.0 {
            Storage::Integers(values) => refill(values, new),
            other => *other = Storage::Integers(new.collect()),
        }
    }

    pub(crate) fn set_decimals(&mut self, places: u8, new: impl Iterator<Item = Option<f64>>) {
        match &mut self.0 {
            Storage::Decimals(values, known) if *known == places => refill(values, new),
            other => *other = Storage::Decimals(new.collect(), places),
        }
    }

    pub(crate) fn set_names(&mut self, new: impl Iterator<Item = Option<&'static str>>) {
        match &mut self.0 {
            Storage::Names(values) => refill(values, new),
            other => *other = Storage::Names(new.collect()),
        }
    }

    pub(crate) fn set_grids(
        &mut self,
        shape: Shape,
        new: impl Iterator<Item = Option<impl AsRef<[u8]>>>,
    ) {
        let (grids, are_present) = self.clear_for_grids(shape);
        for numbers in new {
            grids.push_numbers(numbers.as_ref().map(AsRef::as_ref));
            are_present.push(numbers.is_some());
        }
    }

    /// Copies some grids of a batch, in which a grid that is not present is blank.
    pub(crate) fn copy_grids(
        &mut self,
        all: &Grids,
        positions: Range<usize>,
        is_present: impl Fn(&[u8]) -> bool,
    ) {
        let (grids, are_present) = self.clear_for_grids(all.shape());
        grids.extend_from(all, positions);
        are_present.extend(grids.numbers().chunks_exact(all.shape().cell_count()).map(is_present));
    }

    fn clear_for_grids(&mut self, shape: Shape) -> (&mut Grids, &mut Vec<bool>) {
        if !matches!(self.0, Storage::Grids(..)) {
            self.0 = Storage::Grids(Grids::new(shape), Vec::new());
        }
        let Storage::Grids(grids, are_present) = &mut self.0 else {
            unreachable!("it has just been set")
        };
        grids.reset(shape);
        are_present.clear();
        (grids, are_present)
    }

    /// The column's texts. A column of another type is emptied first.
    #[inline]
    pub(crate) fn texts_mut(&mut self) -> &mut Texts {
        if !matches!(self.0, Storage::Texts(_)) {
            *self = Values::default();
        }
        let Storage::Texts(texts) = &mut self.0 else { unreachable!("it has just been set") };
        texts
    }

    /// Empties the column for texts.
    pub(crate) fn clear_for_texts(&mut self) -> &mut Texts {
        let texts = self.texts_mut();
        texts.bytes.clear();
        texts.ends.clear();
        texts.kept.clear();
        texts.original = None;
        texts.places.clear();
        texts
    }
}

fn refill<T>(values: &mut Vec<T>, new: impl Iterator<Item = T>) {
    values.clear();
    values.extend(new);
}
