//! One job on one corpus: the work that is timed, and the checks of its answers.

use std::ops::Range;
use std::time::{Duration, Instant};

use rayon::prelude::*;
use sha2::{Digest, Sha256};

use super::calibration::calibrate;
use super::measure::Workload;
use crate::board::Grid;
use crate::columns::Facts;
use crate::engine::{Engine, Job};
use crate::generate::{Generator, Recipe};
use crate::io::read::Reader;
use crate::io::{Fault, FileError, hex};
use crate::named::named_enum;
use crate::pipeline::stream_rows;
use crate::report::Tally;
use crate::verdict::Verdict;

/// The puzzles that each thread takes at a time.
const BATCH: usize = 4096;
/// The puzzles of each batch that the one-puzzle engine answers too.
const SECOND_OPINIONS: usize = 64;
/// What the `generate` job makes: this many minimal puzzles of any difficulty.
const GENERATED: u64 = 4096;

named_enum! {
    pub enum BenchJob {
        Solve = "solve",
        Grade = "grade",
        Generate = "generate",
    }
}

#[derive(Debug, thiserror::Error)]
#[error("wrong answer: {0}")]
pub struct WrongAnswer(FileError);

/// Puzzles in memory.
pub struct Corpus {
    pub name: String,
    /// The SHA-256 of the puzzles, one on a line, so that it does not depend on the file's layout.
    pub hash: String,
    lines: Vec<u64>,
    puzzles: Vec<Grid>,
    /// The solutions that the file gives, by the puzzle's position.
    supplied: Vec<(usize, Grid)>,
}

impl Corpus {
    /// Reads a file, every record of which must be a puzzle.
    pub fn read(name: String, reader: Reader) -> Result<Corpus, FileError> {
        let mut corpus = Corpus {
            name,
            hash: String::new(),
            lines: Vec::new(),
            puzzles: Vec::new(),
            supplied: Vec::new(),
        };
        let mut hasher = Sha256::new();
        stream_rows(
            reader,
            &(),
            || (),
            |_, ()| Ok(()),
            |batch, ()| {
                for row in batch.rows() {
                    let puzzle = row.puzzle().map_err(|note| batch.error_at(row.line(), note))?;
                    let supplied = row.supplied_solution().and_then(Result::ok);
                    corpus
                        .supplied
                        .extend(supplied.map(|solution| (corpus.puzzles.len(), solution)));
                    corpus.lines.push(row.line());
                    corpus.puzzles.push(puzzle.clone());
                    hasher.update(format!("{puzzle}\n"));
                }
                Ok(())
            },
        )?;
        if corpus.puzzles.is_empty() {
            return Err(Fault::new("there are no puzzles to time").in_file(&corpus.name));
        }
        Ok(Corpus { hash: hex(&hasher.finalize()), ..corpus })
    }

    /// What stands for a corpus in the `generate` job.
    pub fn generated() -> Corpus {
        let hash =
            hex(&Sha256::digest(format!("generator {}, {GENERATED} puzzles", Generator::VERSION)));
        Corpus {
            name: "any".to_owned(),
            hash,
            lines: (1..=GENERATED).collect(),
            puzzles: Vec::new(),
            supplied: Vec::new(),
        }
    }
}

pub struct Case<'a> {
    pub job: BenchJob,
    pub corpus: &'a Corpus,
    pub engine: Engine,
    start: Instant,
    /// What the last part gave: for each thread the verdicts and times, and any puzzles that it made.
    latest: Vec<(Vec<Verdict>, Vec<f32>)>,
    made: Vec<Grid>,
    /// The checked verdict of each puzzle, and the least time that it has taken.
    verdicts: Vec<Verdict>,
    nanos: Vec<f32>,
}

