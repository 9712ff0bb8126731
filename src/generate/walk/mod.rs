//! The way to puzzles that are too hard for random digging to find.
//!
//! A walk keeps the puzzles that it has met in order of their [resistance]. Each step takes the most
//! resistant and adds its [neighbours]. The hardest puzzles are slow to rate, so of those only the best
//! of many steps is rated in full. What a seed generates depends on all of this, and on each constant in this folder.

mod neighbours;
mod resistance;

use std::cmp::Ordering;
use std::collections::{BTreeMap, HashSet};

use self::neighbours::neighbours;
use self::resistance::resistances;
use super::Plan;
use super::dig;
use super::fill::random_grid;
use crate::board::Grid;
use crate::engine::{Engine, Job, Verdict};
use crate::rating::Rating;
use crate::support::progress::{Progress, Uncounted};
use crate::support::random::Random;

/// A walk begins with this many random puzzles.
const FIRST_PUZZLES: usize = 256;
/// It keeps this many puzzles that it has yet to step from.
const MOST_WAITING: usize = 4096;
/// Each clue too many or too few counts as this much less resistance.
const PENALTY_PER_CLUE: u32 = 2000;
/// Up to here a rating costs less than a step.
const HIGHEST_QUICK_RATING: u8 = 92;

#[derive(Default)]
pub struct Walk {
    /// By score, and then by when they were met.
    waiting: BTreeMap<(u32, usize), Grid>,
    met: HashSet<Grid>,
    /// The score that it steers for, once it has overshot the target. Until then, the higher the better.
    aim: Option<u32>,
    /// The highest rating so far, in tenths, and the steps since that rose.
    record: u8,
    steps_since_record: u32,
    /// The best puzzle that it has stepped from since the last full rating, with its score.
    best: Option<(u32, Grid)>,
    steps_until_rating: u32,
}

impl Walk {
    /// Takes a step, and returns the puzzle that ends the walk, if it has found one.
    pub fn step(
        &mut self,
        engine: &Engine,
        plan: &Plan,
        random: &mut Random,
        progress: &dyn Progress,
    ) -> Option<(Grid, Verdict)> {
        self.steps_since_record += 1;
        if self.steps_since_record > self.patience() {
            *self = Walk::default();
        }
        let new = match self.take_next(engine) {
            Some((score, puzzle)) => {
                let new = neighbours(engine, &puzzle, plan, random);
                if clues_amiss(&puzzle, plan) == 0
                    && self.best.as_ref().is_none_or(|best| score > best.0)
                {
                    self.best = Some((score, puzzle));
                }
                new
            }
            None => {
                *self = Walk::default();
                random_puzzles(engine, plan, random)
            }
        };
        self.add(new, engine, plan);
        self.steps_until_rating = self.steps_until_rating.saturating_sub(1);
        if self.steps_until_rating == 0 { self.rate_best(engine, plan, progress) } else { None }
    }

    /// The steps after which a walk that has got no higher starts again. Gains are rarer higher up.
    fn patience(&self) -> u32 {
        match self.record {
            ..93 => 60,
            93..98 => 200,
            98..105 => 600,
            _ => 3000,
        }
    }

    /// The waiting puzzle with the best score, among those rated nearly as high as the record. Resistance
    /// alone would lead to sparse puzzles that one wing or rectangle solves.
    fn take_next(&mut self, engine: &Engine) -> Option<(u32, Grid)> {
        let too_easy = Rating::from_tenths(self.record.saturating_sub(3).min(HIGHEST_QUICK_RATING));
        loop {
            let (&key, _) = self.waiting.range(..(self.aim.unwrap_or(u32::MAX), 0)).next_back()?;
            let puzzle = self.waiting.remove(&key)?;
            if engine.run_one(Job::rate().max_rating(too_easy), &puzzle).is_above_max_rating() {
                return Some((key.0, puzzle));
            }
        }
    }

    fn add(&mut self, mut new: Vec<(Grid, Grid)>, engine: &Engine, plan: &Plan) {
        let before = self.met.len();
        new.retain(|(puzzle, _)| self.met.insert(puzzle.clone()));
        for ((order, resistance), (puzzle, _)) in (before..).zip(resistances(engine, &new)).zip(new)
        {
            let score = resistance.saturating_sub(PENALTY_PER_CLUE * clues_amiss(&puzzle, plan));
            self.waiting.insert((score, order), puzzle);
        }
        while self.waiting.len() > MOST_WAITING {
            self.waiting.pop_first();
        }
    }

    fn rate_best(
        &mut self,
        engine: &Engine,
        plan: &Plan,
        progress: &dyn Progress,
    ) -> Option<(Grid, Verdict)> {
        let (target, (score, puzzle)) = plan.recipe.target.zip(self.best.take())?;
        let mut verdict = engine.run_one(Job::grade(), &puzzle);
        engine.rate_each(target.job(), vec![(&puzzle, &mut verdict)], &Uncounted(progress));
        let tenths =
            verdict.rated().map(|rated| rated.rating()).or(target.job().max_rating)?.tenths();
        if tenths > self.record {
            (self.record, self.steps_since_record) = (tenths, 0);
        }
        // The harder a puzzle is, the longer its rating takes.
        self.steps_until_rating = match tenths {
            ..100 => 1,
            100..105 => 2,
            105..110 => 4,
            _ => 16,
        };
        match target.compare(verdict.rating?) {
            Ordering::Equal => return Some((puzzle, verdict)),
            Ordering::Less => self.aim = self.aim.map(|aim| aim + aim / 16),
            Ordering::Greater => self.aim = Some(score - score / 8),
        }
        None
    }
}

/// Freshly dug puzzles, each with its solution.
fn random_puzzles(engine: &Engine, plan: &Plan, random: &mut Random) -> Vec<(Grid, Grid)> {
    let solutions =
        Vec::from_iter((0..FIRST_PUZZLES).map(|_| random_grid(plan.recipe.shape, random)));
    let mut digs =
        Vec::from_iter(solutions.iter().map(|solution| dig::fresh(solution, plan, random)));
    dig::dig_all(engine, None, &mut digs);
    digs.into_iter().map(|dig| (dig.puzzle, dig.solution)).collect()
}

/// How far a puzzle's number of clues is outside the range that was asked for.
fn clues_amiss(puzzle: &Grid, plan: &Plan) -> u32 {
    let count = puzzle.clue_count();
    plan.clue_counts
        .as_ref()
        .map_or(0, |counts| count.abs_diff(count.clamp(*counts.start(), *counts.end())) as u32)
}
