//! The first climb of many puzzles. The rungs are grouped into stages by cost, and puzzles move
//! between the stages through a [`Cascade`].

use super::cascade::Cascade;
use super::climbers::{ClimbLog, Climbers, StageResult};
use super::singles;
use crate::solver::grading::{FirstClimb, Technique, TechniqueSet};
use crate::solver::lanes::packed::{PackedGrid, PackedState};
use crate::solver::lanes::plane::{Plane, kernel};
use crate::solver::lanes::shares::Shares;

/// The stage of singles, pointing and claiming. Stage `n + 1` sweeps `SUBSET_STAGES[n]`.
const CHEAP: usize = 0;
const SUBSET_STAGES: [&[Technique]; 3] = {
    use Technique::*;
    [
        &[NakedPair],
        &[NakedTriple, XWing, HiddenPair],
        &[Swordfish, HiddenTriple, NakedQuad, Jellyfish, HiddenQuad],
    ]
};

/// A puzzle, and how far its first climb has got.
#[derive(Clone, Copy, Debug)]
pub struct Climbed {
    pub clues: PackedGrid,
    pub climb: FirstClimb,
    /// The solution, if the climb reached it.
    pub solution: Option<PackedGrid>,
}

/// The state in which a puzzle's first climb stalled. If the puzzle is not unique, neither this nor
/// its [`Climbed::climb`] means anything.
#[derive(Clone, Copy, Debug)]
pub struct Stall {
    pub puzzle: u32,
    pub state: PackedState,
}

/// Climbs each puzzle from its clues, and returns the stalls. A puzzle that meets a contradiction
/// gets no solution, and may or may not be among the stalls.
pub fn first_climbs<P: Plane>(puzzles: &mut [Climbed], shares: &mut Shares) -> Vec<Stall> {
    let mut planes = Box::new(Climbers::<P>::EMPTY);
    let all: Vec<u32> = (0..puzzles.len() as u32).collect();
    let stalls = Pass::new(SinglesOrder::HiddenFirst, &mut planes, puzzles, shares).climb(&all);
    // The first pass takes hidden singles first, as effort's definition does. It sweeps rungs 3 and
    // up on the same states as the ladder would, so it records those correctly. But it may take a
    // hidden single where naked singles would have been enough, so a second pass in the ladder's
    // own order finds out whether hidden singles are really needed.
    let took_hidden =
        |&puzzle: &u32| puzzles[puzzle as usize].climb.rungs.contains(Technique::HiddenSingle);
    let to_check: Vec<u32> = all.into_iter().filter(took_hidden).collect();
    Pass::new(SinglesOrder::NakedFirst, &mut planes, puzzles, shares).climb(&to_check);
    stalls
}

/// Which kind of single a pass prefers.
#[derive(Clone, Copy, PartialEq, Eq)]
enum SinglesOrder {
    HiddenFirst,
    NakedFirst,
}

/// A puzzle that waits for its next stage.
#[derive(Clone, Copy)]
struct Queued {
    puzzle: u32,
    state: PackedState,
    log: ClimbLog,
}

/// One pass over some puzzles, with singles taken in one order.
struct Pass<'a, P> {
    order: SinglesOrder,
    planes: &'a mut Climbers<P>,
    puzzles: &'a mut [Climbed],
    shares: &'a mut Shares,
    cascade: Cascade<Queued>,
    stalls: Vec<Stall>,
}

impl<'a, P: Plane> Pass<'a, P> {
    fn new(
        order: SinglesOrder,
        planes: &'a mut Climbers<P>,
        puzzles: &'a mut [Climbed],
        shares: &'a mut Shares,
    ) -> Self {
        let cascade = Cascade::new(1 + SUBSET_STAGES.len(), P::LANES);
        Pass { order, planes, puzzles, shares, cascade, stalls: Vec::new() }
    }

    fn climb(mut self, puzzles: &[u32]) -> Vec<Stall> {
        let mut batch = Vec::new();
        for fresh in puzzles.chunks(P::LANES) {
            let clues = fresh.iter().map(|&puzzle| &self.puzzles[puzzle as usize].clues.0);
            let lanes = self.planes.grids.load(clues);
            self.planes.start();
            self.run_stage(CHEAP, fresh, lanes, puzzles.len() > P::LANES);
            while let Some(stage) = self.cascade.take_full(&mut batch) {
                self.resume(stage, &batch, true);
            }
        }
        while let Some(stage) = self.cascade.take_any(&mut batch) {
            self.resume(stage, &batch, self.cascade.has_waiting(CHEAP));
        }
        self.stalls
    }

