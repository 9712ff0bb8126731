//! The outcomes of `bench` as tables and as a page.

use super::{Finding, Outcome};
use crate::report::Clock;
use crate::report::html::{Bars, Body, Page, Section, tally_sections};
use crate::words::{count, plural, rate, row, time};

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
                (rate(1, record.median_ns / 1e9), format!("±{:.1}%", record.spread_percent));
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

pub fn page(outcomes: &[Outcome]) -> Page {
    let mut sections = Vec::new();
    if outcomes.iter().any(|outcome| outcome.baseline.is_some()) {
        let caption = "Calibrated time as a share of the baseline's. Shorter is faster.";
        sections.push(
            Section::new("New against baseline", caption, Body::Bars(against_baseline(outcomes)))
                .wide(),
        );
    }
    let tables = [
        (
            "Timings",
            "The engine on puzzles in memory: the median of the runs, then each puzzle's share.",
            Outcome::timings(outcomes),
        ),
        (
            "Verdicts",
            "A slowdown counts when it is beyond both the tolerance and the noise.",
            Outcome::comparisons(outcomes),
        ),
        ("Rival", "Its time over ours, turn about on the same file.", Outcome::races(outcomes)),
    ];
    let filled = tables.into_iter().filter(|(.., rows)| rows.len() > 1);
    sections.extend(
        filled.map(|(title, caption, rows)| Section::new(title, caption, Body::Table(rows)).wide()),
    );
    for outcome in outcomes {
        sections.push(
            Section::new(outcome.name(), plural(outcome.record.puzzles, "puzzle"), Body::Heading)
                .wide(),
        );
        sections.extend(tally_sections(&outcome.tally, Clock::Share));
    }
    let figure = |outcome: &Outcome| {
        (time(outcome.record.median_ns), format!("a puzzle: {}", outcome.name()))
    };
    let lead = outcomes.first().map(Outcome::setting).unwrap_or_default();
    Page {
        title: "Benchmark".to_owned(),
        lead,
        figures: outcomes.iter().map(figure).collect(),
        sections,
    }
}

fn against_baseline(outcomes: &[Outcome]) -> Bars {
    let mut bars = Bars::default();
    bars.push("baseline", "old", (0.0, 1.0), "100%".to_owned());
    for (outcome, (_, comparison)) in
        outcomes.iter().filter_map(|outcome| Some((outcome, outcome.baseline.as_ref()?)))
    {
        let class = match comparison.finding {
            Finding::Faster => "easy",
            Finding::Same => "plain",
            Finding::Noisy => "hard",
            Finding::Slower => "bad",
        };
        let share = 1.0 + comparison.change;
        bars.push(
            &outcome.name(),
            class,
            (0.0, share),
            format!("{:.0}% · {}", 100.0 * share, comparison.finding),
        );
    }
    bars
}
