//! What a file's ending asks for.

use std::path::Path;

use crate::io::{Fault, FileError};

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

pub(super) enum Compression {
    Gzip,
    Zstd,
}

/// A file's name in lower case without its compression's ending, and that compression.
pub(super) fn endings(path: &Path) -> (String, Option<Compression>) {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    match name.rsplit_once('.') {
        Some((stem, "gz")) => (stem.to_owned(), Some(Compression::Gzip)),
        Some((stem, "zst")) => (stem.to_owned(), Some(Compression::Zstd)),
        _ => (name, None),
    }
}
