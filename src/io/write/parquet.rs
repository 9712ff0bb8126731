//! Parquet, a row group at a time.

use std::sync::Arc;

use parquet::basic::{Compression, LogicalType, Repetition, Type as Physical, ZstdLevel};
use parquet::data_type::{ByteArray, ByteArrayType, DoubleType, Int64Type};
use parquet::file::properties::WriterProperties;
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::types::Type;

use super::Destination;
use super::rows::LENGTH_BYTES;
use crate::io::{Fault, Heading, Kind};

/// A row group ends at whichever comes first, which bounds the memory that it takes.
const GROUP_ROWS: usize = 1 << 16;
const GROUP_BYTES: usize = 32 << 20;

pub struct Table {
    writer: SerializedFileWriter<Destination>,
    columns: Vec<Column>,
    rows: usize,
    bytes: usize,
}

struct Column {
    name: String,
    values: Values,
    /// For each row, 1 if it has a value and 0 for a null.
    present: Vec<i16>,
}

enum Values {
    Text(Vec<ByteArray>),
    Integer(Vec<i64>),
    Real(Vec<f64>),
}

impl Table {
    pub fn new(destination: Destination, headings: &[Heading]) -> Result<Table, Fault> {
        let (mut fields, mut columns) = (Vec::new(), Vec::new());
        for Heading { name, kind } in headings {
            let (physical, logical, values) = match kind {
                Kind::Text => {
                    (Physical::BYTE_ARRAY, Some(LogicalType::String), Values::Text(Vec::new()))
                }
                Kind::Integer => (Physical::INT64, None, Values::Integer(Vec::new())),
                Kind::Real => (Physical::DOUBLE, None, Values::Real(Vec::new())),
            };
            let field = Type::primitive_type_builder(name, physical).with_logical_type(logical);
            fields.push(Arc::new(field.with_repetition(Repetition::OPTIONAL).build()?));
            columns.push(Column { name: name.clone(), values, present: Vec::new() });
        }
        let schema = Type::group_type_builder("schema").with_fields(fields).build()?;
        let properties = WriterProperties::builder()
            .set_compression(Compression::ZSTD(ZstdLevel::default()))
            .build();
        let writer =
            SerializedFileWriter::new(destination, Arc::new(schema), Arc::new(properties))?;
        Ok(Table { writer, columns, rows: 0, bytes: 0 })
    }

    /// Takes whole rows, as `Rows` encodes them.
    pub fn push(&mut self, mut bytes: &[u8]) -> Result<(), Fault> {
        while !bytes.is_empty() {
            for column in &mut self.columns {
                let (length, rest) =
                    bytes.split_first_chunk::<LENGTH_BYTES>().expect("rows are whole");
                let value;
                (value, bytes) = rest.split_at(u32::from_le_bytes(*length) as usize);
                column.push(&String::from_utf8_lossy(value))?;
                self.bytes += value.len();
            }
            self.rows += 1;
            if self.rows == GROUP_ROWS || self.bytes >= GROUP_BYTES {
                self.write_group()?;
            }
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
                Values::Text(values) => writer.typed::<ByteArrayType>().write_batch(
                    &std::mem::take(values),
                    levels,
                    None,
                ),
                Values::Integer(values) => {
                    writer.typed::<Int64Type>().write_batch(&std::mem::take(values), levels, None)
                }
                Values::Real(values) => {
                    writer.typed::<DoubleType>().write_batch(&std::mem::take(values), levels, None)
                }
            }?;
            writer.close()?;
        }
        group.close()?;
        (self.rows, self.bytes) = (0, 0);
        Ok(())
    }

    pub fn finish(mut self) -> Result<Destination, Fault> {
        if self.rows > 0 {
            self.write_group()?;
        }
        Ok(self.writer.into_inner()?)
    }
}

impl Column {
    fn push(&mut self, value: &str) -> Result<(), Fault> {
        self.present.push(i16::from(!value.is_empty()));
        let fits = match &mut self.values {
            _ if value.is_empty() => true,
            Values::Text(values) => {
                values.push(value.into());
                true
            }
            Values::Integer(values) => value.parse().map(|number| values.push(number)).is_ok(),
            Values::Real(values) => value.parse().map(|number| values.push(number)).is_ok(),
        };
        let cause = || {
            format!(
                "column '{}' began with another type than {value:?} has; write JSON Lines or CSV",
                self.name
            )
        };
        if fits { Ok(()) } else { Err(Fault::new(cause())) }
    }
}
