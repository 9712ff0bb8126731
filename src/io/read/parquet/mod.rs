//! Parquet, through Arrow's arrays. Only the columns in use are decoded.

mod size;
mod text;

use std::fs::File;

use arrow_array::RecordBatch;
use arrow_schema::{ArrowError, DataType, Field, FieldRef};
use parquet::arrow::ProjectionMask;
use parquet::arrow::arrow_reader::{
    ArrowReaderMetadata, ArrowReaderOptions, ParquetRecordBatchReader,
    ParquetRecordBatchReaderBuilder,
};
use parquet::errors::ParquetError;

use super::layout::{self, Layout};
use super::records::Records;
use super::stream::Meter;
use super::{Batch, InputOptions};
use crate::error::Fault;
use crate::pipeline::LARGEST_BATCH;
use crate::table::{Heading, Kind, OriginalValues};

/// The layout is decided by so many rows, or by fewer that take so many bytes.
const SAMPLE_ROWS: usize = 200;
const SAMPLE_BYTES: usize = 1 << 20;

impl From<ParquetError> for Fault {
    fn from(error: ParquetError) -> Fault {
        Fault::new(error)
    }
}

impl From<ArrowError> for Fault {
    fn from(error: ArrowError) -> Fault {
        match error {
            ArrowError::ParquetError(cause) => Fault::new(cause),
            error => Fault::new(error),
        }
    }
}

pub struct ParquetReader {
    rows: Rows,
    meter: Meter,
    bytes_per_row: u64,
}

impl ParquetReader {
    pub fn open(
        file: File,
        options: &InputOptions,
        meter: &Meter,
    ) -> Result<(ParquetReader, Layout), Fault> {
        let metadata =
            guarded(|| Ok(ArrowReaderMetadata::load(&file, ArrowReaderOptions::new())?))?;
        let fields = metadata.schema().fields();
        let row_count = metadata.metadata().file_metadata().num_rows().max(1) as u64;
        let bytes_per_row = file.metadata()?.len() / row_count;

        let columns = (0..fields.len()).filter(|&column| !has_interval(&fields[column])).collect();
        let mut first_rows = Rows::new(file.try_clone()?, &metadata, columns, SAMPLE_ROWS);
        let mut sample = Records::default();
        while sample.len() < SAMPLE_ROWS
            && sample.size() < SAMPLE_BYTES
            && first_rows.read(SAMPLE_ROWS - sample.len(), &mut sample)?.is_some()
        {}
        let layout = layout::of_records(&sample, fields.iter().map(heading).collect(), options)?;

        let rows = Rows::new(file, &metadata, layout.grid_columns().collect(), LARGEST_BATCH);
        let reader = ParquetReader { rows, meter: meter.clone(), bytes_per_row };
        Ok((reader, layout))
    }

    /// Decodes some columns besides those of the grids. It must come before any row is read.
    pub fn keep(&mut self, columns: &[usize]) -> Result<(), Fault> {
        let fields = self.rows.metadata.schema().fields();
        let mut kept = columns.iter().filter_map(|&column| fields.get(column));
        if let Some(field) = kept.find(|field| has_interval(field)) {
            let name = field.name().escape_debug();
            return Err(Fault::new(format!("column '{name}' is an INTERVAL, which can't be kept")));
        }
        self.rows.columns.extend(columns);
        Ok(())
    }

    /// Puts up to `count` rows into the batch.
    pub fn fill(&mut self, batch: &mut Batch, count: usize) -> Result<(), Fault> {
        batch.originals = self.rows.read(count, &mut batch.records)?.unwrap_or_default();
        self.meter.add(self.bytes_per_row * batch.records.len() as u64);
        Ok(())
    }
}

/// Some columns of a file's rows, in order.
struct Rows {
    file: File,
    metadata: ArrowReaderMetadata,
    columns: Vec<usize>,
    largest_batch: usize,
    next_group: usize,
    group: Option<ParquetRecordBatchReader>,
    /// Rows that have been decoded and not handed out.
    decoded: Option<RecordBatch>,
    next_line: u64,
}