impl<'a> Case<'a> {
    pub fn new(job: BenchJob, corpus: &'a Corpus, engine: Engine) -> Case<'a> {
        let (latest, nanos) = (
            vec![Default::default(); rayon::current_num_threads()],
            vec![f32::INFINITY; corpus.puzzles.len()],
        );
        Case {
            job,
            corpus,
            engine,
            start: Instant::now(),
            latest,
            made: Vec::new(),
            verdicts: Vec::new(),
            nanos,
        }
    }

    fn puzzles(&self) -> &[Grid] {
        if self.job == BenchJob::Generate { &self.made } else { &self.corpus.puzzles }
    }

    fn engine_job(&self) -> Job {
        if self.job == BenchJob::Solve { Job::SOLVE } else { Job::Grade }
    }

    fn range(&self, part: usize) -> Range<usize> {
        let size = self.items().div_ceil(self.parts());
        part * size..self.items().min((part + 1) * size)
    }

    /// The grades of the puzzles, and the least time that each took.
    pub fn tally(&self) -> Tally {
        let mut tally = Tally::default();
        for (position, (puzzle, verdict)) in self.puzzles().iter().zip(&self.verdicts).enumerate() {
            let (line, nanos) = (self.corpus.lines[position], self.nanos.get(position).copied());
            let facts = Facts {
                file: &self.corpus.name,
                line,
                puzzle: Some(puzzle),
                verdict: Some(verdict),
                nanos,
                ..Facts::default()
            };
            tally.count(&facts, 0);
            tally.describe(&facts);
        }
        tally
    }

    /// What is wrong with the first answer for a puzzle.
    fn fault_in(&self, position: usize, verdict: &Verdict, ask_again: bool) -> Option<String> {
        let (puzzle, supplied) = (&self.puzzles()[position], &self.corpus.supplied);
        let supplied = supplied
            .binary_search_by_key(&position, |&(position, _)| position)
            .ok()
            .map(|at| &supplied[at].1);
        if let Some(flaw) =
            verdict.solution().and_then(|solution| solution.flaw_as_solution_of(puzzle))
        {
            return Some(format!("in the solution, {flaw}"));
        }
        if verdict.solution().zip(supplied).is_some_and(|(solution, supplied)| solution != supplied)
        {
            return Some("the solution is not the one in the file".to_owned());
        }
        let mut second = Vec::new();
        if ask_again {
            self.engine.without_lanes().run(
                self.engine_job(),
                std::slice::from_ref(puzzle),
                &mut second,
            );
        }
        second
            .first()
            .filter(|&second| second != verdict)
            .map(|_| "the two engines disagree".to_owned())
    }
}

impl Workload for Case<'_> {
    type Error = WrongAnswer;

    fn now(&self) -> Duration {
        self.start.elapsed()
    }

    fn parts(&self) -> usize {
        self.items().div_ceil(BATCH * self.latest.len())
    }

    fn items(&self) -> usize {
        self.corpus.lines.len()
    }

    fn work(&mut self, part: usize) {
        if self.job == BenchJob::Generate {
            let made = Generator::new(self.engine)
                .generate(&Recipe::new(1), 0..GENERATED)
                .expect("any puzzle will do");
            (self.made, self.latest[0].0) = made.into_iter().map(|made| made.into_parts()).unzip();
            return;
        }
        let (job, puzzles) = (self.engine_job(), &self.corpus.puzzles[self.range(part)]);
        self.latest.iter_mut().for_each(|(verdicts, _)| verdicts.clear());
        let batches = puzzles.par_chunks(puzzles.len().div_ceil(self.latest.len()));
        batches
            .zip(&mut self.latest)
            .for_each(|(batch, (verdicts, nanos))| *nanos = self.engine.run(job, batch, verdicts));
    }

    /// The first answers are checked in full. Later ones must equal them.
    fn check(&mut self, part: usize) -> Result<(), WrongAnswer> {
        let range = self.range(part);
        let step = (range.len() / SECOND_OPINIONS).max(1);
        for (position, verdict) in
            range.clone().zip(self.latest.iter().flat_map(|(verdicts, _)| verdicts))
        {
            let fault = match self.verdicts.get(position) {
                Some(first) => {
                    (first != verdict).then(|| "the answer changed between runs".to_owned())
                }
                None => self.fault_in(position, verdict, position % step == 0),
            };
            if let Some(fault) = fault {
                return Err(WrongAnswer(
                    Fault::at(self.corpus.lines[position], fault).in_file(&self.corpus.name),
                ));
            }
            if position == self.verdicts.len() {
                self.verdicts.push(verdict.clone());
            }
        }
        let times =
            self.latest.iter().flat_map(|(verdicts, nanos)| nanos.iter().take(verdicts.len()));
        self.nanos
            .iter_mut()
            .skip(range.start)
            .zip(times)
            .for_each(|(least, &nanos)| *least = least.min(nanos));
        Ok(())
    }

    fn calibrate(&mut self) {
        calibrate();
    }
}
