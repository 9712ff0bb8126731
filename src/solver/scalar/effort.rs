//! Effort: the number of empty cells that a player who prefers hidden singles has to look over.

use super::climb::sweep_lowest;
use super::pattern::Pattern;
use super::{Candidates, ladder};
use crate::board::Grid;
use crate::solver::grading::{FirstClimb, Technique};

/// A puzzle's effort. Each step adds the number of cells that were open before it. A stall adds
/// five for each candidate in an open cell, and ends the count.
pub fn effort(puzzle: &Grid) -> u32 {
    let mut state = Candidates::with_clues_filled(puzzle);
    let mut effort = 0;
    loop {
        let open_cells = state.open_cells().count() as u32;
        if open_cells == 0 {
            return effort;
        }
        if !step(&mut state) {
            let candidates: usize = state.open_cells().map(|cell| state[cell].len()).sum();
            return effort + FirstClimb::STALL_EFFORT * candidates as u32;
        }
        effort += open_cells;
    }
}

fn step(state: &mut Candidates) -> bool {
    fill_all(Technique::HiddenSingle, state)
        || fill_all(Technique::NakedSingle, state)
        || sweep_lowest(&Technique::LADDER[Technique::Pointing as usize..], state).is_some()
}

/// Fills the singles of one kind together, and says whether there were any.
fn fill_all(singles: Technique, state: &mut Candidates) -> bool {
    let before = state.clone();
    let mut any = false;
    ladder::find(singles, &before, &mut |pattern| {
        if let Pattern::NakedSingle { cell, digit } | Pattern::HiddenSingle { cell, digit, .. } =
            pattern
        {
            state.fill(cell, digit);
            any = true;
        }
    });
    any
}
