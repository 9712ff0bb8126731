use serde::{Deserialize, Serialize};

use super::Timing;
use super::counts::Counts;
use crate::rating::{Outcome, Rating, Rule};

/// The ratings that a run has met.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Ratings {
    by_tenths: Counts,
    above_max: u64,
    /// Puzzles by each rule that they used, and by the one that set their rating.
    used: Counts,
    hardest: Counts,
    /// By the rating's whole number. No rating is below 1, so the first is for puzzles above the maximum.
    timings: Vec<Timing>,
}

impl Ratings {
    pub(super) fn add(&mut self, outcome: Outcome, nanos: Option<f32>) {
        let band = match outcome {
            Outcome::Rated(rated) => {
                self.by_tenths.add(rated.rating().tenths().into(), 1);
                rated.rules().for_each(|rule| self.used.add(rule as usize, 1));
                self.hardest.add(rated.rule() as usize, 1);
                usize::from(rated.rating().tenths() / 10)
            }
            Outcome::Above => {
                self.above_max += 1;
                0
            }
            Outcome::Unfinished | Outcome::Cancelled => return,
        };
        if let Some(nanos) = nanos {
            self.timing_mut(band).record(nanos);
        }
    }

    pub(super) fn merge(&mut self, other: &Ratings) {
        self.by_tenths.merge(&other.by_tenths);
        self.above_max += other.above_max;
        self.used.merge(&other.used);
        self.hardest.merge(&other.hardest);
        other
            .timings
            .iter()
            .enumerate()
            .for_each(|(band, timing)| self.timing_mut(band).add(timing));
    }

    fn timing_mut(&mut self, band: usize) -> &mut Timing {
        self.timings.resize_with(self.timings.len().max(band + 1), Timing::default);
        &mut self.timings[band]
    }

    /// The number of puzzles that have a rating.
    pub fn count(&self) -> u64 {
        self.by_tenths.total()
    }

    /// The ratings that were met, from the lowest, with their counts.
    pub fn iter(&self) -> impl Iterator<Item = (Rating, u64)> + Clone {
        self.by_tenths.iter().map(|(tenths, count)| (Rating::from_tenths(tenths as u8), count))
    }

    /// The number of puzzles whose rating is above the job's maximum.
    pub fn above_max(&self) -> u64 {
        self.above_max
    }

    /// The lowest rating that a `fraction` of the rated puzzles stay within.
    pub fn quantile(&self, fraction: f64) -> Option<Rating> {
        let (wanted, mut seen) = (fraction * self.count() as f64, 0);
        let has_enough = |&(_, count): &(Rating, u64)| {
            seen += count;
            seen as f64 >= wanted
        };
        self.iter().find(has_enough).map(|(rating, _)| rating)
    }

    /// The number of puzzles that used a rule, and of those whose rating it set.
    pub fn used_and_hardest(&self, rule: Rule) -> (u64, u64) {
        (self.used.get(rule as usize), self.hardest.get(rule as usize))
    }

    /// The rules that were used, each with both counts.
    pub(super) fn rules(&self) -> impl Iterator<Item = (Rule, (u64, u64))> {
        Rule::ALL
            .iter()
            .map(|&rule| (rule, self.used_and_hardest(rule)))
            .filter(|(_, (used, _))| *used > 0)
    }

    /// The timing of each band of ratings that was met, such as `7.0-7.9`, and then of `above`.
    pub(super) fn named_timings(&self) -> Vec<(String, Timing)> {
        let bands = (1..).zip(self.timings.iter().skip(1));
        let bands = bands.map(|(band, timing)| (format!("{band}.0-{band}.9"), timing));
        let all = bands.chain(self.timings.first().map(|timing| ("above".to_owned(), timing)));
        all.filter(|(_, timing)| timing.count() > 0)
            .map(|(name, timing)| (name, timing.clone()))
            .collect()
    }
}
