//! The page of a `solve`, `grade` or `rate` run.

use super::{Bars, Body, Histogram, Html, Page, Section};
use crate::engine::Status;
use crate::files::report::{Clock, Summary, Tally, Timing};
use crate::solver::grading::Difficulty;
use crate::support::words::{count, per_second, percent, row, time};

impl Page {
    /// Adds a heading, and under it the charts of all that a tally holds.
    pub fn add_tally(&mut self, title: &str, caption: &str, tally: &Tally, clock: Clock) {
        self.0.sections.push(Section::new(title, caption, Body::Heading).wide());
        self.0.sections.extend(tally_sections(tally, clock));
    }
}

pub fn of_run(summary: &Summary) -> Page {
    let tally = &summary.tally;
    let mut figures = vec![
        (count(tally.rows()), "puzzles".to_owned()),
        (percent(tally.with_status(Status::Unique), tally.rows()), "have one solution".to_owned()),
        (per_second(tally.rows(), summary.elapsed.as_secs_f64()), "a second".to_owned()),
        (time(tally.total_timing().quantile(0.5)), format!("median time ({})", summary.clock())),
    ];
    if let Some(median) = tally.ratings().quantile(0.5) {
        let scope = if tally.ratings().above_max() > 0 { " up to the maximum" } else { "" };
        figures.push((median.to_string(), format!("median rating{scope}")));
    }
    if tally.supplied_solutions() > 0 {
        figures.push((count(tally.wrong_solutions()), "wrong supplied solutions".to_owned()));
    }
    let title = match &summary.files[..] {
        [first, _, _, _, ..] => format!("{first} and {} more files", summary.files.len() - 1),
        files => files.join(", "),
    };
    Page(Html {
        title,
        lead: summary.headline(),
        warnings: Vec::new(),
        figures,
        sections: tally_sections(tally, summary.clock()),
    })
}

/// The charts of all that a tally holds.
fn tally_sections(tally: &Tally, clock: Clock) -> Vec<Section> {
    let mut sections = rating_sections(tally, clock);
    let has_ratings = !sections.is_empty();
    if tally.graded() > 0 {
        sections.extend([techniques(tally), difficulties(tally)]);
        if tally.total_timing().count() > 0 {
            sections.insert(sections.len() - 1, times("Time", tally.named_timings(), tally, clock));
        }
        let caption = "The empty cells that a player has to look over. It orders puzzles within a difficulty.";
        sections.push(Section::new(
            "Effort",
            caption,
            Body::Histograms(vec![Histogram::linear(tally.efforts.iter())]),
        ));
    } else if tally.total_timing().count() > 0 && !has_ratings {
        sections.push(times("Time", tally.named_timings(), tally, clock));
    }
    if tally.clues.iter().next().is_some() {
        let clues = Body::Histograms(vec![Histogram::linear(tally.clues.iter())]);
        sections.extend([
            Section::new("Clues", "Puzzles by their number of clues.", clues),
            statuses(tally),
        ]);
    }
    sections.extend(tally.slowest().first().map(|_| slowest(tally)));
    sections
}

fn rating_sections(tally: &Tally, clock: Clock) -> Vec<Section> {
    let (ratings, mut sections) = (tally.ratings(), Vec::new());
    if ratings.count() > 0 {
        let above = match ratings.above_max() {
            0 => String::new(),
            above => format!(" Above the maximum: {}.", count(above)),
        };
        let caption = format!("Puzzles by their rating on the Sudoku Explainer scale.{above}");
        sections.push(
            Section::new(
                "Ratings",
                caption,
                Body::Histograms(vec![Histogram::of_ratings(ratings)]),
            )
            .wide(),
        );

        let mut bars = Bars::default();
        for (rule, (used, hardest)) in ratings.rules() {
            bars.push(
                rule.name(),
                "plain",
                (used as f64, hardest as f64),
                format!("{} · {}", count(used), count(hardest)),
            );
        }
        let caption = "Puzzles that used each rule (pale), and those whose rating it set (solid).";
        sections.push(Section::new("Rules", caption, Body::Bars(bars)));
    }
    let timings = ratings.named_timings();
    sections.extend((!timings.is_empty()).then(|| times("Time by rating", timings, tally, clock)));
    sections
}

fn share_bar(bars: &mut Bars, label: &str, class: &'static str, part: u64, whole: u64) {
    bars.push(
        label,
        class,
        (0.0, part as f64),
        format!("{} · {}", count(part), percent(part, whole)),
    );
}

fn statuses(tally: &Tally) -> Section {
    let mut bars = Bars::default();
    for &status in Status::ALL {
        let class = if status == Status::Unique { "plain" } else { "bad" };
        share_bar(&mut bars, status.name(), class, tally.with_status(status), tally.rows());
    }
    Section::new(
        "Status",
        "Only a unique puzzle has a solution, a grade and a rating.",
        Body::Bars(bars),
    )
}

fn difficulties(tally: &Tally) -> Section {
    let mut bars = Bars::default();
    for &difficulty in Difficulty::ALL {
        share_bar(
            &mut bars,
            difficulty.name(),
            difficulty.name(),
            tally.with_difficulty(difficulty),
            tally.graded(),
        );
    }
    Section::new("Difficulty", "The bucket of each puzzle's hardest technique.", Body::Bars(bars))
}

fn techniques(tally: &Tally) -> Section {
    let mut bars = Bars::default();
    for technique in tally.techniques() {
        let (used, hardest) = tally.used_and_hardest(technique);
        let figure = format!("{} · {}", count(used), count(hardest));
        bars.push(
            technique.name(),
            technique.difficulty().name(),
            (used as f64, hardest as f64),
            figure,
        );
    }
    let caption =
        "Puzzles that used each technique (pale), and those in which it was the hardest (solid).";
    Section::new("Techniques", caption, Body::Bars(bars))
}

fn times(title: &str, groups: Vec<(String, Timing)>, tally: &Tally, clock: Clock) -> Section {
    let all = tally.total_timing();
    let histograms = groups.into_iter().map(|(name, timing)| {
        let label = format!(
            "{name} · median {} · p99 {}",
            time(timing.quantile(0.5)),
            time(timing.quantile(0.99))
        );
        let class = name.parse().map_or("plain", Difficulty::name);
        Histogram::of_times(label, class, &timing, &all)
    });
    let caption = match clock {
        Clock::Share => {
            "Time per puzzle, on a log scale. Puzzles are solved in groups, so this is each one's share."
        }
        Clock::Alone => "Each puzzle alone in the one-puzzle engine, on a log scale.",
    };
    Section::new(format!("{title} ({clock})"), caption, Body::Histograms(histograms.collect()))
}

fn slowest(tally: &Tally) -> Section {
    let mut rows = vec![row(["Puzzle", "Time", "Line", "File"])];
    for slow in tally.slowest().iter().take(10) {
        rows.push(row([
            &slow.puzzle,
            &time(slow.nanos.into()),
            &slow.line.to_string(),
            &slow.file,
        ]));
    }
    Section::new("Slowest puzzles", "The ten that took longest.", Body::Table(rows)).wide()
}
