use std::fmt::Display;

use hdrhistogram::Histogram;
use serde::{Deserialize, Serialize};

use crate::named::named_enum;

named_enum! {
    /// What a puzzle's time means.
    pub enum Clock {
        /// The time of each stage of the lane engine, divided among the puzzles that were live in it.
        Share,
        /// A clock around one puzzle in the one-puzzle engine.
        Alone,
    }
}

/// The times of some puzzles. A share can be a few nanoseconds, so the histogram holds picoseconds.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Timing {
    #[serde(with = "super::stored")]
    picos: Histogram<u64>,
    /// The histogram knows these two only to within 1%.
    total_nanos: f64,
    max_nanos: f64,
}

impl Default for Timing {
    fn default() -> Timing {
        let picos = Histogram::new(2).expect("two digits are allowed");
        Timing { picos, total_nanos: 0.0, max_nanos: 0.0 }
    }
}

impl Timing {
    #[inline]
    pub fn record(&mut self, nanos: f32) {
        self.picos.record((nanos * 1e3) as u64).expect("the histogram grows as needed");
        self.total_nanos += f64::from(nanos);
        self.max_nanos = self.max_nanos.max(f64::from(nanos));
    }

    pub fn add(&mut self, other: &Timing) {
        self.picos.add(&other.picos).expect("the histogram grows as needed");
        self.total_nanos += other.total_nanos;
        self.max_nanos = self.max_nanos.max(other.max_nanos);
    }

    pub fn count(&self) -> u64 {
        self.picos.len()
    }

    pub fn mean(&self) -> f64 {
        self.total_nanos / self.count().max(1) as f64
    }

    pub fn max(&self) -> f64 {
        self.max_nanos
    }

    /// The nanoseconds that a `fraction` of the puzzles stayed within.
    pub fn quantile(&self, fraction: f64) -> f64 {
        (self.picos.value_at_quantile(fraction) as f64 / 1e3).min(self.max_nanos)
    }

    pub fn picos(&self) -> &Histogram<u64> {
        &self.picos
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Slow {
    pub nanos: f32,
    pub file: String,
    pub line: u64,
    pub puzzle: String,
}

/// The 100 slowest puzzles, slowest first.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Slowest(Vec<Slow>);

impl Slowest {
    const KEPT: usize = 100;

    #[inline]
    pub fn offer(&mut self, nanos: f32, file: &str, line: u64, puzzle: &impl Display) {
        if self.0.get(Self::KEPT - 1).is_none_or(|last| nanos > last.nanos) {
            let place = self.0.partition_point(|slow| slow.nanos >= nanos);
            self.0.insert(
                place,
                Slow { nanos, file: file.to_owned(), line, puzzle: puzzle.to_string() },
            );
            self.0.truncate(Self::KEPT);
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Slow> {
        self.0.iter()
    }
}
