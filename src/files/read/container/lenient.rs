//! Python writes `NaN` and `Infinity` in JSON, which no strict parser takes.

use std::io::{self, Cursor, Read};

use memchr::{memchr2, memchr3};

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

    /// Takes in the bytes up to the first that may change anything, and that one. It returns the rest.
    fn take_in<'a>(&mut self, bytes: &'a [u8]) -> &'a [u8] {
        let special = match self.is_in_string {
            _ if self.is_escaped || !self.unwanted.is_empty() => Some(0),
            true => memchr2(b'"', b'\\', bytes),
            false => memchr3(b'"', b'N', b'I', bytes),
        };
        let (ready, (plain, rest)) =
            (self.ready.get_mut(), bytes.split_at(special.unwrap_or(bytes.len())));
        ready.extend(plain);
        let Some((&byte, rest)) = rest.split_first() else { return rest };
        match (std::mem::take(&mut self.unwanted), byte) {
            ([next, rest @ ..], _) if *next == byte => self.unwanted = rest,
            // The word was another, so the parser must fail.
            ([_, ..], _) => ready.push(b'!'),
            (_, b'N') if !self.is_in_string => (self.unwanted, ()) = (b"aN", ready.extend(b"null")),
            (_, b'I') if !self.is_in_string => {
                (self.unwanted, ()) = (b"nfinity", ready.extend(b"1e+999"))
            }
            _ => ready.push(byte),
        }
        self.is_in_string ^= byte == b'"' && !self.is_escaped;
        self.is_escaped = byte == b'\\' && !self.is_escaped;
        rest
    }
}

impl<R: Read> Read for Lenient<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            match self.ready.read(buffer)? {
                0 => self.ready = Cursor::new(Vec::with_capacity(buffer.len())),
                count => return Ok(count),
            }
            let mut rest = match self.bytes.read(buffer)? {
                0 => return Ok(0),
                count => &buffer[..count],
            };
            while !rest.is_empty() {
                rest = self.take_in(rest);
            }
        }
    }
}
