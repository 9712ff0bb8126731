//! The outcomes of `bench` as a page.

use sudokumill::report::{Bar, Clock, Page, Tone};

use super::{Finding, Outcome};
use crate::words::{plural, time};

pub fn page(outcomes: &[Outcome]) -> Page {
    let mut page =
        Page::new("Benchmark", outcomes.first().map(Outcome::setting).unwrap_or_default());
    let bars = Vec::from_iter(outcomes.iter().filter_map(bar_against_baseline));
    if !bars.is_empty() {
        let caption = "Calibrated time as a share of the baseline's. Shorter is faster.";
        let baseline = Bar::new("baseline", 1.0, "100%", Tone::Muted);
        page.add_bars("New against baseline", caption, [baseline].into_iter().chain(bars));
    }
    let tables = [
        (
            "Timings",
            "The engine on puzzles in memory: the median of the runs, then each puzzle's share.",
            Outcome::timings(outcomes),
        ),
        (
            "Comparison",
            "A slowdown counts when it is beyond both the tolerance and the noise.",
            Outcome::comparisons(outcomes),
        ),
        (
            "Rival",
            "Its time over ours. The two programs take turns on the same file.",
            Outcome::races(outcomes),
        ),
    ];
    for (title, caption, rows) in tables.into_iter().filter(|(.., rows)| rows.len() > 1) {
        page.add_table(title, caption, rows);
    }
    for outcome in outcomes {
        page.add_figure(time(outcome.record.median_ns), format!("a puzzle: {}", outcome.name()));
        page.add_tally(
            &outcome.name(),
            &plural(outcome.record.puzzles, "puzzle"),
            &outcome.tally,
            Clock::Share,
        );
    }
    page
}

fn bar_against_baseline(outcome: &Outcome) -> Option<Bar> {
    let (_, comparison) = outcome.baseline.as_ref()?;
    let tone = match comparison.finding {
        Finding::Faster => Tone::Good,
        Finding::Same => Tone::Plain,
        Finding::Noisy => Tone::Doubtful,
        Finding::Slower => Tone::Bad,
    };
    let share = 1.0 + comparison.change;
    Some(Bar::new(
        outcome.name(),
        share,
        format!("{:.0}% · {}", 100.0 * share, comparison.finding),
        tone,
    ))
}
