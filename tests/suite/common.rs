use std::collections::HashMap;
use std::path::{Path, PathBuf};

use proptest::test_runner::{Config, RngSeed};
use sudokumill::{Backend, Engine, Grid};

pub const PUZZLES: [&str; 3] = [
    ".............812537.......1.4..9.3..3.8.6.5.....2.7.8..54.........62.....37......",
    "..........8....6..6......7......216....1....7.3.6.8..2..45.3.1..2..7.4...9..4..35",
    ".3.....1...8.9....4..6.8.........94......352....124...2.6...19....7......95...47.",
];
pub const SOLUTIONS: [&str; 3] = [
    "521346798496781253783952641142598376378164529965237184654873912819625437237419865",
    "472869351589317624613425978948752163256134897137698542764583219325971486891246735",
    "639247815528391764417658239182576943764983521953124687276435198841769352395812476",
];

pub type Row = HashMap<String, String>;

pub fn data(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(name)
}

pub fn rows(csv: &str) -> Vec<Row> {
    csv::Reader::from_reader(csv.as_bytes()).deserialize().map(Result::unwrap).collect()
}

pub fn column(csv: &str, name: &str) -> Vec<String> {
    rows(csv).into_iter().map(|mut row| row.remove(name).unwrap()).collect()
}

pub fn expected(name: &str) -> Vec<Row> {
    rows(&std::fs::read_to_string(data(name)).unwrap())
}

pub fn grid(text: &str) -> Grid {
    text.parse().unwrap()
}

pub fn puzzles(name: &str) -> Vec<Grid> {
    expected(name).iter().map(|row| grid(&row["puzzle"])).collect()
}

pub fn transformed(grid: &Grid, seed: u64) -> Grid {
    sudokumill::augment(grid, None, seed, 0).0
}

pub fn lane_engines() -> impl Iterator<Item = Engine> {
    Backend::available().map(|backend| Engine::with_backend(backend).unwrap())
}

/// Property tests draw the same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// A directory to run the command in.
pub struct Sandbox(tempfile::TempDir);

pub struct Run {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Sandbox {
    /// It starts with `ladder.csv` and `awkward.csv`.
    pub fn new() -> Sandbox {
        let sandbox = Sandbox(tempfile::tempdir().unwrap());
        for name in ["ladder.csv", "awkward.csv"] {
            std::fs::copy(data(name), sandbox.path(name)).unwrap();
        }
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Sandbox {
        std::fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self, arguments: &str) -> std::process::Command {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_sudokumill"));
        command.args(shell_words::split(arguments).unwrap()).current_dir(self.0.path());
        command
    }

    pub fn pipe(&self, arguments: &str, input: impl Into<Vec<u8>>) -> Run {
        let output = assert_cmd::Command::from_std(self.command(arguments))
            .write_stdin(input)
            .output()
            .unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Run {
            code: output.status.code().unwrap(),
            out: text(&output.stdout),
            err: text(&output.stderr),
        }
    }

    pub fn run(&self, arguments: &str) -> Run {
        self.pipe(arguments, "")
    }

    /// The output of a run that must succeed.
    #[track_caller]
    pub fn out(&self, arguments: &str) -> String {
        self.run(arguments).exits(0, "").out
    }
}

impl Run {
    #[track_caller]
    pub fn exits(self, code: i32, saying: &str) -> Run {
        assert!(
            self.code == code && self.err.contains(saying),
            "exit {}, saying: {}",
            self.code,
            self.err
        );
        self
    }
}
