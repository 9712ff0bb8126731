use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::Args;
use console::Style;
use rayon::prelude::*;
use sudokumill::colour::{ColourBoard, NoBoard, Solutions};
use sudokumill::{FileError, Source, TextWriter};

use super::options::{Running, format_among, fresh_seed, or_stdin, text_writer};
use super::paths::Paths;
use super::{Outcome, say};

/// Solve or make colour Sudoku: no boxes, and colours that order the numbers of neighbours
#[derive(Args)]
#[command(
    visible_alias = "color",
    after_help = "Examples:
  sudokumill colour boards.txt
  sudokumill colour --generate 3 --size 5 --colours 4 --seed 1"
)]
pub struct Colour {
    /// Files of boards. `-` or none is standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Print only the number of solutions of each board, up to LIMIT
    #[arg(long, value_name = "LIMIT", value_parser = clap::value_parser!(u64).range(1..))]
    count: Option<u64>,

    /// Make N boards that have one solution
    #[arg(long, value_name = "N", conflicts_with_all = ["files", "count"])]
    generate: Option<u64>,

    /// The number of rows of a generated board
    #[arg(long, value_name = "N", default_value_t = 5, requires = "generate", value_parser = clap::value_parser!(u8).range(1..=ColourBoard::MAX_SIZE as i64))]
    size: u8,

    /// The number of colours of a generated board
    #[arg(long, visible_alias = "colors", value_name = "N", default_value_t = 5, requires = "generate", value_parser = clap::value_parser!(u8).range(1..=ColourBoard::MAX_SIZE as i64))]
    colours: u8,

    /// The same seed gives the same boards [default: a fresh one, which is printed]
    #[arg(long, value_name = "S", requires = "generate")]
    seed: Option<u64>,

    /// Write to FILE
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    running: Running,

    /// The guesses that a search may make without finding a solution, before it answers `unknown`
    #[arg(long, value_name = "N", default_value_t = 30_000, value_parser = clap::value_parser!(u64).range(1..))]
    max_steps: u64,

    /// Exit 1 unless every board has exactly one solution
    #[arg(long, conflicts_with = "generate")]
    strict: bool,
}

/// The boards that each thread works on before any is written.
const BOARDS_PER_THREAD: usize = 16;

impl Colour {
    pub fn run(self) -> Result<Outcome> {
        self.running.start()?;
        let (files, output) = (
            self.generate.map_or_else(|| or_stdin(&self.files), |_| Vec::new()),
            self.output.as_deref(),
        );
        Paths::new(files, output).sparing_inputs().check()?;
        format_among(output, &[], "text")?;
        let mut writer = text_writer(output, self.strict)?;
        let outcome = match self.generate {
            Some(count) => self.make(count, &mut writer)?,
            None => self.solve(&mut writer)?,
        };
        writer.finish()?;
        Ok(outcome)
    }

    fn solve(&self, writer: &mut TextWriter) -> Result<Outcome> {
        let files = or_stdin(&self.files);
        let boards = files.iter().map(|file| read(file)).collect::<Result<Vec<_>, _>>()?.concat();
        let mut not_unique = 0;
        for boards in boards.chunks(BOARDS_PER_THREAD * rayon::current_num_threads()) {
            let search =
                |board: &ColourBoard| board.solve(self.count.unwrap_or(2).max(2), self.max_steps);
            for found in boards.par_iter().map(search).collect::<Vec<Solutions>>() {
                let is_unique = found.count == 1 && !found.gave_up;
                not_unique += u64::from(!is_unique);
                let answer = match (self.count, &found.solution) {
                    (Some(limit), _) if !found.gave_up || found.count >= limit => {
                        format!("{}\n", found.count.min(limit))
                    }
                    (None, Some(solution)) => solution.as_solution(self.painter(solution)),
                    _ => if found.gave_up { "unknown\n" } else { "unsolvable\n" }.to_owned(),
                };
                writer.write(answer)?;
                if self.count.is_none() && found.solution.is_some() && !self.running.quiet {
                    let unknown = "unknown whether there are more; raise --max-steps\n";
                    say(if found.gave_up {
                        unknown
                    } else if is_unique {
                        "unique\n"
                    } else {
                        "multiple\n"
                    });
                }
            }
        }
        Ok(Outcome::strictly(self.strict, not_unique, "not unique"))
    }

    fn make(&self, count: u64, writer: &mut TextWriter) -> Result<Outcome> {
        let (seed, size, colours) =
            (self.seed.unwrap_or_else(fresh_seed), self.size.into(), self.colours.into());
        let batch = BOARDS_PER_THREAD * rayon::current_num_threads();
        for first in (0..count).step_by(batch) {
            let make = |index| ColourBoard::generate(size, colours, seed, index, self.max_steps);
            for board in (first..count.min(first + batch as u64))
                .into_par_iter()
                .map(make)
                .collect::<Vec<_>>()
            {
                match board {
                    Ok(board) => {
                        writer.write(format!("{}\n", board.as_puzzle(self.painter(&board))))?
                    }
                    Err(NoBoard::TooFewColours) => {
                        bail!("no board of size {size} has so few colours")
                    }
                    Err(_) => {
                        return Ok(Outcome::Failed(
                            "no board was found; use more --colours, or raise --max-steps"
                                .to_owned(),
                        ));
                    }
                }
            }
        }
        Ok(Outcome::Done)
    }

    /// Shows a cell in its colour, at a terminal.
    fn painter<'a>(&self, board: &'a ColourBoard) -> impl Fn(String, usize) -> String + use<'a> {
        let is_plain = self.output.is_some();
        move |cell, colour| match is_plain {
            true => cell,
            false => Style::new()
                .color256(terminal_colour(&board.colours()[colour], colour))
                .apply_to(cell)
                .to_string(),
        }
    }
}

/// The colour that a name starts to spell, or else one by its place in the list.
fn terminal_colour(name: &str, place: usize) -> u8 {
    let known = [
        ("red", 196),
        ("green", 34),
        ("blue", 33),
        ("yellow", 220),
        ("purple", 135),
        ("cyan", 44),
        ("orange", 208),
        ("white", 250),
        ("magenta", 201),
        ("pink", 218),
        ("brown", 130),
        ("grey", 244),
    ];
    known
        .iter()
        .find(|(known, _)| known.starts_with(&name.to_lowercase()))
        .unwrap_or(&known[place % known.len()])
        .1
}

fn read(file: &Path) -> Result<Vec<ColourBoard>, FileError> {
    ColourBoard::read_all(if file == "-" { Source::stdin() } else { Source::file(file) })
}
