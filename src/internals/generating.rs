//! `generate` in memory, and in shards.

use std::collections::HashMap;
use std::convert::Infallible;
use std::ops::Range;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Result;

use super::Values;
use crate::board::Grid;
use crate::class::Fingerprint;
use crate::columns::Column;
use crate::engine::Engine;
use crate::generate::{
    Exclusions, Finder, Generator, Manifest, Plan, Recipe, choose_columns, encode,
};
use crate::io::write::Writer;
use crate::pipeline::Progress;
pub use crate::random::fresh_seed;

/// The digest by which a puzzle is excluded.
pub fn class_digest(puzzle: &Grid) -> u128 {
    Fingerprint::of(puzzle).digest
}

/// What was made, or the complaint about a puzzle that ran out of attempts.
pub type Made<T> = Result<T, String>;

/// The options of `generate`, checked.
pub struct Request {
    plans: Vec<Plan>,
    columns: Vec<Column>,
    excluded: Exclusions,
}

/// It is set once nobody waits any longer.
impl Progress for AtomicBool {
    fn is_cancelled(&self) -> bool {
        self.load(Ordering::Relaxed)
    }
}

impl Request {
    /// With no `difficulties` or `columns`, it takes the usual ones.
    pub fn new(
        recipe: &Recipe,
        difficulties: &[String],
        columns: &[String],
        digests: &[u128],
    ) -> Result<Request> {
        let mut excluded = Exclusions::default();
        digests.iter().for_each(|&digest| excluded.add(Fingerprint { digest, is_exact: false }));
        Ok(Request {
            plans: Plan::for_each(difficulties, recipe)?,
            columns: choose_columns(columns, recipe.shape)?,
            excluded,
        })
    }

    /// The names of the buckets, in order.
    pub fn difficulties(&self) -> Vec<&'static str> {
        self.plans.iter().map(Plan::name).collect()
    }

    /// The names of the columns.
    pub fn columns(&self) -> Vec<&'static str> {
        self.columns.iter().map(|column| column.name()).collect()
    }

    /// Hands all rows to `sink`, which says whether to go on.
    pub fn generate<V: Values>(
        &self,
        indices: Range<u64>,
        is_cancelled: &AtomicBool,
        new_values: impl Fn() -> V + Sync,
        sink: impl Fn(V) -> bool + Sync,
    ) -> Made<()> {
        let (mut generator, mut complaints) = (Generator::new(Engine::new()), Vec::new());
        generator.excluded = self.excluded.clone();
        for plan in &self.plans {
            let outcome = generator.stream(plan, indices.clone(), is_cancelled, |puzzles| {
                let mut values = new_values();
                encode(puzzles, plan, &self.columns, &mut values);
                sink(values).then_some(()).ok_or(())
            });
            let Ok(shortfall) = outcome else { break };
            complaints.extend(shortfall.map(|shortfall| shortfall.complaint(plan)));
        }
        if complaints.is_empty() { Ok(()) } else { Err(complaints.join("\n")) }
    }

    /// The manifest of a dataset in shards that has not been begun, as JSON.
    pub fn manifest(&self, indices: Range<u64>, shard_size: u64, format: String) -> String {
        let excluded = self.excluded.classes().map(|_| self.excluded.in_manifest());
        let mut manifest = Manifest::new(&self.plans, &indices, &self.columns, excluded);
        (manifest.options.shard_size, manifest.options.format) = (Some(shard_size), Some(format));
        serde_json::json!(manifest).to_string()
    }

    /// Writes some puzzles of one bucket, whole or not at all, and returns the keys of their classes at
    /// the first draw. A puzzle is drawn again only as often as `redraws` says for its index.
    pub fn write_shard(
        &self,
        bucket: usize,
        indices: Range<u64>,
        mut redraws: HashMap<u64, u64>,
        path: &Path,
        is_cancelled: &AtomicBool,
    ) -> Result<Made<Vec<u128>>> {
        let plan = &self.plans[bucket];
        let (mut writer, mut rows) = Writer::table(Some(path), &Column::headings(&self.columns))?;
        let (first, mut keys) = (indices.start, Vec::new());
        let accept = |index, class: Fingerprint| {
            let is_first_draw = index - first == keys.len() as u64;
            keys.extend(is_first_draw.then(|| class.key()));
            let Some(left @ 1..) = redraws.get_mut(&index) else { return true };
            *left -= 1;
            false
        };
        let finder = Finder::new(Engine::new(), plan, self.excluded.classes(), is_cancelled);
        let shortfall = finder.stream(indices, accept, |puzzles| {
            rows.clear();
            encode(puzzles, plan, &self.columns, &mut rows);
            writer.write(rows.bytes())
        })?;
        Ok(match shortfall {
            Some(shortfall) => Err(shortfall.complaint(plan)),
            None => writer.finish().map(|()| Ok(keys))?,
        })
    }

    /// The keys of the classes of one puzzle's first `depth` draws, and the complaint if it has fewer.
    pub fn draws(
        &self,
        bucket: usize,
        index: u64,
        depth: usize,
        is_cancelled: &AtomicBool,
    ) -> (Vec<u128>, Option<String>) {
        let (plan, mut keys) = (&self.plans[bucket], Vec::new());
        let is_last = |_, class: Fingerprint| {
            keys.push(class.key());
            keys.len() >= depth
        };
        let finder = Finder::new(Engine::new(), plan, self.excluded.classes(), is_cancelled);
        let Ok(shortfall) = finder.stream(index..index + 1, is_last, |_| Ok::<(), Infallible>(()));
        (keys, shortfall.map(|shortfall| shortfall.complaint(plan)))
    }
}
