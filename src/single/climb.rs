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
pub fn climb(state: &mut Candidates, rungs: &[Technique]) -> End {
    climb_noting(state, rungs, |_| {})
}

/// A [`climb`] that tells `note` of each rung that it sweeps.
pub fn climb_noting(
    state: &mut Candidates,
    rungs: &[Technique],
    mut note: impl FnMut(Technique),
) -> End {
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
