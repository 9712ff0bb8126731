//! Parquet. Workers turn their tables into arrays, the writer cuts those into row groups, and each
//! group is encoded as a job on the pool. The file does not depend on how the rows were cut into tables.

mod arrays;
mod group;
mod retyped;

use std::sync::Arc;

use arrow_array::RecordBatch;
use arrow_schema::SchemaRef;
use parquet::arrow::ArrowWriter;
use parquet::file::writer::SerializedFileWriter;

use self::group::Chunk;
use super::TextWriter;
use crate::files::error::{Fault, FileError};
use crate::files::table::{Heading, Table};
use crate::support::jobs::Jobs;

/// A row group ends at whichever comes first, which bounds the memory that it takes.
const GROUP_ROWS: usize = 1 << 16;
const GROUP_BYTES: usize = 32 << 20;

/// All the rows of a table, ready for a [`ParquetWriter`].
#[derive(Clone)]
pub struct Arrays {
    schema: SchemaRef,
    /// If a row does not fit the schema there are none, and the writer says why if it is given that row.
    rows: Option<RecordBatch>,
}

impl Arrays {
    pub fn new(headings: &[Heading]) -> Arrays {
        Arrays { schema: arrays::schema(headings), rows: None }
    }

    pub fn refill(&mut self, table: &Table) {
        self.rows = arrays::arrays(table, &Vec::from_iter(0..table.len()), &self.schema).ok();
    }
}

pub struct ParquetWriter {
    /// It writes to memory, and each row group is then passed on.
    file: SerializedFileWriter<Vec<u8>>,
    schema: SchemaRef,
    /// The rows of the group that is being gathered.
    pieces: Vec<RecordBatch>,
    rows: usize,
    bytes: usize,
    groups: Jobs<Result<Vec<Chunk>, Fault>>,
}

impl ParquetWriter {
    pub fn new(headings: &[Heading]) -> Result<ParquetWriter, Fault> {
        let schema = arrays::schema(headings);
        let (file, _) = ArrowWriter::try_new(Vec::new(), Arc::clone(&schema), None)?
            .into_serialized_writer()?;
        Ok(ParquetWriter {
            file,
            schema,
            pieces: Vec::new(),
            rows: 0,
            bytes: 0,
            groups: Jobs::default(),
        })
    }

    /// Takes some of a table's rows, which must be in ascending order, or with `None` all of them.
    pub fn write(
        &mut self,
        (table, arrays): (&Table, &Arrays),
        rows: Option<&[usize]>,
        out: &mut TextWriter,
    ) -> Result<(), FileError> {
        self.gather(table, arrays, rows).map_err(|fault| fault.in_file(&out.name))?;
        while let Some(chunks) = self.groups.pop_if_due() {
            self.append(chunks, out)?;
        }
        Ok(())
    }

    pub fn finish(mut self, out: &mut TextWriter) -> Result<(), FileError> {
        if self.rows > 0 {
            self.end_group();
        }
        while let Some(chunks) = self.groups.pop() {
            self.append(chunks, out)?;
        }
        out.write(self.file.into_inner().map_err(|error| Fault::from(error).in_file(&out.name))?)
    }

    fn gather(&mut self, table: &Table, all: &Arrays, rows: Option<&[usize]>) -> Result<(), Fault> {
        let (total_rows, total_bytes) = (self.rows + table.len(), self.bytes + table.size());
        let fits = total_rows < GROUP_ROWS && total_bytes < GROUP_BYTES;
        if let Some(all) = all.rows.as_ref().filter(|_| fits && rows.is_none()) {
            self.pieces.push(all.clone());
            (self.rows, self.bytes) = (total_rows, total_bytes);
            return Ok(());
        }
        let is_whole = rows.is_none();
        let rows = rows.map_or_else(|| Vec::from_iter(0..table.len()), <[usize]>::to_vec);
        let mut first = 0;
        for (index, &row) in rows.iter().enumerate() {
            self.rows += 1;
            self.bytes += table.size_of_row(row);
            let is_full = self.rows == GROUP_ROWS || self.bytes >= GROUP_BYTES;
            if is_full || index + 1 == rows.len() {
                self.pieces.push(match all.rows.as_ref().filter(|_| is_whole) {
                    Some(all) => all.slice(first, index + 1 - first),
                    None => arrays::arrays(table, &rows[first..=index], &self.schema)?,
                });
                first = index + 1;
            }
            if is_full {
                self.end_group();
            }
        }
        Ok(())
    }

    fn end_group(&mut self) {
        let (schema, pieces) = (Arc::clone(&self.schema), std::mem::take(&mut self.pieces));
        self.groups.push(move || group::encode(&schema, pieces));
        (self.rows, self.bytes) = (0, 0);
    }

    fn append(
        &mut self,
        chunks: Result<Vec<Chunk>, Fault>,
        out: &mut TextWriter,
    ) -> Result<(), FileError> {
        let append = || -> Result<(), Fault> {
            let mut group = self.file.next_row_group()?;
            for (bytes, description) in chunks? {
                group.append_column(&bytes, description)?;
            }
            Ok(group.close().map(drop)?)
        };
        append().map_err(|fault| fault.in_file(&out.name))?;
        out.write(self.file.inner())?;
        self.file.inner_mut().clear();
        Ok(())
    }
}
