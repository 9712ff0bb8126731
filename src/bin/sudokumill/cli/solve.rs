use anyhow::Result;
use clap::Args;
use sudokumill::Job;

use super::Outcome;
use super::labelling::LabellingOptions;

/// Solve each puzzle, and prove that its solution is the only one
#[derive(Args)]
#[command(after_help = "Examples:
  sudokumill solve corpus.txt -o solved.csv
  sudokumill solve -n 0 0 3 4 3 4 1 2 0 1 4 0 0 3 0 0")]
pub struct Solve {
    /// Give a puzzle that has several solutions its smallest in reading order
    #[arg(long)]
    any: bool,

    /// Count solutions up to LIMIT, in a column `solutions`
    #[arg(long, value_name = "LIMIT", value_parser = clap::value_parser!(u64).range(1..))]
    count: Option<u64>,

    #[command(flatten)]
    options: LabellingOptions,
}

impl Solve {
    pub fn run(self) -> Result<Outcome> {
        let job = if self.any { Job::solve().any_solution() } else { Job::solve() };
        self.options.run(self.count.map_or(job, |limit| job.count_up_to(limit)))
    }
}
