use std::fmt::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;

use super::options::{Budget, Input, Running};
use super::progress::ReadingBar;
use super::{Outcome, say};
use crate::engine::Engine;
use crate::explain::{ROWS_PER_TRACE, explain_rows, write_json, write_text};
use crate::io::read::Batch;
use crate::io::write::{Format, Writer};
use crate::pipeline::stream_rows;
use crate::verdict::Status;
use crate::words::{count, plural};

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

#[derive(Default)]
struct State {
    unique: u64,
    bytes: Vec<u8>,
}

impl Explain {
    pub fn run(self) -> Result<Outcome> {
        let output = self.output.as_deref();
        let format = Format::of(output)?;
        ensure!(format != Format::Parquet, "explain writes text or .jsonl");
        let engine = self.running.start_for(&self.input)?.max_steps(self.budget.max_steps);
        let mut reader = self.input.open()?;
        reader.shrink_batches(ROWS_PER_TRACE);
        let mut writer = Writer::text(output)?;

        let progress = ReadingBar::new(&reader, self.running.quiet, output);
        let (mut rows, mut unique) = (0, 0);
        let work = |batch: &Batch, state: &mut State| {
            explain(&engine, batch, format, state);
            Ok(())
        };
        stream_rows(reader, &progress, State::default, work, |batch, state| {
            rows += batch.rows().len() as u64;
            unique += state.unique;
            writer.write(&state.bytes)
        })?;
        writer.finish()?;
        drop(progress);

        if !self.running.quiet && output.is_some() {
            say(format!("Explained {}: {} unique.\n", plural(rows, "puzzle"), count(unique)));
        }
        Ok(Outcome::strictly(self.strict, rows - unique, "not unique"))
    }
}

fn explain(engine: &Engine, batch: &Batch, format: Format, State { unique, bytes }: &mut State) {
    *unique = 0;
    bytes.clear();
    let explanations =
        explain_rows(engine, batch.puzzles(), batch.rows().map(|row| row.puzzle().map(drop)));
    for (row, explanation) in batch.rows().zip(explanations) {
        *unique +=
            u64::from(explanation.as_ref().is_ok_and(|it| it.verdict().status() == Status::Unique));
        let explained = explanation.as_ref().map_err(|note| *note);
        if format == Format::JsonLines {
            write_json(explained, bytes);
        } else {
            let mut text = format!("{}, line {}\n\n", batch.layout().file, row.line());
            write_text(explained, &mut text)
                .and_then(|()| writeln!(text))
                .expect("writing to memory cannot fail");
            bytes.extend_from_slice(text.as_bytes());
        }
    }
}
