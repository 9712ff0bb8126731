//! Climbs inside a Bingo. Nothing is noted, so the rungs run in whatever order is fastest.

use super::cascade::Cascade;
use super::{matching, subsets};
use crate::lanes::candidates::{Candidates, Grids};
use crate::lanes::packed::{PackedGrid, PackedState};
use crate::lanes::plane::{Plane, kernel};
use crate::lanes::round::Board;
use crate::lanes::shares::Shares;
use crate::verdict::{End, View};

#[derive(Clone, Copy, Debug)]
pub struct Trial {
    /// The puzzle that pays for the time.
    pub owner: u32,
    pub state: PackedState,
    pub end: End,
}

/// How much of the ladder a trial climbs. A contradiction or a solution stands either way.
#[derive(Clone, Copy, Debug)]
pub enum Reach<'a> {
    /// Singles and locked candidates, while they find singles.
    Cheap,
    /// All 13 rungs, to a true stall.
    Whole,
    /// The same, and sooner, for states that hold their solutions. Those are given by owner.
    WholeToward(&'a [PackedGrid]),
}

/// The stage of fused rounds. The later stages do dearer work, and then some rounds as well.
const CHEAP: usize = 0;
/// The sizes of subsets that those stages sweep when the solution is no help.
const SUBSET_STAGES: [&[usize]; 2] = [&[2], &[3, 4]];

/// Climbs from each trial's state, and leaves there the state where it stalled.
pub fn climb_trials<P: Plane>(trials: &mut [Trial], reach: Reach, shares: &mut Shares) {
    let last_stage = match reach {
        Reach::Cheap => CHEAP,
        Reach::Whole => SUBSET_STAGES.len(),
        Reach::WholeToward(_) => 1,
    };
    let (board, spare, grids) =
        (&mut { Board::<P>::EMPTY }, &mut { Candidates::<P>::EMPTY }, &mut { Grids::<P>::EMPTY });
    let (mut cascade, mut batch) = (Cascade::new(last_stage + 1, P::LANES), Vec::new());
    (0..trials.len()).for_each(|trial| cascade.push(CHEAP, trial));

    kernel!({
        while let Some(stage) = cascade.take_any(&mut batch) {
            let lanes = board.candidates.load(batch.iter().map(|&trial| &trials[trial].state.0));
            let mut dead = P::NONE;
            match reach {
                _ if stage == CHEAP => {}
                Reach::WholeToward(solutions) => {
                    grids.load(
                        batch.iter().map(|&trial| &solutions[trials[trial].owner as usize].0),
                    );
                    spare.start(P::ALL, grids, &mut board.settled);
                    matching::sweep(&mut board.candidates, spare);
                }
                _ => {
                    for &k in SUBSET_STAGES[stage - 1] {
                        for view in [View::Naked, View::Hidden, View::Fish] {
                            dead |=
                                subsets::sweep(&mut board.candidates, spare, (view, k), lanes).dead;
                        }
                    }
                }
            }
            let regroup = cascade.has_waiting(CHEAP) || stage != CHEAP;
            let (dead, full, moving) =
                run_rounds(board, lanes, dead, if regroup { batch.len() / 6 } else { 0 });

            let states = board.candidates.unload();
            for (lane, &index) in batch.iter().enumerate() {
                let trial = &mut trials[index];
                if dead.has(lane) || full.has(lane) {
                    trial.end = if dead.has(lane) { End::Contradiction } else { End::Solved };
                    continue;
                }
                let state = PackedState(states.get(lane));
                // Only dear stages that change nothing, one after another, prove a stall.
                let next =
                    if stage != CHEAP && state != trial.state { CHEAP + 1 } else { stage + 1 };
                trial.state = state;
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

/// Runs rounds until no more than `thin` lanes are moving. Returns the dead, full and moving lanes.
#[inline(always)]
fn run_rounds<P: Plane>(board: &mut Board<P>, lanes: P, mut dead: P, thin: usize) -> (P, P, P) {
    board.forget_singles(P::ALL);
    board.count::<1>();
    loop {
        let round = board.round::<1>();
        dead |= round.dead;
        let moving = lanes & round.moving & !(dead | round.full);
        if moving.count() <= thin {
            return (dead, round.full, moving);
        }
    }
}
