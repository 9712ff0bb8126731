//! Complete search.
//!
//! A fixed branching rule can run for minutes on a sparse grid. So the search climbs the whole ladder
//! at the root, branches on the smallest of all constraints, and restarts with other ties and twice
//! the budget whenever it goes too long without finding a solution.

use smallvec::SmallVec;

use super::candidates::Table;
use super::{Candidates, climb};
use crate::board::{Cell, Digit, Grid};
use crate::random::Random;
use crate::verdict::{End, Found, Technique};

/// The nodes that the first attempt may visit between two solutions.
const FIRST_BUDGET: u64 = 4096;

/// Counts the solutions of a puzzle, up to `limit`.
pub fn search(puzzle: &Grid, limit: u64) -> Found {
    let mut root = Candidates::of_clues(puzzle);
    if !fill_singles(&mut root) || climb(&mut root, Technique::LADDER) == End::Contradiction {
        return Found::default();
    }
    let mut random = Random::new(0, [0; 3]);
    let mut budget = FIRST_BUDGET;
    loop {
        // Each attempt counts from nothing, so no solution is counted twice.
        let found = Found::default();
        let mut attempt = Attempt { found, limit, budget, barren_nodes: 0, random: &mut random };
        if attempt.visit(root.clone()) != Err(Stop::OutOfBudget) {
            return attempt.found;
        }
        budget *= 2;
    }
}

/// The solution that comes first in reading order.
pub fn smallest_solution(puzzle: &Grid) -> Option<Grid> {
    let mut best = search(puzzle, 1).solution?;
    let mut fixed = puzzle.clone();
    let mut state = Candidates::with_clues_filled(puzzle);
    for cell in puzzle.geometry().cells().filter(|&cell| puzzle.get(cell).is_none()) {
        let known = best.get(cell)?;
        let smaller = state[cell].iter().take_while(|&digit| digit < known).find_map(|digit| {
            fixed.set(cell, Some(digit));
            search(&fixed, 1).solution
        });
        best = smaller.unwrap_or(best);
        fixed.set(cell, best.get(cell));
        state.fill(cell, best.get(cell)?);
        fill_singles(&mut state);
    }
    Some(best)
}

#[derive(PartialEq, Eq)]
enum Stop {
    LimitReached,
    OutOfBudget,
}

struct Attempt<'a> {
    found: Found,
    limit: u64,
    budget: u64,
    /// The nodes visited since the last solution.
    barren_nodes: u64,
    random: &'a mut Random,
}

/// Placements of which exactly one is true.
type Branches = SmallVec<Table<(Cell, Digit)>>;

impl Attempt<'_> {
    fn visit(&mut self, mut state: Candidates) -> Result<(), Stop> {
        self.barren_nodes += 1;
        if self.barren_nodes > self.budget {
            return Err(Stop::OutOfBudget);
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
        self.barren_nodes = 0;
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

/// Fills singles as it meets them, until none is left. Returns false at a contradiction.
fn fill_singles(state: &mut Candidates) -> bool {
    let geometry = state.geometry();
    loop {
        let mut progress = false;
        for cell in geometry.cells() {
            if state[cell].is_empty() {
                return false;
            }
            if let Some(digit) = state[cell].single().filter(|_| state.is_open(cell)) {
                state.fill(cell, digit);
                progress = true;
            }
        }
        if progress {
            continue;
        }
        for unit in geometry.units() {
            let (once, twice) = state.once_and_twice(unit);
            if once != geometry.all_digits() {
                return false;
            }
            for &cell in geometry.cells_of(unit) {
                if let Some(digit) =
                    (state[cell] & (once - twice)).first().filter(|_| state.is_open(cell))
                {
                    state.fill(cell, digit);
                    progress = true;
                }
            }
        }
        if !progress {
            return true;
        }
    }
}
