mod json;
mod text;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use sudokumill::{Batch, Engine, Explanation, Format, Job, Note, Status};

use super::options::{Budget, Input, Running, text_writer};
use super::progress::ReadingBar;
use super::{Outcome, say};
use crate::words::{count, plural};

/// A trace is some 30 times as long as a row of `grade`, so batches are kept small.
const LARGEST_BATCH: usize = 256;

/// Show the steps that solve each puzzle, or why it is invalid
#[derive(Args)]
#[command(after_help = "Examples:
  sudokumill explain -n 53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79
  sudokumill explain train.csv -o traces.jsonl.zst")]
pub struct Explain {
    #[command(flatten)]
    input: Input,

    /// Write to FILE: traces for a program if it ends in .jsonl, else text. Add .gz or .zst to compress
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    output: Option<PathBuf>,

    #[command(flatten)]
    running: Running,

    #[command(flatten)]
    budget: Budget,

    /// Exit 1 on any status but `unique`
    #[arg(long)]
    strict: bool,
}

/// The output for a batch, and the number of its puzzles that are unique.
struct Explained {
    text: String,
    unique: u64,
}

impl Explain {
    pub fn run(self) -> Result<Outcome> {
        let output = self.output.as_deref();
        let format = output.map(Format::of).transpose()?;
        ensure!(format != Some(Format::Parquet), "explain writes text or .jsonl");
        let is_json = format == Some(Format::JsonLines);
        self.running.start_threads_for(&self.input, false)?;
        let engine = self.running.engine()?.max_steps(self.budget.max_steps);
        let reader = self.input.open()?.largest_batch(LARGEST_BATCH);
        let mut writer = text_writer(output)?;

        let progress = ReadingBar::new(&reader, self.running.quiet, output);
        let (mut rows, mut unique) = (0, 0);
        let write = |batch: &Batch, explained: Explained| -> Result<()> {
            rows += batch.rows().len() as u64;
            unique += explained.unique;
            Ok(writer.write(explained.text)?)
        };
        reader.map_batches(&progress, |batch, _| explain(&engine, batch, is_json), write)?;
        writer.finish()?;
        drop(progress);

        if !self.running.quiet && output.is_some() {
            say(format!("Explained {}: {} unique.\n", plural(rows, "puzzle"), count(unique)));
        }
        Ok(Outcome::strictly(self.strict, rows - unique, "not unique"))
    }
}

fn explain(engine: &Engine, batch: &Batch, is_json: bool) -> Result<Explained> {
    let verdicts = engine.run(Job::grade(), batch.puzzles());
    let mut explanations = batch
        .puzzles()
        .iter()
        .zip(verdicts.iter())
        .map(|(puzzle, verdict)| engine.explain_verdict(&puzzle, verdict));
    let unique =
        verdicts.statuses().iter().filter(|&&status| status == Status::Unique).count() as u64;
    let mut text = String::new();
    for row in batch.rows() {
        let explained: Result<Explanation, &Note> =
            row.position().map(|_| explanations.next().expect("each puzzle has a verdict"));
        if is_json {
            text += &json::trace(explained.as_ref().map_err(|note| *note))?;
        } else {
            text += &format!("{}, line {}\n\n", batch.file(), row.line());
            text::write_text(explained.as_ref().map_err(|note| *note), &mut text)?;
        }
        text.push('\n');
    }
    Ok(Explained { text, unique })
}
