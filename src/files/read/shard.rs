//! Cutting a source into shards, each of which can be read without those before it.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Batch, Reader};
use crate::files::error::FileError;
use crate::support::pipeline::LARGEST_BATCH;

/// The rows that start on some lines of a source, from [`Reader::shards`]. It can be sent to another
/// process that runs the same release.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    pub(super) lines: Range<u64>,
    /// The last known place before them at which a record starts.
    pub(super) bookmark: Option<Bookmark>,
}

/// A line of some text, and the bytes before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bookmark {
    pub line: u64,
    pub byte: u64,
}

impl Reader {
    /// Cuts the first source into shards of so many lines, for [`Reader::within`]. There is at least
    /// one. It reads the source through, which is much quicker than parsing it.
    pub fn shards(self, lines_each: u64) -> Result<Vec<Shard>, FileError> {
        let mut input = self.into_first_input()?;
        let first =
            input.as_mut().map(|input| input.layout()).transpose()?.map_or(1, |it| it.first_line);
        let (mut batch, mut end, mut bookmarks) = (Batch::new(), first, Vec::new());
        while let Some(input) = &mut input
            && input.fill(&mut batch, LARGEST_BATCH)?
        {
            end = end.max(batch.line_range().end);
            // After a last line that has no line end, the place is still on that line.
            bookmarks.extend(input.bookmark().filter(|bookmark| bookmark.line >= end));
        }
        let shard = |start: u64| Shard {
            lines: start..end.min(start.saturating_add(lines_each.max(1))),
            bookmark: bookmarks[..bookmarks.partition_point(|it| it.line <= start)].last().copied(),
        };
        Ok((first..end.max(first + 1)).step_by(lines_each.max(1) as usize).map(shard).collect())
    }
}
