//! Parquet, through Arrow's arrays. Only the columns in use are decoded.

mod file;
mod groups;
mod size;
mod text;

use std::fs::File;
use std::ops::Range;

use arrow_schema::{ArrowError, DataType, Field, FieldRef, Fields};
use parquet::arrow::arrow_reader::{ArrowReaderMetadata, ArrowReaderOptions};
use parquet::errors::ParquetError;
use parquet::file::reader::Length;

use self::file::SharedFile;
use self::groups::{Groups, Selection};
use super::batch::Unsplit;
use super::layout::{self, Layout};
use super::records::Records;
use super::stream::Meter;
use super::{Batch, InputOptions};
use crate::files::error::Fault;
use crate::files::table::{Heading, Kind, OriginalValues};
use crate::support::pipeline::LARGEST_BATCH;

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
        let file = SharedFile::new(file)?;
        let metadata =
            guarded(|| Ok(ArrowReaderMetadata::load(&file, ArrowReaderOptions::new())?))?;
        let fields = metadata.schema().fields().clone();
        let bytes_per_row =
            file.len() / metadata.metadata().file_metadata().num_rows().max(1) as u64;

        let columns = (0..fields.len()).filter(|&column| !has_interval(&fields[column])).collect();
        let selection = Selection { file, metadata, columns, largest_batch: SAMPLE_ROWS };
        let mut first_rows = Rows { groups: Groups::new(selection.clone(), false), next_line: 1 };
        let mut sample = Records::default();
        while sample.len() < SAMPLE_ROWS
            && sample.size() < SAMPLE_BYTES
            && let Some((arrays, lines)) = first_rows.read(SAMPLE_ROWS - sample.len())?
        {
            push_rows(&fields, &arrays, lines, &mut sample)?;
        }
        let layout = layout::of_records(&sample, fields.iter().map(heading).collect(), options)?;

        let selection =
            Selection { columns: Vec::new(), largest_batch: LARGEST_BATCH, ..selection };
        let rows = Rows { groups: Groups::new(selection, true), next_line: 1 };
        let mut reader = ParquetReader { rows, meter: meter.clone(), bytes_per_row };
        reader.keep(&Vec::from_iter(layout.grid_columns()))?;
        Ok((reader, layout))
    }

    /// Decodes some more columns. It must come before any row is read.
    pub fn keep(&mut self, kept: &[usize]) -> Result<(), Fault> {
        let Selection { metadata, columns, .. } = &mut self.rows.groups.selection;
        let fields = metadata.schema().fields();
        let mut kept_fields = kept.iter().filter_map(|&column| fields.get(column));
        if let Some(field) = kept_fields.find(|field| has_interval(field)) {
            let name = field.name().escape_debug();
            return Err(Fault::new(format!("column '{name}' is an INTERVAL, which can't be kept")));
        }
        *columns =
            (0..fields.len()).filter(|it| columns.contains(it) || kept.contains(it)).collect();
        Ok(())
    }

    /// Passes over the row groups that end before a line. It must come before any row is read.
    pub fn skip_towards(&mut self, line: u64) {
        let Rows { groups, next_line } = &mut self.rows;
        for group in groups.selection.metadata.metadata().row_groups() {
            let end = next_line.saturating_add(group.num_rows() as u64);
            if end > line {
                break;
            }
            (groups.waiting.start, *next_line) = (groups.waiting.start + 1, end);
        }
    }

    /// Puts up to `count` rows into the batch, and says whether there were any.
    pub fn fill(&mut self, batch: &mut Batch, count: usize) -> Result<bool, Fault> {
        let Some((arrays, lines)) = self.rows.read(count)? else { return Ok(false) };
        self.meter.add(self.bytes_per_row * (lines.end - lines.start));
        let fields = self.rows.groups.selection.metadata.schema().fields().clone();
        (batch.originals, batch.unsplit) = (arrays, Some(Unsplit::Arrays(fields, lines)));
        Ok(true)
    }
}

/// For each of a file's columns, some of its values if it was decoded.
type Arrays = Vec<Option<OriginalValues>>;

struct Rows {
    groups: Groups,
    next_line: u64,
}

impl Rows {
    /// Up to `count` more rows, and their lines.
    fn read(&mut self, count: usize) -> Result<Option<(Arrays, Range<u64>)>, Fault> {
        let Some(rows) = guarded(|| self.groups.next(count))? else { return Ok(None) };
        let Selection { metadata, columns, .. } = &self.groups.selection;
        let mut arrays = vec![None; metadata.schema().fields().len()];
        for (&column, array) in columns.iter().zip(rows.columns()) {
            arrays[column] = Some(array.clone());
        }
        let lines = self.next_line..self.next_line + rows.num_rows() as u64;
        self.next_line = lines.end;
        Ok(Some((arrays, lines)))
    }
}

/// Appends some rows as text.
pub fn push_rows(
    fields: &Fields,
    arrays: &Arrays,
    lines: Range<u64>,
    records: &mut Records,
) -> Result<(), Fault> {
    guarded(|| text::push_rows(fields, arrays, lines, records))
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
