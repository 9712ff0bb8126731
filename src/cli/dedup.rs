use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::options::{Classes, Input, Output, OwnColumns, Running, source};
use super::progress::ReadingBar;
use super::{Outcome, say};
use crate::class::ClassSet;
use crate::curate::{self, dedup_rows, read_classes};
use crate::io::read::{InputOptions, Reader};
use crate::words::{count, plural};

/// Keep the first row of each class of equivalent puzzles
#[derive(Args)]
#[command(after_help = "Examples:
  sudokumill dedup a.csv b.csv -o distinct.csv
  sudokumill dedup test.csv --against train.csv --strict -o /dev/null")]
pub struct Dedup {
    /// Also drop whatever is equivalent to a puzzle in FILE
    #[arg(long, value_name = "FILE")]
    against: Vec<PathBuf>,

    #[command(flatten)]
    classes: Classes,

    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    output: Output,

    #[command(flatten)]
    columns: OwnColumns,

    #[command(flatten)]
    running: Running,

    /// Exit 1 if any row is dropped
    #[arg(long)]
    strict: bool,
}

impl Dedup {
    pub fn run(self) -> Result<Outcome> {
        let (quiet, output) = (self.running.quiet, self.output.path.as_deref());
        let classifier = self.classes.classifier(self.running.start()?, true);
        let (reader, columns) = self.columns.open(&self.input)?;

        // The other files need not have the input's column, but must if they leave it open.
        let mut against = ClassSet::default();
        for path in &self.against {
            let hints = self.input.layout.hints()?;
            let mut other = Reader::new(vec![source(path)], hints.clone())?;
            if other.layouts().is_err() && path.is_file() {
                other = Reader::new(vec![source(path)], InputOptions { column: None, ..hints })?;
            }
            let progress = ReadingBar::new(&other, quiet, output);
            read_classes(other, classifier, &progress, |class| _ = against.insert(class))?;
        }

        let progress = ReadingBar::new(&reader, quiet, output);
        let curate::Dedup { kept, repeated, leaked, bad } =
            dedup_rows(reader, &columns, classifier, &against, output, &progress)?;
        drop(progress);
        if !quiet {
            let leaks = if self.against.is_empty() {
                String::new()
            } else {
                format!(" {} found in --against,", count(leaked))
            };
            let total = plural(kept + repeated + leaked + bad, "row");
            say(format!(
                "Kept {} of {total}. Dropped: {} repeated,{leaks} {} bad.\n",
                count(kept),
                count(repeated),
                count(bad)
            ));
        }
        Ok(Outcome::strictly(self.strict, repeated + leaked + bad, "dropped"))
    }
}
