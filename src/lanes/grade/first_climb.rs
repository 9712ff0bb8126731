//! The first climb of many puzzles, as a cascade of stages.

use super::cascade::Cascade;
use super::climbers::{Climbers, Notes, Stint};
use super::singles;
use crate::lanes::packed::{PackedGrid, PackedState};
use crate::lanes::plane::{Plane, kernel};
use crate::lanes::shares::Shares;
use crate::verdict::{FirstClimb, Technique, TechniqueSet};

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

/// Where a climb stalled. Unless the puzzle is unique, neither this nor its `climb` means anything.
#[derive(Clone, Copy, Debug)]
pub struct Stall {
    pub puzzle: u32,
    pub state: PackedState,
}

/// Climbs each puzzle from its clues, and returns the stalls. A puzzle that meets a contradiction has
/// neither a solution nor, perhaps, a stall.
pub fn first_climbs<P: Plane>(puzzles: &mut [Climbed], shares: &mut Shares) -> Vec<Stall> {
    let mut planes = Box::new(Climbers::<P>::EMPTY);
    let everyone: Vec<u32> = (0..puzzles.len() as u32).collect();
    let stalls = Run::new(Order::HiddenFirst, &mut planes, puzzles, shares).climb(&everyone);
    // Effort's steps meet the same states as the climb wherever a rung from 3 up is swept. But they
    // take hidden singles that naked singles could have replaced.
    let took_hidden =
        |&puzzle: &u32| puzzles[puzzle as usize].climb.rungs.contains(Technique::HiddenSingle);
    let doubtful: Vec<u32> = everyone.into_iter().filter(took_hidden).collect();
    Run::new(Order::NakedFirst, &mut planes, puzzles, shares).climb(&doubtful);
    stalls
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Order {
    HiddenFirst,
    NakedFirst,
}

#[derive(Clone, Copy)]
struct Waiting {
    puzzle: u32,
    state: PackedState,
    notes: Notes,
}

struct Run<'a, P> {
    order: Order,
    planes: &'a mut Climbers<P>,
    puzzles: &'a mut [Climbed],
    shares: &'a mut Shares,
    cascade: Cascade<Waiting>,
    stalls: Vec<Stall>,
}

impl<'a, P: Plane> Run<'a, P> {
    fn new(
        order: Order,
        planes: &'a mut Climbers<P>,
        puzzles: &'a mut [Climbed],
        shares: &'a mut Shares,
    ) -> Self {
        let cascade = Cascade::new(1 + SUBSET_STAGES.len(), P::LANES);
        Run { order, planes, puzzles, shares, cascade, stalls: Vec::new() }
    }

    fn climb(mut self, puzzles: &[u32]) -> Vec<Stall> {
        let mut batch = Vec::new();
        for fresh in puzzles.chunks(P::LANES) {
            let clues = fresh.iter().map(|&puzzle| &self.puzzles[puzzle as usize].clues.0);
            let lanes = self.planes.grids.load(clues);
            self.planes.start();
            self.work(CHEAP, fresh, lanes, puzzles.len() > P::LANES);
            while let Some(stage) = self.cascade.take_full(&mut batch) {
                self.resume(stage, &batch, true);
            }
        }
        while let Some(stage) = self.cascade.take_any(&mut batch) {
            self.resume(stage, &batch, self.cascade.has_waiting(CHEAP));
        }
        self.stalls
    }

    fn resume(&mut self, stage: usize, batch: &[Waiting], regroup: bool) {
        let lanes = self.planes.candidates.load(batch.iter().map(|waiting| &waiting.state.0));
        self.planes.notes.load(batch.iter().map(|waiting| &waiting.notes.0));
        let puzzles: Vec<u32> = batch.iter().map(|waiting| waiting.puzzle).collect();
        self.work(stage, &puzzles, lanes, regroup);
    }

    /// Runs a stage on the loaded lanes, and sends each puzzle where it goes next.
    fn work(&mut self, stage: usize, puzzles: &[u32], lanes: P, regroup: bool) {
        let Stint { moving, stuck } = match (stage, self.order) {
            (CHEAP, Order::HiddenFirst) => {
                self.planes.step_hidden_first(lanes, if regroup { puzzles.len() / 4 } else { 0 })
            }
            (CHEAP, Order::NakedFirst) => self.planes.step_naked_first(lanes),
            _ => self.planes.step_subsets(lanes, SUBSET_STAGES[stage - 1]),
        };
        kernel!({
            let ended = lanes & !(moving | stuck);
            if ended.any() && self.order == Order::HiddenFirst {
                self.save_solutions(puzzles, ended);
            }
            let notes = self.planes.notes.unload();
            for lane in ended.lanes() {
                self.order.record(
                    Notes(notes.get(lane)).climb(),
                    &mut self.puzzles[puzzles[lane] as usize],
                );
            }
            if (moving | stuck).any() {
                let states = self.planes.candidates.unload();
                for lane in (moving | stuck).lanes() {
                    let (state, notes) = (PackedState(states.get(lane)), Notes(notes.get(lane)));
                    let puzzle = puzzles[lane];
                    if moving.has(lane) {
                        self.cascade.push(CHEAP, Waiting { puzzle, state, notes });
                    } else if stage < SUBSET_STAGES.len() {
                        self.cascade.push(stage + 1, Waiting { puzzle, state, notes });
                    } else {
                        let mut climb = notes.climb();
                        climb.effort +=
                            FirstClimb::STALL_EFFORT * state.count_in(notes.open_cells());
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

impl Order {
    /// Keeps what a climb in this order can tell.
    #[inline(always)]
    fn record(self, met: FirstClimb, puzzle: &mut Climbed) {
        match self {
            Order::HiddenFirst => {
                puzzle.climb = met;
                // Any blank costs effort, and loses a candidate to a naked single.
                if met.effort > 0 {
                    puzzle.climb.rungs.insert(Technique::NakedSingle);
                }
            }
            Order::NakedFirst => {
                puzzle.climb.rungs -= TechniqueSet::only(Technique::HiddenSingle) - met.rungs
            }
        }
    }
}
