//! Counting solutions by backtracking. The search climbs the whole ladder once at the root, and
//! uses only singles below it. It branches wherever there are fewest choices: on the candidates of
//! a cell, or on the places of a digit in a unit.

use smallvec::SmallVec;

use super::Candidates;
use super::candidates::UnitArray;
use super::climb::{climb_in_any_order, fill_singles};
use crate::board::{CellIndex, Digit, Grid};
use crate::solver::grading::{End, Found, Technique};
use crate::support::random::Random;
use crate::support::restart::{Stop, with_restarts};

/// The first attempt restarts after this many steps without a solution. A step is one node of the
/// search tree.
const FIRST_CUTOFF: u64 = 4096;

/// The number of steps between two checks for cancellation.
const STEPS_PER_CHECK: u64 = 256;

/// When a search gives up: after so many steps, or once its run is cancelled.
#[derive(Clone, Copy)]
pub struct Budget<'a> {
    pub steps: u64,
    pub is_cancelled: &'a dyn Fn() -> bool,
}

impl From<u64> for Budget<'_> {
    fn from(steps: u64) -> Self {
        Budget { steps, is_cancelled: &|| false }
    }
}

/// Counts the solutions of a puzzle up to `limit`, unless it runs out of `budget`.
pub fn search<'a>(puzzle: &Grid, limit: u64, budget: impl Into<Budget<'a>>) -> Found {
    let mut root = Candidates::of_clues(puzzle);
    if climb_in_any_order(&mut root, Technique::LADDER) == End::Contradiction {
        return Found::default();
    }
    let random = Random::new(0, [0; 3]);
    let mut search = Backtracker {
        found: Found::default(),
        limit,
        budget: budget.into(),
        cutoff: 0,
        steps_since_solution: 0,
        random,
    };
    let gave_up = with_restarts(FIRST_CUTOFF, |cutoff| {
        // Each attempt counts from zero, so that no solution is counted twice.
        (search.found, search.cutoff, search.steps_since_solution) = (Found::default(), cutoff, 0);
        search.visit(root.clone())
    });
    Found { gave_up, ..search.found }
}

/// The solution that is smallest when read as one long number. Returns `None` if there is no
/// solution, or if a search runs out of `budget`.
pub fn smallest_solution<'a>(puzzle: &Grid, budget: impl Into<Budget<'a>>) -> Option<Grid> {
    let budget = budget.into();
    let mut best = search(puzzle, 1, budget).solution?;
    let mut state = Candidates::with_clues_filled(puzzle);
    for cell in puzzle.geometry().cells().filter(|&cell| puzzle.get(cell).is_none()) {
        let known = best.get(cell)?;
        for digit in state[cell].iter().take_while(|&digit| digit < known) {
            let mut trial = state.to_grid();
            trial.set(cell, Some(digit));
            match search(&trial, 1, budget) {
                Found { solution: Some(smaller), .. } => {
                    best = smaller;
                    break;
                }
                Found { gave_up: true, .. } => return None,
                _ => {}
            }
        }
        state.fill(cell, best.get(cell)?);
        fill_singles(&mut state);
    }
    Some(best)
}

struct Backtracker<'a> {
    found: Found,
    limit: u64,
    /// The steps that are left, over all attempts.
    budget: Budget<'a>,
    cutoff: u64,
    /// The steps since this attempt began or last found a solution.
    steps_since_solution: u64,
    random: Random,
}

/// Placements of which exactly one is true.
type Branches = SmallVec<UnitArray<(CellIndex, Digit)>>;

impl Backtracker<'_> {
    fn visit(&mut self, mut state: Candidates) -> Result<(), Stop> {
        self.budget.steps = self.budget.steps.checked_sub(1).ok_or(Stop::OutOfBudget)?;
        if self.budget.steps.is_multiple_of(STEPS_PER_CHECK) && (self.budget.is_cancelled)() {
            return Err(Stop::OutOfBudget);
        }
        self.steps_since_solution += 1;
        if self.steps_since_solution > self.cutoff {
            return Err(Stop::CutoffReached);
        }
        if !fill_singles(&mut state) {
            return Ok(());
        }
        let Some(branches) = self.smallest_constraint(&state) else {
            return self.count(&state);
        };
        branches.into_iter().try_for_each(|(cell, digit)| {
            let mut branch = state.clone();
            branch.fill(cell, digit);
            self.visit(branch)
        })
    }

    fn count(&mut self, solved: &Candidates) -> Result<(), Stop> {
        self.steps_since_solution = 0;
        self.found.count += 1;
        self.found.solution.get_or_insert_with(|| solved.to_grid());
        if self.found.count < self.limit { Ok(()) } else { Err(Stop::LimitReached) }
    }

    /// The candidates of a cell or the places of a digit in a unit, whichever are fewest. Ties are
    /// broken at random. Returns `None` if the state is solved.
    fn smallest_constraint(&mut self, state: &Candidates) -> Option<Branches> {
        let geometry = state.geometry();
        let cell =
            state.open_cells().min_by_key(|&cell| (state[cell].len(), self.random.below(256)))?;
        let mut best: Branches = state[cell].iter().map(|digit| (cell, digit)).collect();
        if best.len() > 2 {
            let in_units = geometry.units().flat_map(|unit| {
                let by_digit = geometry.digits().zip(state.places(unit));
                by_digit.map(move |(digit, places)| (unit, digit, places))
            });
            let smaller = in_units
                .filter(|(_, _, places)| (1..best.len()).contains(&places.len()))
                .min_by_key(|(_, _, places)| (places.len(), self.random.below(256)));
            if let Some((unit, digit, places)) = smaller {
                best = places.iter().map(|place| (geometry.cells_of(unit)[place], digit)).collect();
            }
        }
        Some(best)
    }
}
