use anyhow::Result;
use clap::Args;

use super::Outcome;
use super::labelling::LabellingOptions;
use crate::columns::Column;
use crate::engine::Job;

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
        self.options.run(Job::Grade, Job::SOLVE, &Column::OF_GRADE, &Column::GRADE_EXTRAS)
    }
}
