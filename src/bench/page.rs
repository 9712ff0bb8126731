//! The outcomes of `bench` as a page.

use super::{Finding, Outcome};
use crate::report::Clock;
use crate::report::html::{Bars, Body, Page, Section, tally_sections};
use crate::words::{plural, time};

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
