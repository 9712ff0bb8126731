use std::borrow::Cow;

/// Records as fields of text, stored flat so that a row allocates nothing.
#[derive(Clone, Debug, Default)]
pub struct Records {
    bytes: Vec<u8>,
    field_ends: Vec<usize>,
    records: Vec<Entry>,
}

#[derive(Clone, Debug)]
struct Entry {
    line: u64,
    /// The number of fields up to the end of this record.
    fields_end: usize,
    fault: Option<Box<str>>,
}

impl Records {
    pub fn clear(&mut self) {
        self.bytes.clear();
        self.field_ends.clear();
        self.records.clear();
    }

    #[inline]
    pub fn push_field(&mut self, field: &[u8]) {
        self.bytes.extend_from_slice(field);
        self.field_ends.push(self.bytes.len());
    }

    /// Makes a record of the fields pushed since the last one.
    #[inline]
    pub fn end_record(&mut self, line: u64) {
        self.records.push(Entry { line, fields_end: self.field_ends.len(), fault: None });
    }

    /// Makes a record that is already known not to be a puzzle.
    pub fn end_faulty_record(&mut self, line: u64, note: String) {
        self.records.push(Entry {
            line,
            fields_end: self.field_ends.len(),
            fault: Some(note.into()),
        });
    }

    /// Moves up to `count` records from the start of these, which have no faults, to the end of others.
    pub fn move_first(&mut self, count: usize, others: &mut Records) {
        let all = std::mem::take(self);
        for (index, record) in all.iter().enumerate() {
            let target = if index < count { &mut *others } else { &mut *self };
            (0..record.width()).for_each(|column| target.push_field(record.field(column)));
            target.end_record(record.line());
        }
    }

    /// About how many bytes they take.
    pub fn size(&self) -> usize {
        self.bytes.len() + self.field_ends.len()
    }

    pub fn len(&self) -> usize {
        self.records.len()
    }

    #[inline]
    pub fn get(&self, index: usize) -> Record<'_> {
        let first = index.checked_sub(1).map_or(0, |before| self.records[before].fields_end);
        let entry = &self.records[index];
        Record { records: self, entry, first, width: entry.fields_end - first }
    }

    pub fn iter(&self) -> impl Iterator<Item = Record<'_>> + Clone {
        (0..self.len()).map(|index| self.get(index))
    }
}

#[derive(Clone, Copy)]
pub struct Record<'a> {
    records: &'a Records,
    entry: &'a Entry,
    first: usize,
    width: usize,
}

impl<'a> Record<'a> {
    pub fn line(self) -> u64 {
        self.entry.line
    }

    pub fn fault(self) -> Option<&'a str> {
        self.entry.fault.as_deref()
    }

    /// The number of fields.
    pub fn width(self) -> usize {
        self.width
    }

    /// About how many bytes it takes.
    pub fn size(self) -> usize {
        (0..self.width).map(|column| self.field(column).len() + 1).sum()
    }

    /// The number of fields, without the empty ones at the end.
    pub fn used_width(self) -> usize {
        (0..self.width)
            .rfind(|&column| !self.field(column).trim_ascii().is_empty())
            .map_or(0, |last| last + 1)
    }

    /// A field, which is empty beyond the last.
    #[inline]
    pub fn field(self, column: usize) -> &'a [u8] {
        if column >= self.width {
            return b"";
        }
        let (ends, index) = (&self.records.field_ends, self.first + column);
        &self.records.bytes[index.checked_sub(1).map_or(0, |before| ends[before])..ends[index]]
    }

    pub fn text(self, column: usize) -> Cow<'a, str> {
        String::from_utf8_lossy(self.field(column).trim_ascii())
    }

    pub fn texts(self) -> impl Iterator<Item = Cow<'a, str>> + Clone {
        (0..self.width).map(move |column| self.text(column))
    }
}
