//! Climbs inside a Bingo. Nothing is noted, so the rungs run in whatever order is fastest.

use super::cascade::Cascade;
use super::subsets;
use crate::lanes::candidates::Candidates;
use crate::lanes::packed::PackedState;
use crate::lanes::plane::{Plane, kernel};
use crate::lanes::round::Board;
use crate::lanes::shares::Shares;
use crate::verdict::{End, View};

/// The stage of fused rounds. Stage `n + 1` sweeps the subsets of `SUBSET_STAGES[n]`.
const CHEAP: usize = 0;
const SUBSET_STAGES: [&[usize]; 2] = [&[2], &[3, 4]];

#[derive(Clone, Copy, Debug)]
pub struct Trial {
    /// The puzzle that pays for the time.
    pub owner: u32,
    pub state: PackedState,
    pub end: End,
}

/// How much of the ladder a trial climbs. A contradiction or a solution stands either way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// Singles and locked candidates, while they find singles.
    Cheap,
    /// All 13 rungs, to a true stall.
    Whole,
}

/// Climbs from each trial's state, and leaves there the state where it ended.
pub fn climb_trials<P: Plane>(trials: &mut [Trial], reach: Reach, shares: &mut Shares) {
    let last_stage = if reach == Reach::Whole { SUBSET_STAGES.len() } else { CHEAP };
    let mut planes = Box::new((Board::<P>::EMPTY, Candidates::<P>::EMPTY));
    let (board, before) = &mut *planes;
    let (mut cascade, mut batch) = (Cascade::new(last_stage + 1, P::LANES), Vec::new());
    (0..trials.len()).for_each(|trial| cascade.push(CHEAP, trial));

    kernel!({
        while let Some(stage) = cascade.take_any(&mut batch) {
            let lanes = board.candidates.load(batch.iter().map(|&trial| &trials[trial].state.0));
            let mut dead = P::NONE;
            if stage != CHEAP {
                for &k in SUBSET_STAGES[stage - 1] {
                    for view in [View::Naked, View::Hidden, View::Fish] {
                        dead |=
                            subsets::sweep(&mut board.candidates, before, (view, k), lanes).dead;
                    }
                }
            }
            let thin =
                if cascade.has_waiting(CHEAP) || stage != CHEAP { batch.len() / 3 } else { 0 };
            let (dead, full, moving) = run_rounds(board, lanes, dead, thin);

            let states = board.candidates.unload();
            for (lane, &index) in batch.iter().enumerate() {
                let trial = &mut trials[index];
                if dead.has(lane) || full.has(lane) {
                    trial.end = if dead.has(lane) { End::Contradiction } else { End::Solved };
                    continue;
                }
                let state = PackedState(states.get(lane));
                let changed = std::mem::replace(&mut trial.state, state) != state;
                match (moving.has(lane), stage) {
                    (true, _) => cascade.push(CHEAP, index),
                    // Only stages that change nothing, one after another, prove a stall.
                    _ if changed && last_stage != CHEAP => cascade.push(CHEAP + 1, index),
                    _ if stage < last_stage => cascade.push(stage + 1, index),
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
    board.count();
    loop {
        let round = board.round();
        dead |= round.dead;
        let moving = lanes & round.moving & !(dead | round.full);
        if moving.count() <= thin {
            return (dead, round.full, moving);
        }
    }
}
