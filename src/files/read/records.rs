//! Rows of typed fields.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use smallvec::SmallVec;

use crate::files::table::OriginalValues;

/// The longest record.
pub const MAX_RECORD: usize = 1 << 20;
/// The most keys that the objects of one input may have between them.
const MAX_KEYS: usize = 2048;

pub type Object = Map<String, Value>;

/// Bytes as text, to look at. Kept fields are copied as bytes, so they never pass through this.
pub fn as_text(bytes: &[u8]) -> Cow<'_, str> {
    // The lossy conversion is several times as slow.
    str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::Borrowed)
}

/// What a field's bytes are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Type {
    Text,
    /// A text that is empty, in a container that tells this from a missing value.
    EmptyText,
    /// A number as it was written, so that no digit is lost.
    Number,
    /// A list, an object or a truth value, in JSON.
    Json,
    /// A signed byte for each cell of a grid.
    Cells,
}

impl Type {
    pub fn of(value: &Value) -> Type {
        match value {
            Value::String(text) if text.is_empty() => Type::EmptyText,
            Value::Null | Value::String(_) => Type::Text,
            Value::Number(_) => Type::Number,
            _ => Type::Json,
        }
    }
}

/// One value. A missing value is empty.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Field<'a> {
    pub of_type: Type,
    pub bytes: &'a [u8],
}

impl<'a> Field<'a> {
    pub fn of_text(text: &'a (impl AsRef<[u8]> + ?Sized)) -> Field<'a> {
        Field { of_type: Type::Text, bytes: text.as_ref() }
    }

    /// The bytes that stand for the value in a text file.
    #[inline]
    pub fn written(self) -> Cow<'a, [u8]> {
        if self.of_type == Type::Cells {
            written_cells(self.bytes).into()
        } else {
            self.bytes.into()
        }
    }

    /// The value as text, without the white space round it.
    pub fn text(self) -> Cow<'a, str> {
        match self.written() {
            Cow::Borrowed(bytes) => as_text(bytes.trim_ascii()),
            Cow::Owned(bytes) => as_text(&bytes).into_owned().into(),
        }
    }

    pub fn is_empty(self) -> bool {
        self.of_type != Type::Cells && self.bytes.trim_ascii().is_empty()
    }

    /// Whether it is empty, or is one of the words that programs write for a missing value.
    pub fn is_missing(self) -> bool {
        const WORDS: [&[u8]; 6] = [b"NA", b"N/A", b"NaN", b"null", b"None", b"<NA>"];
        self.is_empty() || WORDS.iter().any(|word| word.eq_ignore_ascii_case(self.bytes))
    }
}

/// Digits side by side or, if any cell is not a digit, numbers with spaces between them.
fn written_cells(cells: &[u8]) -> Vec<u8> {
    if cells.iter().all(|&cell| cell <= 9) {
        return cells.iter().map(|cell| b'0' + cell).collect();
    }
    Vec::from_iter(cells.iter().map(|cell| cell.cast_signed().to_string())).join(" ").into_bytes()
}

/// A JSON value as the text of a field.
pub fn text_of(value: &Value) -> Cow<'_, str> {
    match value {
        Value::Null => "".into(),
        Value::String(text) => text.into(),
        Value::Number(number) => number.as_str().into(),
        other => other.to_string().into(),
    }
}

/// The members of an object, with a number after each key that is taken.
pub fn with_distinct_keys<'a, T>(
    members: impl Iterator<Item = (&'a str, T)>,
) -> impl Iterator<Item = (Cow<'a, str>, T)> {
    let (mut taken, mut last_numbers) = (BTreeSet::new(), BTreeMap::new());
    members.map(move |(key, member)| {
        let mut name = Cow::from(key);
        while !taken.insert(name.clone()) {
            let number = last_numbers.entry(key).or_insert(1);
            *number += 1;
            name = format!("{key}_{number}").into();
        }
        (name, member)
    })
}

/// Records are stored flat, so that a row allocates nothing.
#[derive(Clone, Debug, Default)]
pub struct Records {
    /// The names of the columns, if the container gives them. An object with a new key adds a name.
    pub keys: Vec<String>,
    /// For each column of a Parquet file that is kept, its own values.
    pub originals: Vec<Option<OriginalValues>>,
    bytes: Vec<u8>,
    /// Where each field ends.
    fields: Vec<(usize, Type)>,
    entries: Vec<Entry>,
}

#[derive(Clone, Debug)]
struct Entry {
    line: u64,
    /// The number of fields up to the end of this record.
    fields_end: usize,
    fault: Option<Box<str>>,
}

