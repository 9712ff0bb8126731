//! The text of some rows, in memory that is reused from batch to batch.

/// Rows one after another.
#[derive(Clone, Default)]
pub struct RowText {
    /// Bytes of an earlier batch may follow the last row. They are room that need not be cleared again.
    bytes: Vec<u8>,
    ends: Vec<usize>,
}

impl RowText {
    pub fn clear(&mut self) {
        self.ends.clear();
    }

    pub fn row_count(&self) -> usize {
        self.ends.len()
    }

    pub fn all(&self) -> &[u8] {
        &self.bytes[..self.start_of(self.row_count())]
    }

    pub fn row(&self, row: usize) -> &[u8] {
        &self.bytes[self.start_of(row)..self.ends[row]]
    }

    fn start_of(&self, row: usize) -> usize {
        row.checked_sub(1).map_or(0, |before| self.ends[before])
    }

    /// Adds `rows` rows, each as `write` appends it.
    pub fn push_with(&mut self, rows: usize, write: impl Fn(usize, &mut Vec<u8>)) {
        self.bytes.truncate(self.all().len());
        for row in 0..rows {
            write(row, &mut self.bytes);
            self.ends.push(self.bytes.len());
        }
    }

    /// Adds rows of these lengths, which become where each ends. Returns the text, in which every byte
    /// of those rows has still to be written.
    pub fn make_room(&mut self, lengths: &mut [usize]) -> &mut [u8] {
        let mut end = self.all().len();
        for length in lengths.iter_mut() {
            end += *length;
            *length = end;
        }
        self.ends.extend_from_slice(lengths);
        self.bytes.resize(self.bytes.len().max(end), 0);
        &mut self.bytes
    }
}
