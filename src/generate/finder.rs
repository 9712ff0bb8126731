//! Many hunts at once: side by side on lanes, and spread over threads.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use super::attempts::Attempts;
use super::dig::{self, Dig};
use super::plan::Moves;
use super::{Generated, Plan, Shortfall};
use crate::board::{Grid, Shape};
use crate::class::{ClassSet, Fingerprint};
use crate::engine::{Engine, Job};
use crate::pipeline::{self, Progress};
use crate::verdict::Verdict;

/// The last hunts of a batch leave lanes idle, so batches are long.
const BATCH_TIME: Duration = Duration::from_secs(2);

/// The digs that are given to the lanes at a time. Neither number changes a puzzle.
const SIDE_BY_SIDE: usize = 6144;
const FEWEST_SIDE_BY_SIDE: usize = 1024;

/// What all the hunts of one run share.
pub struct Finder<'a> {
    engine: Engine,
    plan: &'a Plan,
    excluded: Option<&'a ClassSet>,
    progress: &'a dyn Progress,
    /// The first puzzle that ran out of attempts. The run ends there, so later ones are not needed.
    give_up_from: AtomicU64,
}

impl<'a> Finder<'a> {
    pub fn new(
        engine: Engine,
        plan: &'a Plan,
        excluded: Option<&'a ClassSet>,
        progress: &'a dyn Progress,
    ) -> Self {
        let engine = engine.max_steps(u64::MAX);
        Finder { engine, plan, excluded, progress, give_up_from: AtomicU64::new(u64::MAX) }
    }

    /// Hands the puzzles to `sink` in order, until one is not found. Each is drawn again for as long as
    /// `accept` refuses its index and class.
    pub fn stream<Error: Send>(
        &self,
        mut indices: Range<u64>,
        mut accept: impl FnMut(u64, Fingerprint) -> bool + Send,
        mut sink: impl FnMut(&[Generated]) -> Result<(), Error> + Send,
    ) -> Result<Option<Shortfall>, Error> {
        let (total, threads) =
            (indices.end.saturating_sub(indices.start), rayon::current_num_threads() as u64);
        let mut puzzles = Vec::new();
        let outcome = pipeline::run(
            BATCH_TIME,
            Vec::new,
            |hunts: &mut Vec<Attempts>, count| {
                // Batches of one size, as many for each thread, end together.
                let most = self.largest_batch(count) as u64;
                let count = total.div_ceil(total.div_ceil(most * threads).max(1) * threads);
                hunts.clear();
                hunts.extend(indices.by_ref().take(count as usize).map(Attempts::new));
                Ok(!hunts.is_empty())
            },
            |hunts| {
                self.run(hunts, |found| self.progress.advance(found, 0));
                Ok(())
            },
            |hunts| {
                puzzles.clear();
                let all_found = hunts.iter_mut().try_for_each(|hunt| {
                    self.take(hunt, &mut accept).map(|puzzle| puzzles.push(puzzle))
                });
                sink(&puzzles).map_err(Err)?;
                all_found.map_err(Ok)
            },
        );
        outcome.err().transpose()
    }

    /// It takes many hunts to keep lanes full. Those for rare puzzles do that on their own, so their
    /// batches can have the size that is `timely`.
    fn largest_batch(&self, timely: usize) -> usize {
        let are_common = self.plan.recipe.shape == Shape::CLASSIC && self.plan.moves == Moves::None;
        if are_common { SIDE_BY_SIDE } else { timely }
    }

    /// Runs each hunt until it finds a puzzle or gives up. The earliest go first.
    fn run(&self, hunts: &mut [Attempts], on_found: impl Fn(u64)) {
        let room = if self.plan.recipe.shape == Shape::CLASSIC { SIDE_BY_SIDE } else { 1 };
        let mut open: Vec<&mut Attempts> = hunts.iter_mut().collect();
        let (mut digs, mut sizes) = (Vec::new(), Vec::new());
        loop {
            if let Some(spent) = open.iter().find(|hunt| hunt.attempt >= self.plan.attempts) {
                self.give_up_from.fetch_min(spent.index, Ordering::Relaxed);
            }
            open.retain(|hunt| hunt.index < self.give_up_from.load(Ordering::Relaxed));
            if open.is_empty() || self.progress.is_cancelled() {
                return;
            }
            digs.clear();
            sizes.clear();
            let spare = (FEWEST_SIDE_BY_SIDE / open.len()) as u64;
            while let Some(hunt) = open.get_mut(sizes.len()).filter(|_| digs.len() < room) {
                let before = digs.len();
                digs.extend(hunt.generation(self.plan, spare));
                sizes.push(digs.len() - before);
            }
            dig::dig_all(&self.engine, self.plan.top, &mut digs);
            let puzzles: Vec<Grid> = digs.iter().map(Dig::puzzle).collect();
            let verdicts = self.grade(&puzzles);

            let (mut first, before) = (0, open.len());
            for (hunt, &size) in open.iter_mut().zip(&sizes) {
                _ = (first..first + size).any(|dig| {
                    hunt.judge(&puzzles[dig], verdicts[dig].as_ref(), self.plan, self.excluded)
                });
                first += size;
            }
            open.retain(|hunt| hunt.found.is_none());
            on_found((before - open.len()) as u64);
        }
    }

    /// The verdicts of the puzzles that pass the plan's screens.
    fn grade(&self, puzzles: &[Grid]) -> Vec<Option<Verdict>> {
        let mut passed: Vec<usize> = (0..puzzles.len()).collect();
        let gather =
            |passed: &[usize]| Vec::from_iter(passed.iter().map(|&at| puzzles[at].clone()));
        for &(top, must_solve) in &self.plan.screens {
            let mut answers = dig::are_solved_by(&self.engine, top, &gather(&passed)).into_iter();
            passed.retain(|_| answers.next() == Some(must_solve));
        }
        let (mut graded, mut verdicts) = (Vec::new(), vec![None; puzzles.len()]);
        self.engine.run(Job::Grade, &gather(&passed), &mut graded);
        passed.into_iter().zip(graded).for_each(|(at, verdict)| verdicts[at] = Some(verdict));
        verdicts
    }

    /// The hunt's first puzzle that is accepted.
    fn take(
        &self,
        hunt: &mut Attempts,
        mut accept: impl FnMut(u64, Fingerprint) -> bool,
    ) -> Result<Generated, Shortfall> {
        while let Some((generated, class)) = hunt.found.take() {
            if accept(hunt.index, class) {
                return Ok(generated);
            }
            hunt.met_repeats = true;
            self.run(std::slice::from_mut(hunt), |_| {});
        }
        Err(Shortfall { index: hunt.index, met_repeats: hunt.met_repeats })
    }
}
