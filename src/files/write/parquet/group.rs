//! Encoding one row group.
//!
//! The parquet crate writes no checksums, and its zstd can't be tuned. So it encodes the pages without
//! compression, and they are compressed here, into frames that carry a checksum.

use std::sync::Arc;

use arrow_array::RecordBatch;
use arrow_schema::SchemaRef;
use arrow_select::concat::concat_batches;
use bytes::Bytes;
use parquet::arrow::ArrowWriter;
use parquet::basic::{self, Encoding};
use parquet::column::page::{CompressedPage, Page, PageWriter};
use parquet::column::writer::ColumnCloseResult;
use parquet::file::metadata::ColumnChunkMetaData;
use parquet::file::properties::{EnabledStatistics, WriterProperties};
use parquet::file::serialized_reader::SerializedPageReader;
use parquet::file::writer::{SerializedPageWriter, TrackedWrite};

use crate::files::error::Fault;
use crate::files::table::{Column, Table};
use crate::files::write::compression::{TEXT_TABLE_BITS, zstd_frame};

/// Grids alone have next to no matches for zstd to find.
const GRID_TABLE_BITS: u32 = 6;

/// The bytes of one column of a group, and their description.
pub type Chunk = (Bytes, ColumnCloseResult);

/// The chunks of a group that has these rows.
pub fn encode(schema: &SchemaRef, pieces: Vec<RecordBatch>) -> Result<Vec<Chunk>, Fault> {
    // The group is written in one piece, since pages would end where the pieces do.
    let group = concat_batches(schema, &pieces)?;
    drop(pieces);
    let buffer = Vec::with_capacity(group.get_array_memory_size());
    let mut writer = ArrowWriter::try_new(buffer, Arc::clone(schema), Some(properties(schema)))?;
    writer.write(&group)?;
    let metadata = writer.finish()?;
    let plain = Arc::new(Bytes::from(std::mem::take(writer.inner_mut())));
    let columns = metadata.row_groups().iter().flat_map(|group| group.columns());
    columns.map(|column| compress(&plain, column, group.num_rows())).collect()
}

fn properties(schema: &SchemaRef) -> WriterProperties {
    let mut properties =
        WriterProperties::builder().set_statistics_enabled(EnabledStatistics::Chunk);
    // Grids seldom repeat and have no useful range, so they get neither a dictionary nor statistics.
    for name in Column::names_of_grids() {
        properties = properties
            .set_column_dictionary_enabled(name.into(), false)
            .set_column_statistics_enabled(name.into(), EnabledStatistics::None);
    }
    if schema.field_with_name("line").is_ok_and(|line| line.data_type().is_integer()) {
        properties = properties
            .set_column_dictionary_enabled("line".into(), false)
            .set_column_encoding("line".into(), Encoding::DELTA_BINARY_PACKED);
    }
    properties.build()
}

fn compress(plain: &Arc<Bytes>, column: &ColumnChunkMetaData, rows: usize) -> Result<Chunk, Fault> {
    let holds_grids = Table::is_column_of_grids(column.column_descr().name());
    let table_bits = if holds_grids { GRID_TABLE_BITS } else { TEXT_TABLE_BITS };
    let mut bytes = TrackedWrite::new(Vec::new());
    let (mut writer, mut dictionary_bytes, mut plain_bytes) =
        (SerializedPageWriter::new(&mut bytes), 0, 0);
    for page in SerializedPageReader::new(Arc::clone(plain), column, rows, None)? {
        let mut page = page?;
        let (size, is_dictionary) = (page.buffer().len(), page.is_dictionary_page());
        let (Page::DataPage { buf, .. } | Page::DictionaryPage { buf, .. }) = &mut page else {
            unreachable!("pages of version 2 are not asked for");
        };
        *buf = zstd_frame(buf, table_bits)?.into();
        let written = writer.write_page(CompressedPage::new(page, size))?;
        plain_bytes += written.uncompressed_size;
        dictionary_bytes += if is_dictionary { written.compressed_size } else { 0 };
    }
    let bytes = Bytes::from(bytes.into_inner()?);
    let metadata = (column.clone().into_builder())
        .set_compression(basic::Compression::ZSTD(basic::ZstdLevel::default()))
        .set_total_compressed_size(bytes.len() as i64)
        .set_total_uncompressed_size(plain_bytes as i64)
        .set_dictionary_page_offset((dictionary_bytes > 0).then_some(0))
        .set_data_page_offset(dictionary_bytes as i64)
        .build()?;
    let description = ColumnCloseResult {
        bytes_written: bytes.len() as u64,
        rows_written: rows as u64,
        metadata,
        bloom_filter: None,
        column_index: None,
        offset_index: None,
    };
    Ok((bytes, description))
}
