use std::fmt::Display;
use std::io;

use crate::support::remedy::Remedy;

/// A file that can't be read or written. It displays as the file, the line and the cause.
#[derive(Debug, thiserror::Error)]
#[error("{file}{}: {}", fault.line.map_or(String::new(), |line| format!(", line {line}")), fault.cause)]
pub struct FileError {
    file: String,
    fault: Fault,
}

/// What kind of trouble a [`FileError`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileErrorKind {
    /// The system could not read or write the file.
    Io(io::ErrorKind),
    /// The file's name or contents can't be used.
    Invalid,
    /// The directory holds files that the run must not replace, or another run is writing to it.
    Occupied,
}

impl FileError {
    /// An error in what a file holds, at a line from 1.
    pub fn invalid(file: impl Display, line: Option<u64>, cause: impl Display) -> FileError {
        Fault { line, ..Fault::new(cause) }.in_file(file)
    }

    /// The system's error for a file.
    pub fn io(file: impl Display, error: io::Error) -> FileError {
        Fault::from(error).in_file(file)
    }

    /// The file's name.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// The line, from 1.
    pub fn line(&self) -> Option<u64> {
        self.fault.line
    }

    /// What kind of trouble it is.
    pub fn kind(&self) -> FileErrorKind {
        self.fault.kind
    }

    /// The change of options that may cure it.
    pub fn remedy(&self) -> Option<Remedy> {
        self.fault.remedy
    }

    pub(crate) fn with_remedy(self, remedy: Remedy) -> FileError {
        FileError { fault: self.fault.with_remedy(remedy), ..self }
    }
}

/// A [`FileError`] that does not know its file yet.
#[derive(Debug)]
pub(crate) struct Fault {
    line: Option<u64>,
    cause: String,
    kind: FileErrorKind,
    remedy: Option<Remedy>,
}

impl Fault {
    pub fn new(cause: impl Display) -> Fault {
        Fault { line: None, cause: cause.to_string(), kind: FileErrorKind::Invalid, remedy: None }
    }

    pub fn at(line: u64, cause: impl Display) -> Fault {
        Fault { line: Some(line), ..Fault::new(cause) }
    }

    pub fn occupied(cause: impl Display) -> Fault {
        Fault { kind: FileErrorKind::Occupied, ..Fault::new(cause) }
    }

    pub fn with_remedy(self, remedy: Remedy) -> Fault {
        Fault { remedy: Some(remedy), ..self }
    }

    pub fn into_cause(self) -> String {
        self.cause
    }

    pub fn in_file(self, file: impl Display) -> FileError {
        FileError { file: file.to_string(), fault: self }
    }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Fault {
        Fault { kind: FileErrorKind::Io(error.kind()), ..Fault::new(error) }
    }
}
