//! The hunt for one puzzle: attempts, until the grader puts one exactly where it is wanted.
//!
//! Attempts are numbered, and the first that will do is the puzzle. They are made in generations that
//! grow with the hunt, so that even a single rare puzzle fills the lanes. For a rare target every
//! other attempt is a local move from the nearest miss of the generations before.

use std::sync::atomic::{AtomicU64, Ordering};

use super::dig;
use super::fill::random_grid;
use super::plan::Moves;
use super::{Generated, Plan, Shortfall};
use crate::board::{Dig, Grid, Shape};
use crate::class::{ClassSet, Fingerprint};
use crate::engine::{Engine, Job};
use crate::pipeline::Watcher;
use crate::verdict::Verdict;

/// A generation adds one attempt for each so many that came before it, up to the largest.
const GROWTH: u64 = 8;
const LARGEST_GENERATION: u64 = 2048;
/// Another order of digging gives as different a puzzle as another grid does, and costs less.
const ATTEMPTS_PER_GRID: u64 = 32;
/// A miss that has not been bettered in so many attempts is dropped. Fewer clues come by long walks, but
/// a walk that is near in grade tends to stay just that.
const STALE_IN_CLUES: u64 = 20_000;
const STALE_IN_GRADE: u64 = 100;
/// The digs that run side by side on lanes. Unlike the constants above, this changes no puzzle.
const SIDE_BY_SIDE: usize = 6144;

pub struct Hunt {
    index: u64,
    /// The number of the next attempt.
    attempt: u64,
    /// The latest full grid, with its number.
    grid: Option<(u64, Grid)>,
    nearest: Option<Miss>,
    found: Option<(Generated, Fingerprint)>,
    met_repeats: bool,
}

struct Miss {
    puzzle: Grid,
    solution: Grid,
    distance: (usize, usize),
    /// The attempt that first came this near.
    since: u64,
}

impl Hunt {
    pub fn new(index: u64) -> Hunt {
        Hunt { index, attempt: 0, grid: None, nearest: None, found: None, met_repeats: false }
    }

    fn generation(&mut self, plan: &Plan) -> impl Iterator<Item = Dig> {
        // Without moves, a generation's size changes no puzzle, and without lanes it gains nothing.
        let is_plain = plan.moves == Moves::None && plan.recipe.shape != Shape::CLASSIC;
        let size = if is_plain { 1 } else { (1 + self.attempt / GROWTH).min(LARGEST_GENERATION) };
        (self.attempt..plan.attempts.min(self.attempt + size)).map(move |attempt| {
            let random = &mut plan.random(self.index, attempt);
            match &self.nearest {
                Some(miss) if attempt % 2 == 1 => {
                    dig::near(&miss.puzzle, &miss.solution, plan, random)
                }
                _ => dig::fresh(self.grid(attempt / ATTEMPTS_PER_GRID, plan), plan, random),
            }
        })
    }

    /// One of the hunt's full grids. Their streams are numbered down from the top, away from the attempts'.
    fn grid(&mut self, number: u64, plan: &Plan) -> &Grid {
        self.grid.take_if(|(latest, _)| *latest != number);
        let draw =
            || (number, random_grid(plan.recipe.shape, &mut plan.random(self.index, !number)));
        &self.grid.get_or_insert_with(draw).1
    }

    /// Takes in the next attempt's puzzle, which has a verdict unless it was screened out. Says whether
    /// the hunt is over.
    fn judge(&mut self, puzzle: &Grid, verdict: Option<&Verdict>, hunters: &Hunters) -> bool {
        self.attempt += 1;
        self.nearest.take_if(|miss| {
            self.attempt - miss.since
                > if miss.distance.0 > 0 { STALE_IN_CLUES } else { STALE_IN_GRADE }
        });
        let measured = verdict.and_then(|verdict| {
            Some((
                verdict,
                verdict.solution()?,
                hunters.plan.distance(puzzle.clue_count(), verdict.grade()?)?,
            ))
        });
        let Some((verdict, solution, distance)) = measured else { return false };
        if distance == (0, 0) {
            let class = Fingerprint::of(puzzle);
            let is_excluded = hunters.excluded.is_some_and(|excluded| excluded.contains(class));
            let generated =
                Generated { index: self.index, puzzle: puzzle.clone(), verdict: verdict.clone() };
            (self.found, self.nearest) = ((!is_excluded).then_some((generated, class)), None);
            self.met_repeats |= is_excluded;
        } else if hunters.plan.moves != Moves::None {
            let rival = self.nearest.as_ref();
            if rival.is_none_or(|miss| distance <= miss.distance) {
                let since = rival
                    .filter(|miss| miss.distance == distance)
                    .map_or(self.attempt, |miss| miss.since);
                self.nearest = Some(Miss {
                    puzzle: puzzle.clone(),
                    solution: solution.clone(),
                    distance,
                    since,
                });
            }
        }
        self.found.is_some()
    }
}

