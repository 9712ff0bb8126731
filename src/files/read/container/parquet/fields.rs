//! Arrow's values as fields. Lists, maps and structs become JSON, unless they are a grid's cells.

use std::io::Write;
use std::ops::Range;
use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::types::Int8Type;
use arrow_array::{Array, ArrayRef};
use arrow_cast::display::{ArrayFormatter, FormatOptions};
use arrow_cast::{CastOptions, cast, cast_with_options};
use arrow_schema::{DataType, Field, Fields};

use super::file::guarded;
use crate::board::Shape;
use crate::files::error::Fault;
use crate::files::read::records::{self, Records, Type};

/// Some rows of a file.
pub struct Arrays {
    pub fields: Fields,
    /// For each column, its values if it was decoded.
    pub arrays: Vec<Option<ArrayRef>>,
    pub kept: Vec<usize>,
    /// The values that all the rows have after those.
    pub constants: Vec<String>,
    pub lines: Range<u64>,
}

impl Arrays {
    /// Adds a record for each line. A null, and a column that was not decoded, give empty fields.
    pub fn add_to(self, records: &mut Records) -> Result<(), Fault> {
        let of_column = |(column, array): (usize, &Option<ArrayRef>)| {
            let Some(array) = array else { return Ok(None) };
            Ok(Some(match (!self.kept.contains(&column)).then(|| cells(array)).flatten() {
                Some(cells) => (Type::Cells, cells),
                None => (Type::Text, texts(&self.fields[column], array, false)?),
            }))
        };
        let columns: Vec<_> = guarded(|| self.arrays.iter().enumerate().map(of_column).collect())?;
        for (row, line) in self.lines.enumerate() {
            for column in &columns {
                let (of_type, bytes) = column
                    .as_ref()
                    .map_or((Type::Text, &[][..]), |(it, texts)| (*it, texts.get(row)));
                records.push(records::Field { of_type, bytes });
            }
            self.constants.iter().for_each(|value| records.push_text(value.as_bytes()));
            records.end_record(line, None);
        }
        records.originals = self.arrays;
        Ok(())
    }
}

/// The cells of each row, if every row is a list of small whole numbers that is as long as a grid.
fn cells(array: &ArrayRef) -> Option<Texts> {
    let (DataType::List(item) | DataType::LargeList(item) | DataType::FixedSizeList(item, _)) =
        array.data_type()
    else {
        return None;
    };
    let strictly = CastOptions { safe: false, ..CastOptions::default() };
    let of_bytes = DataType::new_large_list(DataType::Int8, true);
    let lists = item
        .data_type()
        .is_integer()
        .then(|| cast_with_options(array, &of_bytes, &strictly).ok())??;
    let lists = lists.as_list::<i64>();
    let are_grids = lists.offsets().lengths().all(|length| Shape::of_cell_count(length).is_some());
    let cells = lists.values().as_primitive::<Int8Type>();
    (are_grids && lists.null_count() == 0).then(|| Texts {
        bytes: cells.iter().map(|cell| cell.unwrap_or(0).cast_unsigned()).collect(),
        bounds: lists.offsets().iter().map(|&at| at as usize).collect(),
    })
}

/// A text for each value of an array.
struct Texts {
    bytes: Vec<u8>,
    /// Where each starts, and where the last ends.
    bounds: Vec<usize>,
}

impl Texts {
    fn get(&self, row: usize) -> &[u8] {
        &self.bytes[self.bounds[row]..self.bounds[row + 1]]
    }
}

