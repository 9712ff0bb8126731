//! Small files and directories.

use std::io::{self, Write};
use std::path::Path;

use super::{Destination, Format, Rows, Values};
use crate::io::{Fault, FileError, Heading, Kind};

/// Writes a small file, whole or not at all.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    let written = Destination::open(Some(path))
        .and_then(|mut file| file.write_all(bytes).and_then(|()| file.commit()));
    written.map_err(|error| Fault::from(error).in_file(path.display()))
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
