//! Compression in blocks that stand alone, so that threads can share the work.

use std::io::{self, Write};

use flate2::write::GzEncoder;
use zstd::zstd_safe::CParameter;

#[derive(Clone, Copy)]
pub enum Compression {
    Gzip,
    Zstd,
    /// zstd for nothing but grids.
    #[cfg(feature = "parquet")]
    ZstdOfGrids,
}

impl Compression {
    /// A whole gzip member or zstd frame, with its checksum. Readers join those that follow each other.
    pub fn compress(self, block: &[u8]) -> io::Result<Vec<u8>> {
        match self {
            Compression::Gzip => {
                let compressed = Vec::with_capacity(block.len() / 2);
                let mut encoder = GzEncoder::new(compressed, flate2::Compression::new(2));
                encoder.write_all(block).and_then(|()| encoder.finish())
            }
            Compression::Zstd => zstd_frame(block, 11),
            #[cfg(feature = "parquet")]
            Compression::ZstdOfGrids => zstd_frame(block, 6),
        }
    }
}

/// Runs of digits repeat only by chance, and such matches cost time and save nothing. So only long ones
/// are sought, in a small table.
fn zstd_frame(block: &[u8], table_bits: u32) -> io::Result<Vec<u8>> {
    let mut compressor = zstd::bulk::Compressor::new(1)?;
    compressor.set_parameter(CParameter::ChecksumFlag(true))?;
    compressor.set_parameter(CParameter::MinMatch(7))?;
    compressor.set_parameter(CParameter::HashLog(table_bits))?;
    compressor.compress(block)
}
