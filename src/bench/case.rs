//! One job on one corpus: the work that is timed, and the checks of its answers.

use std::ops::Range;
use std::time::{Duration, Instant};

use super::Corpus;
use super::calibration::calibrate;
use super::measure::Workload;
use crate::board::Grid;
use crate::columns::Facts;
use crate::engine::{Engine, Job};
use crate::generate::{Generated, Generator, Recipe};
use crate::io::{Fault, FileError};
use crate::named::named_enum;
use crate::report::Tally;
use crate::verdict::Verdict;

/// The most puzzles that a thread takes at a time.
const BATCH: usize = 4096;
/// The puzzles of each batch that the one-puzzle engine answers too.
const SECOND_OPINIONS: usize = 64;

named_enum! {
    pub enum BenchJob {
        Solve,
        Grade,
        Generate,
    }
}

#[derive(Debug, thiserror::Error)]
#[error("wrong answer: {0}")]
pub struct WrongAnswer(FileError);

#[derive(Clone, Copy)]
pub struct Case<'a> {
    pub job: BenchJob,
    pub corpus: &'a Corpus,
    pub engine: Engine,
}

impl<'a> Case<'a> {
    /// A shard for each thread. If a share of the corpus would not fill the lanes, each gets all of it.
    pub(super) fn shards(self, threads: usize) -> Vec<Shard<'a>> {
        let count = self.corpus.lines.len();
        let shard = |thread: usize| Shard {
            case: self,
            positions: if count >= threads * BATCH {
                count * thread / threads..count * (thread + 1) / threads
            } else {
                0..count
            },
            start: Instant::now(),
            made: Vec::new(),
            latest: Default::default(),
            verdicts: Vec::new(),
            nanos: Vec::new(),
        };
        (0..threads).map(shard).collect()
    }

    /// The grades of the puzzles, and the least time that each took.
    pub(super) fn tally(self, shards: &[Shard]) -> Tally {
        let mut tally = Tally::default();
        for shard in shards {
            let unseen = shard
                .positions
                .clone()
                .enumerate()
                .skip(tally.rows as usize - shard.positions.start);
            for (index, position) in unseen {
                let (line, verdict, nanos) = (
                    self.corpus.lines[position],
                    shard.verdicts.get(index),
                    shard.nanos.get(index).copied(),
                );
                let facts = Facts {
                    file: &self.corpus.name,
                    line,
                    puzzle: Some(shard.puzzle(position)),
                    verdict,
                    nanos,
                    ..Facts::default()
                };
                tally.count(&facts, 0);
                tally.describe(&facts);
            }
        }
        tally
    }
}

/// One thread's part of a case.
pub(super) struct Shard<'a> {
    case: Case<'a>,
    positions: Range<usize>,
    start: Instant,
    /// The puzzles that the `generate` job made.
    made: Vec<Grid>,
    /// The verdicts and times of the last batch.
    latest: (Vec<Verdict>, Vec<f32>),
    /// The checked verdict of each puzzle, and the least time that it has taken.
    verdicts: Vec<Verdict>,
    nanos: Vec<f32>,
}

impl Shard<'_> {
    fn puzzle(&self, position: usize) -> &Grid {
        self.made.get(position).unwrap_or_else(|| &self.case.corpus.puzzles[position])
    }

    fn engine_job(&self) -> Job {
        if self.case.job == BenchJob::Solve { Job::SOLVE } else { Job::Grade }
    }

    fn batch(&self, part: usize) -> Range<usize> {
        let start = |part| self.positions.start + self.items() * part / self.parts();
        start(part)..start(part + 1)
    }

    /// What is wrong with the first answer for a puzzle.
    fn fault_in(&self, position: usize, verdict: &Verdict, ask_again: bool) -> Option<String> {
        let (puzzle, supplied) = (self.puzzle(position), &self.case.corpus.supplied);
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
            self.case.engine.without_lanes().run(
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

impl Workload for Shard<'_> {
    type Error = WrongAnswer;

    fn now(&self) -> Duration {
        self.start.elapsed()
    }

    fn parts(&self) -> usize {
        self.items().div_ceil(BATCH)
    }

    fn items(&self) -> usize {
        self.positions.len()
    }

    fn work(&mut self, part: usize) {
        let Case { job, corpus, engine } = self.case;
        if job == BenchJob::Generate {
            let made = Generator::new(engine)
                .generate(&Recipe::new(1), 0..self.items() as u64)
                .expect("any puzzle will do");
            (self.made, self.latest.0) = made.into_iter().map(Generated::into_parts).unzip();
        } else {
            self.latest.1 = engine.run(
                self.engine_job(),
                &corpus.puzzles[self.batch(part)],
                &mut self.latest.0,
            );
        }
    }

    /// The first answers are checked in full. Later ones must equal them.
    fn check(&mut self, part: usize) -> Result<(), WrongAnswer> {
        let (batch, corpus) = (self.batch(part), self.case.corpus);
        let (first, step) =
            (batch.start - self.positions.start, batch.len().div_ceil(SECOND_OPINIONS));
        for (index, (position, verdict)) in (first..).zip(batch.zip(&self.latest.0)) {
            let fault = match self.verdicts.get(index) {
                Some(checked) => {
                    (checked != verdict).then(|| "the answer changed between runs".to_owned())
                }
                None => self.fault_in(position, verdict, index.is_multiple_of(step)),
            };
            if let Some(fault) = fault {
                return Err(WrongAnswer(
                    Fault::at(corpus.lines[position], fault).in_file(&corpus.name),
                ));
            }
        }
        if self.verdicts.len() == first {
            self.verdicts.extend_from_slice(&self.latest.0);
            self.nanos.extend_from_slice(&self.latest.1);
        }
        self.nanos
            .iter_mut()
            .skip(first)
            .zip(&self.latest.1)
            .for_each(|(least, &nanos)| *least = least.min(nanos));
        Ok(())
    }

    fn calibrate(&mut self) {
        calibrate();
    }
}
