//! Finds many puzzles at once: side by side on lanes, and spread over threads.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use super::attempts::{Attempts, Miss};
use super::dig::{self, Dig};
use super::plan::Moves;
use super::redraw::first_free;
use super::variants::Maker;
use super::{GenerateError, Generated, Plan, Shortfall};
use crate::board::equivalence::{ClassSet, Fingerprint};
use crate::board::{Grid, Grids, Shape};
use crate::engine::{Engine, Job, Status, Verdict, Verdicts};
use crate::support::pipeline::{self, Pace};
use crate::support::progress::{Progress, Uncounted};

/// The last puzzles of a batch leave lanes idle, so batches are long.
const BATCH_TIME: Duration = Duration::from_secs(2);

/// Other puzzles are not dug on lanes, so their batches can stay in the cache.
const MOST_IN_CACHE: usize = 256;

/// Variants are made for this long before the run looks up. It changes no puzzle.
const ROUND_TIME: Duration = Duration::from_millis(100);

/// The digs that are given to the lanes at a time. Neither number changes a puzzle.
const SIDE_BY_SIDE: usize = 6144;
const FEWEST_SIDE_BY_SIDE: usize = 1024;

/// Finds the puzzles of one plan.
pub struct Finder<'a> {
    engine: Engine,
    plan: &'a Plan,
    excluded: Option<&'a ClassSet>,
    progress: &'a dyn Progress,
    /// The first puzzle that ran out of attempts. The run ends there, so later ones are not needed.
    give_up_from: AtomicU64,
}

/// Why the pipeline ended early.
enum Stop<Error> {
    Short(Shortfall),
    Failed(Error),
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
    /// `take` refuses its index and class.
    pub fn stream<Error: From<GenerateError> + Send>(
        &self,
        mut indices: Range<u64>,
        mut take: impl FnMut(u64, Fingerprint) -> bool + Send,
        mut sink: impl FnMut(&[Generated]) -> Result<(), Error> + Send,
    ) -> Result<Option<Shortfall>, Error> {
        let total = indices.end.saturating_sub(indices.start);
        let threads = rayon::current_num_threads() as u64;
        let source = |batch: &mut Vec<Attempts>, timely| {
            // Every thread gets as many batches, all of one size, so that the threads end together.
            let most = self.largest_batch(timely) as u64;
            let count = total.div_ceil(total.div_ceil(most * threads).max(1) * threads);
            batch.clear();
            batch.extend(indices.by_ref().take(count as usize).map(Attempts::new));
            Ok(!batch.is_empty())
        };
        let work = |batch: &mut Vec<Attempts>| {
            self.find(batch, |found| self.progress.advance(found, 0));
            Ok(())
        };
        let mut puzzles = Vec::new();
        let settle = |batch: &mut Vec<Attempts>| {
            puzzles.clear();
            let all_found = batch.iter_mut().try_for_each(|attempts| {
                self.settle(attempts, &mut take).map(|puzzle| puzzles.push(puzzle))
            });
            // Cancelling ends attempts early, which must not pass for a shortfall.
            if self.progress.is_cancelled() {
                return Err(Stop::Failed(GenerateError::Cancelled.into()));
            }
            sink(&puzzles).map_err(Stop::Failed)?;
            all_found.map_err(Stop::Short)
        };
        let mut pace = Pace::of_batches(BATCH_TIME);
        if self.plan.moves == Moves::Walk {
            // One walk may take a hundred times as long as another, and must not hold up those after it.
            pace.slots *= 64;
        }
        match pipeline::run(pace, Vec::new, source, work, settle) {
            Ok(_) => Ok(None),
            Err(Stop::Short(shortfall)) => Ok(Some(shortfall)),
            Err(Stop::Failed(error)) => Err(error),
        }
    }

    /// It takes many common puzzles to keep the lanes full. A rare one fills them with its own attempts,
    /// so its batch can have the size that fits the batch time, which is `timely`.
    fn largest_batch(&self, timely: usize) -> usize {
        let Plan { recipe, moves, .. } = self.plan;
        match moves {
            Moves::Walk => 1,
            _ if self.plan.design.is_some() || recipe.shape != Shape::CLASSIC => {
                timely.min(MOST_IN_CACHE)
            }
            Moves::None if recipe.shape == Shape::CLASSIC && recipe.target.is_none() => {
                SIDE_BY_SIDE
            }
            _ if self.plan.is_plain_extreme() => SIDE_BY_SIDE / 2,
            _ => timely,
        }
    }

