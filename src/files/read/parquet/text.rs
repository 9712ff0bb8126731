//! Arrow's values as text. Lists, maps and structs become JSON.

use std::io::Write;
use std::ops::Range;
use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::{Array, ArrayRef};
use arrow_cast::cast;
use arrow_cast::display::{ArrayFormatter, FormatOptions};
use arrow_schema::{DataType, Field, Fields};

use crate::files::error::Fault;
use crate::files::read::records::Records;

/// Appends a record for each line. A null, and a column that was not decoded, give empty fields.
pub fn push_rows(
    fields: &Fields,
    arrays: &[Option<ArrayRef>],
    lines: Range<u64>,
    records: &mut Records,
) -> Result<(), Fault> {
    let as_texts = |(field, array): (&Arc<Field>, &Option<ArrayRef>)| {
        array.as_ref().map(|array| texts(field, array, false)).transpose()
    };
    let columns = fields.iter().zip(arrays).map(as_texts).collect::<Result<Vec<_>, _>>()?;
    for (row, line) in lines.enumerate() {
        for column in &columns {
            records.push_field(column.as_ref().map_or(b"", |texts| texts.get(row)));
        }
        records.end_record(line);
    }
    Ok(())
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
