//! A table's rows as CSV, TSV, JSON or plain lines.

use std::ops::Range;
use std::sync::Arc;

use serde::de::IgnoredAny;

use super::Format;
use super::delimited::Delimited;
use super::row_text::RowText;
use crate::files::table::{Column, Heading, Kind, Table, Value, Values};

/// A table of this many rows stays in the cache from being filled to being encoded.
const ROWS_IN_CACHE: usize = 256;

/// A table with its rows as text, or for Parquet as arrays. It is reused from batch to batch.
#[derive(Clone)]
pub(crate) struct Encoded {
    pub table: Table,
    pub format: Option<Format>,
    style: Option<Arc<Style>>,
    text: RowText,
    /// The row of each field that has been given an apostrophe.
    pub(super) guarded: Vec<usize>,
    needs_utf8: bool,
    /// The column and the start of a value that is not UTF-8, if the format can't hold that.
    pub(super) not_text: Option<(String, String)>,
    #[cfg(feature = "parquet")]
    pub(super) arrays: Option<super::parquet::Arrays>,
}

enum Style {
    Delimited(Box<Delimited>),
    /// What stands before each column's value, and after the last.
    Json(Vec<String>, &'static [u8]),
    /// Only this column.
    Lines(usize),
}

impl Encoded {
    /// With no format, the table is not encoded.
    pub fn new(format: Option<Format>, headings: Arc<[Heading]>) -> Encoded {
        let delimited = |delimiter| Style::Delimited(Box::new(Delimited::new(delimiter)));
        let json = |start: &str, end| {
            let key = |(column, heading): (usize, &Heading)| {
                let name = serde_json::Value::from(heading.name.as_str());
                format!("{}{name}:", if column == 0 { start } else { "," })
            };
            Style::Json(headings.iter().enumerate().map(key).collect(), end)
        };
        let style = match format {
            Some(Format::Csv) => Some(delimited(b',')),
            Some(Format::Tsv) => Some(delimited(b'\t')),
            Some(Format::JsonLines) => Some(json("{", b"}\n")),
            // The writer turns the first comma into the array's bracket.
            Some(Format::Json) => Some(json(",\n{", b"}")),
            Some(Format::Sdm) => grid_column(&headings).map(Style::Lines),
            Some(Format::Parquet | Format::Npz | Format::Npy) | None => None,
        };
        Encoded {
            #[cfg(feature = "parquet")]
            arrays: (format == Some(Format::Parquet))
                .then(|| super::parquet::Arrays::new(&headings)),
            table: Table::new(headings),
            format,
            style: style.map(Arc::new),
            text: RowText::default(),
            guarded: Vec::new(),
            needs_utf8: matches!(
                format,
                Some(Format::Json | Format::JsonLines | Format::Parquet | Format::Npz)
            ),
            not_text: None,
        }
    }

    /// What stands before the first row.
    pub fn header(&self) -> Vec<u8> {
        let Some(Style::Delimited(style)) = self.style.as_deref() else { return Vec::new() };
        style.header(self.table.headings.iter().map(|heading| heading.name.as_str()))
    }

    /// Encodes the table as it is now.
    pub fn encode(&mut self) {
        self.clear();
        self.append_table();
    }

    /// Encodes `rows` rows, of which `fill` puts a range in the table. Text is made a few rows at a time, and
    /// the table is then left with only the last of them.
    pub fn fill_and_encode<E>(
        &mut self,
        rows: usize,
        fill: impl Fn(Range<usize>, &mut Table) -> Result<(), E>,
    ) -> Result<(), E> {
        self.clear();
        let at_a_time = if self.style.is_some() { ROWS_IN_CACHE } else { usize::MAX };
        for first in (0..rows.max(1)).step_by(at_a_time) {
            fill(first..first + at_a_time.min(rows - first), &mut self.table)?;
            self.append_table();
        }
        Ok(())
    }

    fn clear(&mut self) {
        self.text.clear();
        self.guarded.clear();
        self.not_text = None;
    }

    fn append_table(&mut self) {
        let not_text =
            |(name, values): (&str, &Values)| Some((name.to_owned(), values.first_not_utf8()?));
        if self.needs_utf8 && self.not_text.is_none() {
            self.not_text = self.table.columns().find_map(not_text);
        }
        #[cfg(feature = "parquet")]
        if let Some(arrays) = &mut self.arrays {
            return arrays.refill(&self.table);
        }
        let Encoded { table, style, text, guarded, .. } = self;
        match style.as_deref() {
            Some(Style::Delimited(style)) => style.write(&table.columns, text, guarded),
            Some(Style::Json(keys, end)) => text.push_with(table.len(), |row, text| {
                let values = table.columns.iter().map(|column| column.value(row));
                write_json(values, keys, &table.headings, text);
                text.extend_from_slice(end);
            }),
            Some(Style::Lines(column)) => text.push_with(table.len(), |row, text| {
                table.columns[*column].value(row).write(text);
                text.push(b'\n');
            }),
            None => {}
        }
    }

    pub fn text(&self) -> &[u8] {
        self.text.all()
    }

    pub fn text_of_row(&self, row: usize) -> &[u8] {
        self.text.row(row)
    }
}

/// The column that a `.sdm` file holds: the puzzle, or else another column of grids.
pub(super) fn grid_column(headings: &[Heading]) -> Option<usize> {
    let position = |name| headings.iter().position(|heading| heading.name == name);
    Column::names_of_grids().find_map(position)
}

#[inline]
fn write_json<'a>(
    values: impl Iterator<Item = Value<'a>>,
    keys: &[String],
    headings: &[Heading],
    text: &mut Vec<u8>,
) {
    for (place, ((value, key), heading)) in values.zip(keys).zip(headings).enumerate() {
        if heading.is_optional && place > 0 && value == Value::Missing {
            continue;
        }
        text.extend_from_slice(key.as_bytes());
        match value {
            Value::Missing => text.extend_from_slice(b"null"),
            Value::Integer(_) | Value::Decimal(..) => value.write(text),
            Value::Name(_) | Value::Grid(_) => {
                text.push(b'"');
                value.write(text);
                text.push(b'"');
            }
            Value::Text(json) if heading.is_computed && heading.kind == Kind::Json => {
                text.extend_from_slice(json)
            }
            Value::Text(field) => {
                // The writer refuses a table that has such a field.
                let field = str::from_utf8(field).unwrap_or_default();
                let is_bare = match heading.kind {
                    Kind::Text | Kind::Cells => false,
                    Kind::Json => serde_json::from_str::<IgnoredAny>(field).is_ok(),
                    _ => field.parse::<serde_json::Number>().is_ok(),
                };
                if is_bare {
                    text.extend_from_slice(field.as_bytes());
                } else {
                    serde_json::to_writer(&mut *text, field).expect("it is written to memory");
                }
            }
        }
    }
}
