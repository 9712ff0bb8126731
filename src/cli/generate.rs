use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use clap::Args;
use clap::builder::PossibleValuesParser;
use indicatif::{MultiProgress, ProgressBar, ProgressFinish};

use super::options::{BoardOptions, Output, Running, fresh_seed, one_of, source};
use super::progress::{ReadingBar, draw_target, style};
use super::{Outcome, say};
use crate::board::Shape;
use crate::columns::Column;
use crate::curate::{By, Classifier, read_classes};
use crate::engine::Engine;
use crate::generate::{
    Clues, Dataset, Excluded, Generator, Manifest, Plan, Recipe, Shortfall, Symmetry,
    choose_columns, encode,
};
use crate::io::read::{InputOptions, Reader};
use crate::io::write::Writer;
use crate::pipeline::Progress;
use crate::verdict::Technique;
use crate::words::{count, plural, rate, time};

/// Make unique puzzles by difficulty
#[derive(Args)]
#[command(after_help = "Examples:
  sudokumill generate --count 10000 --seed 1 --out-dir datasets/v1
  sudokumill generate --count 10 --hardest swordfish --symmetry rotate180")]
pub struct Generate {
    /// The number of puzzles for each difficulty
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u64,

    /// The difficulties; `any` takes whatever comes [default: easy,medium,hard,expert]
    #[arg(long, value_name = "A,B,...", value_delimiter = ',', value_parser = PossibleValuesParser::new(Plan::names()))]
    difficulty: Vec<String>,

    /// The same seed and options give the same puzzles [default: a fresh one, which is printed]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// Begin at puzzle K of each difficulty, from 0
    #[arg(long, value_name = "K", default_value_t = 0)]
    start: u64,

    /// N, MIN-MAX or `minimal` [default: easy 36-40, medium 28-32, hard 24-27, else minimal]
    #[arg(long)]
    clues: Option<Clues>,

    /// The symmetry of the pattern of clues
    #[arg(long, value_name = "NAME", default_value = "none", value_parser = one_of(Symmetry::ALL, Symmetry::name))]
    symmetry: Symmetry,

    /// Only puzzles whose hardest technique is this; it implies the difficulty
    #[arg(long, value_name = "TECHNIQUE", value_parser = one_of(Technique::ALL, Technique::name))]
    hardest: Option<Technique>,

    #[command(flatten)]
    board: BoardOptions,

    /// Make nothing that is equivalent to a puzzle in FILE
    #[arg(long, value_name = "FILE")]
    exclude: Vec<PathBuf>,

    /// The puzzle's column in the files of --exclude, where it can't be told
    #[arg(long, value_name = "NAME", requires = "exclude")]
    column: Option<String>,

    /// Allow puzzles that are equivalent to each other; small boards have few classes
    #[arg(long)]
    allow_equivalent: bool,

    /// Give up on a puzzle after N attempts [default on 9x9: 300000, or 3000000 with a --hardest rung from x-wing up]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    attempts: Option<u64>,

    #[command(flatten)]
    output: Output,

    /// Write a CSV file for each difficulty to DIR, with manifest.json
    #[arg(long, value_name = "DIR", conflicts_with = "path")]
    out_dir: Option<PathBuf>,

    /// Go on with the dataset in --out-dir after an interruption
    #[arg(long, requires = "out_dir")]
    resume: bool,

    /// The columns to write; `canonical` comes only on request
    #[arg(long, value_name = "A,B,...", value_delimiter = ',')]
    columns: Vec<String>,

    #[command(flatten)]
    running: Running,
}

impl Progress for ProgressBar {
    fn advance(&self, puzzles: u64, _: u64) {
        self.inc(puzzles);
    }
}

