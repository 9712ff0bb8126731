//! The text of some rows, in memory that is reused from batch to batch.

use crate::support::buffer::Buffer;

/// Rows one after another.
#[derive(Clone, Default)]
pub struct RowText {
    bytes: Buffer,
    ends: Vec<usize>,
}

impl RowText {
    pub fn clear(&mut self) {
        self.bytes.clear();
        self.ends.clear();
    }

    pub fn row_count(&self) -> usize {
        self.ends.len()
    }

    pub fn all(&self) -> &[u8] {
        &self.bytes
    }

    pub fn row(&self, row: usize) -> &[u8] {
        &self.bytes[row.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[row]]
    }

    /// Adds `rows` rows, each as `write` appends it.
    pub fn push_with(&mut self, rows: usize, write: impl Fn(usize, &mut Vec<u8>)) {
        self.bytes.append_with(|bytes| {
            for row in 0..rows {
                write(row, bytes);
                self.ends.push(bytes.len());
            }
        });
    }

    /// Adds rows of these lengths, which become where each ends. Returns the text, in which every byte
    /// of those rows has still to be written.
    pub fn make_room(&mut self, lengths: &mut [usize]) -> &mut [u8] {
        let mut end = self.bytes.len();
        for length in lengths.iter_mut() {
            end += *length;
            *length = end;
        }
        self.ends.extend_from_slice(lengths);
        self.bytes.set_len(end);
        &mut self.bytes
    }
}
