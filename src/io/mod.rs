//! Records in, rows out.

pub mod read;
pub mod write;

use std::fmt::Display;

/// A file that can't be read or written.
#[derive(Debug, thiserror::Error)]
#[error("{file}{}: {cause}", line.map_or(String::new(), |line| format!(", line {line}")))]
pub struct FileError {
    file: String,
    line: Option<u64>,
    cause: String,
    closed_pipe: bool,
}

impl FileError {
    /// Whether the reader of the output has gone, as `head` does once it has enough.
    pub fn is_closed_pipe(&self) -> bool {
        self.closed_pipe
    }
}

/// A [`FileError`] that does not know its file yet.
#[derive(Debug)]
pub struct Fault {
    line: Option<u64>,
    cause: String,
    closed_pipe: bool,
}

impl Fault {
    pub fn new(cause: impl Display) -> Fault {
        Fault { line: None, cause: cause.to_string(), closed_pipe: false }
    }

    pub fn at(line: u64, cause: impl Display) -> Fault {
        Fault { line: Some(line), ..Fault::new(cause) }
    }

    pub fn in_file(self, file: impl Display) -> FileError {
        FileError {
            file: file.to_string(),
            line: self.line,
            cause: self.cause,
            closed_pipe: self.closed_pipe,
        }
    }
}

impl From<std::io::Error> for Fault {
    fn from(error: std::io::Error) -> Fault {
        Fault { closed_pipe: error.kind() == std::io::ErrorKind::BrokenPipe, ..Fault::new(error) }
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
