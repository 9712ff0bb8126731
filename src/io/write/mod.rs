//! Tables out. Workers encode [`Rows`], and one [`Writer`] puts them in order in a file.

mod destination;
#[cfg(feature = "parquet")]
mod parquet;
mod rows;

pub use destination::{Destination, write_whole};
#[cfg(feature = "internals")]
pub use rows::write_names;
pub use rows::{Rows, Values, inert};

use std::io::{self, Write};
use std::path::Path;

use flate2::write::GzEncoder;

use super::{Fault, FileError, Heading, Kind};

/// Compressors are fed blocks of this size, so that their output does not depend on the batches.
const BLOCK: usize = 1 << 17;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// CSV or TSV, by the delimiter.
    Delimited(u8),
    JsonLines,
    Parquet,
}

impl Format {
    pub const CSV: Format = Format::Delimited(b',');

    /// The format that a file's ending asks for, under any compression. The default is CSV.
    pub fn of(path: Option<&Path>) -> Result<Format, FileError> {
        let Some(path) = path else { return Ok(Format::CSV) };
        let (name, compression) = endings(path);
        match name.rsplit_once('.').map_or("", |(_, ending)| ending) {
            "tsv" => Ok(Format::Delimited(b'\t')),
            "jsonl" | "ndjson" => Ok(Format::JsonLines),
            "parquet" if compression.is_none() && cfg!(feature = "parquet") => Ok(Format::Parquet),
            "parquet" if compression.is_none() => Err("sudokumill was built without its `parquet` feature"),
            "parquet" => Err("Parquet compresses itself; end the name with .parquet"),
            "json" | "xlsx" | "xls" | "ods" | "zip" | "xz" | "bz2" => {
                Err("can't write this kind of file; use .csv, .tsv, .jsonl or .parquet, with .gz or .zst after a text one")
            }
            _ => Ok(Format::CSV),
        }
        .map_err(|cause| Fault::new(cause).in_file(path.display()))
    }
}

enum Compression {
    Gzip,
    Zstd,
}

/// A file's name in lower case without its compression's ending, and that compression.
fn endings(path: &Path) -> (String, Option<Compression>) {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    match name.rsplit_once('.') {
        Some((stem, "gz")) => (stem.to_owned(), Some(Compression::Gzip)),
        Some((stem, "zst")) => (stem.to_owned(), Some(Compression::Zstd)),
        _ => (name, None),
    }
}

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

/// Writes a small CSV file, whole or not at all.
pub fn write_csv(
    path: &Path,
    header: &[&str],
    rows: impl IntoIterator<Item = Vec<String>>,
) -> Result<(), FileError> {
    let headings: Vec<Heading> =
        header.iter().map(|&name| Heading::new(name, Kind::Text)).collect();
    let mut table = Rows::new(Format::CSV, &headings);
    for row in rows {
        row.iter().for_each(|value| table.text(value.as_bytes()));
        table.end_row();
    }
    write_whole(path, &[&table.header(), table.bytes()].concat())
}

pub fn create_directory(path: &Path) -> Result<(), FileError> {
    std::fs::create_dir_all(path).map_err(|error| Fault::from(error).in_file(path.display()))
}

/// Removes what an earlier run left under a name that this one does not write: it would pass for new.
pub fn remove_stale(path: &Path) -> Result<(), FileError> {
    match std::fs::remove_file(path) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => {
            Err(Fault::from(error).in_file(path.display()))
        }
        _ => Ok(()),
    }
}
