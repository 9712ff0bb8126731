use serde::{Deserialize, Serialize};

use crate::files::table::Value;

/// A puzzle that was among the slowest of a run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Slow {
    /// The nanoseconds that it took.
    pub nanos: f32,
    /// The name of its input.
    pub file: String,
    /// Its line there.
    pub line: u64,
    /// Its cells, as in the `puzzle` column.
    pub puzzle: String,
}

/// The 100 slowest puzzles, slowest first.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Slowest(pub Vec<Slow>);

impl Slowest {
    const KEPT: usize = 100;

    #[inline]
    pub fn offer(&mut self, nanos: f32, file: &str, line: u64, puzzle: &[u8]) {
        if self.0.get(Self::KEPT - 1).is_none_or(|last| nanos > last.nanos) {
            self.insert(Slow {
                nanos,
                file: file.to_owned(),
                line,
                puzzle: Value::Grid(puzzle).to_string(),
            });
        }
    }

    pub fn insert(&mut self, new: Slow) {
        self.0.insert(self.0.partition_point(|slow| slow.nanos >= new.nanos), new);
        self.0.truncate(Self::KEPT);
    }
}
