//! The outcomes of `bench` as tables.

use super::Outcome;
use crate::words::{count, per_second, plural, row, table, time};

impl Outcome {
    pub fn name(&self) -> String {
        format!("{} {}", self.record.job, self.record.corpus)
    }

    /// Throughput, and the percentiles of the puzzles' shares.
    pub fn timings(outcomes: &[Outcome]) -> Vec<Vec<String>> {
        let line = |outcome: &Outcome| {
            let record = &outcome.record;
            let [p50, p90, p99, max] = [record.p50_ns, record.p90_ns, record.p99_ns, record.max_ns]
                .map(|nanos| nanos.map(time).unwrap_or_default());
            let (speed, spread) =
                (per_second(1, record.median_ns / 1e9), format!("±{:.1}%", record.spread_percent));
            vec![
                outcome.name(),
                count(record.puzzles),
                speed,
                time(record.median_ns),
                spread,
                p50,
                p90,
                p99,
                max,
            ]
        };
        let header = row([
            "Job",
            "puzzles",
            "a second",
            "median",
            "spread",
            "share: p50",
            "p90",
            "p99",
            "max",
        ]);
        [header].into_iter().chain(outcomes.iter().map(line)).collect()
    }

    /// Old beside new. The change is that of the cost, so it leaves out the machine's drift.
    pub fn comparisons(outcomes: &[Outcome]) -> Vec<Vec<String>> {
        let line = |outcome: &Outcome| {
            let (old, comparison) = outcome.baseline.as_ref()?;
            let (change, noise) = (
                format!("{:+.1}%", 100.0 * comparison.change),
                format!("±{:.1}%", 100.0 * comparison.noise),
            );
            Some(vec![
                outcome.name(),
                time(old.median_ns),
                time(outcome.record.median_ns),
                change,
                noise,
                comparison.finding.to_string(),
            ])
        };
        let header =
            row(["Against the baseline", "old", "new", "calibrated change", "noise", "verdict"]);
        [header].into_iter().chain(outcomes.iter().filter_map(line)).collect()
    }

    pub fn races(outcomes: &[Outcome]) -> Vec<Vec<String>> {
        let line = |outcome: &Outcome| {
            Some(match outcome.race.as_ref()? {
                Ok(race) => {
                    let interval = format!("{:.2} to {:.2}", race.interval.0, race.interval.1);
                    vec![
                        outcome.name(),
                        time(race.ours * 1e9),
                        time(race.theirs * 1e9),
                        format!("{:.2}x", race.ratio),
                        interval,
                    ]
                }
                Err(_) => row([&outcome.name(), "", "not timed", "", ""]),
            })
        };
        let header = row(["Whole processes", "sudokumill", "rival", "ratio", "95% interval"]);
        [header].into_iter().chain(outcomes.iter().filter_map(line)).collect()
    }

    /// What the outcomes were measured on.
    pub fn setting(&self) -> String {
        let record = &self.record;
        let (threads, runs) =
            (plural(record.threads as u64, "thread"), plural(record.runs as u64, "run"));
        format!(
            "sudokumill {} on {}: {}, {threads}, {runs}.",
            record.sudokumill_version, record.processor, record.backend
        )
    }
}

/// All the tables that have rows, as text.
pub fn printed(outcomes: &[Outcome]) -> String {
    let mut slowest = vec![row(["Slowest", "line", "share", "puzzle"])];
    for outcome in outcomes {
        let slow = outcome.tally.slowest().iter().take(3);
        slowest.extend(slow.map(|slow| {
            vec![
                outcome.name(),
                slow.line.to_string(),
                time(slow.nanos.into()),
                slow.puzzle.clone(),
            ]
        }));
    }
    let tables = [
        Outcome::timings(outcomes),
        slowest,
        Outcome::comparisons(outcomes),
        Outcome::races(outcomes),
    ];
    let setting = outcomes.first().map(|outcome| outcome.setting() + "\n");
    setting
        .into_iter()
        .chain(tables.iter().filter(|rows| rows.len() > 1).map(|rows| table(rows)))
        .collect::<Vec<_>>()
        .join("\n")
}
