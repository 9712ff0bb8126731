//! Parquet, a row group at a time.

use std::fs::File;

use parquet::basic::{ConvertedType, Type as Physical};
use parquet::errors::ParquetError;
use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::record::Field;
use parquet::record::reader::RowIter;
use parquet::schema::types::Type;

use super::InputOptions;
use super::layout::{self, Layout};
use super::records::Records;
use super::stream::Meter;
use crate::error::Fault;
use crate::table::{Heading, Kind};

/// The rows that decide the layout.
const SAMPLE_ROWS: usize = 200;

impl From<ParquetError> for Fault {
    fn from(error: ParquetError) -> Fault {
        Fault::new(error)
    }
}

pub struct ParquetReader {
    rows: RowIter<'static>,
    /// Rows that were read for the layout, and not handed out yet.
    sample: Records,
    count: u64,
    meter: Meter,
    bytes_per_row: u64,
}

impl ParquetReader {
    pub fn open(
        file: File,
        options: &InputOptions,
        meter: &Meter,
    ) -> Result<(ParquetReader, Layout), Fault> {
        let bytes = file.metadata()?.len();
        let reader = guarded(|| Ok(SerializedFileReader::new(file)?))?;
        let metadata = reader.metadata().file_metadata();
        let headings = metadata
            .schema()
            .get_fields()
            .iter()
            .map(|field| Heading::new(field.name(), kind(field)))
            .collect();
        let bytes_per_row = bytes / metadata.num_rows().max(1) as u64;
        let rows = RowIter::from_file_into(Box::new(reader));
        let mut rows = ParquetReader {
            rows,
            sample: Records::default(),
            count: 0,
            meter: meter.clone(),
            bytes_per_row,
        };
        let mut sample = Records::default();
        rows.fill(&mut sample, SAMPLE_ROWS)?;
        let layout = layout::of_table(&sample, Some(headings), options)?;
        Ok((ParquetReader { sample, ..rows }, layout))
    }

    /// Puts up to `count` rows into `records`, which must be empty.
    pub fn fill(&mut self, records: &mut Records, count: usize) -> Result<(), Fault> {
        std::mem::swap(records, &mut self.sample);
        guarded(|| {
            for row in self.rows.by_ref().take(count) {
                for (_, field) in row?.get_column_iter() {
                    match field {
                        Field::Null => records.push_field(b""),
                        Field::Str(text) => records.push_field(text.as_bytes()),
                        Field::Bytes(bytes) => records.push_field(bytes.data()),
                        other => records.push_field(other.to_string().as_bytes()),
                    }
                }
                self.count += 1;
                records.end_record(self.count);
                self.meter.add(self.bytes_per_row);
            }
            Ok(())
        })
    }
}

/// The parquet crate panics on some damaged files, and on some types that it does not know.
fn guarded<T>(read: impl FnOnce() -> Result<T, Fault>) -> Result<T, Fault> {
    let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(read));
    outcome.unwrap_or_else(|_| {
        Err(Fault::new("the Parquet file is damaged, or has a column of an unsupported type"))
    })
}

fn kind(field: &Type) -> Kind {
    use ConvertedType::{INT_8, INT_16, INT_32, INT_64, NONE, UINT_8, UINT_16, UINT_32};
    match (
        field.is_primitive().then(|| field.get_physical_type()),
        field.get_basic_info().converted_type(),
    ) {
        (
            Some(Physical::INT32 | Physical::INT64),
            NONE | INT_8 | INT_16 | INT_32 | INT_64 | UINT_8 | UINT_16 | UINT_32,
        ) => Kind::Integer,
        (Some(Physical::FLOAT | Physical::DOUBLE), _) => Kind::Real,
        _ => Kind::Text,
    }
}
