//! Rows as CSV or TSV. This is the usual output, so it is written a column at a time: first the length
//! of every row is found, and then each value goes straight to its place.

use std::borrow::Cow;

use crate::board::{Grids, fill_with_symbols};
use crate::files::formula::escape_formula;
use crate::files::table::{Storage, Texts, Value, Values};

/// The rows that are written together. Their text stays in the first cache while each column is added.
const ROWS_AT_A_TIME: usize = 64;

pub struct Delimited {
    delimiter: u8,
    rules: csv_core::Writer,
}

/// A column whose values need no more quoting.
enum Column<'a> {
    Empty,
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
        let mut text = Vec::new();
        self.write(&Vec::from_iter(names.map(column)), &mut text, &mut Vec::new(), &mut Vec::new());
        text
    }

    /// Replaces `text` with the rows of some columns, `row_ends` with where each ends, and `guarded`
    /// with the row of each field that is given an apostrophe.
    pub fn write(
        &self,
        columns: &[Values],
        text: &mut Vec<u8>,
        row_ends: &mut Vec<usize>,
        guarded: &mut Vec<usize>,
    ) {
        guarded.clear();
        row_ends.clear();
        row_ends.resize(columns.first().map_or(0, Values::len), columns.len());
        let columns = match columns {
            [only] if only.iter().any(is_empty) => {
                vec![self.quoted(only, b"\"\"", guarded)]
            }
            _ => Vec::from_iter(columns.iter().map(|values| self.prepare(values, guarded))),
        };
        columns.iter().for_each(|column| column.add_lengths(row_ends));
        let mut end = 0;
        for length in row_ends.iter_mut() {
            end += *length;
            *length = end;
        }

        // Every byte is written below, so those of the last batch need not be cleared.
        text.resize(end, 0);
        for (first, ends) in (0..).step_by(ROWS_AT_A_TIME).zip(row_ends.chunks(ROWS_AT_A_TIME)) {
            let starts = &mut [0; ROWS_AT_A_TIME][..ends.len()];
            starts.copy_from_slice(ends);
            let ends = std::iter::once(b'\n').chain(std::iter::repeat(self.delimiter));
            for (column, end) in columns.iter().rev().zip(ends) {
                column.prepend(first, Rows { text, starts, end });
            }
        }
    }

    fn prepare<'a>(&self, values: &'a Values, guarded: &mut Vec<usize>) -> Column<'a> {
        match values.storage() {
            Storage::Integers(integers) => Column::Integers(integers),
            Storage::Names(names) => Column::Names(names),
            Storage::Grids(grids, are_present) => Column::Grids(grids, are_present),
            Storage::Texts(texts) if texts.bytes().is_empty() => Column::Empty,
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
    /// Adds the length of each row's value to that of the row.
    fn add_lengths(&self, lengths: &mut [usize]) {
        fn add(lengths: &mut [usize], more: impl Iterator<Item = usize>) {
            lengths.iter_mut().zip(more).for_each(|(length, more)| *length += more);
        }
        match self {
            Column::Empty => {}
            Column::Integers(integers) => {
                // Line numbers mostly have as many digits as the one before.
                let (mut alike, mut length) = (0..0, 0);
                let mut length_of = |number: u64| {
                    if !alike.contains(&number) {
                        length = number.checked_ilog10().unwrap_or(0) + 1;
                        alike = 10u64.pow(length - 1)..10u64.saturating_pow(length);
                    }
                    length as usize
                };
                add(lengths, integers.iter().map(|it| it.map_or(0, &mut length_of)))
            }
            Column::Names(names) => add(lengths, names.iter().map(|it| it.map_or(0, str::len))),
            Column::Grids(grids, are_present) => add(
                lengths,
                are_present.iter().map(|&it| grids.shape().cell_count() * usize::from(it)),
            ),
            Column::Texts(texts) => add(lengths, texts.iter().map(<[u8]>::len)),
        }
    }

    /// Puts its values, from that of row `first` on, before what the rows hold so far.
    fn prepend(&self, first: usize, rows: Rows) {
        match self {
            Column::Empty => rows.prepend(0.., |_, _| 0),
            Column::Integers(integers) => rows.prepend(&integers[first..], |integer, space| {
                integer.map_or(0, |integer| write_integer(integer, space))
            }),
            Column::Names(names) => rows.prepend(&names[first..], |name, space| {
                write_bytes(name.unwrap_or_default().as_bytes(), space)
            }),
            Column::Grids(grids, are_present) => {
                let cells = grids.shape().cell_count();
                let grids = grids.numbers()[first * cells..].chunks_exact(cells);
                rows.prepend(grids.zip(&are_present[first..]), |(numbers, &is_present), space| {
                    if is_present {
                        let start = space.len() - cells;
                        fill_with_symbols(numbers, &mut space[start..]);
                    }
                    cells * usize::from(is_present)
                })
            }
            Column::Texts(texts) => {
                rows.prepend(first.., |row, space| write_bytes(texts.get(row), space))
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
    end: u8,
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
            let (end, space) = self.text[..*start].split_last_mut().expect("there is room");
            *end = self.end;
            *start -= 1 + write(value, space);
        }
    }
}

#[inline(always)]
fn write_bytes(bytes: &[u8], space: &mut [u8]) -> usize {
    let start = space.len() - bytes.len();
    let space = &mut space[start..];
    // Names are short, and two copies of a fixed length take less time than a call.
    if let (Some(&first), Some(&last), ..=8) =
        (bytes.first_chunk::<4>(), bytes.last_chunk::<4>(), bytes.len())
    {
        space.first_chunk_mut().into_iter().for_each(|to| *to = first);
        space.last_chunk_mut().into_iter().for_each(|to| *to = last);
    } else {
        space.copy_from_slice(bytes);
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
