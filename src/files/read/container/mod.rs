//! From bytes to records.
//!
//! Whichever thread holds the reader takes a [`Piece`] from a [`Feed`]. Splitting that into records is
//! costly, so it is left to the workers where the format allows.

pub mod assembler;
pub mod chunks;
pub mod document;
pub mod drawn;
pub mod json_line;
pub mod lenient;
pub mod numpy;
#[cfg(feature = "parquet")]
pub mod parquet;
pub mod shared;
pub mod split;
pub mod stream;

use std::ops::Range;

use self::assembler::Assembler;
use self::chunks::Chunks;
use self::split::{Splitter, lines};
use super::records::{MAX_RECORD, Records};
use crate::files::error::Fault;
use crate::support::buffer::Buffer;

/// The number of records that decide a layout, in a container that is not text.
pub const SAMPLE_RECORDS: usize = 200;

/// Adds the next record, and says whether there was one.
pub type NextRecord = Box<dyn FnMut(&mut Records) -> Result<bool, Fault> + Send>;

/// The rest of an input.
pub enum Feed {
    Lines(Chunks, Splitter),
    Grids(Chunks, Assembler),
    /// The records of the sample, the numbers of those that are still to come, and the records after them.
    Records(Records, Range<usize>, NextRecord),
    #[cfg(feature = "parquet")]
    Parquet(Box<parquet::ParquetReader>),
}

/// Some consecutive records. A piece is reused, so a steady run allocates little.
#[derive(Default)]
pub struct Piece {
    pub text: Buffer,
    /// What has still to be turned into records.
    pub unsplit: Option<Unsplit>,
    pub records: Records,
}

pub enum Unsplit {
    /// The piece's text, with its splitter and its first line.
    Text(Splitter, u64),
    #[cfg(feature = "parquet")]
    Arrays(parquet::Arrays),
}

impl Feed {
    /// The feed of a container that gives a record at a time, and a sample of its first records.
    pub fn of_records(mut next: NextRecord) -> Result<(Feed, Records), Fault> {
        let mut sample = Records::default();
        while sample.len() < SAMPLE_RECORDS && sample.size() < MAX_RECORD && next(&mut sample)? {}
        Ok((Feed::Records(sample.clone(), 0..sample.len(), next), sample))
    }

    /// Puts about `count` more records into an empty piece, and says whether there were any.
    pub fn fill(&mut self, piece: &mut Piece, count: usize) -> Result<bool, Fault> {
        let records = &mut piece.records;
        match self {
            Feed::Lines(chunks, splitter) => {
                let first_line = chunks.next(&mut piece.text, count, splitter.delimiter())?;
                piece.unsplit = first_line.map(|line| Unsplit::Text(*splitter, line));
            }
            Feed::Grids(chunks, assembler) => {
                if let Some(line) = chunks.next(&mut piece.text, count * assembler.size(), None)? {
                    assembler.push_lines(&piece.text, line, records);
                    return Ok(true);
                }
                assembler.finish(records);
            }
            Feed::Records(sample, waiting, next) => {
                waiting.take(count).for_each(|index| records.add_copy(sample.get(index)));
                while records.len() < count && records.size() < MAX_RECORD && next(records)? {}
            }
            #[cfg(feature = "parquet")]
            Feed::Parquet(rows) => piece.unsplit = rows.next(count)?.map(Unsplit::Arrays),
        }
        Ok(piece.unsplit.is_some() || records.len() > 0)
    }

    /// Of the bytes that have been read, the share that pieces have taken.
    pub fn share_handed_out(&self) -> f64 {
        match self {
            Feed::Lines(chunks, _) | Feed::Grids(chunks, _) => chunks.share_handed_out(),
            _ => 1.0,
        }
    }
}

impl Piece {
    pub fn split(&mut self) -> Result<(), Fault> {
        match self.unsplit.take() {
            Some(Unsplit::Text(splitter, line)) => {
                splitter.split(&self.text, line, &mut self.records)
            }
            #[cfg(feature = "parquet")]
            Some(Unsplit::Arrays(arrays)) => arrays.add_to(&mut self.records)?,
            None => {}
        }
        Ok(())
    }

    /// About how many plain puzzles would take as much work and memory.
    pub fn weight(&self) -> usize {
        match self.unsplit {
            Some(Unsplit::Text(..)) => self.text.len().div_ceil(82),
            // The size of arrays is not known, so they stand alone.
            #[cfg(feature = "parquet")]
            Some(Unsplit::Arrays(_)) => crate::support::pipeline::LARGEST_BATCH,
            None => self.records.len().max(self.records.size().max(self.text.len()) / 82),
        }
    }

    /// The lines on which its records may start.
    pub fn lines(&self) -> Range<u64> {
        match (&self.unsplit, self.records.len()) {
            (&Some(Unsplit::Text(_, first)), _) => first..first + lines(&self.text).count() as u64,
            #[cfg(feature = "parquet")]
            (Some(Unsplit::Arrays(arrays)), _) => arrays.lines.clone(),
            (None, 0) => 0..0,
            (None, count) => self.records.get(0).line()..self.records.get(count - 1).line() + 1,
        }
    }
}
