//! Complete search. It climbs the whole ladder at the root, and branches on the smallest of all
//! constraints.

use smallvec::SmallVec;

use super::Candidates;
use super::candidates::Table;
use super::climb::{climb_freely, fill_singles};
use crate::board::{CellIndex, Digit, Grid};
use crate::random::Random;
use crate::restart::{Stop, with_restarts};
use crate::verdict::{End, Found, Technique};

/// The steps that the first attempt may take between two solutions. A step is one node.
const FIRST_PATIENCE: u64 = 4096;

/// Counts the solutions of a puzzle up to `limit`, or gives up after `budget` steps.
pub fn search(puzzle: &Grid, limit: u64, budget: u64) -> Found {
    let mut root = Candidates::of_clues(puzzle);
    if climb_freely(&mut root, Technique::LADDER) == End::Contradiction {
        return Found::default();
    }
    let random = Random::new(0, [0; 3]);
    let mut search =
        Search { found: Found::default(), limit, budget, patience: 0, barren_steps: 0, random };
    let gave_up = with_restarts(FIRST_PATIENCE, |patience| {
        // Each attempt counts from nothing, so no solution is counted twice.
        (search.found, search.patience, search.barren_steps) = (Found::default(), patience, 0);
        search.visit(root.clone())
    });
    Found { gave_up, ..search.found }
}

/// The solution that comes first in reading order, unless a search runs out of `budget`.
pub fn smallest_solution(puzzle: &Grid, budget: u64) -> Option<Grid> {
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

struct Search {
    found: Found,
    limit: u64,
    /// The steps that are left, over all attempts.
    budget: u64,
    patience: u64,
    /// The steps since the last solution.
    barren_steps: u64,
    random: Random,
}

/// Placements of which exactly one is true.
type Branches = SmallVec<Table<(CellIndex, Digit)>>;

impl Search {
    fn visit(&mut self, mut state: Candidates) -> Result<(), Stop> {
        self.budget = self.budget.checked_sub(1).ok_or(Stop::OutOfBudget)?;
        self.barren_steps += 1;
        if self.barren_steps > self.patience {
            return Err(Stop::OutOfPatience);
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
        self.barren_steps = 0;
        self.found.count += 1;
        self.found.solution.get_or_insert_with(|| solved.to_grid());
        if self.found.count < self.limit { Ok(()) } else { Err(Stop::LimitReached) }
    }

    /// The candidates of a cell or the places of a digit in a unit, whichever are fewest. Ties are
    /// drawn at random. A solved state has none.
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
