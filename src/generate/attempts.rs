//! The hunt for one puzzle: attempts, until the grader puts one exactly where it is wanted.
//!
//! Attempts are numbered, and the first that will do is the puzzle. They are made in generations that
//! grow with the hunt, so that even a single rare puzzle fills the lanes. For a rare target every
//! other attempt is a local move from the nearest miss of the generations before.

use super::dig::Dig;
use super::fill::random_grid;
use super::plan::Moves;
use super::{Generated, Plan, dig};
use crate::board::{Grid, Shape};
use crate::class::{ClassSet, Fingerprint};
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

pub struct Attempts {
    pub index: u64,
    /// The number of the next attempt.
    pub attempt: u64,
    /// The latest full grid, with its number.
    grid: Option<(u64, Grid)>,
    nearest: Option<Miss>,
    pub found: Option<(Generated, Fingerprint)>,
    pub met_repeats: bool,
}

struct Miss {
    puzzle: Grid,
    solution: Grid,
    distance: (usize, usize),
    /// The attempt that first came this near.
    since: u64,
}

impl Attempts {
    pub fn new(index: u64) -> Attempts {
        Attempts { index, attempt: 0, grid: None, nearest: None, found: None, met_repeats: false }
    }

    /// The next attempts. `spare` is the number that would fill lanes which are idle otherwise.
    pub fn generation(&mut self, plan: &Plan, spare: u64) -> impl Iterator<Item = Dig> {
        let usual = (1 + self.attempt / GROWTH).min(LARGEST_GENERATION);
        // Without moves, a generation's size changes no puzzle, and without lanes it gains nothing.
        let size = match plan.moves {
            Moves::None if plan.recipe.shape != Shape::CLASSIC => 1,
            Moves::None => usual.max(spare.min(1 + self.attempt)),
            _ => usual,
        };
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
    pub fn judge(
        &mut self,
        puzzle: &Grid,
        verdict: Option<&Verdict>,
        plan: &Plan,
        excluded: Option<&ClassSet>,
    ) -> bool {
        self.attempt += 1;
        self.nearest.take_if(|miss| {
            self.attempt - miss.since
                > if miss.distance.0 > 0 { STALE_IN_CLUES } else { STALE_IN_GRADE }
        });
        let measured = verdict.and_then(|verdict| {
            Some((
                verdict,
                verdict.solution()?,
                plan.distance(puzzle.clue_count(), verdict.grade()?)?,
            ))
        });
        let Some((verdict, solution, distance)) = measured else { return false };
        if distance == (0, 0) {
            let class = Fingerprint::of(puzzle);
            let is_excluded = excluded.is_some_and(|excluded| excluded.contains(class));
            let generated =
                Generated { index: self.index, puzzle: puzzle.clone(), verdict: verdict.clone() };
            (self.found, self.nearest) = ((!is_excluded).then_some((generated, class)), None);
            self.met_repeats |= is_excluded;
        } else if plan.moves != Moves::None {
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
