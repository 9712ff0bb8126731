//! Parquet, a row group at a time.

use std::sync::Arc;

use arrow_array::builder::StringBuilder;
use arrow_array::{ArrayRef, Float64Array, Int64Array, RecordBatch, UInt32Array, new_null_array};
use arrow_schema::{DataType, Field, Schema, SchemaRef};
use arrow_select::concat::concat_batches;
use arrow_select::take::take;
use parquet::arrow::ArrowWriter;
use parquet::basic::{Compression, ZstdLevel};
use parquet::file::properties::WriterProperties;

use super::TextWriter;
use crate::error::{Fault, FileError};
use crate::table::{Heading, Kind, Table, Value, Values};

/// A row group ends at whichever comes first, which bounds the memory that it takes.
const GROUP_ROWS: usize = 1 << 16;
const GROUP_BYTES: usize = 32 << 20;

pub struct ParquetWriter {
    /// It writes to memory, and each row group is then passed on.
    writer: ArrowWriter<Vec<u8>>,
    schema: SchemaRef,
    /// The rows of the group that is being gathered.
    pending: Vec<RecordBatch>,
    rows: usize,
    bytes: usize,
}

impl ParquetWriter {
    pub fn new(headings: &[Heading]) -> Result<ParquetWriter, Fault> {
        let schema = Arc::new(Schema::new(Vec::from_iter(headings.iter().map(field))));
        let properties = WriterProperties::builder()
            .set_compression(Compression::ZSTD(ZstdLevel::default()))
            .build();
        let writer = ArrowWriter::try_new(Vec::new(), Arc::clone(&schema), Some(properties))?;
        Ok(ParquetWriter { writer, schema, pending: Vec::new(), rows: 0, bytes: 0 })
    }

    /// Takes some of a table's rows. The file does not depend on how the rows were cut into tables.
    pub fn write(
        &mut self,
        table: &Table,
        rows: impl Iterator<Item = usize>,
        out: &mut TextWriter,
    ) -> Result<(), FileError> {
        let mut taken = Vec::new();
        for row in rows {
            taken.push(row);
            self.rows += 1;
            self.bytes += table.size_of_row(row);
            if self.rows == GROUP_ROWS || self.bytes >= GROUP_BYTES {
                let gathered = self.gather(table, &std::mem::take(&mut taken));
                gathered.and_then(|()| self.write_group()).map_err(|it| it.in_file(&out.name))?;
                out.write(std::mem::take(self.writer.inner_mut()))?;
            }
        }
        self.gather(table, &taken).map_err(|fault| fault.in_file(&out.name))
    }

    pub fn finish(mut self, out: &mut TextWriter) -> Result<(), FileError> {
        let rest = self.write_group().and_then(|()| Ok(self.writer.into_inner()?));
        out.write(rest.map_err(|fault| fault.in_file(&out.name))?)
    }

    fn gather(&mut self, table: &Table, rows: &[usize]) -> Result<(), Fault> {
        if !rows.is_empty() {
            let columns = table.headings.iter().zip(&table.columns);
            let arrays = columns.map(|(heading, values)| array(heading, values, rows));
            let arrays = arrays.collect::<Result<_, _>>()?;
            self.pending.push(RecordBatch::try_new(Arc::clone(&self.schema), arrays)?);
        }
        Ok(())
    }

    /// The group is written in one piece, since pages would end where the pieces do.
    fn write_group(&mut self) -> Result<(), Fault> {
        let group = concat_batches(&self.schema, &std::mem::take(&mut self.pending))?;
        self.writer.write(&group)?;
        (self.rows, self.bytes) = (0, 0);
        Ok(self.writer.flush()?)
    }
}

fn field(Heading { name, kind, original }: &Heading) -> Field {
    match (original, kind) {
        (Some(original), _) => Field::clone(original).with_name(name),
        (None, Kind::Integer) => Field::new(name, DataType::Int64, true),
        (None, Kind::Real) => Field::new(name, DataType::Float64, true),
        (None, Kind::Text | Kind::Cell | Kind::Json) => Field::new(name, DataType::Utf8, true),
    }
}

/// Some rows of a column, in the type of its [`field`].
fn array(heading: &Heading, values: &Values, rows: &[usize]) -> Result<ArrayRef, Fault> {
    if let Some(field) = &heading.original {
        let Some((original, places)) = values.original() else {
            // These rows are from an input that lacks the column.
            return Ok(new_null_array(field.data_type(), rows.len()));
        };
        let places = UInt32Array::from_iter_values(rows.iter().map(|&row| places[row]));
        return Ok(take(original, &places, None)?);
    }
    let values = rows.iter().map(|&row| values.value(row));
    let misfit = |value: Value| {
        let (name, text) = (&heading.name, value.to_string());
        Fault::new(format!(
            "column '{name}' began with another type than {text:?} has; write JSON Lines or CSV"
        ))
    };
    Ok(match heading.kind {
        Kind::Integer => {
            let numbers = values.map(|value| integer(value).ok_or_else(|| misfit(value)));
            Arc::new(numbers.collect::<Result<Int64Array, _>>()?)
        }
        Kind::Real => {
            let numbers = values.map(|value| real(value).ok_or_else(|| misfit(value)));
            Arc::new(numbers.collect::<Result<Float64Array, _>>()?)
        }
        Kind::Text | Kind::Cell | Kind::Json => strings(values),
    })
}

/// A number or a null, unless the value is neither. An input's own numbers are kept as text.
fn integer(value: Value) -> Option<Option<i64>> {
    match value {
        Value::Missing => Some(None),
        Value::Integer(number) => i64::try_from(number).ok().map(Some),
        Value::Text(text) => str::from_utf8(text).ok()?.parse().ok().map(Some),
        _ => None,
    }
}

fn real(value: Value) -> Option<Option<f64>> {
    match value {
        Value::Missing => Some(None),
        Value::Decimal(number, _) => Some(Some(number)),
        Value::Text(text) => str::from_utf8(text).ok()?.parse().ok().map(Some),
        _ => None,
    }
}

fn strings<'a>(values: impl ExactSizeIterator<Item = Value<'a>>) -> ArrayRef {
    let (mut strings, mut text) = (StringBuilder::with_capacity(values.len(), 0), Vec::new());
    for value in values {
        text.clear();
        value.write(&mut text);
        match str::from_utf8(&text) {
            _ if value == Value::Missing => strings.append_null(),
            Ok(text) => strings.append_value(text),
            Err(_) => strings.append_value(String::from_utf8_lossy(&text)),
        }
    }
    Arc::new(strings.finish())
}