    /// Makes attempts at each puzzle until it is found or has none left. The earliest puzzles go first.
    fn find(&self, batch: &mut [Attempts], on_found: impl Fn(u64)) {
        let room = if self.plan.recipe.shape == Shape::CLASSIC {
            SIDE_BY_SIDE
        } else {
            self.plan.digs_at_a_time()
        };
        let mut maker = Maker::new(self.engine, self.plan, self.progress);
        let mut open: Vec<&mut Attempts> = batch.iter_mut().collect();
        let (mut digs, mut sizes) = (Vec::with_capacity(open.len()), Vec::new());
        loop {
            if let Some(spent) = open.iter().find(|attempts| attempts.attempt >= self.plan.attempts)
            {
                self.give_up_from.fetch_min(spent.index, Ordering::Relaxed);
            }
            open.retain(|attempts| attempts.index < self.give_up_from.load(Ordering::Relaxed));
            if open.is_empty() || self.progress.is_cancelled() {
                return;
            }
            if maker.is_some() || self.plan.moves == Moves::Walk {
                match &mut maker {
                    Some(maker) => self.make_variants(maker, &mut open),
                    None => self.take_step(open[0]),
                }
                on_found(open.extract_if(.., |attempts| attempts.found.is_some()).count() as u64);
                continue;
            }
            digs.clear();
            sizes.clear();
            let spare = (FEWEST_SIDE_BY_SIDE / open.len()) as u64;
            while let Some(attempts) = open.get_mut(sizes.len()).filter(|_| digs.len() < room) {
                let before = digs.len();
                digs.extend(attempts.generation(self.plan, spare));
                sizes.push(digs.len() - before);
            }
            dig::dig_all(&self.engine, self.plan.top, &mut digs);
            let puzzles = Vec::from_iter(digs.iter().map(|dig| &dig.puzzle));
            let mut verdicts = self.grade(&digs);
            self.rate(&puzzles, &mut verdicts);

            let (mut first, before, mut verdicts) = (0, open.len(), &verdicts[..]);
            for (attempts, &size) in open.iter_mut().zip(&sizes) {
                _ = (first..first + size).any(|dig| {
                    verdicts = &verdicts[verdicts.iter().take_while(|(at, _)| *at < dig).count()..];
                    let verdict = verdicts.first().filter(|(at, _)| *at == dig);
                    attempts.judge(puzzles[dig], verdict.map(|it| &it.1), self.plan, self.excluded)
                });
                first += size;
            }
            open.retain(|attempts| attempts.found.is_none());
            on_found((before - open.len()) as u64);
        }
    }

    /// Makes attempts at the earliest puzzles for a while. Whether their rules are needed is then tested side by side.
    fn make_variants(&self, maker: &mut Maker, open: &mut [&mut Attempts]) {
        let (start, mut drafts) = (Instant::now(), Vec::new());
        for attempts in open.iter_mut().take(FEWEST_SIDE_BY_SIDE) {
            let has_time = |attempts: &Attempts| {
                attempts.attempt < self.plan.attempts && start.elapsed() < ROUND_TIME
            };
            let mut draft = None;
            while draft.is_none() && has_time(attempts) {
                draft = maker.attempt(attempts);
            }
            let Some(draft) = draft else { break };
            drafts.push((attempts, draft));
        }
        let (mut batch, mut verdicts) = (Grids::new(self.plan.recipe.shape), Verdicts::default());
        batch.extend(drafts.iter().flat_map(|(_, draft)| &draft.without_rules));
        if self.engine.run_into(Job::solve(), &batch, &mut verdicts, self.progress).is_err() {
            return;
        }
        let mut statuses = verdicts.statuses();
        for (attempts, draft) in drafts {
            let own;
            (own, statuses) = statuses.split_at(draft.without_rules.len());
            if own.contains(&Status::Unique) {
                attempts.miss = attempts.miss.max(Some(Miss::NeedlessRule));
            } else {
                attempts.succeed(&draft.puzzle, &draft.verdict, self.plan, self.excluded);
            }
        }
    }

    fn take_step(&self, attempts: &mut Attempts) {
        let random = &mut self.plan.random(attempts.index, attempts.attempt);
        attempts.attempt += 1;
        if let Some((puzzle, verdict)) = attempts.walk.get_or_insert_default().step(
            &self.engine,
            self.plan,
            random,
            self.progress,
        ) {
            attempts.succeed(&puzzle, &verdict, self.plan, self.excluded);
        }
    }

    /// The verdicts of the puzzles that pass the plan's screens, with their positions.
    fn grade(&self, digs: &[Dig]) -> Vec<(usize, Verdict)> {
        let mut passed: Vec<usize> = (0..digs.len()).collect();
        for &(top, must_solve) in &self.plan.screens {
            let screened = Vec::from_iter(passed.iter().map(|&at| &digs[at]));
            let mut answers = dig::are_solved_by(&self.engine, top, &screened).into_iter();
            passed.retain(|_| answers.next() == Some(must_solve));
        }
        if let Some(mut ladder) = dig::ladder_for(&self.engine, self.plan.recipe.shape) {
            let is_cancelled = || self.progress.is_cancelled();
            let grade = |at: usize| {
                let Dig { puzzle, solution, .. } = &digs[at];
                (at, Verdict::of_ladder(&mut *ladder, puzzle, solution.clone(), &is_cancelled))
            };
            return passed.into_iter().map(grade).collect();
        }
        let mut batch = Grids::new(self.plan.recipe.shape);
        batch.extend(passed.iter().map(|&at| &digs[at].puzzle));
        passed.into_iter().zip(self.engine.run(Job::grade(), &batch).iter()).collect()
    }

    /// If the plan asks for a rating, this adds one to the verdicts that may qualify.
    fn rate(&self, puzzles: &[&Grid], verdicts: &mut [(usize, Verdict)]) {
        let Some(target) = self.plan.recipe.target else { return };
        let graded = verdicts.iter_mut().map(|(at, verdict)| (puzzles[*at], verdict));
        let chosen = graded.filter(|(_, verdict)| {
            verdict.grade().is_some_and(|grade| target.is_worth_rating(grade))
        });
        self.engine.rate_each(target.job(), chosen.collect(), &Uncounted(self.progress));
    }

    /// A puzzle's first draw that `take` grants. Its first has been found already, unless it has none.
    fn settle(
        &self,
        attempts: &mut Attempts,
        mut take: impl FnMut(u64, Fingerprint) -> bool,
    ) -> Result<Generated, Shortfall> {
        let (index, mut is_first) = (attempts.index, true);
        let draws = std::iter::from_fn(|| {
            if !std::mem::take(&mut is_first) {
                attempts.miss = Some(Miss::Repeat);
                self.find(std::slice::from_mut(attempts), |_| {});
            }
            attempts.found.take()
        });
        match first_free(draws, |&(_, class)| take(index, class)) {
            Some((_, (generated, _))) => Ok(generated),
            None => Err(Shortfall::new(self.plan, index, attempts.miss)),
        }
    }
}
