//! A dataset whose shards are made apart, as on a cluster.

use std::collections::HashMap;
use std::ops::Range;

use super::Dataset;
use super::rows::BucketRows;
use crate::board::equivalence::Fingerprint;
use crate::files::error::Error;
use crate::files::write::Writer;
use crate::generate::{Finder, Plan, Shortfall};
use crate::support::progress::Progress;

/// The classes of some draws.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Draws {
    /// The [key](Fingerprint::key) of each.
    pub keys: Vec<u128>,
    /// Why there are fewer than were asked for.
    pub shortfall: Option<Shortfall>,
}

impl Dataset {
    /// Writes some puzzles of the bucket at one position, and returns each one's first draw. The writer
    /// is finished only if there is no shortfall.
    ///
    /// A shard does not know the puzzles before it, so it may repeat one. [`Redraws`](crate::Redraws)
    /// works out how many draws such a puzzle must pass over. Write its shard again with that number
    /// under its index in `redraws`, and the shards together are the dataset.
    ///
    /// # Panics
    /// If there is no bucket at that position.
    pub fn write_shard(
        &self,
        bucket: usize,
        indices: Range<u64>,
        mut redraws: HashMap<u64, u64>,
        mut writer: Writer,
        progress: &dyn Progress,
    ) -> Result<Draws, Error> {
        let rows = BucketRows { dataset: self, plan: &self.plans[bucket], progress };
        let mut output = writer.begin(self.columns.headings().collect())?;
        let (first, mut keys) = (indices.start, Vec::new());
        let take = |index, class: Fingerprint| {
            let is_first_draw = index - first == keys.len() as u64;
            keys.extend(is_first_draw.then(|| class.key()));
            let Some(left @ 1..) = redraws.get_mut(&index) else { return true };
            *left -= 1;
            false
        };
        let shortfall = self.finder(rows.plan, progress).stream(indices, take, |puzzles| {
            rows.encode(puzzles, &mut output)?;
            writer.write_encoded(&output).map_err(Error::from)
        })?;
        if shortfall.is_none() {
            writer.finish()?;
        }
        Ok(Draws { keys, shortfall })
    }

    /// The first `depth` draws of one puzzle of the bucket at a position.
    ///
    /// # Panics
    /// If there is no bucket at that position.
    pub fn draws(
        &self,
        bucket: usize,
        index: u64,
        depth: usize,
        progress: &dyn Progress,
    ) -> Result<Draws, Error> {
        let mut keys = Vec::new();
        let take_the_last = |_, class: Fingerprint| {
            keys.push(class.key());
            keys.len() >= depth
        };
        let finder = self.finder(&self.plans[bucket], progress);
        let shortfall = finder.stream(index..index + 1, take_the_last, |_| Ok::<(), Error>(()))?;
        Ok(Draws { keys, shortfall })
    }

    fn finder<'a>(&'a self, plan: &'a Plan, progress: &'a dyn Progress) -> Finder<'a> {
        Finder::new(
            self.generator.engine,
            plan,
            self.generator.excluded.classes.as_deref(),
            progress,
        )
    }
}
