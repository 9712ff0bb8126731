//! Parquet, through Arrow's arrays. Only the columns in use are decoded.

mod fields;
mod file;
mod groups;
mod metadata;
mod size;

pub use fields::Arrays;

use std::fs::File;
use std::sync::Arc;

use arrow_schema::{DataType, Field, FieldRef};
use parquet::arrow::arrow_reader::{ArrowReaderMetadata, ArrowReaderOptions};
use parquet::file::metadata::KeyValue;
use parquet::file::reader::Length;

use self::file::{SharedFile, guarded};
use self::groups::{Groups, Selection};
use self::metadata::Implied;
use super::SAMPLE_RECORDS;
use super::stream::Meter;
use crate::files::error::Fault;
use crate::files::read::records::{MAX_RECORD, Records};
use crate::files::table::{Heading, Kind};
use crate::support::pipeline::LARGEST_BATCH;

pub struct ParquetReader {
    groups: Groups,
    next_line: u64,
    /// The columns that are written again, and so are needed as they are.
    kept: Vec<usize>,
    /// The columns that follow the stored ones: an index, and what the file's folders say, as in `source=daily`.
    implied: Vec<(String, Implied)>,
    meter: Meter,
}

impl ParquetReader {
    /// The reader, which decodes no column yet, and a sample of all the columns.
    pub fn open(
        file: File,
        partition: Vec<(String, String)>,
        meter: &Meter,
    ) -> Result<(ParquetReader, Records), Fault> {
        let file = SharedFile::new(file)?;
        let metadata =
            guarded(|| Ok(ArrowReaderMetadata::load(&file, ArrowReaderOptions::new())?))?;
        let fields = metadata.schema().fields().clone();
        let constants = partition.into_iter().map(|(name, value)| (name, Implied::Constant(value)));
        let mut implied = Vec::from_iter(
            metadata::implied_index(key_values(&metadata)).into_iter().chain(constants),
        );
        implied.retain(|(name, _)| fields.find(name).is_none());
        let columns = Vec::from_iter((0..fields.len()).filter(|&it| !has_interval(&fields[it])));
        let reader = |columns, largest_batch, meter: &Meter| {
            let selection = Selection {
                file: file.clone(),
                metadata: metadata.clone(),
                columns,
                largest_batch,
            };
            let groups = Groups::new(selection, largest_batch > SAMPLE_RECORDS);
            let (implied, meter) = (implied.clone(), meter.clone());
            ParquetReader { groups, next_line: 1, kept: Vec::new(), implied, meter }
        };
        let mut first_rows = reader(columns, SAMPLE_RECORDS, &Meter::default());
        let mut sample = Records::default();
        while sample.len() < SAMPLE_RECORDS
            && sample.size() < MAX_RECORD
            && let Some(arrays) = first_rows.next(SAMPLE_RECORDS - sample.len())?
        {
            arrays.add_to(&mut sample)?;
        }
        Ok((reader(Vec::new(), LARGEST_BATCH, meter), sample))
    }

    pub fn headings(&self, sample: &Records) -> Vec<Heading> {
        let fields = self.groups.selection.metadata.schema().fields().iter().enumerate();
        let is_large = |column| {
            sample
                .iter()
                .any(|it| it.text(column).parse().is_ok_and(|it: u64| it > i64::MAX as u64))
        };
        let own = fields.map(|(column, field)| heading(field, || is_large(column)));
        let kind =
            |it: &Implied| if let Implied::Range(..) = it { Kind::Integer } else { Kind::Text };
        own.chain(self.implied.iter().map(|(name, it)| Heading::new(name, kind(it)))).collect()
    }

    pub fn left_behind(&self) -> Vec<String> {
        metadata::left_behind(key_values(&self.groups.selection.metadata))
    }

    /// Decodes more columns. It must come before any row is read.
    pub fn decode(&mut self, more: &[usize]) {
        let Selection { metadata, columns, .. } = &mut self.groups.selection;
        let all = 0..metadata.schema().fields().len();
        *columns = all.filter(|column| columns.contains(column) || more.contains(column)).collect();
    }

    /// Decodes columns that are written again.
    pub fn keep(&mut self, kept: &[usize]) -> Result<(), Fault> {
        let fields = self.groups.selection.metadata.schema().fields();
        if let Some(field) =
            kept.iter().filter_map(|&it| fields.get(it)).find(|it| has_interval(it))
        {
            let name = field.name().escape_debug();
            return Err(Fault::new(format!("column '{name}' is an INTERVAL, which can't be kept")));
        }
        self.kept = kept.to_vec();
        self.decode(kept);
        Ok(())
    }

    /// Passes over the row groups that end before `line`. It must come before any row is read.
    pub fn skip_towards(&mut self, line: u64) {
        let Groups { selection, waiting, .. } = &mut self.groups;
        for group in selection.metadata.metadata().row_groups() {
            let end = self.next_line.saturating_add(group.num_rows() as u64);
            if end > line {
                break;
            }
            (waiting.start, self.next_line) = (waiting.start + 1, end);
        }
    }

    /// Up to `count` more rows, unless the file has ended.
    pub fn next(&mut self, count: usize) -> Result<Option<Arrays>, Fault> {
        let Some(rows) = guarded(|| self.groups.next(count))? else { return Ok(None) };
        let Selection { file, metadata, columns, .. } = &self.groups.selection;
        let fields = metadata.schema().fields().clone();
        let mut arrays = vec![None; fields.len()];
        for (&column, array) in columns.iter().zip(rows.columns()) {
            arrays[column] = Some(array.clone());
        }
        let lines = self.next_line..self.next_line + rows.num_rows() as u64;
        self.next_line = lines.end;
        let all_rows = metadata.metadata().file_metadata().num_rows().max(1) as u64;
        self.meter.add(file.len() / all_rows * rows.num_rows() as u64);
        let implied = self.implied.iter().map(|(_, it)| it.clone()).collect();
        Ok(Some(Arrays { fields, arrays, kept: self.kept.clone(), implied, lines }))
    }
}

fn key_values(metadata: &ArrowReaderMetadata) -> &[KeyValue] {
    metadata.metadata().file_metadata().key_value_metadata().map_or(&[], Vec::as_slice)
}

fn heading(field: &FieldRef, is_large: impl Fn() -> bool) -> Heading {
    let kind = match field.data_type() {
        DataType::UInt64 if is_large() => Kind::LargeInteger,
        number if number.is_integer() => Kind::Integer,
        number if number.is_floating() => Kind::Real,
        DataType::Dictionary(..) => Kind::Text,
        other if other.is_nested() || other.is_numeric() => Kind::Json,
        DataType::Boolean => Kind::Json,
        _ => Kind::Text,
    };
    // Narrow keys suit one file's categories, and may be too few for the categories of several.
    let original = match field.data_type() {
        DataType::Dictionary(_, values) => {
            let wide = DataType::Dictionary(Box::new(DataType::Int32), values.clone());
            Arc::new(Field::clone(field).with_data_type(wide))
        }
        _ => Arc::clone(field),
    };
    Heading { original: Some(original), ..Heading::new(field.name(), kind) }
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
