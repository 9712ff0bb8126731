use anyhow::Result;
use clap::Args;
use sudokumill::Job;

use super::Outcome;
use super::labelling::LabellingOptions;

/// Give each puzzle its status, solution and grade
#[derive(Args)]
#[command(after_help = "Examples:
  sudokumill grade corpus.csv -o graded.csv --report results/corpus
  sudokumill grade corpus.csv.gz --columns puzzle,difficulty,effort --keep")]
pub struct Grade {
    #[command(flatten)]
    options: LabellingOptions,
}

impl Grade {
    pub fn run(self) -> Result<Outcome> {
        self.options.run(Job::grade())
    }
}
