//! The solvers for any size, any variant and pencilmarks. They know a puzzle only by its
//! [constraints](crate::board::variant::constraints), and the candidates that each cell starts with.
//!
//! | Solver | Takes |
//! |---|---|
//! | [`plain`] | any puzzle, slowly. It is the second opinion |
//! | [`lanes`] | many puzzles that share their rules; or one of up to 9x9 that `fast` does not soon finish |
//! | [`fast`] | one puzzle at a time |
//! | [`clauses`] | a larger one that `fast` does not soon finish |
//!
//! The [`ladder`] grades the same puzzles.
//!
//! Cells are numbered in reading order from 0. In a set of digits, bit 0 stands for the digit 1.

mod batch;
mod cells;
mod clauses;
mod diagram;
mod families;
mod fast;
pub mod ladder;
pub mod lanes;
mod links;
mod paths;
pub mod plain;
mod solutions;

pub use batch::plans;
pub use solutions::{Solutions, Wanted, smallest};

use self::fast::{Hard, Task};
use self::lanes::{Counts, Deep, Plan, Work};
use crate::board::variant::constraints::{Cells, Constraints};
use crate::solver::backtrack::Budget;
use crate::solver::lanes::plane::{Plane, WithPlane};
use crate::solver::lanes::{Backend, Goal, Search, SearchEnd, SearchGrids, SearchTask, search};

/// The largest board on which sums and the like run on lanes. Their circuits have a node for each set of digits.
const LARGEST_WITH_CIRCUITS: usize = 9;

/// What the fast solver works out about the rules of such a board, for the lanes to use too.
pub struct Outline {
    /// For each cell, a bit for each cell that can't hold the same digit.
    peers: Vec<u128>,
    /// The rules' sums, and those that follow from them.
    sums: Vec<Parts>,
}

/// A sum, cut into parts that each have one factor and no repeats.
struct Parts {
    parts: Vec<(Cells, i32)>,
    total: i32,
}

/// The entry points, compiled for one back end.
#[derive(Clone, Copy, Debug)]
pub struct Kernels {
    count_many: fn(Work) -> Counts,
    search_classic: Search,
    search_alone: fn(Task) -> Result<Solutions, Hard>,
    search_deep: fn(Deep) -> Solutions,
}

impl Kernels {
    /// There are none if the processor lacks the back end's instructions.
    pub fn of(backend: Backend) -> Option<Kernels> {
        struct Make;
        impl WithPlane for Make {
            type Output = Kernels;

            fn run<P: Plane>(self) -> Kernels {
                Kernels {
                    count_many: lanes::count::<P>,
                    search_classic: search::search::<P>,
                    search_alone: fast::search::<P>,
                    search_deep: lanes::search::<P>,
                }
            }
        }
        backend.with_plane(Make)
    }

    /// Counts on lanes. The classic search is several times as fast, so it takes the puzzles that only have more units.
    pub fn count(self, work: Work) -> Counts {
        let has_marks = |&position: &u32| work.puzzles.rules_at(position as usize).marks.is_some();
        let Some(further_units) =
            work.plan.further_units().filter(|_| !work.positions.iter().any(has_marks))
        else {
            return (self.count_many)(work);
        };
        let (goal, mut searches) = (
            Goal::Count(work.limit),
            Vec::from_iter(work.positions.iter().copied().map(SearchTask::new)),
        );
        let solutions = work.solutions.as_classic_mut().expect("solutions have no rules");
        let grids =
            SearchGrids { puzzles: work.puzzles.numbers().as_chunks().0, further_units, solutions };
        (self.search_classic)(&mut searches, grids, goal, work.shares, work.is_cancelled)?;
        Ok(searches
            .iter()
            .map(|it| (it.end(goal) == SearchEnd::Finished).then_some(it.count))
            .collect())
    }
}

/// Searches one puzzle from the candidates in `start`, and makes at most the budget's number of guesses.
pub fn search(
    kernels: Kernels,
    rules: &Constraints,
    start: &[u32],
    wanted: Wanted,
    budget: Budget,
) -> Solutions {
    let is_small = rules.size() <= LARGEST_WITH_CIRCUITS;
    let hard = match (kernels.search_alone)(Task {
        rules,
        start,
        wanted,
        budget,
        hands_over: is_small || clauses::can_take(rules),
    }) {
        Ok(found) => return found,
        Err(hard) => hard,
    };
    let (start, budget) = (&hard.start, Budget { steps: hard.steps_left, ..budget });
    let found = if is_small {
        let plan = &Plan::with_circuits(rules, start, &fast::outline(rules, start));
        (kernels.search_deep)(Deep { plan, start, weights: hard.weights, wanted, budget })
    } else {
        clauses::search(rules, start, wanted, budget)
    };
    if found.gave_up { hard.found.or_more(found) } else { found }
}

/// The positions of the bits that are set, lowest first.
#[inline(always)]
fn bits(set: impl Into<u64>) -> impl Iterator<Item = usize> + Clone {
    let mut rest: u64 = set.into();
    std::iter::from_fn(move || {
        let lowest = (rest != 0).then(|| rest.trailing_zeros() as usize)?;
        rest &= rest - 1;
        Some(lowest)
    })
}

/// Whether a set that is not empty has just one member.
#[inline(always)]
fn is_single(set: u32) -> bool {
    set & set.wrapping_sub(1) == 0
}
