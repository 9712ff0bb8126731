//! The steps of the first climb, for one vector of puzzles. Each lane logs the rungs that it uses
//! and adds up its effort.

use super::{locked, singles, subsets};
use crate::board::Member;
use crate::board::classic::CellSet;
use crate::solver::grading::{FirstClimb, Technique, TechniqueSet};
use crate::solver::lanes::candidates::{CandidatePlanes, CellPlanes, GridPlanes};
use crate::solver::lanes::counting::{add, count_cells};
use crate::solver::lanes::plane::{Plane, kernel};
use crate::solver::lanes::transpose::Sliced;

const EFFORT_BITS: usize = 16;
/// The first bit of the effort, and of the rungs, in a [`ClimbLog`]. Bits 0 to 80 are the open
/// cells.
const EFFORT_AT: usize = 96;
const RUNGS_AT: usize = EFFORT_AT + EFFORT_BITS;

/// One puzzle's progress, apart from its candidates: its open cells, its effort so far and the
/// rungs that it has used.
#[derive(Clone, Copy, Debug)]
pub struct ClimbLog(pub [u64; 2]);

impl ClimbLog {
    fn bits(self) -> u128 {
        u128::from(self.0[0]) | u128::from(self.0[1]) << 64
    }

    pub fn open_cells(self) -> CellSet {
        CellSet::from_bits(self.bits())
    }

    pub fn climb(self) -> FirstClimb {
        let rungs = TechniqueSet::from_bits((self.bits() >> RUNGS_AT) as u32);
        FirstClimb { rungs, effort: u32::from((self.bits() >> EFFORT_AT) as u16) }
    }
}

/// The state of one climb in each lane.
pub struct Climbers<P> {
    pub candidates: CandidatePlanes<P>,
    pub log: Sliced<P, 2>,
    pub grids: GridPlanes<P>,
    before: CandidatePlanes<P>,
    hidden: CellPlanes<P>,
    naked: CellPlanes<P>,
}

/// The lanes that a stage did not finish. Those that are `moving` go back to the cheap stage. Those
/// that are `stuck` got nothing from this stage's rungs, and need higher ones.
pub struct StageResult<P> {
    pub moving: P,
    pub stuck: P,
}

impl<P: Plane> Climbers<P> {
    pub const EMPTY: Self = Climbers {
        candidates: CandidatePlanes::EMPTY,
        log: Sliced::EMPTY,
        grids: GridPlanes::EMPTY,
        before: CandidatePlanes::EMPTY,
        hidden: [P::NONE; 81],
        naked: [P::NONE; 81],
    };

    /// Starts from the puzzles in `grids`, with their clues filled.
    pub fn start(&mut self) {
        self.candidates.start(P::ALL, &self.grids, &mut self.naked);
        self.log = Sliced::EMPTY;
        *open_cells(&mut self.log) = [P::ALL; 81];
        singles::fill(&mut self.candidates, open_cells(&mut self.log), &self.naked);
    }

    /// Takes the steps that define effort: hidden singles, or else naked singles, or else rung 3 or
    /// 4. It stops when at most `stop_at` lanes can still take one.
    pub fn step_hidden_first(&mut self, lanes: P, stop_at: usize) -> StageResult<P> {
        kernel!({
            let (mut moving, mut waiting, mut stuck) = (lanes & self.has_open(), P::NONE, P::NONE);
            while (moving | waiting).count() > stop_at {
                let open_count = self.count_open();
                let open = open_cells(&mut self.log);
                let hidden = singles::find_hidden(&mut self.candidates, open, &mut self.hidden);
                let naked = singles::find_naked(&self.candidates, open, &mut self.naked);
                for (filling, &naked) in self.hidden.iter_mut().zip(&self.naked) {
                    *filling |= naked & !hidden;
                }
                singles::fill(&mut self.candidates, open, &self.hidden);
                self.mark_used(Technique::HiddenSingle, hidden);

                waiting |= moving & !(hidden | naked);
                moving &= hidden | naked;
                // A sweep costs as much for one lane as for all, so it is put off until a third of
                // the lanes need it.
                if 2 * waiting.count() > moving.count() {
                    let swept = self.sweep_locked(waiting);
                    (moving, stuck, waiting) =
                        (moving | swept, stuck | (waiting & !swept), P::NONE);
                }
                self.add_effort(moving, open_count);
                moving &= self.has_open();
            }
            StageResult { moving: moving | waiting, stuck }
        })
    }

