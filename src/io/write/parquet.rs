//! Parquet, a row group at a time.

use std::borrow::Cow;
use std::sync::Arc;

use parquet::basic::{Compression, LogicalType, Repetition, Type as Physical, ZstdLevel};
use parquet::data_type::{ByteArray, ByteArrayType, DoubleType, Int64Type};
use parquet::file::properties::WriterProperties;
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::types::Type;

use super::TextWriter;
use crate::error::{Fault, FileError};
use crate::table::{Heading, Kind, Table, Value};

/// A row group ends at whichever comes first, which bounds the memory that it takes.
const GROUP_ROWS: usize = 1 << 16;
const GROUP_BYTES: usize = 32 << 20;

pub struct ParquetWriter {
    /// It writes to memory, and each row group is then passed on.
    writer: SerializedFileWriter<Vec<u8>>,
    columns: Vec<Column>,
    rows: usize,
    bytes: usize,
}

struct Column {
    name: String,
    values: Pending,
    /// For each row, 1 if it has a value and 0 for a null.
    present: Vec<i16>,
}

/// The values of the row group that is being gathered.
enum Pending {
    Text(Vec<ByteArray>),
    Integer(Vec<i64>),
    Real(Vec<f64>),
}

impl ParquetWriter {
    pub fn new(headings: &[Heading]) -> Result<ParquetWriter, Fault> {
        let (mut fields, mut columns) = (Vec::new(), Vec::new());
        for Heading { name, kind } in headings {
            let (physical, logical, values) = match kind {
                Kind::Text | Kind::Cell => {
                    (Physical::BYTE_ARRAY, Some(LogicalType::String), Pending::Text(Vec::new()))
                }
                Kind::Integer => (Physical::INT64, None, Pending::Integer(Vec::new())),
                Kind::Real => (Physical::DOUBLE, None, Pending::Real(Vec::new())),
            };
            let field = Type::primitive_type_builder(name, physical).with_logical_type(logical);
            fields.push(Arc::new(field.with_repetition(Repetition::OPTIONAL).build()?));
            columns.push(Column { name: name.clone(), values, present: Vec::new() });
        }
        let schema = Type::group_type_builder("schema").with_fields(fields).build()?;
        let properties = WriterProperties::builder()
            .set_compression(Compression::ZSTD(ZstdLevel::default()))
            .build();
        let writer = SerializedFileWriter::new(Vec::new(), Arc::new(schema), Arc::new(properties))?;
        Ok(ParquetWriter { writer, columns, rows: 0, bytes: 0 })
    }

    /// Takes some of a table's rows. Groups do not depend on how the rows were cut into tables.
    pub fn write(
        &mut self,
        table: &Table,
        rows: impl Iterator<Item = usize>,
        out: &mut TextWriter,
    ) -> Result<(), FileError> {
        for row in rows {
            self.push_row(table, row).map_err(|fault| fault.in_file(&out.name))?;
            if !self.writer.inner().is_empty() {
                out.write(std::mem::take(self.writer.inner_mut()))?;
            }
        }
        Ok(())
    }

    pub fn finish(mut self, out: &mut TextWriter) -> Result<(), FileError> {
        let last_group = if self.rows > 0 { self.write_group() } else { Ok(()) };
        let rest = last_group.and_then(|()| Ok(self.writer.into_inner()?));
        out.write(rest.map_err(|fault| fault.in_file(&out.name))?)
    }

    fn push_row(&mut self, table: &Table, row: usize) -> Result<(), Fault> {
        for (column, values) in self.columns.iter_mut().zip(&table.columns) {
            self.bytes += column.push(values.value(row))?;
        }
        self.rows += 1;
        if self.rows == GROUP_ROWS || self.bytes >= GROUP_BYTES {
            self.write_group()?;
        }
        Ok(())
    }

    fn write_group(&mut self) -> Result<(), Fault> {
        let mut group = self.writer.next_row_group()?;
        for Column { values, present, .. } in &mut self.columns {
            let mut writer = group.next_column()?.expect("the schema has each column");
            let present = std::mem::take(present);
            let levels = Some(&present[..]);
            match values {
                Pending::Text(values) => writer.typed::<ByteArrayType>().write_batch(
                    &std::mem::take(values),
                    levels,
                    None,
                ),
                Pending::Integer(values) => {
                    writer.typed::<Int64Type>().write_batch(&std::mem::take(values), levels, None)
                }
                Pending::Real(values) => {
                    writer.typed::<DoubleType>().write_batch(&std::mem::take(values), levels, None)
                }
            }?;
            writer.close()?;
        }
        group.close()?;
        (self.rows, self.bytes) = (0, 0);
        Ok(())
    }
}

impl Column {
    /// Adds a value, and returns the bytes that it takes.
    fn push(&mut self, value: Value) -> Result<usize, Fault> {
        self.present.push(i16::from(value != Value::Missing));
        let fits = match (&mut self.values, value) {
            (_, Value::Missing) => return Ok(0),
            (Pending::Text(values), _) => {
                let mut text = Vec::new();
                value.write(&mut text);
                if let Cow::Owned(mended) = String::from_utf8_lossy(&text) {
                    text = mended.into_bytes();
                }
                let length = text.len();
                values.push(text.into());
                return Ok(length);
            }
            (Pending::Integer(values), Value::Integer(number)) => {
                i64::try_from(number).map(|number| values.push(number)).is_ok()
            }
            (Pending::Real(values), Value::Decimal(number, _)) => {
                values.push(number);
                true
            }
            // An input's own numbers are kept as text.
            (Pending::Integer(values), _) => {
                value.to_string().parse().map(|number| values.push(number)).is_ok()
            }
            (Pending::Real(values), _) => {
                value.to_string().parse().map(|number| values.push(number)).is_ok()
            }
        };
        let cause = || {
            let (name, text) = (&self.name, value.to_string());
            format!(
                "column '{name}' began with another type than {text:?} has; write JSON Lines or CSV"
            )
        };
        if fits { Ok(size_of::<i64>()) } else { Err(Fault::new(cause())) }
    }
}