impl Rows {
    fn new(file: File, metadata: &ArrowReaderMetadata, columns: Vec<usize>, rows: usize) -> Rows {
        Rows {
            file,
            metadata: metadata.clone(),
            columns,
            largest_batch: rows,
            next_group: 0,
            group: None,
            decoded: None,
            next_line: 1,
        }
    }

    /// Appends up to `count` rows as text, and returns the values of each column that was decoded.
    fn read(
        &mut self,
        count: usize,
        records: &mut Records,
    ) -> Result<Option<Vec<Option<OriginalValues>>>, Fault> {
        guarded(|| {
            let Some(decoded) = self.decode()? else { return Ok(None) };
            let count = count.min(decoded.num_rows());
            self.decoded = Some(decoded.slice(count, decoded.num_rows() - count));

            let fields = self.metadata.schema().fields();
            let mut arrays = vec![None; fields.len()];
            for (&column, array) in self.columns.iter().zip(decoded.columns()) {
                arrays[column] = Some(array.slice(0, count));
            }
            let lines = self.next_line..self.next_line + count as u64;
            self.next_line = lines.end;
            text::push_rows(fields, &arrays, lines, records)?;
            Ok(Some(arrays))
        })
    }

    /// The next rows, unless the file has ended.
    fn decode(&mut self) -> Result<Option<RecordBatch>, Fault> {
        loop {
            if let Some(rows) = self.decoded.take().filter(|rows| rows.num_rows() > 0) {
                return Ok(Some(rows));
            }
            match self.group.as_mut().and_then(Iterator::next) {
                Some(rows) => self.decoded = Some(rows?),
                None if self.next_group < self.metadata.metadata().num_row_groups() => {
                    self.group = Some(self.open_next_group()?);
                }
                None => return Ok(None),
            }
        }
    }

    fn open_next_group(&mut self) -> Result<ParquetRecordBatchReader, Fault> {
        let (group, width) = (self.next_group, self.metadata.schema().fields().len());
        self.next_group += 1;
        // The arrays come in the file's order.
        self.columns = (0..width).filter(|column| self.columns.contains(column)).collect();
        let mask = ProjectionMask::roots(self.metadata.parquet_schema(), self.columns.clone());
        let rows =
            size::rows_in_batch(&self.file, self.metadata.metadata().row_group(group), &mask)?;
        let (file, metadata) = (self.file.try_clone()?, self.metadata.clone());
        let builder = ParquetRecordBatchReaderBuilder::new_with_metadata(file, metadata)
            .with_row_groups(vec![group])
            .with_projection(mask)
            .with_batch_size(rows.min(self.largest_batch));
        Ok(builder.build()?)
    }
}

/// The parquet crate panics on some damaged files.
fn guarded<T>(read: impl FnOnce() -> Result<T, Fault>) -> Result<T, Fault> {
    let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(read));
    outcome.unwrap_or_else(|_| Err(Fault::new("the Parquet file is damaged")))
}

fn heading(field: &FieldRef) -> Heading {
    let kind = match field.data_type() {
        number if number.is_integer() => Kind::Integer,
        number if number.is_floating() => Kind::Real,
        DataType::Dictionary(..) => Kind::Text,
        other if other.is_nested() || other.is_numeric() => Kind::Json,
        DataType::Boolean => Kind::Json,
        _ => Kind::Text,
    };
    Heading { original: Some(field.clone()), ..Heading::new(field.name(), kind) }
}

/// Arrow reads an interval without its months.
fn has_interval(field: &Field) -> bool {
    match field.data_type() {
        DataType::Interval(_) => true,
        DataType::Struct(fields) => fields.iter().any(|field| has_interval(field)),
        DataType::List(item) | DataType::Map(item, _) => has_interval(item),
        _ => false,
    }
}
