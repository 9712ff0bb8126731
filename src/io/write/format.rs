//! What a file's ending asks for.

use std::path::Path;

use crate::error::FileError;

/// The ways in which a table is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Values between commas, under a header.
    Csv,
    /// The same with tabs.
    Tsv,
    /// A JSON object on each line.
    JsonLines,
    /// Parquet, which needs the `parquet` feature.
    Parquet,
}

impl Format {
    /// The format that a file's ending asks for, under any compression. The default is CSV.
    pub fn of(path: impl AsRef<Path>) -> Result<Format, FileError> {
        let path = path.as_ref();
        let (name, compression) = endings(path);
        match name.rsplit_once('.').map_or("", |(_, ending)| ending) {
            "tsv" => Ok(Format::Tsv),
            "jsonl" | "ndjson" => Ok(Format::JsonLines),
            "parquet" if compression.is_none() => Format::Parquet.check_is_built().map(|()| Format::Parquet),
            "parquet" => Err("Parquet compresses itself; end the name with .parquet"),
            "json" | "xlsx" | "xls" | "ods" | "zip" | "xz" | "bz2" => {
                Err("can't write this kind of file; use .csv, .tsv, .jsonl or .parquet, with .gz or .zst after a text one")
            }
            _ => Ok(Format::Csv),
        }
        .map_err(|cause| FileError::invalid(path.display(), None, cause))
    }

    pub(super) fn check_is_built(self) -> Result<(), &'static str> {
        let is_built = self != Format::Parquet || cfg!(feature = "parquet");
        is_built.then_some(()).ok_or("sudokumill was built without its `parquet` feature")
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
