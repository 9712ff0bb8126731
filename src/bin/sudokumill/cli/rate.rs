use anyhow::Result;
use clap::Args;
use sudokumill::{Job, Rating};

use super::Outcome;
use super::labelling::LabellingOptions;

/// Rate each puzzle on the Sudoku Explainer scale, from 1.0 to about 11.9
#[derive(Args)]
#[command(after_help = "Examples:
  sudokumill rate corpus.txt -o rated.csv --report results/corpus
  sudokumill rate corpus.csv.gz --max-rating 4.4 --columns puzzle,rating,rule,note")]
pub struct Rate {
    /// Stop at this rating, and note "above R" for a harder puzzle. Hard ones take nearly all the time
    #[arg(long, value_name = "R")]
    max_rating: Option<Rating>,

    #[command(flatten)]
    options: LabellingOptions,
}

impl Rate {
    pub fn run(self) -> Result<Outcome> {
        self.options.run(self.max_rating.into_iter().fold(Job::rate(), Job::max_rating))
    }
}
