//! The one-puzzle engine. It works on boards of any shape, and is written to follow the grading
//! rules closely, so it is also the reference that the lane engine is tested against.

mod candidates;
mod climb;
mod effort;
mod ladder;
mod pattern;
mod search;

pub use candidates::Candidates;
pub use climb::climb;
#[cfg(test)]
pub use climb::sweep;
pub use ladder::{find, hidden_singles_in};
pub use pattern::Pattern;
pub use search::{search, smallest_solution};

use crate::board::Grid;
use crate::solver::grading::{End, FirstClimb, Technique, TechniqueSet};

/// Climbs from the clues. Returns the rungs used and the effort, with the state in which the climb
/// ended.
pub fn first_climb(puzzle: &Grid) -> (FirstClimb, Candidates) {
    let mut state = Candidates::of_clues(puzzle);
    let mut rungs = TechniqueSet::EMPTY;
    climb::climb(&mut state, Technique::LADDER, |rung| rungs.insert(rung));
    (FirstClimb { rungs, effort: effort::effort(puzzle) }, state)
}

/// A grid with its naked and hidden singles filled, until none is left.
pub fn with_singles_filled(grid: &Grid) -> Grid {
    let mut state = Candidates::with_clues_filled(grid);
    climb::fill_singles(&mut state);
    state.to_grid()
}

/// Whether the rungs up to `top` solve a puzzle.
pub fn is_solved_by(top: Technique, puzzle: &Grid) -> bool {
    let mut state = Candidates::of_clues(puzzle);
    End::Solved
        == match top {
            Technique::NakedSingle => climb::climb(&mut state, top.and_below(), |_| {}),
            _ => climb::climb_in_any_order(&mut state, top.and_below()),
        }
}
