//! The formats whose records are not lines: JSON documents, XML and NumPy's arrays. Each gives its
//! records as JSON objects, and from there they are read as those of JSON Lines are.

pub mod json;
pub mod numpy;
pub mod xml;

use std::io::{self, Read};

use serde_json::{Map, Value};

use super::InputOptions;
use super::chunks::MAX_RECORD;
use super::layout::{self, Layout};
use super::records::Records;
use super::split::push_object;
use crate::files::error::Fault;

/// The layout is decided by so many records, or by fewer that take a batch's bytes.
const SAMPLE_RECORDS: usize = 200;
const BATCH_BYTES: usize = 1 << 20;

pub type Object = Map<String, Value>;

/// Gives the next record, and the line on which it starts.
pub trait Container: Send {
    fn next(&mut self) -> Result<Option<(u64, Object)>, Fault>;
}

/// A document that is one record.
impl Container for Option<Object> {
    fn next(&mut self) -> Result<Option<(u64, Object)>, Fault> {
        Ok(self.take().map(|object| (1, object)))
    }
}

pub struct Objects {
    container: Box<dyn Container>,
    /// The records that were read for the layout, and not handed out yet.
    sample: std::vec::IntoIter<(u64, Object)>,
    keys: Vec<String>,
    last_line: u64,
}

impl Objects {
    pub fn open(
        mut container: Box<dyn Container>,
        options: &InputOptions,
    ) -> Result<(Objects, Layout), Fault> {
        let (mut lines, mut objects, mut bytes) = (Vec::new(), Vec::new(), 0);
        while objects.len() < SAMPLE_RECORDS
            && bytes < BATCH_BYTES
            && let Some((line, object)) = container.next()?
        {
            bytes += serde_json::to_vec(&object).map_or(0, |text| text.len());
            lines.push(line);
            objects.push(object);
        }
        let headings = layout::headings_of(&objects);
        let keys = Vec::from_iter(headings.iter().map(|heading| heading.name.clone()));
        let sample = Vec::from_iter(lines.into_iter().zip(objects));
        let mut records = Records::default();
        for (line, object) in sample.iter().cloned() {
            push_object(object, &keys, &mut records);
            records.end_record(line);
        }
        let layout = layout::of_records(&records, headings, options)?;
        Ok((Objects { container, sample: sample.into_iter(), keys, last_line: 0 }, layout))
    }

    /// Puts up to `count` records into `records`, which must be empty.
    pub fn fill(&mut self, records: &mut Records, count: usize) -> Result<(), Fault> {
        while records.len() < count && records.size() < BATCH_BYTES {
            let next = self.sample.next().map_or_else(|| self.container.next(), |it| Ok(Some(it)));
            let Some((line, object)) = next? else { break };
            // Records that share a line are numbered on from it, so that each has a number of its own.
            self.last_line = line.max(self.last_line + 1);
            push_object(object, &self.keys, records);
            records.end_record(self.last_line);
        }
        Ok(())
    }
}

/// Bytes that run out unless a record is found every so often. That bounds a parser's memory.
struct Rationed<R> {
    bytes: R,
    left: usize,
}

impl<R> Rationed<R> {
    /// The longest record, and what a parser may read ahead.
    const RATION: usize = MAX_RECORD + (16 << 10);

    fn new(bytes: R) -> Rationed<R> {
        Rationed { bytes, left: Self::RATION }
    }

    fn renew(&mut self) {
        self.left = Self::RATION;
    }
}

impl<R: Read> Read for Rationed<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.left == 0 {
            let cause = "a record is longer than 1 MiB, or that much text holds no puzzle";
            return Err(io::Error::new(io::ErrorKind::InvalidData, cause));
        }
        let count = self.bytes.read(buffer)?;
        self.left = self.left.saturating_sub(count);
        Ok(count)
    }
}
