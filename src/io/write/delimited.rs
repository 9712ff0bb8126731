//! Rows as CSV or TSV. This is the usual output, so each column is made ready once for a whole table,
//! and rows are then written into space that is known to be enough.

use std::borrow::Cow;

use crate::board::{Shape, write_classic_symbols};
use crate::table::{Storage, Texts, Value, Values};

pub struct Delimited {
    delimiter: u8,
    rules: csv_core::Writer,
}

/// A column whose values need no more quoting.
enum Column<'a> {
    Integers(&'a [Option<u64>]),
    Names(&'a [Option<&'static str>]),
    Classic(&'a [[u8; 81]], &'a [bool]),
    Texts(Cow<'a, Texts>),
}

impl Delimited {
    pub fn new(delimiter: u8) -> Delimited {
        Delimited { delimiter, rules: csv_core::WriterBuilder::new().delimiter(delimiter).build() }
    }

    pub fn header<'a>(&self, names: impl Iterator<Item = &'a str>) -> Vec<u8> {
        let column = |name: &str| {
            let mut values = Values::default();
            values.clear_for_texts().push_with(|text| text.extend_from_slice(name.as_bytes()));
            values
        };
        let mut text = Vec::new();
        self.write(&Vec::from_iter(names.map(column)), &mut text, &mut Vec::new());
        text
    }

    /// Replaces `text` with the rows of some columns, and appends where each ends.
    pub fn write(&self, columns: &[Values], text: &mut Vec<u8>, row_ends: &mut Vec<usize>) {
        let rows = columns.first().map_or(0, Values::len);
        let columns = Vec::from_iter(columns.iter().map(|values| self.prepare(values)));
        let separators = rows * (columns.len() + 2);
        text.resize(separators + columns.iter().map(Column::most_bytes).sum::<usize>(), 0);
        let (space, mut end) = (text.as_mut_slice(), 0);
        row_ends.extend((0..rows).map(|row| {
            let start = end;
            for column in &columns {
                end += column.write(row, &mut space[end..]);
                space[end] = self.delimiter;
                end += 1;
            }
            if end == start + 1 {
                // Readers skip an empty line, and the row would be lost.
                space[start..start + 2].copy_from_slice(b"\"\"");
                end += 2;
            }
            space[end - 1] = b'\n';
            end
        }));
        text.truncate(end);
    }

    fn prepare<'a>(&self, values: &'a Values) -> Column<'a> {
        match values.storage() {
            Storage::Integers(integers) => Column::Integers(integers),
            Storage::Names(names) => Column::Names(names),
            Storage::Grids(grids, are_present) if grids.shape() == Shape::CLASSIC => {
                Column::Classic(grids.numbers().as_chunks().0, are_present)
            }
            Storage::Texts(texts) if self.are_plain(texts) => Column::Texts(Cow::Borrowed(texts)),
            _ => {
                let mut texts = Texts::default();
                values
                    .iter()
                    .for_each(|value| texts.push_with(|text| self.write_value(value, text)));
                Column::Texts(Cow::Owned(texts))
            }
        }
    }

    /// Whether it is quickly seen that no text needs quotes, or could be a formula.
    fn are_plain(&self, texts: &Texts) -> bool {
        let bytes = texts.bytes();
        let starts_safely =
            |text: &[u8]| text.first().is_none_or(|&it| it.is_ascii_alphanumeric() || it == b'.');
        bytes.is_empty()
            || memchr::memchr2(self.delimiter, b'"', bytes).is_none()
                && memchr::memchr2(b'\r', b'\n', bytes).is_none()
                && texts.iter().all(starts_safely)
    }

    fn write_value(&self, value: Value, text: &mut Vec<u8>) {
        // The library's own values need no quotes.
        let Value::Text(field) = value else { return value.write(text) };
        let field = escape_formula(field);
        if !self.rules.should_quote(&field) {
            return text.extend_from_slice(&field);
        }
        let mut quoted = vec![b'"'; 2 * field.len() + 2];
        let (_, _, written) = csv_core::quote(&field, &mut quoted[1..], b'"', b'\\', true);
        text.extend_from_slice(&quoted[..written + 2]);
    }
}

impl Column<'_> {
    fn most_bytes(&self) -> usize {
        match self {
            Column::Integers(integers) => {
                let largest = integers.iter().flatten().max().copied().unwrap_or(0);
                integers.len() * digit_count(largest)
            }
            Column::Names(names) => names.iter().flatten().map(|name| name.len()).sum(),
            Column::Classic(grids, _) => grids.as_flattened().len(),
            Column::Texts(texts) => texts.bytes().len(),
        }
    }

    /// Writes a row's value at the start of some space, and returns its length.
    #[inline(always)]
    fn write(&self, row: usize, space: &mut [u8]) -> usize {
        let text = match self {
            Column::Integers(integers) => {
                return integers[row].map_or(0, |it| write_integer(it, space));
            }
            Column::Classic(grids, are_present) if are_present[row] => {
                write_classic_symbols(&grids[row], space.first_chunk_mut().expect("there is room"));
                return 81;
            }
            Column::Classic(..) => b"",
            Column::Names(names) => names[row].unwrap_or_default().as_bytes(),
            Column::Texts(texts) => texts.get(row),
        };
        if !text.is_empty() {
            space[..text.len()].copy_from_slice(text);
        }
        text.len()
    }
}

#[inline(always)]
fn digit_count(number: u64) -> usize {
    number.checked_ilog10().unwrap_or(0) as usize + 1
}

/// The digits go straight to their place, since copying so few costs more than finding them.
#[inline(always)]
fn write_integer(mut number: u64, space: &mut [u8]) -> usize {
    let length = digit_count(number);
    for digit in space[..length].iter_mut().rev() {
        (*digit, number) = (b'0' + (number % 10) as u8, number / 10);
    }
    length
}

/// The text, after an apostrophe if a spreadsheet would run it as a formula. A plain number, with a
/// decimal point or comma, is safe. A [`Writer`](crate::Writer) does this to all text in CSV and TSV.
pub fn escape_formula(text: &[u8]) -> Cow<'_, [u8]> {
    let is_number = || {
        let is_numeric = text.iter().all(|byte| b"0123456789.,+-eE ".contains(byte));
        is_numeric && String::from_utf8_lossy(text).trim().replace(',', ".").parse::<f64>().is_ok()
    };
    let starts_as_one = matches!(text.first(), Some(b'\t' | b'\r'))
        || matches!(text.trim_ascii_start().first(), Some(b'=' | b'+' | b'-' | b'@'));
    if starts_as_one && !is_number() { [b"'", text].concat().into() } else { text.into() }
}
