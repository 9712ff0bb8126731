//! Compression that threads share. A file is one gzip member or one zstd frame, since many readers stop
//! after the first.

use std::io::{self, Write};

use flate2::Crc;
use flate2::write::DeflateEncoder;
use zstd::zstd_safe::CParameter;

use crate::support::jobs::Jobs;

/// Text is compressed in blocks of this size, so that a file does not depend on threads or batches.
const BLOCK: usize = 1 << 20;
/// No name, no time and no operating system.
const GZIP_HEADER: [u8; 10] = [0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0xff];
const EMPTY_LAST_DEFLATE_BLOCK: [u8; 2] = [3, 0];
/// The size of zstd's table of matches, in bits.
pub const TEXT_TABLE_BITS: u32 = 11;

#[derive(Clone, Copy)]
pub enum Compression {
    Gzip,
    Zstd,
}

pub struct Compressor {
    compression: Compression,
    /// The block that is being filled. It is empty only before the first text.
    block: Vec<u8>,
    /// It begins when the first block ends.
    stream: Option<Stream>,
}

enum Stream {
    /// Each block is deflated alone, and ends on a byte's boundary, so that they can be joined.
    Gzip { blocks: Jobs<io::Result<(Vec<u8>, Crc)>>, checksum: Crc },
    /// zstd's own threads give the same bytes however many they are.
    Zstd(zstd::Encoder<'static, Vec<u8>>),
}

impl Compressor {
    pub fn new(compression: Compression) -> Compressor {
        Compressor { compression, block: Vec::new(), stream: None }
    }

    pub fn write(&mut self, mut text: &[u8], out: &mut impl Write) -> io::Result<()> {
        while self.block.len() + text.len() > BLOCK {
            let (first, rest) = text.split_at(BLOCK - self.block.len());
            self.block.extend_from_slice(first);
            self.stream = Some(self.end_block(out)?);
            text = rest;
        }
        self.block.extend_from_slice(text);
        Ok(())
    }

    pub fn finish(mut self, out: &mut impl Write) -> io::Result<()> {
        // A frame that is made at once states its size, which some readers need.
        if let (Compression::Zstd, None) = (self.compression, &self.stream) {
            return out.write_all(&zstd_frame(&self.block, TEXT_TABLE_BITS)?);
        }
        match self.end_block(out)? {
            Stream::Gzip { mut blocks, mut checksum } => {
                write_deflated(std::iter::from_fn(|| blocks.pop()), &mut checksum, out)?;
                out.write_all(&EMPTY_LAST_DEFLATE_BLOCK)?;
                out.write_all(
                    [checksum.sum(), checksum.amount()].map(u32::to_le_bytes).as_flattened(),
                )
            }
            Stream::Zstd(encoder) => out.write_all(&encoder.finish()?),
        }
    }

    fn end_block(&mut self, out: &mut impl Write) -> io::Result<Stream> {
        let block = std::mem::replace(&mut self.block, Vec::with_capacity(BLOCK));
        let mut stream =
            self.stream.take().map_or_else(|| Stream::begin(self.compression, out), Ok)?;
        match &mut stream {
            Stream::Gzip { blocks, checksum } => {
                blocks.push(move || deflate(&block));
                write_deflated(std::iter::from_fn(|| blocks.pop_if_due()), checksum, out)?;
            }
            Stream::Zstd(encoder) => {
                encoder.write_all(&block)?;
                out.write_all(&std::mem::take(encoder.get_mut()))?;
            }
        }
        Ok(stream)
    }
}

impl Stream {
    fn begin(compression: Compression, out: &mut impl Write) -> io::Result<Stream> {
        if let Compression::Gzip = compression {
            out.write_all(&GZIP_HEADER)?;
            return Ok(Stream::Gzip { blocks: Jobs::default(), checksum: Crc::new() });
        }
        let mut encoder = zstd::Encoder::new(Vec::new(), 1)?;
        let threads = rayon::current_thread_index().map_or(1, |_| rayon::current_num_threads());
        let sharing = [CParameter::NbWorkers(threads as u32), CParameter::JobSize(BLOCK as u32)];
        for parameter in zstd_parameters(TEXT_TABLE_BITS).into_iter().chain(sharing) {
            encoder.set_parameter(parameter)?;
        }
        Ok(Stream::Zstd(encoder))
    }
}

fn deflate(block: &[u8]) -> io::Result<(Vec<u8>, Crc)> {
    let mut encoder =
        DeflateEncoder::new(Vec::with_capacity(block.len() / 2), flate2::Compression::new(2));
    encoder.write_all(block).and_then(|()| encoder.flush())?;
    let mut checksum = Crc::new();
    checksum.update(block);
    Ok((std::mem::take(encoder.get_mut()), checksum))
}

fn write_deflated(
    blocks: impl Iterator<Item = io::Result<(Vec<u8>, Crc)>>,
    checksum: &mut Crc,
    out: &mut impl Write,
) -> io::Result<()> {
    for block in blocks {
        let (bytes, of_block) = block?;
        checksum.combine(&of_block);
        out.write_all(&bytes)?;
    }
    Ok(())
}

/// A whole frame, with its checksum.
pub fn zstd_frame(bytes: &[u8], table_bits: u32) -> io::Result<Vec<u8>> {
    let mut compressor = zstd::bulk::Compressor::new(1)?;
    zstd_parameters(table_bits).into_iter().try_for_each(|it| compressor.set_parameter(it))?;
    compressor.compress(bytes)
}

/// Runs of digits repeat only by chance, and such matches cost time and save nothing. So only long ones
/// are sought, in a small table.
fn zstd_parameters(table_bits: u32) -> [CParameter; 3] {
    [CParameter::ChecksumFlag(true), CParameter::MinMatch(7), CParameter::HashLog(table_bits)]
}
