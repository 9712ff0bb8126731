//! Finds the clues that follow from those after them in a dig's order. They can go without a check,
//! and they are more than half of a full grid.
//!
//! It goes through the order backwards, and in each round gives one clue that has not been worked out.

use super::swaps;
use super::turns::{TurnPlanes, Turns};
use crate::solver::grading::Technique;
use crate::solver::lanes::candidates::GridPlanes;
use crate::solver::lanes::packed::PackedGrid;
use crate::solver::lanes::plane::{Plane, kernel};
use crate::solver::lanes::wrong::WrongCandidates;

/// The last lanes are not waited for. They check whatever they have not worked out.
const LEFT_BEHIND_DIVISOR: usize = 32;

/// Marks the clues that are not implied as unchecked, and fixes those of them that [must stay](swaps). It uses no
/// rung above `top`.
pub fn mark_unchecked<P: Plane>(
    top: Technique,
    is_symmetric: bool,
    all: &mut [Turns],
    solutions: &[PackedGrid],
) {
    let climbs = &mut *Box::new(WrongCandidates::<P>::EMPTY);
    let (turns, grids) = (&mut { TurnPlanes::<P>::EMPTY }, &mut { GridPlanes::<P>::EMPTY });
    let (given, unknown) = (&mut [P::NONE; 81], &mut [P::NONE; 81]);
    kernel!({
        for (all, solutions) in all.chunks_mut(P::LANES).zip(solutions.chunks(P::LANES)) {
            turns.load(all.iter());
            grids.load(solutions.iter().map(|solution| &solution.0));
            for cell in 0..81 {
                let (is_clue, is_fixed) = turns.clue_and_fixed(cell);
                (given[cell], unknown[cell]) = (is_fixed | *turns.unchecked(cell), is_clue);
            }
            climbs.set_solutions(grids);
            climbs.give(P::ALL, given);
            loop {
                climbs.round(top);
                let mut unfinished = P::NONE;
                for cell in 0..81 {
                    unknown[cell] &= !climbs.known[cell];
                    unfinished |= unknown[cell];
                }
                let is_last = unfinished.count() <= all.len() / LEFT_BEHIND_DIVISOR;
                *given = *unknown;
                if !is_last {
                    turns.narrow::<true>(given);
                }
                for (cell, &given) in given.iter().enumerate() {
                    *turns.unchecked(cell) |= given;
                }
                if is_last {
                    break;
                }
                climbs.give(P::NONE, given);
            }
            // An implied clue of a symmetric dig stays if its orbit does.
            if !is_symmetric {
                for cell in 0..81 {
                    given[cell] = *turns.unchecked(cell) | turns.clue_and_fixed(cell).1;
                }
                swaps::find_needed(grids, given, unknown);
                for (cell, &needed) in unknown.iter().enumerate() {
                    turns.fix(cell, needed);
                }
            }
            let records = turns.unload();
            for (lane, turns) in all.iter_mut().enumerate() {
                *turns = records.get(lane);
            }
        }
    })
}
