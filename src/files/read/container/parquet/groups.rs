//! Some columns of a file's row groups, in order. The next few groups are decoded ahead on the pool.

use std::collections::VecDeque;
use std::ops::Range;

use arrow_array::RecordBatch;
use parquet::arrow::ProjectionMask;
use parquet::arrow::arrow_reader::{
    ArrowReaderMetadata, ParquetRecordBatchReader, ParquetRecordBatchReaderBuilder,
};

use super::file::{SharedFile, guarded};
use super::size;
use crate::files::error::Fault;
use crate::support::jobs::Jobs;

/// What to decode.
#[derive(Clone)]
pub struct Selection {
    pub file: SharedFile,
    pub metadata: ArrowReaderMetadata,
    /// In the file's order, which is that of the arrays.
    pub columns: Vec<usize>,
    pub largest_batch: usize,
}

pub struct Groups {
    pub selection: Selection,
    /// The groups that have not been begun.
    pub waiting: Range<usize>,
    decodes_ahead: bool,
    ahead: Jobs<Result<Group, Fault>>,
    current: Option<Group>,
}

struct Group {
    decoded: VecDeque<RecordBatch>,
    rest: ParquetRecordBatchReader,
}

impl Groups {
    pub fn new(selection: Selection, decodes_ahead: bool) -> Groups {
        let waiting = 0..selection.metadata.metadata().num_row_groups();
        Groups { selection, waiting, decodes_ahead, ahead: Jobs::default(), current: None }
    }

    /// Up to `count` more rows, unless the file has ended.
    pub fn next(&mut self, count: usize) -> Result<Option<RecordBatch>, Fault> {
        loop {
            if let Some(rows) =
                self.current.as_mut().map(|group| group.next(count)).transpose()?.flatten()
            {
                return Ok(Some(rows));
            }
            while !self.ahead.is_full()
                && let Some(group) = self.waiting.next()
            {
                let (selection, is_ahead) = (self.selection.clone(), self.decodes_ahead);
                self.ahead.push(move || guarded(|| Group::open(selection, group, is_ahead)));
                if !is_ahead {
                    break;
                }
            }
            let Some(group) = self.ahead.pop() else { return Ok(None) };
            self.current = Some(group?);
        }
    }
}

impl Group {
    /// With `is_ahead`, as many rows are decoded at once as may be held in memory.
    fn open(selection: Selection, group: usize, is_ahead: bool) -> Result<Group, Fault> {
        let Selection { file, metadata, columns, largest_batch } = selection;
        let mask = ProjectionMask::roots(metadata.parquet_schema(), columns);
        let rows = size::rows_in_batch(&file, metadata.metadata().row_group(group), &mask)?;
        let mut rest = ParquetRecordBatchReaderBuilder::new_with_metadata(file, metadata)
            .with_row_groups(vec![group])
            .with_projection(mask)
            .with_batch_size(rows.min(largest_batch))
            .build()?;
        let batches = if is_ahead { (rows / largest_batch).max(1) } else { 0 };
        Ok(Group { decoded: rest.by_ref().take(batches).collect::<Result<_, _>>()?, rest })
    }

    fn next(&mut self, count: usize) -> Result<Option<RecordBatch>, Fault> {
        let rows = self.decoded.pop_front().map(Ok).or_else(|| self.rest.next());
        let Some(rows) = rows.transpose()? else { return Ok(None) };
        if rows.num_rows() > count {
            self.decoded.push_front(rows.slice(count, rows.num_rows() - count));
        }
        Ok(Some(rows.slice(0, count.min(rows.num_rows()))))
    }
}
