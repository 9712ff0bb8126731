//! Bytes in memory that is reused without being cleared.

use std::io::{self, Read};
use std::ops::{Deref, DerefMut};

/// The room that a first read is given. Many files are tiny, and new room has to be cleared.
const LEAST_ROOM: usize = 1 << 13;

/// A `Vec<u8>` clears its spare memory each time that it grows into it. This does so only once.
#[derive(Clone, Default)]
pub struct Buffer {
    /// Old bytes may follow the first `len`.
    bytes: Vec<u8>,
    len: usize,
}

impl Buffer {
    pub fn clear(&mut self) {
        self.len = 0;
    }

    /// Sets the length. Any bytes that this adds have still to be written.
    pub fn set_len(&mut self, len: usize) {
        self.bytes.resize(self.bytes.len().max(len), 0);
        self.len = len;
    }

    pub fn append(&mut self, bytes: &[u8]) {
        let start = self.len;
        self.set_len(start + bytes.len());
        self[start..].copy_from_slice(bytes);
    }

    /// Lets `append` add to the bytes as a `Vec`. The room after them is lost.
    pub fn append_with(&mut self, append: impl FnOnce(&mut Vec<u8>)) {
        self.bytes.truncate(self.len);
        append(&mut self.bytes);
        self.len = self.bytes.len();
    }

    /// Appends `wanted` bytes, or fewer if the source ends. Returns their number.
    pub fn read_from(&mut self, source: &mut impl Read, wanted: usize) -> io::Result<usize> {
        let (start, end) = (self.len, self.len + wanted);
        while self.len < end {
            let room_end = self.bytes.len().max(2 * self.len).max(LEAST_ROOM).min(end);
            self.bytes.resize(self.bytes.len().max(room_end), 0);
            match source.read(&mut self.bytes[self.len..room_end]) {
                Ok(0) => break,
                Ok(count) => self.len += count,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(self.len - start)
    }

    pub fn shrink_to_fit(&mut self) {
        self.append_with(Vec::shrink_to_fit);
    }
}

impl Deref for Buffer {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.bytes[..self.len]
    }
}

impl DerefMut for Buffer {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.bytes[..self.len]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn old_bytes_never_show_after_a_read() {
        let text = Vec::from_iter((0..50_000u32).map(|place| (place % 251) as u8));
        let mut buffer = Buffer::default();
        for (length, wanted) in [(50_000, 40_000), (10, 40_000), (0, 5), (50_000, 0), (9000, 9001)]
        {
            buffer.clear();
            buffer.append(b"first");
            // A chain gives less than it is asked for.
            let (front, back) = text[..length].split_at(length / 3);
            let count = buffer.read_from(&mut front.chain(back), wanted).unwrap();
            assert_eq!(count, length.min(wanted));
            assert_eq!(*buffer, [b"first", &text[..count]].concat());
        }
    }
}