/// With `in_json`, strings are quoted and a null is written out.
fn texts(field: &Field, array: &ArrayRef, in_json: bool) -> Result<Texts, Fault> {
    let nulls = array.logical_nulls();
    let each = |write: &dyn Fn(usize, &mut Vec<u8>)| {
        let mut texts = Texts { bytes: Vec::new(), bounds: vec![0] };
        for row in 0..array.len() {
            match &nulls {
                Some(nulls) if nulls.is_null(row) => {
                    texts.bytes.extend_from_slice(if in_json { b"null" } else { b"" })
                }
                _ => write(row, &mut texts.bytes),
            }
            texts.bounds.push(texts.bytes.len());
        }
        Ok(texts)
    };
    let string = |value: &str, text: &mut Vec<u8>| match in_json {
        true => _ = serde_json::to_writer(text, value),
        false => text.extend_from_slice(value.as_bytes()),
    };
    let list = |item: &Field, items: &ArrayRef, bounds: &[usize]| {
        // A slice of a list still holds the items of the other rows.
        let first = bounds[0];
        let items = texts(item, &items.slice(first, bounds[array.len()] - first), true)?;
        each(&|row, text| {
            let items = (bounds[row]..bounds[row + 1]).map(|at| [items.get(at - first)]);
            join(*b"[]", items, text)
        })
    };
    let as_type = |other: &DataType| texts(field, &cast(array, other)?, in_json);

    match array.data_type() {
        DataType::Utf8 => {
            let strings = array.as_string::<i32>();
            each(&|row, text| string(strings.value(row), text))
        }
        DataType::LargeBinary => {
            let is_uuid = field.extension_type_name() == Some("arrow.uuid");
            let values = array.as_binary::<i64>();
            each(&|row, text| match str::from_utf8(values.value(row)) {
                Ok(value) if !is_uuid => string(value, text),
                _ => string(&hexadecimal(values.value(row), is_uuid), text),
            })
        }
        DataType::LargeList(item) => {
            let lists = array.as_list::<i64>();
            let bounds = Vec::from_iter(lists.offsets().iter().map(|&at| at as usize));
            list(item, lists.values(), &bounds)
        }
        DataType::Map(entry, _) => {
            let maps = array.as_map();
            let bounds = Vec::from_iter(maps.offsets().iter().map(|&at| at as usize));
            list(entry, &(Arc::new(maps.entries().clone()) as ArrayRef), &bounds)
        }
        DataType::Struct(fields) => {
            let mut members = Vec::new();
            for (field, values) in fields.iter().zip(array.as_struct().columns()) {
                let key = format!("{}:", serde_json::Value::from(field.name().as_str()));
                members.push((key, texts(field, values, true)?));
            }
            each(&|row, text| {
                let members = members.iter().map(|(key, texts)| [key.as_bytes(), texts.get(row)]);
                join(*b"{}", members, text)
            })
        }
        DataType::Binary | DataType::BinaryView | DataType::FixedSizeBinary(_) => {
            as_type(&DataType::LargeBinary)
        }
        DataType::List(item)
        | DataType::FixedSizeList(item, _)
        | DataType::ListView(item)
        | DataType::LargeListView(item) => as_type(&DataType::LargeList(item.clone())),
        DataType::Dictionary(_, values) => as_type(values),
        // The names of time zones would need a database. The moment is the same in UTC.
        DataType::Timestamp(unit, Some(zone)) if &**zone != "+00:00" => {
            as_type(&DataType::Timestamp(*unit, Some("+00:00".into())))
        }
        other => {
            let is_bare = !in_json || other.is_numeric() || *other == DataType::Boolean;
            let formatter = ArrayFormatter::try_new(array, &FormatOptions::new())?;
            each(&|row, text| match is_bare {
                true => write_bare(formatter.value(row), in_json, text),
                false => string(&formatter.value(row).to_string(), text),
            })
        }
    }
}

/// JSON has no word for the reals that are not finite, so there they are strings.
fn write_bare(value: impl std::fmt::Display, in_json: bool, text: &mut Vec<u8>) {
    let start = text.len();
    _ = write!(text, "{value}");
    if in_json && matches!(&text[start..], b"NaN" | b"inf" | b"-inf") {
        text.insert(start, b'"');
        text.push(b'"');
    }
}

/// Writes items, each of which has some parts, between brackets and with commas between them.
fn join<'a, const PARTS: usize>(
    [open, close]: [u8; 2],
    items: impl Iterator<Item = [&'a [u8]; PARTS]>,
    text: &mut Vec<u8>,
) {
    text.push(open);
    for (index, parts) in items.enumerate() {
        text.extend((index > 0).then_some(b','));
        parts.iter().for_each(|part| text.extend_from_slice(part));
    }
    text.push(close);
}

fn hexadecimal(bytes: &[u8], is_uuid: bool) -> String {
    let digits = bytes.iter().enumerate().flat_map(|(at, byte)| {
        let dash = (is_uuid && [4, 6, 8, 10].contains(&at)).then_some('-');
        [dash, char::from_digit((byte >> 4).into(), 16), char::from_digit((byte & 15).into(), 16)]
    });
    digits.flatten().collect()
}
