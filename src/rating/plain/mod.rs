//! The plain form of the rating. It reads like the rules in `docs/rating.md`, and gives each step a
//! proof. Explanations and hints use it, and the fast form is tested against it.

mod budget;
mod explanation;
mod found;
mod position;
mod rules;
mod solver;
mod step;
mod steps;
#[cfg(all(test, feature = "files"))]
mod tests;

pub(crate) use explanation::explain;
pub use position::Unit;
pub use step::{Cause, Chain, Link, Part, Role, Step};
pub use steps::Steps;

use self::budget::{Budget, IsCancelled};
use self::position::Position;
use self::solver::{Schedule, Solver};
use super::canonical::canonical_form;
use super::{Outcome, Rating};
use crate::board::Grid;

/// Rates a unique 9x9 puzzle that has a blank. It stops once the rating is known to be above `max`.
pub(crate) fn rate(puzzle: &Grid, max: Option<Rating>, is_cancelled: IsCancelled) -> Outcome {
    let (canonical, _) = canonical_form(puzzle);
    let solver = Solver::new(Position::new(&canonical), Schedule::AllAtOnce);
    solver.finish(max, &Budget::new(is_cancelled), |_| {})
}