impl Records {
    pub fn clear(&mut self) {
        self.keys.clear();
        self.originals.clear();
        self.bytes.clear();
        self.fields.clear();
        self.entries.clear();
    }

    #[inline]
    pub fn push(&mut self, field: Field) {
        self.bytes.extend_from_slice(field.bytes);
        self.fields.push((self.bytes.len(), field.of_type));
    }

    #[inline]
    pub fn push_text(&mut self, text: &[u8]) {
        self.push(Field::of_text(text));
    }

    pub fn push_value(&mut self, value: &Value) {
        self.push(Field { of_type: Type::of(value), bytes: text_of(value).as_bytes() });
    }

    /// Makes a record of the fields pushed since the last one. A `fault` says why it can't be a puzzle.
    #[inline]
    pub fn end_record(&mut self, line: u64, fault: Option<&str>) {
        self.entries.push(Entry {
            line,
            fields_end: self.fields.len(),
            fault: fault.map(Box::from),
        });
    }

    /// Adds a record that has a field for each key.
    pub fn add_members<'a>(
        &mut self,
        line: u64,
        members: impl Iterator<Item = (&'a str, Field<'a>)>,
    ) {
        let (known, mut column) = (self.keys.len(), 0);
        let mut fields = SmallVec::<[Field; 16]>::from_elem(Field::of_text(""), known);
        for (key, field) in with_distinct_keys(members) {
            // Keys mostly come in the order of the columns.
            let mut columns = (column..fields.len()).chain(0..column);
            column = columns.find(|&it| self.keys[it] == key).unwrap_or(fields.len());
            if column < fields.len() {
                fields[column] = field;
            } else if column < MAX_KEYS {
                self.keys.push(key.into_owned());
                fields.push(field);
            } else {
                self.keys.truncate(known);
                fields[..known].iter().for_each(|&field| self.push(field));
                return self.end_record(line, Some("the records have over 2,048 different keys"));
            }
        }
        fields.into_iter().for_each(|field| self.push(field));
        self.end_record(line, None);
    }

    pub fn add_object(&mut self, line: u64, members: &[(String, Value)]) {
        let texts = Vec::from_iter(members.iter().map(|(_, value)| text_of(value)));
        let members = members.iter().zip(&texts).map(|((key, value), text)| {
            (&**key, Field { of_type: Type::of(value), bytes: text.as_bytes() })
        });
        self.add_members(line, members);
    }

    pub fn add_copy(&mut self, record: Record) {
        record.fields().for_each(|field| self.push(field));
        self.end_record(record.line(), record.fault());
    }

    /// About how many bytes they take.
    pub fn size(&self) -> usize {
        self.bytes.len() + self.fields.len()
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    #[inline]
    pub fn get(&self, index: usize) -> Record<'_> {
        let first = index.checked_sub(1).map_or(0, |before| self.entries[before].fields_end);
        let entry = &self.entries[index];
        Record { records: self, entry, first, width: entry.fields_end - first }
    }

    pub fn iter(&self) -> impl Iterator<Item = Record<'_>> + Clone {
        (0..self.len()).map(|index| self.get(index))
    }
}

#[derive(Clone, Copy)]
pub struct Record<'a> {
    records: &'a Records,
    entry: &'a Entry,
    first: usize,
    width: usize,
}

impl<'a> Record<'a> {
    pub fn line(self) -> u64 {
        self.entry.line
    }

    pub fn fault(self) -> Option<&'a str> {
        self.entry.fault.as_deref()
    }

    /// The number of fields.
    pub fn width(self) -> usize {
        self.width
    }

    /// About how many bytes it takes.
    pub fn size(self) -> usize {
        self.fields().map(|field| field.bytes.len() + 1).sum()
    }

    /// The number of fields, without the empty ones at the end.
    pub fn used_width(self) -> usize {
        (0..self.width).rfind(|&column| !self.field(column).is_empty()).map_or(0, |last| last + 1)
    }

    /// A field, which is empty beyond the last.
    #[inline]
    pub fn field(self, column: usize) -> Field<'a> {
        if column >= self.width {
            return Field::of_text("");
        }
        let (fields, index) = (&self.records.fields, self.first + column);
        let (start, (end, of_type)) =
            (index.checked_sub(1).map_or(0, |it| fields[it].0), fields[index]);
        Field { of_type, bytes: &self.records.bytes[start..end] }
    }

    pub fn fields(self) -> impl Iterator<Item = Field<'a>> + Clone {
        (0..self.width).map(move |column| self.field(column))
    }

    pub fn text(self, column: usize) -> Cow<'a, str> {
        self.field(column).text()
    }

    pub fn texts(self) -> impl Iterator<Item = Cow<'a, str>> + Clone {
        self.fields().map(Field::text)
    }
}
