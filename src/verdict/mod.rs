//! What both engines answer.

mod grade;
mod technique;

pub(crate) use grade::{Bingos, End, FirstClimb};
pub use grade::{Difficulty, Grade};
pub use technique::Technique;
pub(crate) use technique::{TechniqueSet, View};

use crate::board::Grid;
use crate::named::named_enum;

named_enum! {
    /// How many solutions a puzzle has.
    #[non_exhaustive]
    pub enum Status {
        /// Exactly one solution.
        Unique,
        /// Two or more solutions.
        Multiple,
        /// No solution, though no two clues clash.
        Unsolvable,
        /// A row, column or box holds one clue twice.
        Conflict,
        /// The record is not a puzzle. Only a file's rows can have this status, never a [`Grid`].
        Malformed,
        /// The search ran out of its budget, which only boards larger than 9x9 have.
        Unknown,
    }
}

pub(crate) const OUT_OF_STEPS: &str = "the search ran out of steps; raise --max-steps";

/// What a search found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Found<Solution = Grid> {
    /// The number of solutions, up to the search's limit.
    pub count: u64,
    /// One of them.
    pub solution: Option<Solution>,
    /// The search ran out of its budget, so there may be more.
    pub gave_up: bool,
}

impl<Solution> Default for Found<Solution> {
    fn default() -> Self {
        Found { count: 0, solution: None, gave_up: false }
    }
}

/// The answer for one puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    pub(crate) status: Status,
    pub(crate) solution: Option<Grid>,
    /// The number of solutions up to the job's limit, unless the search gave up.
    count: u64,
    gave_up: bool,
    pub(crate) climb: Option<FirstClimb>,
    pub(crate) bingos: Option<Bingos>,
}

impl Verdict {
    /// The verdict of a search that looked for at least two solutions. It counts up to `limit`.
    #[inline]
    pub(crate) fn of_search(puzzle: &Grid, found: Found, limit: u64) -> Verdict {
        let status = match found.count {
            0 | 1 if found.gave_up => Status::Unknown,
            0 if puzzle.clash().is_some() => Status::Conflict,
            0 => Status::Unsolvable,
            1 => Status::Unique,
            _ => Status::Multiple,
        };
        let solution = if status == Status::Unique { found.solution } else { None };
        Verdict {
            status,
            solution,
            count: found.count.min(limit),
            gave_up: found.gave_up,
            climb: None,
            bingos: None,
        }
    }

    /// The verdict of a puzzle that its first climb solved, which proves it unique.
    #[inline]
    pub(crate) fn of_climb(solution: Grid, climb: FirstClimb, bingos: Option<Bingos>) -> Verdict {
        Verdict {
            status: Status::Unique,
            solution: Some(solution),
            count: 1,
            gave_up: false,
            climb: Some(climb),
            bingos,
        }
    }

    /// How many solutions the puzzle has.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The number of solutions up to the job's limit, if that is known.
    pub(crate) fn count(&self) -> Option<u64> {
        (!self.gave_up).then_some(self.count)
    }

    /// The solution, if it is the only one.
    pub fn solution(&self) -> Option<&Grid> {
        self.solution.as_ref()
    }

    /// The grade, if one was asked for and the puzzle is [`Status::Unique`].
    pub fn grade(&self) -> Option<Grade> {
        Some(Grade::new(self.climb?, self.bingos?))
    }
}
