use hdrhistogram::Histogram;
use serde::{Deserialize, Serialize};

use crate::support::named::named_enum;

named_enum! {
    /// What a puzzle's time means.
    #[non_exhaustive]
    pub enum Clock {
        /// Puzzles are solved in groups, so this is each one's share of the time.
        Share,
        /// A clock around one puzzle in the one-puzzle engine.
        Alone,
    }
}

/// The times of some puzzles, in nanoseconds.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Timing {
    /// A share can be a few nanoseconds, so the histogram holds picoseconds.
    #[serde(with = "super::stored")]
    picos: Histogram<u64>,
    /// The histogram knows these two only to within 1%.
    total_nanos: f64,
    max_nanos: f64,
}

impl Default for Timing {
    fn default() -> Timing {
        Timing { picos: super::stored::empty(), total_nanos: 0.0, max_nanos: 0.0 }
    }
}

impl Timing {
    #[inline]
    pub(super) fn record(&mut self, nanos: f32) {
        self.picos.record((nanos * 1e3) as u64).expect("the histogram grows as needed");
        self.total_nanos += f64::from(nanos);
        self.max_nanos = self.max_nanos.max(f64::from(nanos));
    }

    pub(super) fn add(&mut self, other: &Timing) {
        self.picos.add(&other.picos).expect("the histogram grows as needed");
        self.total_nanos += other.total_nanos;
        self.max_nanos = self.max_nanos.max(other.max_nanos);
    }

    /// The number of puzzles.
    pub fn count(&self) -> u64 {
        self.picos.len()
    }

    /// The mean time.
    pub fn mean(&self) -> f64 {
        self.total_nanos / self.count().max(1) as f64
    }

    /// The longest time.
    pub fn max(&self) -> f64 {
        self.max_nanos
    }

    /// The time that a `fraction` of the puzzles stayed within, to 1%.
    pub fn quantile(&self, fraction: f64) -> f64 {
        (self.picos.value_at_quantile(fraction) as f64 / 1e3).min(self.max_nanos)
    }

    pub(super) fn picos(&self) -> &Histogram<u64> {
        &self.picos
    }
}
