//! Counting solutions by backtracking. The search climbs the whole ladder once at the root, and
//! uses only singles below it. It branches wherever there are fewest choices: on the candidates of
//! a cell, or on the places of a digit in a unit.

use smallvec::SmallVec;

use super::Candidates;
use super::candidates::UnitArray;
use super::climb::{climb_in_any_order, fill_singles};
use crate::board::{CellIndex, Digit, Grid};
use crate::solver::backtrack::{Budget, Tree, count_solutions};
use crate::solver::grading::{End, Found, Technique};
use crate::support::random::Random;

/// Counts the solutions of a puzzle up to `limit`, unless it runs out of `budget`.
pub fn search<'a>(puzzle: &Grid, limit: u64, budget: impl Into<Budget<'a>>) -> Found {
    let mut root = Candidates::of_clues(puzzle);
    if climb_in_any_order(&mut root, Technique::LADDER) == End::Contradiction {
        return Found::default();
    }
    count_solutions(GridTree { random: Random::new(0, [0; 3]) }, &root, limit, budget.into())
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

struct GridTree {
    random: Random,
}

impl Tree for GridTree {
    type State = Candidates;
    type Guess = (CellIndex, Digit);
    type Guesses = SmallVec<UnitArray<Self::Guess>>;
    type Solution = Grid;

    const RENEWS_BUDGET: bool = false;

    fn cutoff(&self, attempt: u32) -> u64 {
        4096 << attempt
    }

    fn propagate(state: &mut Candidates) -> bool {
        fill_singles(state)
    }

    fn assume(state: &mut Candidates, (cell, digit): Self::Guess) -> bool {
        state.fill(cell, digit);
        true
    }

    fn solution(&self, solved: &Candidates) -> Grid {
        solved.to_grid()
    }

    /// The candidates of a cell or the places of a digit in a unit, whichever are fewest. Ties are
    /// broken at random.
    fn guesses(&mut self, state: &Candidates) -> Option<Self::Guesses> {
        let geometry = state.geometry();
        let cell =
            state.open_cells().min_by_key(|&cell| (state[cell].len(), self.random.below(256)))?;
        let mut best: Self::Guesses = state[cell].iter().map(|digit| (cell, digit)).collect();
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
