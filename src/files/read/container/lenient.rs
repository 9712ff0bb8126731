//! Python writes `NaN` and `Infinity` in JSON, which no strict parser takes.

use std::io::{self, Cursor, Read};

/// The bytes of JSON with `null` for `NaN`, and a number too large for a real for `Infinity`.
pub struct Lenient<R> {
    bytes: R,
    ready: Cursor<Vec<u8>>,
    is_in_string: bool,
    is_escaped: bool,
    /// The rest of a word that is being replaced.
    unwanted: &'static [u8],
}

impl<R: Read> Lenient<R> {
    pub fn new(bytes: R) -> Lenient<R> {
        let ready = Cursor::default();
        Lenient { bytes, ready, is_in_string: false, is_escaped: false, unwanted: b"" }
    }

    fn take_in(&mut self, byte: u8) {
        let ready = self.ready.get_mut();
        match (std::mem::take(&mut self.unwanted), byte) {
            ([next, rest @ ..], _) if *next == byte => self.unwanted = rest,
            // The word was another, so the parser must fail.
            ([_, ..], _) => ready.push(b'!'),
            (_, b'N') if !self.is_in_string => (self.unwanted, ()) = (b"aN", ready.extend(b"null")),
            (_, b'I') if !self.is_in_string => {
                (self.unwanted, ()) = (b"nfinity", ready.extend(b"1e999"))
            }
            _ => ready.push(byte),
        }
        self.is_in_string ^= byte == b'"' && !self.is_escaped;
        self.is_escaped = byte == b'\\' && !self.is_escaped;
    }
}

impl<R: Read> Read for Lenient<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            match self.ready.read(buffer)? {
                0 => self.ready = Cursor::default(),
                count => return Ok(count),
            }
            match self.bytes.read(buffer)? {
                0 => return Ok(0),
                count => buffer[..count].iter().for_each(|&byte| self.take_in(byte)),
            }
        }
    }
}
