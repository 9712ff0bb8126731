//! The steps that a solution needs.

use super::budget::{Budget, IsCancelled};
use super::position::{CandidateSet, Position};
use super::solver::{Schedule, Solver};
use super::step::{Step, Translation, take_all};
use crate::board::Grid;
use crate::rating::{Outcome, Rating};

/// The steps to the solution of a puzzle whose rating is known. The hardest is as hard as that. It
/// fails only if it is cancelled or runs out of work.
///
/// A step that only removes candidates is left out unless a later one relies on it. Each step removes
/// or places something, so there are fewer steps than candidates.
pub(crate) fn explain(
    puzzle: &Grid,
    rating: Rating,
    is_cancelled: IsCancelled,
) -> Result<Vec<Step>, Outcome> {
    let mut sweeps = match solve(puzzle, Schedule::InTurn, rating, is_cancelled) {
        // Taking steps in turn has led to a lower or higher rating.
        Err(Outcome::Rated(_) | Outcome::Above) => {
            solve(puzzle, Schedule::AllAtOnce, rating, is_cancelled)?
        }
        sweeps => sweeps?,
    };
    keep_needed_steps(&mut sweeps, rating);
    let mut position = Position::new(puzzle);
    Ok(sweeps.into_iter().flat_map(|sweep| take_all(sweep.steps, &mut position)).collect())
}

/// The sweeps of a schedule, if it ends with exactly this rating.
fn solve(
    puzzle: &Grid,
    schedule: Schedule,
    rating: Rating,
    is_cancelled: IsCancelled,
) -> Result<Vec<Sweep>, Outcome> {
    let (canonical, translation) = Translation::from_canonical_form(puzzle);
    let solver = Solver::new(Position::new(&canonical), schedule);
    let (mut position, mut filled) = (Position::new(puzzle), Position::new(puzzle));
    let mut sweeps = Vec::new();
    let outcome = solver.finish(Some(rating), &Budget::new(is_cancelled), |steps| {
        let (candidates, steps) = (position.candidates(), translation.sweep(steps));
        let removed = filled.candidates() - candidates;
        steps.iter().for_each(|step| _ = step.apply(&mut position));
        steps.iter().filter_map(|step| step.placement).for_each(|placed| filled.fill(placed));
        sweeps.push(Sweep { steps, candidates, removed });
    });
    match outcome {
        Outcome::Rated(rated) if rated.rating == rating => Ok(sweeps),
        _ => Err(outcome),
    }
}

struct Sweep {
    steps: Vec<Step>,
    /// The candidates before the sweep.
    candidates: CandidateSet,
    /// The candidates that earlier steps had removed, and that no filled cell ruled out anyway.
    removed: CandidateSet,
}

/// Works back from the solution. Every placement is needed, and so is a step that removes a premise
/// of a needed step. If none of those is as hard as the rating, the step that set it stays too.
fn keep_needed_steps(sweeps: &mut [Sweep], rating: Rating) {
    let has_hardest = |sweep: &Sweep| sweep.steps.iter().any(|step| step.difficulty == rating);
    let sets_the_rating = sweeps.iter().position(has_hardest);
    let (mut to_remove, mut keeps_hardest) = (CandidateSet::EMPTY, false);
    for (index, sweep) in sweeps.iter_mut().enumerate().rev() {
        let easiest = sweep.steps[0].clone();
        sweep.steps.retain(|step| {
            let is_needed =
                step.placement.is_some() || step.removals.meets(to_remove & sweep.candidates);
            if is_needed {
                to_remove -= step.removals;
            }
            is_needed
        });
        keeps_hardest |= has_hardest(sweep);
        if Some(index) == sets_the_rating && !keeps_hardest {
            sweep.steps.push(easiest);
        }
        for step in &sweep.steps {
            to_remove |= step.premises() & sweep.removed;
        }
    }
}