    /// Climbs rungs 1 to 4 in the ladder's own order, to learn whether a hidden single is needed. A
    /// lane ends as soon as it needs one.
    pub fn step_naked_first(&mut self, lanes: P) -> StageResult<P> {
        kernel!({
            let (mut moving, mut stuck) = (lanes, P::NONE);
            while moving.any() {
                let open = open_cells(&mut self.log);
                while (moving & singles::find_naked(&self.candidates, open, &mut self.naked)).any()
                {
                    singles::fill(&mut self.candidates, open, &self.naked);
                }

                let hidden = singles::find_hidden(&mut self.candidates, open, &mut self.hidden);
                self.mark_used(Technique::HiddenSingle, moving & hidden);
                let waiting = moving & !hidden & self.has_open();
                moving = self.sweep_locked(waiting);
                stuck |= waiting & !moving;
            }
            StageResult { moving, stuck }
        })
    }

    /// In each lane, sweeps the first of `rungs` that changes something. All must be subsets or
    /// fish.
    pub fn step_subsets(&mut self, lanes: P, rungs: &[Technique]) -> StageResult<P> {
        kernel!({
            let mut stuck = lanes;
            for &rung in rungs {
                if let Some(subsets) = rung.as_subsets().filter(|_| stuck.any()) {
                    let swept = subsets::sweep(
                        &mut self.candidates,
                        Some(&mut self.before),
                        subsets,
                        stuck,
                    );
                    self.mark_used(rung, swept.changed);
                    stuck &= !swept.changed;
                }
            }
            let (moving, open_count) = (lanes & !stuck, self.count_open());
            self.add_effort(moving, open_count);
            StageResult { moving, stuck }
        })
    }

    /// Sweeps pointing, or claiming where pointing changes nothing. Returns the lanes that changed.
    #[inline(always)]
    fn sweep_locked(&mut self, lanes: P) -> P {
        let mut stuck = lanes;
        for rung in [Technique::Pointing, Technique::Claiming] {
            if stuck.any() {
                let changed = locked::sweep(&mut self.candidates, rung, stuck);
                self.mark_used(rung, changed);
                stuck &= !changed;
            }
        }
        lanes & !stuck
    }

    #[inline(always)]
    fn mark_used(&mut self, rung: Technique, lanes: P) {
        self.log.planes_mut()[RUNGS_AT + rung.index()] |= lanes;
    }

    #[inline(always)]
    fn has_open(&mut self) -> P {
        let mut any = P::NONE;
        for &open in &*open_cells(&mut self.log) {
            any |= open;
        }
        any
    }

    #[inline(always)]
    fn count_open(&mut self) -> [P; 7] {
        count_cells(open_cells(&mut self.log))
    }

    #[inline(always)]
    fn add_effort(&mut self, lanes: P, mut open_count: [P; 7]) {
        for bit in &mut open_count {
            *bit &= lanes;
        }
        let effort = &mut self.log.planes_mut()[EFFORT_AT..RUNGS_AT];
        let sum: [P; EFFORT_BITS] = add(effort, &open_count);
        effort.copy_from_slice(&sum);
    }
}

#[inline(always)]
fn open_cells<P: Plane>(log: &mut Sliced<P, 2>) -> &mut CellPlanes<P> {
    log.planes_mut().first_chunk_mut().expect("128 planes hold 81")
}
