//! The climbs inside a Bingo. They don't record which rungs they use, so the rungs run in whatever
//! order is fastest.

use super::cascade::Cascade;
use super::{matching, subsets};
use crate::solver::grading::{End, View};
use crate::solver::lanes::candidates::{CandidatePlanes, GridPlanes};
use crate::solver::lanes::packed::{PackedGrid, PackedState};
use crate::solver::lanes::plane::{Plane, kernel};
use crate::solver::lanes::round::Propagator;
use crate::solver::lanes::shares::Shares;

/// A state to climb from, and how the climb ended.
#[derive(Clone, Copy, Debug)]
pub struct Trial {
    /// The index of the puzzle that this is a trial of.
    pub owner: u32,
    pub state: PackedState,
    pub end: End,
}

/// The rungs that a trial may use. A contradiction or a solution is real whichever are used, but
/// only a stall with all the rungs is a stall of the ladder.
#[derive(Clone, Copy, Debug)]
pub enum Rungs<'a> {
    /// Singles and locked candidates, until a round finds no new single.
    Cheap,
    /// All 13 rungs.
    All,
    /// All 13 rungs, by a faster method that works only if each state still holds its puzzle's
    /// solution. The solutions are indexed by [`Trial::owner`].
    AllWithSolutions(&'a [PackedGrid]),
}

/// The stage that only runs rounds of propagation. Each later stage sweeps subsets and fish, and
/// then runs rounds as well.
const CHEAP: usize = 0;
/// For [`Rungs::All`], the sizes of subset that each later stage sweeps.
const SUBSET_STAGES: [&[usize]; 2] = [&[2], &[3, 4]];

/// Climbs from each trial's state, and sets its `end`. A trial that stalls is left with the state
/// in which it stalled.
pub fn climb_trials<P: Plane>(trials: &mut [Trial], rungs: Rungs, shares: &mut Shares) {
    let last_stage = match rungs {
        Rungs::Cheap => CHEAP,
        Rungs::All => SUBSET_STAGES.len(),
        Rungs::AllWithSolutions(_) => 1,
    };
    let (propagator, spare, grids) =
        (&mut { Propagator::<P>::EMPTY }, &mut { CandidatePlanes::<P>::EMPTY }, &mut {
            GridPlanes::<P>::EMPTY
        });
    let (mut cascade, mut batch) = (Cascade::new(last_stage + 1, P::LANES), Vec::new());
    (0..trials.len()).for_each(|trial| cascade.push(CHEAP, trial));

    kernel!({
        while let Some(stage) = cascade.take_any(&mut batch) {
            let lanes =
                propagator.candidates.load(batch.iter().map(|&trial| &trials[trial].state.0));
            let mut dead = P::NONE;
            match rungs {
                _ if stage == CHEAP => {}
                Rungs::AllWithSolutions(solutions) => {
                    grids.load(
                        batch.iter().map(|&trial| &solutions[trials[trial].owner as usize].0),
                    );
                    spare.start(P::ALL, grids, &mut propagator.settled);
                    matching::sweep(&mut propagator.candidates, spare, lanes);
                }
                _ => {
                    for &k in SUBSET_STAGES[stage - 1] {
                        for view in [View::Naked, View::Hidden, View::Fish] {
                            dead |=
                                subsets::sweep(&mut propagator.candidates, None, (view, k), lanes)
                                    .dead;
                        }
                    }
                }
            }
            let regroup = cascade.has_waiting(CHEAP) || stage != CHEAP;
            let (dead, full, moving) =
                run_rounds(propagator, lanes, dead, if regroup { batch.len() / 6 } else { 0 });

            let states = propagator.candidates.unload();
            for (lane, &index) in batch.iter().enumerate() {
                let trial = &mut trials[index];
                if dead.has(lane) || full.has(lane) {
                    trial.end = if dead.has(lane) { End::Contradiction } else { End::Solved };
                    continue;
                }
                let has_changed = states.update(lane, &mut trial.state.0);
                // A trial has stalled only when every subset stage in a row has changed nothing.
                // After any change it starts again from the first of them.
                let next = if stage != CHEAP && has_changed { CHEAP + 1 } else { stage + 1 };
                match next {
                    _ if moving.has(lane) => cascade.push(CHEAP, index),
                    next if next <= last_stage => cascade.push(next, index),
                    _ => trial.end = End::Stall,
                }
            }
            shares.charge_lap(batch.iter().map(|&trial| trials[trial].owner));
        }
    })
}

/// Runs rounds until at most `stop_at` lanes are still finding singles. Returns the lanes that are
/// dead, full and moving, as [`Round`](crate::solver::lanes::round::Round) defines them.
#[inline(always)]
fn run_rounds<P: Plane>(
    propagator: &mut Propagator<P>,
    lanes: P,
    mut dead: P,
    stop_at: usize,
) -> (P, P, P) {
    propagator.forget_singles(P::ALL);
    propagator.count();
    loop {
        let round = propagator.round();
        dead |= round.dead;
        let moving = lanes & round.moving & !(dead | round.full);
        if moving.count() <= stop_at {
            return (dead, round.full, moving);
        }
    }
}
