//! What `grade` and `solve` have in common.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use clap::Args;

use super::options::{Budget, Input, Labels, Output, Running, one_of};
use super::progress::ReadingBar;
use super::{Outcome, say};
use crate::columns::Column;
use crate::engine::Job;
use crate::io::write::create_directory;
use crate::label::Labelling;
use crate::report::{Clock, Summary, Tally, write_report};
use crate::verdict::Status;
use crate::words::{count, plural};

#[derive(Args)]
pub struct LabellingOptions {
    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    output: Output,

    #[command(flatten)]
    labels: Labels,

    /// Write tallies, timings and a page of charts to DIR
    #[arg(long, value_name = "DIR")]
    report: Option<PathBuf>,

    #[command(flatten)]
    running: Running,

    #[command(flatten)]
    budget: Budget,

    /// The clock: each puzzle's share of the lanes' time, or its time alone in the far slower one-puzzle engine
    #[arg(long, value_name = "CLOCK", default_value = "share", value_parser = one_of(Clock::ALL, Clock::name))]
    timing: Clock,

    /// Exit 1 on any status but `unique`, or a wrong supplied solution
    #[arg(long)]
    strict: bool,
}

impl LabellingOptions {
    /// `whole` is the verb's own job, and `solve` the one for when only solutions are needed.
    pub fn run(
        self,
        whole: Job,
        solve: Job,
        usual: &[Column],
        extra: &[Column],
    ) -> Result<Outcome> {
        let start = Instant::now();
        let files = self.input.names();
        let columns = self.labels.columns(usual, extra, &self.input)?;
        let job = self
            .report
            .as_ref()
            .map(|_| whole)
            .or(Column::job(&columns, solve))
            .or(self.strict.then_some(solve));
        let lanes = self.running.start_for(&self.input)?;
        let engine = if self.timing == Clock::Alone { lanes.without_lanes() } else { lanes }
            .max_steps(self.budget.max_steps);
        let reader = self.input.open()?;
        self.report.as_deref().map(create_directory).transpose()?;

        let (quiet, output) = (self.running.quiet, self.output.path.as_deref());
        let labelling = Labelling {
            engine,
            job,
            columns,
            keep: self.labels.keep,
            detailed: !quiet || self.report.is_some(),
        };
        let progress = ReadingBar::new(&reader, quiet, output);
        let tally = labelling.run(reader, output, &progress)?;
        drop(progress);

        let (graded, threads) = (job == Some(Job::Grade), rayon::current_num_threads());
        let summary = Summary {
            tally,
            files,
            graded,
            backend: engine.backend(),
            threads,
            elapsed: start.elapsed(),
        };
        if let Some(directory) = &self.report {
            write_report(directory, &summary)?;
        }
        if !quiet {
            say(&summary);
        }
        Ok(if self.strict { strictly(&summary.tally) } else { Outcome::Done })
    }
}

fn strictly(tally: &Tally) -> Outcome {
    let others = tally.statuses().filter(|&(status, _)| status != Status::Unique);
    let mut faults: Vec<String> =
        others.map(|(status, rows)| format!("{} {status}", count(rows))).collect();
    faults.extend(
        (tally.wrong_solutions > 0)
            .then(|| plural(tally.wrong_solutions, "wrong supplied solution")),
    );
    if faults.is_empty() {
        Outcome::Done
    } else {
        Outcome::Failed(format!("--strict: {}", faults.join(", ")))
    }
}