    /// Loads queued puzzles into lanes, and runs a stage on them.
    fn resume(&mut self, stage: usize, batch: &[Queued], regroup: bool) {
        let lanes = self.planes.candidates.load(batch.iter().map(|queued| &queued.state.0));
        self.planes.log.load(batch.iter().map(|queued| &queued.log.0));
        let puzzles: Vec<u32> = batch.iter().map(|queued| queued.puzzle).collect();
        self.run_stage(stage, &puzzles, lanes, regroup);
    }

    /// Runs a stage on the loaded lanes. Each puzzle then ends, goes back to the cheap stage if it
    /// made progress, or goes on to the next stage if it made none. With `regroup`, the cheap stage
    /// stops early once most of its lanes are idle.
    fn run_stage(&mut self, stage: usize, puzzles: &[u32], lanes: P, regroup: bool) {
        let StageResult { moving, stuck } = match (stage, self.order) {
            (CHEAP, SinglesOrder::HiddenFirst) => {
                self.planes.step_hidden_first(lanes, if regroup { puzzles.len() / 4 } else { 0 })
            }
            (CHEAP, SinglesOrder::NakedFirst) => self.planes.step_naked_first(lanes),
            _ => self.planes.step_subsets(lanes, SUBSET_STAGES[stage - 1]),
        };
        kernel!({
            let ended = lanes & !(moving | stuck);
            if ended.any() && self.order == SinglesOrder::HiddenFirst {
                self.save_solutions(puzzles, ended);
            }
            let log = self.planes.log.unload();
            for lane in ended.lanes() {
                self.order.record(
                    ClimbLog(log.get(lane)).climb(),
                    &mut self.puzzles[puzzles[lane] as usize],
                );
            }
            if (moving | stuck).any() {
                let states = self.planes.candidates.unload();
                for lane in (moving | stuck).lanes() {
                    let (state, log) = (PackedState(states.get(lane)), ClimbLog(log.get(lane)));
                    let puzzle = puzzles[lane];
                    if moving.has(lane) {
                        self.cascade.push(CHEAP, Queued { puzzle, state, log });
                    } else if stage < SUBSET_STAGES.len() {
                        self.cascade.push(stage + 1, Queued { puzzle, state, log });
                    } else {
                        let mut climb = log.climb();
                        climb.effort += FirstClimb::STALL_EFFORT * state.count_in(log.open_cells());
                        self.order.record(climb, &mut self.puzzles[puzzle as usize]);
                        self.stalls.push(Stall { puzzle, state });
                    }
                }
            }
        });
        self.shares.charge_lap(puzzles.iter().copied());
    }

    #[inline(always)]
    fn save_solutions(&mut self, puzzles: &[u32], ended: P) {
        let solved = ended & singles::is_solved(&self.planes.candidates);
        self.planes.candidates.write_grids(solved, &[P::ALL; 81], &mut self.planes.grids);
        let solutions = self.planes.grids.unload();
        for lane in solved.lanes() {
            self.puzzles[puzzles[lane] as usize].solution = Some(PackedGrid(solutions.get(lane)));
        }
    }
}

impl SinglesOrder {
    /// Stores the result of a pass in this order. The second pass only corrects whether hidden
    /// singles were used.
    #[inline(always)]
    fn record(self, climb: FirstClimb, puzzle: &mut Climbed) {
        match self {
            SinglesOrder::HiddenFirst => {
                puzzle.climb = climb;
                // A puzzle has effort exactly if it has a blank, and then the ladder's first sweep
                // is of naked singles, since the clues remove candidates from that blank.
                if climb.effort > 0 {
                    puzzle.climb.rungs.insert(Technique::NakedSingle);
                }
            }
            SinglesOrder::NakedFirst => {
                puzzle.climb.rungs -= TechniqueSet::only(Technique::HiddenSingle) - climb.rungs
            }
        }
    }
}
