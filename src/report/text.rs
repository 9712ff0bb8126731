//! A summary as text.

use std::fmt;

use super::Summary;
use crate::grading::Technique;
use crate::words::{count, per_second, percent, plural, row, table, time};

impl Summary {
    pub(super) fn headline(&self) -> String {
        let verb = match self.tally.total_timing().count() {
            _ if self.graded => "Graded",
            0 => "Read",
            _ => "Solved",
        };
        let seconds = self.elapsed.as_secs_f64();
        format!(
            "{verb} {} in {}: {} a second on {} ({}).",
            plural(self.tally.rows(), "puzzle"),
            time(seconds * 1e9),
            per_second(self.tally.rows(), seconds),
            plural(self.threads as u64, "thread"),
            self.backend.map_or("one at a time", |backend| backend.name()),
        )
    }

    fn counts_and_times(&self) -> String {
        let tally = &self.tally;
        let mut rows = vec![row(["Status", "puzzles"])];
        rows.extend(
            tally
                .statuses()
                .map(|(status, n)| row([status.name(), &count(n), &percent(n, tally.rows())])),
        );
        if tally.total_timing().count() > 0 {
            let title = if self.graded { "Difficulty" } else { "Time" };
            let median = format!("{}: median", self.clock());
            rows.extend([Vec::new(), row([title, "puzzles", "", &median, "p90", "p99", "max"])]);
            for (name, timing) in tally.named_timings() {
                let [p50, p90, p99, max] =
                    [0.5, 0.9, 0.99, 1.0].map(|fraction| time(timing.quantile(fraction)));
                let share = if name == "all" {
                    String::new()
                } else {
                    percent(timing.count(), tally.graded())
                };
                rows.push(row([name, &count(timing.count()), &share, &p50, &p90, &p99, &max]));
            }
        }
        table(&rows)
    }

    fn techniques(&self) -> String {
        let mut rows = vec![row(["Technique", "used", "hardest"])];
        for &technique in Technique::ALL {
            if let (used @ 1.., hardest) = self.tally.used_and_hardest(technique) {
                rows.push(row([technique.name(), &count(used), &count(hardest)]));
            }
        }
        table(&rows)
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tally = &self.tally;
        writeln!(f, "{}", self.headline())?;
        if tally.statuses().next().is_some() {
            write!(f, "\n{}", self.counts_and_times())?;
        }
        if tally.graded() > 0 {
            write!(f, "\n{}", self.techniques())?;
        }
        if tally.supplied_solutions() > 0 {
            let (checked, wrong) = (
                plural(tally.supplied_solutions(), "supplied solution"),
                count(tally.wrong_solutions()),
            );
            writeln!(f, "\nChecked {checked}: {wrong} wrong.")?;
        }
        match &tally.first_note {
            Some((.., note)) => writeln!(f, "\nFirst note: {note}"),
            None => Ok(()),
        }
    }
}
