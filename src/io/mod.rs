//! Records in, rows out.

pub mod read;
pub mod write;

use std::fmt::Display;
use std::io::ErrorKind;

/// A file that can't be read or written.
#[derive(Debug, thiserror::Error)]
#[error("{file}{}: {cause}", line.map_or(String::new(), |line| format!(", line {line}")))]
pub struct FileError {
    file: String,
    line: Option<u64>,
    cause: String,
    io: Option<ErrorKind>,
}

impl FileError {
    /// Whether the reader of the output has gone, as `head` does once it has enough.
    pub fn is_closed_pipe(&self) -> bool {
        self.io_kind() == Some(ErrorKind::BrokenPipe)
    }

    /// The kind of the system's error, unless the trouble is with what the file holds.
    pub fn io_kind(&self) -> Option<ErrorKind> {
        self.io
    }
}

/// A [`FileError`] that does not know its file yet.
#[derive(Debug)]
pub struct Fault {
    line: Option<u64>,
    cause: String,
    io: Option<ErrorKind>,
}

impl Fault {
    pub fn new(cause: impl Display) -> Fault {
        Fault { line: None, cause: cause.to_string(), io: None }
    }

    pub fn at(line: u64, cause: impl Display) -> Fault {
        Fault { line: Some(line), ..Fault::new(cause) }
    }

    pub fn in_file(self, file: impl Display) -> FileError {
        FileError { file: file.to_string(), line: self.line, cause: self.cause, io: self.io }
    }
}

impl From<std::io::Error> for Fault {
    fn from(error: std::io::Error) -> Fault {
        Fault { io: Some(error.kind()), ..Fault::new(error) }
    }
}

/// What a column holds, for the formats that have types.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Text,
    Integer,
    Real,
}

/// The name and type of a column.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Heading {
    pub name: String,
    pub kind: Kind,
}

impl Heading {
    pub fn new(name: impl Into<String>, kind: Kind) -> Heading {
        Heading { name: name.into(), kind }
    }
}

/// A digest as it is written in files.
pub fn hex(digest: &[u8]) -> String {
    digest.iter().map(|byte| format!("{byte:02x}")).collect()
}
