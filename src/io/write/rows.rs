//! Rows, encoded a value at a time straight into bytes.

use std::borrow::Cow;
use std::sync::Arc;

use super::Format;
use crate::board::Grid;
use crate::io::{Heading, Kind};

/// On their way to a Parquet file, values are stored after their length, in this many bytes.
pub(super) const LENGTH_BYTES: usize = 4;

/// Takes a table's values, row by row.
pub trait Values {
    /// A value that is not known.
    fn empty(&mut self);

    /// A whole number.
    fn integer(&mut self, number: u64);

    /// One of the program's own names, which need no escaping.
    fn name(&mut self, name: &'static str);

    /// Several names with spaces between them.
    fn names(&mut self, names: impl Iterator<Item = &'static str>);

    /// A puzzle or a solution.
    fn grid(&mut self, grid: &Grid);

    /// Any text, such as a user's.
    fn text(&mut self, text: &[u8]);

    /// Follows the last value of each row.
    fn end_row(&mut self);
}

#[derive(Clone)]
pub struct Rows {
    format: Format,
    table: Arc<Table>,
    bytes: Vec<u8>,
    /// The column that the next value goes in.
    column: usize,
}

struct Table {
    headings: Vec<Heading>,
    /// For JSON Lines, what stands before each column's value.
    keys: Vec<String>,
    csv: csv_core::Writer,
}

impl Rows {
    pub fn new(format: Format, headings: &[Heading]) -> Rows {
        let key = |(column, heading): (usize, &Heading)| {
            format!(
                "{}{}:",
                if column == 0 { '{' } else { ',' },
                serde_json::Value::from(heading.name.as_str())
            )
        };
        let keys = headings.iter().enumerate().map(key).collect();
        let delimiter = if let Format::Delimited(delimiter) = format { delimiter } else { b',' };
        let csv = csv_core::WriterBuilder::new().delimiter(delimiter).build();
        Rows {
            format,
            table: Arc::new(Table { headings: headings.to_vec(), keys, csv }),
            bytes: Vec::new(),
            column: 0,
        }
    }

    pub fn format(&self) -> Format {
        self.format
    }

    /// What stands before the first row.
    pub fn header(&self) -> Vec<u8> {
        let mut header = Rows {
            format: self.format,
            table: Arc::clone(&self.table),
            bytes: Vec::new(),
            column: 0,
        };
        if let Format::Delimited(_) = self.format() {
            self.table.headings.iter().for_each(|heading| header.text(heading.name.as_bytes()));
            header.end_row();
        }
        header.bytes
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn clear(&mut self) {
        self.bytes.clear();
        self.column = 0;
    }

    fn delimited(&mut self, text: &[u8]) {
        if !self.table.csv.should_quote(text) {
            return self.value(false, |bytes| bytes.extend_from_slice(text));
        }
        let mut quoted = vec![b'"'; 2 * text.len() + 2];
        let (_, _, written) = csv_core::quote(text, &mut quoted[1..], b'"', b'\\', true);
        self.value(false, |bytes| bytes.extend_from_slice(&quoted[..written + 2]));
    }

    #[inline(always)]
    fn value(&mut self, is_string: bool, write: impl FnOnce(&mut Vec<u8>)) {
        let bytes = &mut self.bytes;
        let start = bytes.len();
        match self.format {
            Format::Delimited(delimiter) if self.column > 0 => bytes.push(delimiter),
            Format::Delimited(_) => {}
            Format::JsonLines => {
                bytes.extend_from_slice(self.table.keys[self.column].as_bytes());
                bytes.extend(is_string.then_some(b'"'));
            }
            Format::Parquet => bytes.extend_from_slice(&[0; LENGTH_BYTES]),
        }
        write(bytes);
        match self.format {
            Format::Delimited(_) => {}
            Format::JsonLines => bytes.extend(is_string.then_some(b'"')),
            Format::Parquet => {
                let (length, value) = bytes[start..].split_at_mut(LENGTH_BYTES);
                length.copy_from_slice(&(value.len() as u32).to_le_bytes());
            }
        }
        self.column += 1;
    }
}

impl Values for Rows {
    #[inline]
    fn empty(&mut self) {
        let null: &[u8] = if self.format() == Format::JsonLines { b"null" } else { b"" };
        self.value(false, |bytes| bytes.extend_from_slice(null));
    }

    #[inline]
    fn integer(&mut self, number: u64) {
        self.value(false, |bytes| {
            bytes.extend_from_slice(itoa::Buffer::new().format(number).as_bytes())
        });
    }

    #[inline]
    fn name(&mut self, name: &'static str) {
        self.value(true, |bytes| bytes.extend_from_slice(name.as_bytes()));
    }

    #[inline]
    fn names(&mut self, names: impl Iterator<Item = &'static str>) {
        self.value(true, |bytes| write_names(names, bytes));
    }

    #[inline]
    fn grid(&mut self, grid: &Grid) {
        self.value(true, |bytes| grid.write_symbols(bytes));
    }

    /// It stays text in every format, and in a spreadsheet.
    fn text(&mut self, text: &[u8]) {
        match self.format() {
            _ if text.is_empty() => self.empty(),
            Format::Delimited(_) => self.delimited(&inert(text)),
            Format::Parquet => self.value(false, |bytes| bytes.extend_from_slice(text)),
            Format::JsonLines => {
                let text = String::from_utf8_lossy(text);
                let number = (self.table.headings[self.column].kind != Kind::Text)
                    .then(|| text.parse().ok())
                    .flatten();
                let value = number.map_or_else(|| text.into(), serde_json::Value::Number);
                self.value(false, |bytes| bytes.extend_from_slice(value.to_string().as_bytes()));
            }
        }
    }

    #[inline]
    fn end_row(&mut self) {
        match self.format() {
            // Readers skip an empty line, and the row would be lost.
            Format::Delimited(_)
                if self.column == 1 && self.bytes.last().is_none_or(|&last| last == b'\n') =>
            {
                self.bytes.extend_from_slice(b"\"\"\n");
            }
            Format::Delimited(_) => self.bytes.push(b'\n'),
            Format::JsonLines => self.bytes.extend_from_slice(b"}\n"),
            Format::Parquet => {}
        }
        self.column = 0;
    }
}

/// Appends names with spaces between them.
#[inline]
pub fn write_names(names: impl Iterator<Item = &'static str>, bytes: &mut Vec<u8>) {
    for (index, name) in names.enumerate() {
        bytes.extend((index > 0).then_some(b' '));
        bytes.extend_from_slice(name.as_bytes());
    }
}

/// The text, after an apostrophe if a spreadsheet would run it. A plain number, with a decimal point or
/// comma, is safe.
pub fn inert(text: &[u8]) -> Cow<'_, [u8]> {
    let is_number = || {
        let is_numeric = text.iter().all(|byte| b"0123456789.,+-eE ".contains(byte));
        is_numeric && String::from_utf8_lossy(text).trim().replace(',', ".").parse::<f64>().is_ok()
    };
    let starts_as_one = matches!(text.first(), Some(b'\t' | b'\r'))
        || matches!(text.trim_ascii_start().first(), Some(b'=' | b'+' | b'-' | b'@'));
    if starts_as_one && !is_number() { [b"'", text].concat().into() } else { text.into() }
}
