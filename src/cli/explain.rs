use std::fmt::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;

use super::options::{Budget, Input, Running};
use super::progress::Progress;
use super::{Outcome, say};
use crate::engine::{Engine, Job};
use crate::explain::{Explanation, write_json, write_text};
use crate::io::read::Batch;
use crate::io::write::{Format, Writer};
use crate::pipeline::stream_rows;
use crate::verdict::{Status, Verdict};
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

/// A trace is some 30 times the size of a row of `grade`.
const ROWS_PER_TRACE: usize = 32;

#[derive(Default)]
struct State {
    verdicts: Vec<Verdict>,
    bytes: Vec<u8>,
}

impl Explain {
    pub fn run(self) -> Result<Outcome> {
        let output = self.output.as_deref();
        let format = Format::of(output)?;
        ensure!(format != Format::Parquet, "explain writes text or .jsonl");
        let engine = self.running.start()?.max_steps(self.budget.max_steps);
        let mut reader = self.input.open()?;
        reader.shrink_batches(ROWS_PER_TRACE);
        let mut writer = Writer::text(output)?;

        let progress = Progress::new(&reader, self.running.quiet, output);
        let (mut rows, mut unique) = (0, 0);
        let work = |batch: &Batch, state: &mut State| {
            explain(&engine, batch, format, state);
            Ok(())
        };
        stream_rows(reader, &progress, State::default, work, |batch, state| {
            rows += batch.rows().len() as u64;
            unique +=
                state.verdicts.iter().filter(|verdict| verdict.status() == Status::Unique).count()
                    as u64;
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

fn explain(engine: &Engine, batch: &Batch, format: Format, State { verdicts, bytes }: &mut State) {
    engine.run(Job::Grade, batch.puzzles(), verdicts);
    bytes.clear();
    let mut verdicts = verdicts.iter();
    for row in batch.rows() {
        let explanation = row.puzzle().map(|puzzle| {
            let verdict = verdicts.next().expect("each puzzle has a verdict");
            Explanation::new(puzzle, verdict.clone(), engine.budget(puzzle.shape()))
        });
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
