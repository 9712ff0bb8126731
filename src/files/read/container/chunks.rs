//! Cuts a stream of text between records, so that workers can split the pieces on their own.

use std::io::{self, Read};
use std::time::{Duration, Instant};

use memchr::{memchr_iter, memrchr};

use super::stream::{Flow, Stream};
use crate::files::error::Fault;
use crate::files::read::records::MAX_RECORD;
use crate::support::buffer::Buffer;

/// The text that decides a layout, unless its records are long.
const SAMPLE_BYTES: usize = 1 << 16;
/// How long a pipe is given to fill a chunk, so long as it does not pause.
const PATIENCE: Duration = Duration::from_millis(20);

pub struct Chunks {
    stream: Stream,
    /// Text that has been read and not handed out. A lone CR has become LF.
    buffer: Buffer,
    /// How much of the buffer has been taken through [`Read`].
    taken: usize,
    ended: bool,
    /// Whether the last sample was cut short by a pause.
    has_paused: bool,
    /// The line at the start of the buffer.
    line: u64,
    bytes_per_line: usize,
    bytes_handed_out: u64,
}

impl Default for Chunks {
    fn default() -> Chunks {
        Chunks::new(Stream::File(Box::new(io::empty())), 1)
    }
}

impl Chunks {
    /// The stream starts on `line`.
    pub fn new(stream: Stream, line: u64) -> Chunks {
        Chunks {
            stream,
            buffer: Buffer::default(),
            taken: 0,
            ended: false,
            has_paused: false,
            line,
            bytes_per_line: 82,
            bytes_handed_out: 0,
        }
    }

    /// The line on which the next chunk starts.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The share of the text read so far that has left the buffer.
    pub fn share_handed_out(&self) -> f64 {
        let read = self.bytes_handed_out + self.buffer.len() as u64;
        self.bytes_handed_out as f64 / read.max(1) as f64
    }

    /// The start of the text, which decides its layout. For the same text it is always the same,
    /// unless a pipe pauses before all of it has come. Then the next call waits for more.
    pub fn sample(&mut self) -> Result<(&[u8], Flow), Fault> {
        let mut bytes = SAMPLE_BYTES;
        if std::mem::take(&mut self.has_paused) {
            self.gather(self.buffer.len() + 1, None)?;
        }
        loop {
            // One byte more tells whether the text ends there.
            self.gather(bytes + 1, Some(Instant::now() + PATIENCE))?;
            if self.buffer.len() <= bytes {
                self.has_paused = !self.ended;
                if self.ended {
                    // Thousands of small files may wait for their turn.
                    self.stream = Stream::File(Box::new(io::empty()));
                    self.buffer.shrink_to_fit();
                }
                return Ok((&self.buffer, if self.ended { Flow::Ended } else { Flow::Paused }));
            }
            if bytes > 2 * MAX_RECORD || has_some_records(&self.buffer[..bytes]) {
                return Ok((&self.buffer[..bytes], Flow::Flowing));
            }
            bytes *= 2;
        }
    }

    /// Lets the next sample be taken at once.
    pub fn forget_pause(&mut self) {
        self.has_paused = false;
    }

    /// Replaces `chunk` with about `lines` lines, and returns the number of the first. With a
    /// `delimiter`, a line end inside quotes does not end a record.
    pub fn next(
        &mut self,
        chunk: &mut Buffer,
        lines: usize,
        delimiter: Option<u8>,
    ) -> Result<Option<u64>, Fault> {
        let mut span = (lines * self.bytes_per_line).clamp(1, MAX_RECORD);
        self.gather(1, None)?;
        let end = loop {
            self.gather(span, Some(Instant::now() + PATIENCE))?;
            let seen = &self.buffer[..span.min(self.buffer.len())];
            let is_all = self.ended && seen.len() == self.buffer.len();
            match last_record_end(seen, delimiter) {
                (_, false) if is_all => break seen.len(),
                (Some(end), _) => break end,
                (None, in_quotes) if seen.len() > MAX_RECORD => {
                    let hint = if in_quotes { ": a quote is never closed" } else { "" };
                    return Err(Fault::at(
                        self.line,
                        format!("the record is longer than 1 MiB{hint}"),
                    ));
                }
                _ if is_all => return Err(Fault::at(self.line, "a quote is never closed")),
                _ if seen.len() == span => span = (2 * span).min(MAX_RECORD + 1),
                _ => self.gather(self.buffer.len() + 1, None)?,
            }
        };
        chunk.clear();
        chunk.append(&self.buffer[end..]);
        std::mem::swap(chunk, &mut self.buffer);
        chunk.set_len(end);

        let (first_line, line_count) = (self.line, memchr_iter(b'\n', chunk).count());
        self.line += line_count as u64;
        self.bytes_handed_out += end as u64;
        self.bytes_per_line = end.div_ceil(line_count.max(1));
        Ok((end > 0).then_some(first_line))
    }

    /// Reads until the buffer holds `bytes`, the stream ends or the deadline passes.
    fn gather(&mut self, bytes: usize, deadline: Option<Instant>) -> Result<(), Fault> {
        // A CR at the very end may yet be followed by LF.
        let unchecked = self.buffer.len().saturating_sub(1);
        while !self.ended && self.buffer.len() < bytes {
            let wanted = bytes - self.buffer.len();
            match self.stream.read(&mut self.buffer, wanted, deadline)? {
                Flow::Flowing => {}
                Flow::Paused => break,
                Flow::Ended => self.ended = true,
            }
        }
        let fresh = &mut self.buffer[unchecked..];
        let is_lone = |&at: &usize| fresh.get(at + 1).is_some_and(|&next| next != b'\n');
        let lone: Vec<usize> = memchr_iter(b'\r', fresh).filter(is_lone).collect();
        lone.into_iter().for_each(|at| fresh[at] = b'\n');
        Ok(())
    }
}

/// The rest of the text, for a parser that finds the records itself.
impl Read for Chunks {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.taken == self.buffer.len() {
            self.buffer.clear();
            self.taken = 0;
            self.stream.read(&mut self.buffer, SAMPLE_BYTES, None)?;
        }
        let count = (&self.buffer[self.taken..]).read(buffer)?;
        self.taken += count;
        Ok(count)
    }
}

/// Whether a sample has a few whole records, whichever delimiter it turns out to have.
fn has_some_records(sample: &[u8]) -> bool {
    let is_mostly_whole =
        |delimiter| last_record_end(sample, Some(delimiter)).0 > Some(sample.len() / 2);
    memchr_iter(b'\n', sample).nth(3).is_some() && b",;\t".iter().copied().all(is_mostly_whole)
}

/// The end of the last whole record, and whether the text ends inside quotes. As in the csv crate, a
/// quote opens only at the start of a field, and a doubled one stands for itself.
fn last_record_end(text: &[u8], delimiter: Option<u8>) -> (Option<usize>, bool) {
    let end_within =
        |from: usize, to: usize| memrchr(b'\n', &text[from..to]).map(|at| from + at + 1);
    let Some(delimiter) = delimiter else { return (end_within(0, text.len()), false) };
    let (mut end, mut unquoted_from) = (None, Some(0));
    for at in memchr_iter(b'"', text) {
        match unquoted_from {
            None => unquoted_from = Some(at + 1),
            Some(from) if at == from || [delimiter, b'\n'].contains(&text[at - 1]) => {
                end = end_within(from, at).or(end);
                unquoted_from = None;
            }
            Some(_) => {}
        }
    }
    match unquoted_from {
        Some(from) => (end_within(from, text.len()).or(end), false),
        None => (end, true),
    }
}
