//! Rows as CSV or TSV. This is the usual output, so it is written a column at a time: first the length
//! of every row is found, and then each value goes straight to its place.

use std::borrow::Cow;

use super::row_text::RowText;
use crate::board::{Grids, fill_with_symbols};
use crate::files::formula::escape_formula;
use crate::files::table::{Storage, Texts, Value, Values};
use crate::solver::lanes::with_wide_vectors;

pub struct Delimited {
    delimiter: u8,
    rules: csv_core::Writer,
}

/// A column whose values need no more quoting.
enum Column<'a> {
    /// The value that every row has.
    Same(&'static str),
    Integers(&'a [Option<u64>]),
    Names(&'a [Option<&'static str>]),
    Grids(&'a Grids, &'a [bool]),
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
        let mut text = RowText::default();
        self.write(&Vec::from_iter(names.map(column)), &mut text, &mut Vec::new());
        text.all().to_vec()
    }

    /// Appends the rows of some columns to `text`, and to `guarded` the row of each field that is given an apostrophe.
    pub fn write(&self, columns: &[Values], text: &mut RowText, guarded: &mut Vec<usize>) {
        let (rows, known) = (columns.first().map_or(0, Values::len), guarded.len());
        let columns = match columns {
            [only] if only.iter().any(is_empty) => vec![self.quoted(only, b"\"\"", guarded)],
            _ => Vec::from_iter(columns.iter().map(|values| self.prepare(values, guarded))),
        };
        guarded[known..].iter_mut().for_each(|row| *row += text.row_count());

        // Each column that varies is written with all that follows it up to the next such column.
        let mut parts = vec![(Column::Same(""), Vec::new())];
        let ends = std::iter::repeat_n(self.delimiter, columns.len().saturating_sub(1));
        for (column, end) in columns.into_iter().zip(ends.chain([b'\n'])) {
            match (column, parts.last_mut()) {
                (Column::Same(value), Some((_, after))) => after.extend(value.bytes().chain([end])),
                (column, _) => parts.push((column, vec![end])),
            }
        }
        let mut lengths = vec![parts.iter().map(|(_, after)| after.len()).sum(); rows];
        parts.iter().for_each(|(column, _)| column.add_lengths(&mut lengths));
        let (text, starts) = (text.make_room(&mut lengths), &mut lengths[..]);
        for (column, after) in parts.iter().rev().filter(|(_, after)| !after.is_empty()) {
            column.prepend(Rows { text, starts, after });
        }
    }

    fn prepare<'a>(&self, values: &'a Values, guarded: &mut Vec<usize>) -> Column<'a> {
        // Comparing addresses is quicker. It may miss equal names, which are then written one by one.
        let address = |name: &Option<&str>| name.map(std::ptr::from_ref);
        match values.storage() {
            Storage::Integers(integers) => Column::Integers(integers),
            Storage::Names(names) => match &names[..] {
                [first, rest @ ..] if rest.iter().all(|name| address(name) == address(first)) => {
                    Column::Same(first.unwrap_or_default())
                }
                _ => Column::Names(names),
            },
            Storage::Grids(grids, are_present) => Column::Grids(grids, are_present),
            Storage::Texts(texts) if texts.bytes().is_empty() => Column::Same(""),
            Storage::Texts(texts) if self.are_plain(texts) => Column::Texts(Cow::Borrowed(texts)),
            _ => self.quoted(values, b"", guarded),
        }
    }

    /// Any column as texts. A column that stands alone needs something for a `missing` value, since
    /// readers skip an empty line.
    fn quoted(&self, values: &Values, missing: &[u8], guarded: &mut Vec<usize>) -> Column<'static> {
        let mut texts = Texts::default();
        for (row, value) in values.iter().enumerate() {
            texts.push_with(|text| match value {
                _ if is_empty(value) => text.extend_from_slice(missing),
                Value::Text(field) => {
                    let escaped = escape_formula(field);
                    guarded.extend((escaped.len() > field.len()).then_some(row));
                    self.write_text(&escaped, text)
                }
                // The library's own values need no quotes.
                _ => value.write(text),
            });
        }
        Column::Texts(Cow::Owned(texts))
    }

    /// Whether it is quickly seen that no text needs quotes, or could be a formula.
    fn are_plain(&self, texts: &Texts) -> bool {
        let bytes = texts.bytes();
        let starts_safely =
            |text: &[u8]| text.first().is_none_or(|&it| it.is_ascii_alphanumeric() || it == b'.');
        memchr::memchr2(self.delimiter, b'"', bytes).is_none()
            && memchr::memchr2(b'\r', b'\n', bytes).is_none()
            && texts.iter().all(starts_safely)
    }

    fn write_text(&self, field: &[u8], text: &mut Vec<u8>) {
        if !self.rules.should_quote(field) {
            return text.extend_from_slice(field);
        }
        let mut quoted = vec![b'"'; 2 * field.len() + 2];
        let (_, _, written) = csv_core::quote(field, &mut quoted[1..], b'"', b'\\', true);
        text.extend_from_slice(&quoted[..written + 2]);
    }
}

fn is_empty(value: Value) -> bool {
    matches!(value, Value::Missing | Value::Text([]))
}

