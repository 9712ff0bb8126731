//! Text out, compressed as the file's name says.

use std::fmt;
use std::io::{self, Write};
use std::path::Path;

use super::compression::Compressor;
use super::destination::Destination;
use super::format::endings;
use crate::files::error::FileError;

/// Writes text. A file appears whole on [`TextWriter::finish`], or not at all.
pub struct TextWriter {
    pub(super) name: String,
    destination: Destination,
    compressor: Option<Compressor>,
    is_closed_pipe_ignored: bool,
}

impl TextWriter {
    /// The writer of a file, which is compressed if its name ends in `.gz` or `.zst`.
    pub fn create(path: impl AsRef<Path>) -> Result<TextWriter, FileError> {
        let (path, name) = (path.as_ref(), path.as_ref().display().to_string());
        let destination = Destination::open(path).map_err(|error| FileError::io(&name, error))?;
        let compressor = endings(path).1.map(Compressor::new);
        Ok(TextWriter { name, destination, compressor, is_closed_pipe_ignored: false })
    }

    /// The writer of standard output. Each write is passed on at once.
    pub fn stdout() -> TextWriter {
        TextWriter::to_stream(io::stdout(), "standard output")
    }

    pub(super) fn to_stream(stream: impl Write + Send + 'static, name: &str) -> TextWriter {
        let (name, destination) = (name.to_owned(), Destination::Stream(Box::new(stream)));
        TextWriter { name, destination, compressor: None, is_closed_pipe_ignored: false }
    }

    /// Goes on when the program that reads a pipe has gone, and discards the rest.
    #[must_use]
    pub fn past_closed_pipe(self) -> TextWriter {
        TextWriter { is_closed_pipe_ignored: true, ..self }
    }

    /// Appends text.
    pub fn write(&mut self, text: impl AsRef<[u8]>) -> Result<(), FileError> {
        let (text, destination) = (text.as_ref(), &mut self.destination);
        let written = match &mut self.compressor {
            Some(compressor) => compressor.write(text, destination),
            None => destination.write_all(text).and_then(|()| destination.flush()),
        };
        if self.is_closed_pipe_ignored && written.as_ref().is_err_and(is_closed_pipe) {
            (self.destination, self.compressor) = (Destination::Stream(Box::new(io::sink())), None);
            return Ok(());
        }
        written.map_err(|error| FileError::io(&self.name, error))
    }

    /// Lets `write` append any bytes. They are not compressed.
    pub(super) fn write_with(
        &mut self,
        write: impl FnOnce(&mut Destination) -> io::Result<()>,
    ) -> Result<(), FileError> {
        match write(&mut self.destination) {
            Err(error) if self.is_closed_pipe_ignored && is_closed_pipe(&error) => Ok(()),
            written => written.map_err(|error| FileError::io(&self.name, error)),
        }
    }

    /// Ends the text, and puts a file in its place.
    pub fn finish(mut self) -> Result<(), FileError> {
        let written = self.compressor.map_or(Ok(()), |it| it.finish(&mut self.destination));
        match written.and_then(|()| self.destination.commit()) {
            Err(error) if !(self.is_closed_pipe_ignored && is_closed_pipe(&error)) => {
                Err(FileError::io(&self.name, error))
            }
            _ => Ok(()),
        }
    }
}

fn is_closed_pipe(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::BrokenPipe
}

impl fmt::Debug for TextWriter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("TextWriter").field(&self.name).finish()
    }
}
