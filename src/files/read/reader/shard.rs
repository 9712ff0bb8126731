//! Cutting a source into shards, each of which can be read without the shards before it.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::Reader;
use crate::files::error::FileError;
use crate::files::read::container::Piece;
use crate::support::pipeline::LARGEST_BATCH;

/// The rows that start on some lines of a source, from [`Reader::shards`]. It can be sent to another
/// process that runs the same release.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    pub(super) lines: Range<u64>,
    /// The last known place before them at which a record starts: its line, and its byte in the file.
    pub(super) bookmark: Option<(u64, u64)>,
}

impl Reader {
    /// Cuts the first source into shards of `lines_each` lines, for [`Reader::within`]. There is at least
    /// one. It reads the source through, which is much quicker than parsing it.
    pub fn shards(mut self, lines_each: u64) -> Result<Vec<Shard>, FileError> {
        let Some(queued) = self.queue.front_mut() else {
            return Ok(vec![Shard { lines: 1..1, bookmark: None }]);
        };
        let input = queued.open(&self.options, self.is_checked)?;
        let first = input.wait_for_layout(|_| false)?.first_line;
        let (mut piece, mut end, mut bookmarks) = (Piece::default(), first, Vec::new());
        let (mut start_of_text, mut length) = (None, 0);
        while input.fill(&mut piece, LARGEST_BATCH)?.is_some() {
            start_of_text.get_or_insert_with(|| piece.text.clone());
            (end, length) = (end.max(piece.lines().end), length + piece.text.len() as u64);
            // After a last line that has no line end, the place is still on that line.
            bookmarks
                .extend(input.next_line().filter(|&line| line >= end).map(|line| (line, length)));
        }
        let offset = input
            .path
            .as_ref()
            .zip(start_of_text)
            .and_then(|(path, start)| offset_of_text(path, &start, length));
        let shard = |start: u64| {
            let bookmark =
                bookmarks[..bookmarks.partition_point(|&(line, _)| line <= start)].last();
            let bookmark =
                bookmark.zip(offset).map(|(&(line, byte), offset)| (line, offset + byte));
            Shard { lines: start..end.min(start.saturating_add(lines_each.max(1))), bookmark }
        };
        Ok((first..end.max(first + 1)).step_by(lines_each.max(1) as usize).map(shard).collect())
    }

    /// Reads only one of the [shards](Reader::shards) of the input at position `source`. A shard may have
    /// no puzzles.
    ///
    /// Parquet, and UTF-8 lines or tables that are not compressed, are read from near the shard's start.
    /// Other sources are read from their own start.
    #[must_use]
    pub fn within(self, source: usize, shard: &Shard) -> Reader {
        Reader { window: Some((source, shard.clone())), ..self }
    }
}

/// Where a text of `length` bytes begins in its file, if the file ends with the text as it is.
fn offset_of_text(path: &Path, start_of_text: &[u8], length: u64) -> Option<u64> {
    let (mut file, mut stored) = (File::open(path).ok()?, vec![0; start_of_text.len()]);
    let offset = file.seek(SeekFrom::End(-i64::try_from(length).ok()?)).ok()?;
    (file.read_exact(&mut stored).is_ok() && stored == start_of_text).then_some(offset)
}
