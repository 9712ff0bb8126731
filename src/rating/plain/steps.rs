//! A puzzle's steps, one at a time.

use super::budget::{Budget, IsCancelled};
use super::position::{CandidateSet, Position};
use super::solver::{Schedule, Solver};
use super::step::{Step, Translation, take_all};
use crate::board::{Candidate, Grid, Shape};
use crate::rating::{Outcome, Rating};
use crate::solver::scalar;
use crate::support::progress::{Cancelled, Progress};

/// The steps that solve a puzzle by the rules of the rating, found as they are asked for.
///
/// The first is the easiest step of the first [`Rule`](crate::Rule) that has any, so it serves as a
/// hint. The hardest is nearly always as hard as the puzzle's rating. Most take microseconds to
/// find, but in the hardest puzzles known one can take minutes, on all the threads of the current
/// rayon pool. The steps would end short of the solution if no rule applied, or if one step took many
/// times that work.
///
/// ```
/// use sudokumill::rating::{Rule, Steps};
///
/// let puzzle =
///     ".............812537.......1.4..9.3..3.8.6.5.....2.7.8..54.........62.....37......".parse()?;
/// let mut steps = Steps::new(&puzzle).expect("the puzzle is 9x9 and unique");
///
/// let hint = steps.next().expect("the puzzle has blanks");
/// assert_eq!(hint.rule(), Rule::HiddenSingleBox);
/// assert_eq!(hint.to_string(), "In box 4, 7 can only go in r5c2.");
///
/// let rating = steps.map(|step| step.difficulty()).max();
/// assert_eq!(rating, Some("2.6".parse()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Steps {
    /// It works on the canonical form.
    solver: Solver,
    translation: Translation,
    /// The puzzle as given, after the solver's last sweep.
    position: Position,
    /// The steps of that sweep that have yet to be asked for.
    pending: std::vec::IntoIter<Step>,
}

impl Steps {
    /// The steps from a grid, or `None` unless it is 9x9 and has exactly one solution.
    pub fn new(grid: &Grid) -> Option<Steps> {
        Steps::resume(grid, &[])
    }

    /// The steps from part of the way through: a grid, and the candidates that have been removed from
    /// its empty cells. It is also `None` if one of those belongs to the solution.
    pub fn resume(grid: &Grid, removed: &[Candidate]) -> Option<Steps> {
        let found = (grid.shape() == Shape::CLASSIC).then(|| scalar::search(grid, 2, u64::MAX))?;
        let solution = found.solution.filter(|_| found.count == 1)?;

        let mut position = Position::new(grid);
        let is_removed = |candidate: &Candidate| removed.contains(candidate);
        let removed: CandidateSet = position.candidates().iter().filter(is_removed).collect();
        if removed.meets(CandidateSet::of_grid(&solution)) {
            return None;
        }
        position.remove_all(removed);

        let (canonical, translation) = Translation::from_canonical_form(grid);
        let mut start = Position::new(&canonical);
        let is_removed =
            |&candidate: &Candidate| removed.contains(translation.candidate(candidate));
        start.remove_all(start.candidates().iter().filter(is_removed).collect());
        let (solver, pending) = (Solver::new(start, Schedule::InTurn), Vec::new().into_iter());
        Some(Steps { solver, translation, position, pending })
    }

    /// The next step, as [`Iterator::next`] gives it, unless `progress` cancels the search for it. It
    /// can then be asked for again.
    pub fn next_unless_cancelled(
        &mut self,
        progress: &dyn Progress,
    ) -> Result<Option<Step>, Cancelled> {
        match self.try_next(None, &|| progress.is_cancelled()) {
            Err(Outcome::Cancelled) => Err(Cancelled),
            step => Ok(step.ok()),
        }
    }

    /// The next step, or why there is none. After [`Outcome::Above`] or [`Outcome::Cancelled`], it
    /// can be asked for again.
    pub(crate) fn try_next(
        &mut self,
        max: Option<Rating>,
        is_cancelled: IsCancelled,
    ) -> Result<Step, Outcome> {
        let budget = Budget::new(is_cancelled);
        loop {
            if let Some(step) = self.pending.next() {
                return Ok(step);
            }
            let sweep = self.translation.sweep(self.solver.sweep(max, &budget)?);
            self.pending = take_all(sweep, &mut self.position).into_iter();
        }
    }
}

impl Iterator for Steps {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        self.try_next(None, &|| false).ok()
    }
}
