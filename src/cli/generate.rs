use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use indicatif::{MultiProgress, ProgressBar, ProgressFinish};
use sudokumill::{
    Bucket, Clues, ColumnError, Curator, Dataset, Engine, Error, Generator, InputOptions, Manifest,
    Progress, Reader, Recipe, Shape, Shortfall, Symmetry, Technique,
};

use super::options::{BoardOptions, Output, Running, fresh_seed, one_of, source};
use super::progress::{ReadingBar, draw_target, style};
use super::{Outcome, advice, say};
use crate::words::{count, per_second, plural, time};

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
    #[arg(long, value_name = "A,B,...", value_delimiter = ',', value_parser = bucket_names())]
    difficulty: Vec<Bucket>,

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

    /// The columns to write; `canonical` and those of `rate` come only on request
    #[arg(long, value_name = "A,B,...", value_delimiter = ',')]
    columns: Vec<String>,

    #[command(flatten)]
    running: Running,
}

fn bucket_names() -> impl TypedValueParser<Value = Bucket> {
    PossibleValuesParser::new(Bucket::by_difficulty().map(Bucket::name))
        .try_map(|name| name.parse::<Bucket>())
}

/// A progress bar for each bucket.
struct Bars {
    bars: Vec<ProgressBar>,
    current: AtomicUsize,
}

impl Progress for Bars {
    fn begin_bucket(&self, position: usize) {
        self.current.store(position, Ordering::Relaxed);
        self.bars[position].reset();
    }

    fn advance(&self, puzzles: u64, _: u64) {
        self.bars[self.current.load(Ordering::Relaxed)].inc(puzzles);
    }
}

impl Generate {
    pub fn run(self) -> Result<Outcome> {
        let start = Instant::now();
        let shape = self.board.shape()?.unwrap_or(Shape::CLASSIC);
        // A request that is refused needs no seed, so it is checked before one is drawn.
        let columns = self.dataset(shape, 0)?.column_names();
        if self.out_dir.is_some() && !columns.contains(&"puzzle") {
            bail!(Error::Column(ColumnError::PuzzleMissing));
        }
        let dataset = self.dataset(shape, self.seed()?)?.generator(&self.generator(shape)?);

        let bars = self.bars(&dataset.buckets());
        let shortfalls = match &self.out_dir {
            Some(directory) if self.resume => dataset.resume_directory(directory, &bars)?,
            Some(directory) => dataset.write_directory(directory, &bars)?,
            None => dataset.write(self.output.writer()?, &bars)?,
        };
        drop(bars);
        if !self.running.quiet {
            say(self.summary(&dataset.buckets(), &shortfalls, start.elapsed()));
        }
        let complaints = Vec::from_iter(shortfalls.iter().map(advice::on_shortfall));
        Ok(if complaints.is_empty() {
            Outcome::Done
        } else {
            Outcome::Failed(complaints.join("\n") + "\nThe puzzles that were made are kept.")
        })
    }

    fn dataset(&self, shape: Shape, seed: u64) -> Result<Dataset> {
        let recipe = Recipe::new(seed)
            .shape(shape)
            .symmetry(self.symmetry)
            .allow_equivalent(self.allow_equivalent);
        let recipe = self.hardest.into_iter().fold(recipe, Recipe::hardest);
        let recipe = self.clues.into_iter().fold(recipe, Recipe::clues);
        let recipe = self.attempts.into_iter().fold(recipe, Recipe::attempts);
        let end =
            self.start.checked_add(self.count).context("--start and --count are too large")?;
        Ok(Dataset::new(&recipe, &self.difficulty, self.start..end)?.columns(&self.columns)?)
    }

    /// The seed that was given, or that of the dataset which is resumed, or else a fresh one.
    fn seed(&self) -> Result<u64> {
        let resumed =
            self.out_dir.as_ref().filter(|_| self.resume).map(Manifest::read).transpose()?;
        let stored = resumed.flatten().and_then(|manifest| manifest.seed());
        Ok(self.seed.or(stored).unwrap_or_else(fresh_seed))
    }

    /// The generator that leaves out the puzzles of `--exclude`.
    fn generator(&self, shape: Shape) -> Result<Generator> {
        let mut generator = Generator::new(self.running.start()?);
        if !self.exclude.is_empty() {
            let options = InputOptions::default().column(self.column.as_deref()).shape(shape);
            let reader = Reader::new(self.exclude.iter().map(source), options)?;
            let progress = ReadingBar::new(&reader, self.running.quiet, None);
            // The manifest records that exclusions were given, even if the files turn out to be empty.
            generator.exclude(&[]);
            Curator::new(Engine::new())
                .fingerprints(reader, &progress, |class| generator.exclude_classes([class]))?;
        }
        Ok(generator)
    }

    fn bars(&self, buckets: &[Bucket]) -> Bars {
        let output = self.out_dir.as_deref().or(self.output.path.as_deref());
        let all = MultiProgress::with_draw_target(draw_target(self.running.quiet, output));
        let bar = |bucket: &Bucket| {
            let bar = ProgressBar::new(self.count)
                .with_prefix(bucket.name())
                .with_finish(ProgressFinish::AndClear);
            let bar = all.add(bar.with_style(style(
                "{prefix:>7} {bar:30.cyan} {human_pos} of {human_len}, {eta} left",
            )));
            bar.tick();
            bar
        };
        Bars { bars: buckets.iter().map(bar).collect(), current: AtomicUsize::new(0) }
    }

    fn summary(&self, buckets: &[Bucket], shortfalls: &[Shortfall], elapsed: Duration) -> String {
        let made = |&bucket: &Bucket| {
            let shortfall = shortfalls.iter().find(|shortfall| shortfall.bucket() == bucket);
            shortfall.map_or(self.count, |shortfall| shortfall.index() - self.start)
        };
        let (total, seconds) = (buckets.iter().map(made).sum(), elapsed.as_secs_f64());
        let each = Vec::from_iter(
            buckets.iter().map(|bucket| format!("{} {bucket}", count(made(bucket)))),
        );
        let speed = if self.resume {
            String::new()
        } else {
            format!(" in {}, {} a second", time(seconds * 1e9), per_second(total, seconds))
        };
        format!("Made {}{speed}: {}.\n", plural(total, "puzzle"), each.join(", "))
    }
}