impl Generate {
    pub fn run(self) -> Result<Outcome> {
        let start = Instant::now();
        let shape = self.board.shape()?.unwrap_or(Shape::CLASSIC);
        let columns = choose_columns(&self.columns, shape)?;
        ensure!(
            self.out_dir.is_none() || columns.contains(&Column::Puzzle),
            "--out-dir needs `puzzle` among the --columns"
        );
        let indices = self.start
            ..self.start.checked_add(self.count).context("--start and --count are too large")?;
        let plans = self.plans(shape)?;
        let mut generator = Generator::new(self.running.start()?);
        let excluded = self.exclude(&mut generator, shape)?;

        let bars = self.bars(&plans);
        let mut shortfalls = Vec::new();
        if let Some(directory) = &self.out_dir {
            let manifest = Manifest::new(&plans, &indices, &columns, excluded);
            let mut dataset = Dataset::open(directory, manifest, &columns, self.resume)?;
            for (plan, bar) in plans.iter().zip(&bars) {
                bar.reset();
                shortfalls.push(dataset.fill(&mut generator, plan, indices.clone(), bar)?);
            }
            dataset.finish()?;
        } else {
            let headings = Column::headings(&columns);
            let (mut writer, mut rows) = Writer::table(self.output.path.as_deref(), &headings)?;
            for (plan, bar) in plans.iter().zip(&bars) {
                bar.reset();
                shortfalls.push(generator.stream(plan, indices.clone(), bar, |puzzles| {
                    rows.clear();
                    encode(puzzles, plan, &columns, &mut rows);
                    writer.write(rows.bytes())
                })?);
            }
            writer.finish()?;
        }
        drop(bars);
        Ok(self.conclude(&plans, &shortfalls, start.elapsed()))
    }

    fn plans(&self, shape: Shape) -> Result<Vec<Plan>> {
        let Generate { hardest, clues, symmetry, attempts, allow_equivalent, .. } = *self;
        let recipe = Recipe {
            shape,
            hardest,
            clues,
            symmetry,
            attempts,
            allow_equivalent,
            ..Recipe::new(0)
        };
        // A request that is refused needs no seed.
        Plan::for_each(&self.difficulty, &recipe)?;
        let resumed = self
            .out_dir
            .as_deref()
            .filter(|_| self.resume)
            .map(Dataset::manifest_in)
            .transpose()?
            .flatten();
        let seed = self.seed.or(resumed.map(|manifest| manifest.seed)).unwrap_or_else(fresh_seed);
        Ok(Plan::for_each(&self.difficulty, &Recipe { seed, ..recipe })?)
    }

    fn exclude(&self, generator: &mut Generator, shape: Shape) -> Result<Option<Excluded>> {
        if self.exclude.is_empty() {
            return Ok(None);
        }
        let reader = Reader::new(
            self.exclude.iter().map(source).collect(),
            InputOptions {
                column: self.column.clone(),
                shape: Some(shape),
                ..InputOptions::default()
            },
        )?;
        let progress = ReadingBar::new(&reader, self.running.quiet, None);
        read_classes(
            reader,
            Classifier { engine: Engine::new(), by: By::Puzzle, exact: false },
            &progress,
            |class| generator.excluded.add(class),
        )?;
        Ok(Some(generator.excluded.in_manifest()))
    }

    fn bars(&self, plans: &[Plan]) -> Vec<ProgressBar> {
        let output = self.out_dir.as_deref().or(self.output.path.as_deref());
        let all = MultiProgress::with_draw_target(draw_target(self.running.quiet, output));
        let bar = |plan: &Plan| {
            let bar = ProgressBar::new(self.count)
                .with_prefix(plan.name())
                .with_finish(ProgressFinish::AndClear);
            let bar = all.add(bar.with_style(style(
                "{prefix:>7} {bar:30.cyan} {human_pos} of {human_len}, {eta} left",
            )));
            bar.tick();
            bar
        };
        plans.iter().map(bar).collect()
    }

    fn conclude(
        &self,
        plans: &[Plan],
        shortfalls: &[Option<Shortfall>],
        elapsed: Duration,
    ) -> Outcome {
        let made = |shortfall: &Option<Shortfall>| {
            shortfall.as_ref().map_or(self.count, |short| short.index - self.start)
        };
        if !self.running.quiet {
            let (total, seconds) = (shortfalls.iter().map(made).sum(), elapsed.as_secs_f64());
            let each: Vec<_> = plans
                .iter()
                .zip(shortfalls)
                .map(|(plan, short)| format!("{} {}", count(made(short)), plan.name()))
                .collect();
            let speed = if self.resume {
                String::new()
            } else {
                format!(" in {}, {} a second", time(seconds * 1e9), rate(total, seconds))
            };
            say(format!("Made {}{speed}: {}.\n", plural(total, "puzzle"), each.join(", ")));
        }
        let complaints: Vec<String> = plans
            .iter()
            .zip(shortfalls)
            .filter_map(|(plan, short)| Some(short.as_ref()?.complaint(plan)))
            .collect();
        if complaints.is_empty() {
            Outcome::Done
        } else {
            Outcome::Failed(complaints.join("\n") + "\nThe puzzles that were made are kept.")
        }
    }
}
