//! Small files and directories.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;

use sha2::{Digest, Sha256};

use super::Writer;
use super::destination::Destination;
use crate::files::error::FileError;
use crate::files::table::{Heading, Kind, Table};
use crate::support::words::hex;

/// Writes a small file, whole or not at all.
pub fn write_whole(path: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> Result<(), FileError> {
    let path = path.as_ref();
    let written = Destination::open(path)
        .and_then(|mut file| file.write_all(contents.as_ref()).and_then(|()| file.commit()));
    written.map_err(|error| FileError::io(path.display(), error))
}

/// Writes a small CSV file, whole or not at all.
pub fn write_csv(
    path: &Path,
    header: &[&str],
    rows: impl IntoIterator<Item = Vec<String>>,
) -> Result<(), FileError> {
    let mut table = Table::new(header.iter().map(|&name| Heading::new(name, Kind::Text)).collect());
    let mut columns =
        Vec::from_iter(table.columns.iter_mut().map(|values| values.clear_for_texts()));
    for row in rows {
        for (column, value) in columns.iter_mut().zip(row) {
            column.push_with(|text| text.extend(value.bytes()));
        }
    }
    let mut writer = Writer::create(path)?;
    writer.write(&table)?;
    writer.finish()
}

pub fn create_directory(path: &Path) -> Result<(), FileError> {
    std::fs::create_dir_all(path).map_err(|error| FileError::io(path.display(), error))
}

/// Removes what an earlier run left under a name that this one does not write: it would pass for new.
pub fn remove_stale(path: &Path) -> Result<(), FileError> {
    match std::fs::remove_file(path) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => {
            Err(FileError::io(path.display(), error))
        }
        _ => Ok(()),
    }
}

/// The digest by which a manifest knows a file.
pub fn sha256(path: &Path) -> Result<String, FileError> {
    let read = || {
        let (mut file, mut hash) =
            (BufReader::with_capacity(1 << 16, File::open(path)?), Sha256::new());
        while let block @ [_, ..] = file.fill_buf()? {
            let length = block.len();
            hash.update(block);
            file.consume(length);
        }
        Ok(hex(&hash.finalize()))
    };
    read().map_err(|error| FileError::io(path.display(), error))
}
