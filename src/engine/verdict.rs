use crate::board::Grid;
use crate::rating::{Outcome, Rated};
use crate::solver::general::ladder::fast::Ladder;
use crate::solver::grading::{Bingos, FirstClimb, Found, Grade};
use crate::support::named::named_enum;

named_enum! {
    /// How many solutions a puzzle has.
    // The numbers are frozen: they are indices in a stored tally.
    #[non_exhaustive]
    pub enum Status {
        /// Exactly one solution.
        Unique = 0,
        /// Two or more solutions.
        Multiple = 1,
        /// No solution, though no two clues clash.
        Unsolvable = 2,
        /// Two clues repeat a digit where a rule forbids it.
        Conflict = 3,
        /// The record is not a puzzle. Only a file's rows can have this status, never a [`Grid`].
        Malformed = 4,
        /// The search ran out of its budget, which classic puzzles of up to 9x9 do not have.
        Unknown = 5,
    }
}

impl Status {
    /// The status of a puzzle in which a search for two or more solutions found `count`.
    #[inline]
    pub(super) fn of_search(count: u64, gave_up: bool, has_clash: impl FnOnce() -> bool) -> Status {
        match count {
            0 | 1 if gave_up => Status::Unknown,
            0 if has_clash() => Status::Conflict,
            0 => Status::Unsolvable,
            1 => Status::Unique,
            _ => Status::Multiple,
        }
    }
}

/// What the engine found out about one puzzle.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Verdict {
    pub(super) status: Status,
    pub(super) solution: Option<Grid>,
    pub(super) count: Option<u64>,
    pub(super) climb: Option<FirstClimb>,
    pub(super) bingos: Option<Bingos>,
    pub(crate) rating: Option<Outcome>,
}

impl Verdict {
    /// The verdict of a search that looked for at least two solutions. It counts up to `limit`.
    pub(super) fn of_search(puzzle: &Grid, found: Found, limit: u64) -> Verdict {
        let status = Status::of_search(found.count, found.gave_up, || puzzle.clash().is_some());
        Verdict {
            status,
            solution: found.solution.filter(|_| status == Status::Unique),
            count: (!found.gave_up).then_some(found.count.min(limit)),
            climb: None,
            bingos: None,
            rating: None,
        }
    }

    /// Grades a puzzle that is known to be unique, on the ladder for its rules. It is of no use if that was cancelled.
    pub(crate) fn of_ladder(
        ladder: &mut (dyn Ladder + 'static),
        puzzle: &Grid,
        solution: Grid,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Verdict {
        ladder.start_at(puzzle);
        let (climb, bingos) =
            (Some(ladder.first_climb()), Some(ladder.least_bingos(&solution, is_cancelled)));
        let solution = Some(solution);
        Verdict { status: Status::Unique, solution, count: Some(1), climb, bingos, rating: None }
    }

    /// Whether the puzzle has no solution, one or several.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The solution, if it is the only one or [`Job::any_solution`](crate::Job::any_solution) asked for it.
    pub fn solution(&self) -> Option<&Grid> {
        self.solution.as_ref()
    }

    /// The number of solutions, up to 2 or the limit of [`Job::count_up_to`](crate::Job::count_up_to). It
    /// is not known if the search ran out of its steps.
    pub fn solution_count(&self) -> Option<u64> {
        self.count
    }

    /// The grade, if one was asked for and the puzzle is [`Status::Unique`].
    pub fn grade(&self) -> Option<Grade> {
        Some(Grade::new(self.climb?, self.bingos?))
    }

    /// The [effort](Grade::effort), if that or a grade was asked for and the puzzle is unique.
    pub fn effort(&self) -> Option<u32> {
        Some(self.climb?.effort)
    }

    /// The rating, if one was asked for and the puzzle is a unique 9x9 one that has a blank and is not
    /// above the job's maximum.
    pub fn rated(&self) -> Option<Rated> {
        self.rating?.rated()
    }

    /// Whether rating stopped at the maximum of [`Job::max_rating`](crate::Job::max_rating).
    pub fn is_above_max_rating(&self) -> bool {
        self.rating == Some(Outcome::Above)
    }
}
