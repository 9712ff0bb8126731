//! How many rows of a Parquet file can be decoded at a time.

use std::sync::Arc;

use parquet::arrow::ProjectionMask;
use parquet::basic::Type;
use parquet::column::page::{Page, PageReader};
use parquet::file::metadata::{ColumnChunkMetaData, RowGroupMetaData};
use parquet::file::serialized_reader::SerializedPageReader;

use super::file::SharedFile;
use crate::files::error::Fault;

const BATCH_BYTES: u64 = 16 << 20;

/// The rows of a group whose chosen columns take about [`BATCH_BYTES`] once they are decoded.
pub fn rows_in_batch(
    file: &SharedFile,
    group: &RowGroupMetaData,
    chosen: &ProjectionMask,
) -> Result<usize, Fault> {
    let (rows, mut bytes) = (group.num_rows().max(1) as u64, 0u64);
    for leaf in (0..group.num_columns()).filter(|&leaf| chosen.leaf_included(leaf)) {
        bytes = bytes.saturating_add(decoded_size(file, group.column(leaf), rows)?);
    }
    Ok((BATCH_BYTES / bytes.div_ceil(rows).max(1)).max(1) as usize)
}

/// The stored size says little by itself, since a dictionary holds a repeated value only once.
fn decoded_size(file: &SharedFile, chunk: &ColumnChunkMetaData, rows: u64) -> Result<u64, Fault> {
    let stated = chunk.unencoded_byte_array_data_bytes().map(|bytes| bytes as u64);
    let widest = match (chunk.column_type(), stated) {
        (Type::BYTE_ARRAY, Some(bytes)) if bytes <= BATCH_BYTES => return Ok(bytes),
        (Type::BYTE_ARRAY, _) => longest_in_dictionary(file, chunk, rows)?,
        _ => chunk.column_descr().type_length().max(8) as u64,
    };
    let stored = chunk.uncompressed_size() as u64;
    Ok(widest.saturating_mul(chunk.num_values() as u64).max(stored).max(stated.unwrap_or(0)))
}

fn longest_in_dictionary(
    file: &SharedFile,
    chunk: &ColumnChunkMetaData,
    rows: u64,
) -> Result<u64, Fault> {
    let file = Arc::new(file.clone());
    let first = SerializedPageReader::new(file, chunk, rows as usize, None)?.get_next_page()?;
    let Some(Page::DictionaryPage { buf, .. }) = first else { return Ok(0) };
    // Each value follows its length.
    let (mut rest, mut longest) = (&buf[..], 0);
    while let Some((length, after)) = rest.split_first_chunk() {
        let length = u32::from_le_bytes(*length);
        longest = longest.max(length);
        rest = after.get(length as usize..).unwrap_or_default();
    }
    Ok(longest.into())
}
