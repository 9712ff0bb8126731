//! The options that several verbs share.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use rayon::ThreadPoolBuilder;

use super::say;
use crate::board::{Alphabet, Shape};
use crate::columns::Column;
use crate::curate::{By, Classifier};
use crate::engine::Engine;
use crate::io::read::{InputOptions, Kept, Reader, Source};
use crate::lanes::Backend;

/// Parses one of some named values, and lists them in the help.
pub fn one_of<T>(
    values: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T>
where
    T: Copy + Send + Sync + 'static,
{
    PossibleValuesParser::new(values.iter().map(|&value| name(value))).map(move |text| {
        values.iter().copied().find(|&value| name(value) == text).expect("clap has checked it")
    })
}

/// The puzzles to read.
#[derive(Args)]
#[command(next_help_heading = "Input")]
pub struct Input {
    /// Files of puzzles, in any common layout. `-` or none is standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    /// One puzzle, as a single string or as separate numbers
    #[arg(short, long, value_name = "CELLS", num_args = 1.., allow_negative_numbers = true, conflicts_with = "files")]
    nums: Vec<String>,

    #[command(flatten)]
    pub layout: LayoutOptions,
}

impl Input {
    fn sources(&self) -> Vec<Source> {
        match (&self.nums[..], &self.files[..]) {
            ([], []) => vec![Source::Stdin],
            ([], files) => files.iter().map(source).collect(),
            (nums, _) => vec![Source::Cells(nums.join(" "))],
        }
    }

    pub fn names(&self) -> Vec<String> {
        self.sources().iter().map(Source::to_string).collect()
    }

    pub fn open(&self) -> Result<Reader> {
        self.open_with(self.layout.hints()?)
    }

    pub fn open_with(&self, hints: InputOptions) -> Result<Reader> {
        Ok(Reader::new(self.sources(), hints)?)
    }
}

pub fn source(path: impl AsRef<Path>) -> Source {
    let path = path.as_ref();
    if path == "-" {
        Source::Stdin
    } else {
        Source::File { path: path.to_owned(), name: path.display().to_string() }
    }
}

/// What can't be told from a file.
#[derive(Args)]
#[command(next_help_heading = "Input")]
pub struct LayoutOptions {
    /// The puzzle's column, by name or by number from 1, where it can't be told
    #[arg(long, value_name = "NAME")]
    column: Option<String>,

    #[command(flatten)]
    board: BoardOptions,

    /// The symbol for the first digit, where it can't be told: 1-9A-G, 0-9A-F or A-P
    #[arg(long, value_name = "SYMBOL", value_parser = one_of(Alphabet::ALL, Alphabet::name))]
    first_symbol: Option<Alphabet>,
}

impl LayoutOptions {
    /// The same options as arguments for another process.
    pub fn to_words(&self) -> Result<impl Iterator<Item = String>> {
        let column = self.column.as_ref().map(|column| format!("--column={column}"));
        let boxes = self
            .board
            .shape()?
            .map(|shape| format!("--box={}x{}", shape.box_rows(), shape.box_columns()));
        Ok([column, boxes, self.first_symbol.map(|symbol| format!("--first-symbol={symbol}"))]
            .into_iter()
            .flatten())
    }

    pub fn hints(&self) -> Result<InputOptions> {
        Ok(InputOptions {
            column: self.column.clone(),
            answers: None,
            shape: self.board.shape()?,
            alphabet: self.first_symbol,
        })
    }
}

#[derive(Args)]
pub struct BoardOptions {
    /// The number of digits; 6 means boxes of 2 rows by 3 columns
    #[arg(long, value_name = "N", value_parser = Shape::parse_size)]
    size: Option<Shape>,

    /// The shape of a box, as rows by columns, such as 3x2
    #[arg(long = "box", value_name = "RxC", value_parser = Shape::parse_box)]
    boxes: Option<Shape>,
}

impl BoardOptions {
    pub fn shape(&self) -> Result<Option<Shape>> {
        Ok(Shape::agreed(self.size, self.boxes)?)
    }
}

/// How to run.
#[derive(Args)]
#[command(next_help_heading = "Running")]
pub struct Running {
    /// The number of threads [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,

    /// The instructions to use
    #[arg(long, value_name = "NAME", default_value = "auto", value_parser = backend_names())]
    backend: String,

    /// No progress and no summary
    #[arg(short, long)]
    pub quiet: bool,
}

fn backend_names() -> PossibleValuesParser {
    PossibleValuesParser::new(
        ["auto"].into_iter().chain(Backend::ALL.iter().map(|backend| backend.name())),
    )
}

impl Running {
    /// Starts the threads, of which the calling one is the first, and returns the engine.
    pub fn start(&self) -> Result<Engine> {
        self.start_pool(ThreadPoolBuilder::new().use_current_thread())
    }

    /// The same, but one puzzle is done before more threads could start.
    pub fn start_for(&self, input: &Input) -> Result<Engine> {
        self.start_pool(
            ThreadPoolBuilder::new()
                .use_current_thread()
                .num_threads(usize::from(!input.nums.is_empty())),
        )
    }

    pub fn start_pool(&self, mut pool: ThreadPoolBuilder) -> Result<Engine> {
        if let Some(threads) = self.threads {
            pool = pool.num_threads(threads.into());
        }
        pool.build_global()?;
        Ok(match self.backend.as_str() {
            "auto" => Engine::new(),
            name => Engine::with_backend(name.parse()?)?,
        })
    }
}

#[derive(Args)]
#[command(next_help_heading = "Running")]
pub struct Budget {
    /// On boards larger than 9x9, the guesses that a search may make before its status is `unknown`
    #[arg(long, value_name = "N", default_value_t = Engine::DEFAULT_MAX_STEPS, value_parser = clap::value_parser!(u64).range(1..))]
    pub max_steps: u64,
}

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct OwnColumns {
    /// Which of the input's columns to write, and perhaps `canonical` [default: all of the input's]
    #[arg(long, value_name = "A,B,...", value_delimiter = ',')]
    columns: Vec<String>,
}

impl OwnColumns {
    pub fn open(&self, input: &Input) -> Result<(Reader, Kept)> {
        let mut reader = input.open()?;
        let kept = reader.own_columns(&self.columns)?;
        Ok((reader, kept))
    }
}

/// What makes two rows equivalent.
#[derive(Args)]
pub struct Classes {
    /// Compare the puzzles, or their solution grids
    #[arg(long, value_name = "GRID", default_value = "puzzle", value_parser = one_of(By::ALL, By::name))]
    by: By,

    #[command(flatten)]
    budget: Budget,
}

impl Classes {
    pub fn classifier(&self, engine: Engine, exact: bool) -> Classifier {
        Classifier { engine: engine.max_steps(self.budget.max_steps), by: self.by, exact }
    }
}

/// Draws a seed and prints it.
pub fn fresh_seed() -> u64 {
    let seed = crate::random::fresh_seed();
    say(format!("Seed: {seed}\n"));
    seed
}

/// Where rows go.
#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct Output {
    /// Write to FILE. Its ending picks the format: .csv .tsv .jsonl .parquet, and .gz or .zst after a text one
    #[arg(short = 'o', long = "output", value_name = "FILE")]
    pub path: Option<PathBuf>,
}

/// The columns of a verb that labels rows.
#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct Labels {
    /// The columns to write; some, such as `canonical`, come only on request. Work that no column needs is skipped
    #[arg(long, value_name = "A,B,...", value_delimiter = ',')]
    columns: Vec<String>,

    /// Also write the input's other columns, each named input_NAME
    #[arg(long)]
    pub keep: bool,
}

impl Labels {
    pub fn columns(
        &self,
        usual: &[Column],
        extra: &[Column],
        input: &Input,
    ) -> Result<Vec<Column>> {
        Column::choose(&self.columns, usual, extra, input.sources().len())
    }
}
