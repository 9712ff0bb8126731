//! Tables out. Workers encode [`Rows`], and one [`Writer`] puts them in order in a file.

mod destination;
mod files;
mod format;
#[cfg(feature = "parquet")]
mod parquet;
mod rows;

pub use files::{create_directory, remove_stale, write_csv, write_whole};
pub use format::Format;
#[cfg(feature = "internals")]
pub use rows::write_names;
pub use rows::{Rows, Values, inert};

use std::io::{self, Write};
use std::path::Path;

use flate2::write::GzEncoder;

use self::destination::Destination;
use self::format::{Compression, endings};
use super::{Fault, FileError, Heading};

/// Compressors are fed blocks of this size, so that their output does not depend on the batches.
const BLOCK: usize = 1 << 17;

/// A file that appears whole on [`Writer::finish`], or not at all.
pub struct Writer {
    name: String,
    encoder: Encoder,
    /// Bytes that wait for the first rows, or for a block to fill.
    pending: Vec<u8>,
}

enum Encoder {
    Plain(Destination),
    Gzip(Box<GzEncoder<Destination>>),
    Zstd(zstd::Encoder<'static, Destination>),
    #[cfg(feature = "parquet")]
    Parquet(Box<parquet::Table>),
}

impl Writer {
    /// Opens a file, or standard output, for text that is compressed as the name says.
    pub fn text(path: Option<&Path>) -> Result<Writer, FileError> {
        let name = path.map_or("standard output".to_owned(), |path| path.display().to_string());
        let encoder = Destination::open(path).and_then(|destination| {
            Ok(match path.and_then(|path| endings(path).1) {
                None => Encoder::Plain(destination),
                Some(Compression::Gzip) => Encoder::Gzip(Box::new(GzEncoder::new(
                    destination,
                    flate2::Compression::new(2),
                ))),
                Some(Compression::Zstd) => Encoder::Zstd(zstd::Encoder::new(destination, 1)?),
            })
        });
        let encoder = encoder.map_err(|error| Fault::from(error).in_file(&name))?;
        Ok(Writer { name, encoder, pending: Vec::new() })
    }

    /// Opens a table. Workers fill clones of the empty rows that come with it.
    pub fn table(path: Option<&Path>, headings: &[Heading]) -> Result<(Writer, Rows), FileError> {
        let rows = Rows::new(Format::of(path)?, headings);
        let mut writer = Writer::text(path)?;
        writer.pending = rows.header();
        #[cfg(feature = "parquet")]
        if rows.format() == Format::Parquet
            && let Encoder::Plain(destination) = writer.encoder
        {
            let table = parquet::Table::new(destination, headings)
                .map_err(|fault| fault.in_file(&writer.name))?;
            writer.encoder = Encoder::Parquet(Box::new(table));
        }
        Ok((writer, rows))
    }

    /// Writes text, or the bytes of [`Rows`].
    pub fn write(&mut self, bytes: &[u8]) -> Result<(), FileError> {
        self.encoder.write(&mut self.pending, bytes).map_err(|fault| fault.in_file(&self.name))
    }

    pub fn finish(self) -> Result<(), FileError> {
        self.encoder.finish(&self.pending).map_err(|fault| fault.in_file(&self.name))
    }
}

impl Encoder {
    fn write(&mut self, pending: &mut Vec<u8>, bytes: &[u8]) -> Result<(), Fault> {
        match self {
            Encoder::Plain(destination) => {
                destination.write_all(&std::mem::take(pending))?;
                destination.write_all(bytes)?;
                destination.flush()?;
            }
            Encoder::Gzip(encoder) => write_blocks(encoder, pending, bytes)?,
            Encoder::Zstd(encoder) => write_blocks(encoder, pending, bytes)?,
            #[cfg(feature = "parquet")]
            Encoder::Parquet(table) => table.push(bytes)?,
        }
        Ok(())
    }

    fn finish(self, pending: &[u8]) -> Result<(), Fault> {
        let destination = match self {
            Encoder::Plain(mut destination) => {
                destination.write_all(pending).map(|()| destination)?
            }
            Encoder::Gzip(mut encoder) => {
                encoder.write_all(pending).and_then(|()| encoder.finish())?
            }
            Encoder::Zstd(mut encoder) => {
                encoder.write_all(pending).and_then(|()| encoder.finish())?
            }
            #[cfg(feature = "parquet")]
            Encoder::Parquet(table) => table.finish()?,
        };
        Ok(destination.commit()?)
    }
}

fn write_blocks(encoder: &mut impl Write, pending: &mut Vec<u8>, bytes: &[u8]) -> io::Result<()> {
    pending.extend_from_slice(bytes);
    let whole = pending.len() - pending.len() % BLOCK;
    pending[..whole].chunks(BLOCK).try_for_each(|block| encoder.write_all(block))?;
    pending.drain(..whole);
    Ok(())
}