impl Column<'_> {
    /// Adds the length of each row's own value to that of the row.
    fn add_lengths(&self, lengths: &mut [usize]) {
        fn add(lengths: &mut [usize], more: impl Iterator<Item = usize>) {
            lengths.iter_mut().zip(more).for_each(|(length, more)| *length += more);
        }
        match self {
            Column::Same(_) => {}
            Column::Integers(integers) => {
                // Line numbers mostly have as many digits as the one before.
                let (mut alike, mut length) = (0..0, 0);
                let mut length_of = |number: u64| {
                    if !alike.contains(&number) {
                        length = number.checked_ilog10().unwrap_or(0) + 1;
                        alike = if length == 1 { 0 } else { 10u64.pow(length - 1) }
                            ..10u64.saturating_pow(length);
                    }
                    length as usize
                };
                add(lengths, integers.iter().map(|it| it.map_or(0, &mut length_of)))
            }
            Column::Names(names) => add(lengths, names.iter().map(|it| it.map_or(0, str::len))),
            Column::Grids(grids, are_present) => {
                let cells = grids.shape().cell_count();
                add(lengths, are_present.iter().map(|&it| if it { cells } else { 0 }))
            }
            Column::Texts(texts) => add(lengths, texts.iter().map(<[u8]>::len)),
        }
    }

    /// Puts its values before what the rows hold so far.
    fn prepend(&self, rows: Rows) {
        match self {
            Column::Same(_) => rows.prepend(0.., |_, _| 0),
            Column::Integers(integers) => rows.prepend(*integers, |integer, space| {
                integer.map_or(0, |integer| write_integer(integer, space))
            }),
            Column::Names(names) => rows.prepend(*names, |name, space| {
                write_bytes(name.unwrap_or_default().as_bytes(), space)
            }),
            Column::Grids(grids, are_present) => with_wide_vectors(
                #[inline(always)]
                || match grids.as_classic() {
                    Some(grids) => rows.prepend(grids.iter().zip(*are_present), write_grid),
                    None => {
                        let grids = grids.numbers().chunks_exact(grids.shape().cell_count());
                        rows.prepend(grids.zip(*are_present), write_grid)
                    }
                },
            ),
            Column::Texts(texts) => {
                rows.prepend(0.., |row, space| write_bytes(texts.get(row), space))
            }
        }
    }
}

/// Some rows that are being written from right to left, which is the order in which digits are found.
struct Rows<'a> {
    text: &'a mut [u8],
    /// Where the written part of each starts.
    starts: &'a mut [usize],
    /// What follows each value.
    after: &'a [u8],
}

impl Rows<'_> {
    /// `write` puts a value at the end of some space, and returns its length.
    #[inline(always)]
    fn prepend<T>(
        self,
        values: impl IntoIterator<Item = T>,
        write: impl Fn(T, &mut [u8]) -> usize,
    ) {
        for (start, value) in self.starts.iter_mut().zip(values) {
            let space = &mut self.text[..*start];
            let end = space.len() - self.after.len();
            match *self.after {
                [delimiter] => space[end] = delimiter,
                _ => _ = write_bytes(self.after, space),
            }
            *start = end - write(value, &mut space[..end]);
        }
    }
}

#[inline(always)]
fn write_grid((numbers, &is_present): (impl AsRef<[u8]>, &bool), space: &mut [u8]) -> usize {
    let numbers = numbers.as_ref();
    if is_present {
        let start = space.len() - numbers.len();
        fill_with_symbols(numbers, &mut space[start..]);
    }
    numbers.len() * usize::from(is_present)
}

#[inline(always)]
fn write_bytes(bytes: &[u8], space: &mut [u8]) -> usize {
    /// Most texts are short, and two copies of a fixed length take less time than a call.
    #[inline(always)]
    fn copy_ends<const N: usize>(bytes: &[u8], space: &mut [u8]) {
        if let (Some(&first), Some(&last)) = (bytes.first_chunk::<N>(), bytes.last_chunk::<N>()) {
            space.first_chunk_mut().into_iter().for_each(|to| *to = first);
            space.last_chunk_mut().into_iter().for_each(|to| *to = last);
        }
    }
    let start = space.len() - bytes.len();
    let space = &mut space[start..];
    match bytes.len() {
        2..4 => copy_ends::<2>(bytes, space),
        4..8 => copy_ends::<4>(bytes, space),
        8..=16 => copy_ends::<8>(bytes, space),
        _ => space.copy_from_slice(bytes),
    }
    bytes.len()
}

#[inline(always)]
fn write_integer(mut number: u64, space: &mut [u8]) -> usize {
    static PAIRS: [[u8; 2]; 100] = {
        let (mut pairs, mut number) = ([[0; 2]; 100], 0);
        while number < 100 {
            pairs[number as usize] = [b'0' + number / 10, b'0' + number % 10];
            number += 1;
        }
        pairs
    };
    let mut start = space.len();
    while number >= 100 {
        start -= 2;
        space[start..start + 2].copy_from_slice(&PAIRS[(number % 100) as usize]);
        number /= 100;
    }
    let [tens, ones] = PAIRS[number as usize];
    let first = start - 1 - usize::from(number >= 10);
    (space[first], space[start - 1]) = (tens, ones);
    space.len() - first
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn integers_of_every_length_are_written_whole() {
        let powers = (0..20).map(|power| 10u64.pow(power));
        let numbers = powers.flat_map(|it| [it - 1, it, it + 1, it / 7 * 3]).chain([u64::MAX]);
        let (mut values, mut text) = (Values::default(), RowText::default());
        values.set_integers(numbers.clone().map(Some));
        Delimited::new(b',').write(&[values], &mut text, &mut Vec::new());
        let expected = String::from_iter(numbers.map(|number| format!("{number}\n")));
        assert_eq!(str::from_utf8(text.all()), Ok(&*expected));
    }
}
