//! Text out, compressed as the file's name says.

use std::fmt;
use std::io::{self, Write};
use std::path::Path;

use flate2::write::GzEncoder;

use super::destination::Destination;
use super::format::{Compression, endings};
use crate::error::FileError;

/// Compressors are fed blocks of this size, so that their output does not depend on the batches.
const BLOCK: usize = 1 << 17;

/// Writes text. A file appears whole on [`TextWriter::finish`], or not at all.
pub struct TextWriter {
    pub(super) name: String,
    stream: Stream,
    /// Bytes that wait for a block to fill.
    pending: Vec<u8>,
    is_closed_pipe_ignored: bool,
}

enum Stream {
    Plain(Destination),
    Gzip(Box<GzEncoder<Destination>>),
    Zstd(zstd::Encoder<'static, Destination>),
}

impl TextWriter {
    /// The writer of a file, which is compressed if its name ends in `.gz` or `.zst`.
    pub fn create(path: impl AsRef<Path>) -> Result<TextWriter, FileError> {
        let path = path.as_ref();
        let stream = Destination::open(path).and_then(|destination| {
            Ok(match endings(path).1 {
                None => Stream::Plain(destination),
                Some(Compression::Gzip) => {
                    Stream::Gzip(Box::new(GzEncoder::new(destination, flate2::Compression::new(2))))
                }
                Some(Compression::Zstd) => {
                    let mut encoder = zstd::Encoder::new(destination, 1)?;
                    encoder.include_checksum(true)?;
                    Stream::Zstd(encoder)
                }
            })
        });
        let name = path.display().to_string();
        let stream = stream.map_err(|error| FileError::io(&name, error))?;
        Ok(TextWriter { name, stream, pending: Vec::new(), is_closed_pipe_ignored: false })
    }

    /// The writer of standard output. Each write is passed on at once.
    pub fn stdout() -> TextWriter {
        TextWriter::to_stream(io::stdout(), "standard output")
    }

    pub(super) fn to_stream(stream: impl Write + Send + 'static, name: &str) -> TextWriter {
        let stream = Stream::Plain(Destination::Stream(Box::new(stream)));
        TextWriter {
            name: name.to_owned(),
            stream,
            pending: Vec::new(),
            is_closed_pipe_ignored: false,
        }
    }

    /// Goes on when the program that reads a pipe has gone, and discards the rest.
    #[must_use]
    pub fn past_closed_pipe(self) -> TextWriter {
        TextWriter { is_closed_pipe_ignored: true, ..self }
    }

    /// Appends text.
    pub fn write(&mut self, text: impl AsRef<[u8]>) -> Result<(), FileError> {
        let written = self.write_all(text.as_ref());
        if self.is_closed_pipe_ignored && written.as_ref().is_err_and(is_closed_pipe) {
            self.stream = Stream::Plain(Destination::Stream(Box::new(io::sink())));
            return Ok(());
        }
        written.map_err(|error| FileError::io(&self.name, error))
    }

    /// Ends the text, and puts a file in its place.
    pub fn finish(self) -> Result<(), FileError> {
        let pending = &self.pending;
        let destination = match self.stream {
            Stream::Plain(destination) => Ok(destination),
            Stream::Gzip(mut encoder) => encoder.write_all(pending).and_then(|()| encoder.finish()),
            Stream::Zstd(mut encoder) => encoder.write_all(pending).and_then(|()| encoder.finish()),
        };
        match destination.and_then(Destination::commit) {
            Err(error) if !(self.is_closed_pipe_ignored && is_closed_pipe(&error)) => {
                Err(FileError::io(&self.name, error))
            }
            _ => Ok(()),
        }
    }

    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        match &mut self.stream {
            Stream::Plain(destination) => {
                destination.write_all(bytes).and_then(|()| destination.flush())
            }
            Stream::Gzip(encoder) => write_blocks(encoder, &mut self.pending, bytes),
            Stream::Zstd(encoder) => write_blocks(encoder, &mut self.pending, bytes),
        }
    }
}

fn is_closed_pipe(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::BrokenPipe
}

fn write_blocks(encoder: &mut impl Write, pending: &mut Vec<u8>, bytes: &[u8]) -> io::Result<()> {
    pending.extend_from_slice(bytes);
    let whole = pending.len() - pending.len() % BLOCK;
    pending[..whole].chunks(BLOCK).try_for_each(|block| encoder.write_all(block))?;
    pending.drain(..whole);
    Ok(())
}

impl fmt::Debug for TextWriter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("TextWriter").field(&self.name).finish()
    }
}