/// What all the hunts of one run share.
pub struct Hunters<'a> {
    pub engine: Engine,
    pub plan: &'a Plan,
    pub excluded: Option<&'a ClassSet>,
    /// The first puzzle that ran out of attempts. The run ends there, so later ones are not needed.
    pub give_up_from: AtomicU64,
}

impl Hunters<'_> {
    /// The hunts that it takes to keep lanes full. Those for rare puzzles do that on their own.
    pub fn least_batch(&self) -> usize {
        if self.plan.recipe.shape == Shape::CLASSIC && self.plan.moves == Moves::None {
            SIDE_BY_SIDE
        } else {
            1
        }
    }

    /// Runs each hunt until it finds a puzzle or gives up. The earliest go first.
    pub fn run(&self, hunts: &mut [Hunt], watcher: &dyn Watcher) {
        let engine = self.engine.max_steps(u64::MAX);
        let room = if self.plan.recipe.shape == Shape::CLASSIC { SIDE_BY_SIDE } else { 1 };
        let mut open: Vec<&mut Hunt> = hunts.iter_mut().collect();
        let (mut digs, mut sizes) = (Vec::new(), Vec::new());
        loop {
            if let Some(spent) = open.iter().find(|hunt| hunt.attempt >= self.plan.attempts) {
                self.give_up_from.fetch_min(spent.index, Ordering::Relaxed);
            }
            open.retain(|hunt| hunt.index < self.give_up_from.load(Ordering::Relaxed));
            if open.is_empty() {
                return;
            }
            digs.clear();
            sizes.clear();
            while let Some(hunt) = open.get_mut(sizes.len()).filter(|_| digs.len() < room) {
                let before = digs.len();
                digs.extend(hunt.generation(self.plan));
                sizes.push(digs.len() - before);
            }
            engine.dig(self.plan.top, &mut digs);
            let puzzles: Vec<Grid> = digs.iter().map(Dig::puzzle).collect();
            let verdicts = self.grade(&puzzles, &engine);

            let (mut first, before) = (0, open.len());
            for (hunt, &size) in open.iter_mut().zip(&sizes) {
                _ = (first..first + size)
                    .any(|dig| hunt.judge(&puzzles[dig], verdicts[dig].as_ref(), self));
                first += size;
            }
            open.retain(|hunt| hunt.found.is_none());
            watcher.advance((before - open.len()) as u64, 0);
        }
    }

    /// The verdicts of the puzzles that pass the plan's screens.
    fn grade(&self, puzzles: &[Grid], engine: &Engine) -> Vec<Option<Verdict>> {
        let mut passed: Vec<usize> = (0..puzzles.len()).collect();
        let gather =
            |passed: &[usize]| Vec::from_iter(passed.iter().map(|&at| puzzles[at].clone()));
        for &(top, must_solve) in &self.plan.screens {
            let mut answers = engine.are_solved_by(top, &gather(&passed)).into_iter();
            passed.retain(|_| answers.next() == Some(must_solve));
        }
        let (mut graded, mut verdicts) = (Vec::new(), vec![None; puzzles.len()]);
        engine.run(Job::Grade, &gather(&passed), &mut graded);
        passed.into_iter().zip(graded).for_each(|(at, verdict)| verdicts[at] = Some(verdict));
        verdicts
    }

    /// The hunt's puzzle. If that is equivalent to one that was `made` before, the hunt goes on.
    pub fn take_new(&self, hunt: &mut Hunt, made: &mut ClassSet) -> Result<Generated, Shortfall> {
        while let Some((generated, class)) = hunt.found.take() {
            if self.plan.recipe.allow_equivalent || made.insert(class) {
                return Ok(generated);
            }
            hunt.met_repeats = true;
            self.run(std::slice::from_mut(hunt), &());
        }
        Err(Shortfall { index: hunt.index, met_repeats: hunt.met_repeats })
    }
}
