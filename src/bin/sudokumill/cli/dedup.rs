use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use sudokumill::{Curated, Reader, Writer};

use super::options::{Classes, Input, Output, OwnColumns, Running, say_small, source};
use super::paths::Paths;
use super::progress::ReadingBar;
use super::{Outcome, say};
use crate::words::{count, plural};

/// Keep the first row of each class of equivalent puzzles
#[derive(Args)]
#[command(after_help = "Examples:
  sudokumill dedup a.csv b.csv -o distinct.csv
  sudokumill dedup test.csv --against train.csv --strict -o /dev/null")]
pub struct Dedup {
    /// Also drop each puzzle whose solution is equivalent to that of one in FILE
    #[arg(long, value_name = "FILE")]
    against: Vec<PathBuf>,

    /// Write to FILE which row each dropped one is equivalent to, with file and line on both sides
    #[arg(long, value_name = "FILE")]
    matches: Option<PathBuf>,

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

    /// Exit 1 if any row is dropped, or if a row of --against is bad
    #[arg(long)]
    strict: bool,
}

impl Dedup {
    pub fn run(self) -> Result<Outcome> {
        let (quiet, output) = (self.running.quiet, self.output.path.as_deref());
        let (other_inputs, other_outputs) =
            (self.against.clone(), Vec::from_iter(self.matches.clone()));
        Paths { other_inputs, other_outputs, ..self.input.paths(output) }.check()?;
        let mut curator = self.columns.apply_to(self.classes.curator(self.running.start()?));
        let reader = self.input.open()?;
        if let Some(path) = &self.matches {
            curator = curator.matches(Writer::create(path)?)?;
        }

        // The other files need not have the input's column, but must if they leave it open.
        for path in &self.against {
            let options = self.input.layout.options()?;
            let mut other = Reader::new([source(path)], options.clone())?;
            if path.is_file() && other.roles().is_err() {
                other = Reader::new([source(path)], options.column(None))?;
            }
            let progress = ReadingBar::new(&other, quiet, output);
            curator.against(other, &progress)?;
        }

        let progress = ReadingBar::new(&reader, quiet, output);
        let Curated { kept, repeated, leaked, bad, unread_against, small, .. } = curator.dedup(
            reader,
            self.output.writer(self.strict || self.matches.is_some())?,
            &progress,
        )?;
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
            say_small(small);
        }
        if self.strict && unread_against > 0 {
            let rows = plural(unread_against, "row");
            return Ok(Outcome::Failed(format!(
                "--strict: {rows} of --against could not be compared"
            )));
        }
        Ok(Outcome::strictly(self.strict, repeated + leaked + bad, "dropped"))
    }
}
