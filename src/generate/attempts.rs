//! The attempts at one puzzle. Each digs a puzzle, and they go on until one has the grade and the
//! number of clues that were asked for.
//!
//! Attempts are numbered, and the first that succeeds is the result. They are made in groups called
//! *generations*, which grow as more attempts fail, so that even a single rare puzzle fills the
//! lanes. When the plan uses local moves, every other attempt starts from the nearest miss of the
//! earlier generations instead of from a full grid. What a seed generates depends on all of this,
//! and on each constant below.

use super::dig::Dig;
use super::fill::random_grid;
use super::plan::Moves;
use super::walk::Walk;
use super::{Generated, Plan, dig};
use crate::board::equivalence::{ClassSet, Fingerprint};
use crate::board::{Grid, Shape};
use crate::engine::Verdict;

/// A generation has one attempt, plus one for every this many that came before it.
const GROWTH_DIVISOR: u64 = 8;
const LARGEST_GENERATION: u64 = 2048;
/// This many attempts share one full grid. Digging it in another order gives as different a puzzle
/// as a new grid would, and costs less.
const ATTEMPTS_PER_GRID: u64 = 32;
/// A near miss is dropped if no attempt comes nearer within this many. One with too many clues is
/// kept for a long time, since it takes many local moves to lose a clue.
const MAX_AGE_WITH_EXCESS_CLUES: u64 = 20_000;
/// A near miss with only the wrong grade is dropped sooner, since moves from it tend to keep that
/// grade.
const MAX_AGE_WITH_WRONG_GRADE: u64 = 100;

/// The progress of the attempts at one puzzle.
pub struct Attempts {
    /// The puzzle's position among all that its recipe generates.
    pub index: u64,
    /// The number of the next attempt.
    pub attempt: u64,
    /// The latest full grid, with its number.
    pub grid: Option<(u64, Grid)>,
    nearest: Option<Box<NearMiss>>,
    /// For the hardest ratings, each attempt is a step of this walk.
    pub walk: Option<Box<Walk>>,
    /// The puzzle and its class, once an attempt has succeeded.
    pub found: Option<(Generated, Fingerprint)>,
    pub miss: Option<Miss>,
}

/// Why attempts have failed, where that is not for their grade or their clues. A later one came nearer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Miss {
    /// No full grid was found that obeys the rules.
    NoGrid,
    /// A puzzle was unique without one of its rules.
    NeedlessRule,
    /// A puzzle was equivalent to an excluded or earlier one.
    Repeat,
}

/// A puzzle that is not what was asked for, but is close enough to start a local move from.
struct NearMiss {
    puzzle: Grid,
    solution: Grid,
    /// How far it is from what was asked for, as [`Plan::distance`] measures.
    distance: (usize, usize),
    /// The attempt that first came this near.
    since: u64,
}

impl Attempts {
    pub fn new(index: u64) -> Attempts {
        Attempts {
            index,
            attempt: 0,
            grid: None,
            nearest: None,
            walk: None,
            found: None,
            miss: None,
        }
    }

    /// The digs of the next generation. It may grow to `spare` attempts, to use lanes that would
    /// otherwise be idle.
    pub fn generation<'a>(&mut self, plan: &'a Plan, spare: u64) -> impl Iterator<Item = Dig<'a>> {
        let usual = (1 + self.attempt / GROWTH_DIVISOR).min(LARGEST_GENERATION);
        // Without local moves, the size of a generation does not affect which puzzle is found, so
        // it is chosen for speed. Only 9x9 boards are dug on lanes, so others gain nothing from a
        // size above one.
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

    /// This puzzle's full grid with the given number. Grids take their random streams from the
    /// highest number down, and attempts from zero up, so the two never share one.
    fn grid(&mut self, number: u64, plan: &Plan) -> &Grid {
        self.grid.take_if(|(latest, ..)| *latest != number);
        let new =
            || (number, random_grid(plan.recipe.shape, &mut plan.random(self.index, !number)));
        &self.grid.get_or_insert_with(new).1
    }

    /// Records the result of the next attempt, and returns whether it succeeded. `verdict` is
    /// `None` if a quick check ruled the puzzle out before it was graded.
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
                > if miss.distance.0 > 0 {
                    MAX_AGE_WITH_EXCESS_CLUES
                } else {
                    MAX_AGE_WITH_WRONG_GRADE
                }
        });
        let measured = verdict.and_then(|verdict| {
            Some((verdict, verdict.solution()?, plan.distance(puzzle.clue_count(), verdict)?))
        });
        let Some((verdict, solution, distance)) = measured else { return false };
        if distance == (0, 0) {
            self.succeed(puzzle, verdict, plan, excluded);
        } else if plan.moves != Moves::None {
            let previous = self.nearest.as_ref();
            if previous.is_none_or(|miss| distance <= miss.distance) {
                let since = previous
                    .filter(|miss| miss.distance == distance)
                    .map_or(self.attempt, |miss| miss.since);
                self.nearest = Some(Box::new(NearMiss {
                    puzzle: puzzle.clone(),
                    solution: solution.clone(),
                    distance,
                    since,
                }));
            }
        }
        self.found.is_some()
    }

    /// Takes a puzzle that qualifies as the result, unless it is excluded. Later attempts start afresh.
    pub fn succeed(
        &mut self,
        puzzle: &Grid,
        verdict: &Verdict,
        plan: &Plan,
        excluded: Option<&ClassSet>,
    ) {
        let is_excluded =
            excluded.is_some_and(|excluded| excluded.contains(Fingerprint::of(puzzle)));
        let generated =
            Generated { index: self.index, puzzle: puzzle.clone(), verdict: verdict.clone() };
        let class = plan.class_of(puzzle, || generated.solution().clone());
        self.found = (!is_excluded).then_some((generated, class));
        self.miss = self.miss.max(is_excluded.then_some(Miss::Repeat));
        (self.nearest, self.walk) = (None, None);
    }
}
