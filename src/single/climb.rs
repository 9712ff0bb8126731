//! Sweeps and climbs.

use super::{Candidates, ladder};
use crate::verdict::{End, Technique};

/// Finds all of a rung's instances on one state, applies them together, and says whether that
/// changed anything.
pub fn sweep(rung: Technique, state: &mut Candidates) -> bool {
    let before = state.clone();
    let mut changed = false;
    ladder::find(rung, &before, &mut |pattern| changed |= pattern.apply(state));
    changed
}

/// Sweeps the lowest of `rungs` that changes something, and returns it.
pub fn sweep_lowest(rungs: &[Technique], state: &mut Candidates) -> Option<Technique> {
    rungs.iter().copied().find(|&rung| sweep(rung, state))
}

/// Sweeps the lowest rung that changes something, and starts again, until the climb ends.
/// `note` is told of each rung that is swept.
pub fn climb(state: &mut Candidates, rungs: &[Technique], mut note: impl FnMut(Technique)) -> End {
    loop {
        if state.is_contradictory() {
            return End::Contradiction;
        }
        if state.is_settled() {
            return End::Solved;
        }
        match sweep_lowest(rungs, state) {
            Some(rung) => note(rung),
            None => return End::Stall,
        }
    }
}

/// A climb for when nothing is noted. Where it ends does not depend on the order of work, so singles are
/// filled as they are met. `rungs` must include both kinds.
pub fn climb_freely(state: &mut Candidates, rungs: &[Technique]) -> End {
    loop {
        if !fill_singles(state) {
            return End::Contradiction;
        }
        if state.is_settled() {
            return End::Solved;
        }
        if sweep_lowest(&rungs[Technique::Pointing as usize..], state).is_none() {
            return End::Stall;
        }
    }
}

/// Fills singles as it meets them, until none is left. Returns false at a contradiction.
pub fn fill_singles(state: &mut Candidates) -> bool {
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
