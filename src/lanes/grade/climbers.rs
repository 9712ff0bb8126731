//! A vector of puzzles on their first climb, which notes each rung that it uses and counts effort.

use super::{locked, singles, subsets};
use crate::board::Member;
use crate::lanes::candidates::{Candidates, Cells, Grids};
use crate::lanes::counting::{add, any_of, count_nine};
use crate::lanes::packed::{ALL_CELLS, CellSet};
use crate::lanes::plane::{Plane, kernel};
use crate::lanes::transpose::Sliced;
use crate::verdict::{FirstClimb, Technique, TechniqueSet};

const EFFORT_BITS: usize = 16;
/// Where the effort and the rungs lie in a lane's notes. The open cells come first.
const EFFORT_AT: usize = 96;
const RUNGS_AT: usize = EFFORT_AT + EFFORT_BITS;

/// What a climb carries besides its candidates: the open cells, the effort and the rungs used.
#[derive(Clone, Copy, Debug)]
pub struct Notes(pub [u64; 2]);

impl Notes {
    fn bits(self) -> u128 {
        u128::from(self.0[0]) | u128::from(self.0[1]) << 64
    }

    pub fn open_cells(self) -> CellSet {
        self.bits() & ALL_CELLS
    }

    pub fn climb(self) -> FirstClimb {
        let rungs = TechniqueSet::from_bits((self.bits() >> RUNGS_AT) as u32);
        FirstClimb { rungs, effort: u32::from((self.bits() >> EFFORT_AT) as u16) }
    }
}

pub struct Climbers<P> {
    pub candidates: Candidates<P>,
    pub notes: Sliced<P, 2>,
    pub grids: Grids<P>,
    before: Candidates<P>,
    hidden: Cells<P>,
    naked: Cells<P>,
}

/// The lanes that can take another cheap step, and those that need a subset or a fish.
pub struct Stint<P> {
    pub moving: P,
    pub stuck: P,
}

impl<P: Plane> Climbers<P> {
    pub const EMPTY: Self = Climbers {
        candidates: Candidates::EMPTY,
        notes: Sliced::EMPTY,
        grids: Grids::EMPTY,
        before: Candidates::EMPTY,
        hidden: [P::NONE; 81],
        naked: [P::NONE; 81],
    };

    /// Starts from the puzzles in `grids`, with their clues filled.
    pub fn start(&mut self) {
        self.candidates.start(P::ALL, &self.grids, &mut self.naked);
        self.notes = Sliced::EMPTY;
        *open_cells(&mut self.notes) = [P::ALL; 81];
        singles::fill(&mut self.candidates, open_cells(&mut self.notes), &self.naked);
    }

    /// Takes the steps that define effort: hidden singles, else naked singles, else rung 3 or 4.
    /// Stops when no more than `thin` lanes are moving.
    pub fn step_hidden_first(&mut self, lanes: P, thin: usize) -> Stint<P> {
        kernel!({
            let (mut moving, mut waiting, mut stuck) = (lanes & self.has_open(), P::NONE, P::NONE);
            while (moving | waiting).count() > thin {
                let open_count = self.count_open();
                let open = open_cells(&mut self.notes);
                let hidden = singles::find_hidden(&mut self.candidates, open, &mut self.hidden);
                let naked = singles::find_naked(&self.candidates, open, &mut self.naked);
                for (filling, &naked) in self.hidden.iter_mut().zip(&self.naked) {
                    *filling |= naked & !hidden;
                }
                singles::fill(&mut self.candidates, open, &self.hidden);
                self.note(Technique::HiddenSingle, hidden);

                waiting |= moving & !(hidden | naked);
                moving &= hidden | naked;
                // A sweep costs the same for one lane as for all, so lanes wait for company.
                if 2 * waiting.count() > moving.count() {
                    let swept = self.sweep_locked(waiting);
                    (moving, stuck, waiting) =
                        (moving | swept, stuck | (waiting & !swept), P::NONE);
                }
                self.add_effort(moving, open_count);
                moving &= self.has_open();
            }
            Stint { moving: moving | waiting, stuck }
        })
    }

    /// Climbs in the ladder's own order, only to learn whether a hidden single is ever needed.
    pub fn step_naked_first(&mut self, lanes: P) -> Stint<P> {
        kernel!({
            let (mut moving, mut stuck) = (lanes, P::NONE);
            while moving.any() {
                let open = open_cells(&mut self.notes);
                while (moving & singles::find_naked(&self.candidates, open, &mut self.naked)).any()
                {
                    singles::fill(&mut self.candidates, open, &self.naked);
                }

                let hidden = singles::find_hidden(&mut self.candidates, open, &mut self.hidden);
                self.note(Technique::HiddenSingle, moving & hidden);
                let waiting = moving & !hidden & self.has_open();
                moving = self.sweep_locked(waiting);
                stuck |= waiting & !moving;
            }
            Stint { moving, stuck }
        })
    }

    /// Sweeps in each lane the lowest of some rungs from 5 up that changes something.
    pub fn step_subsets(&mut self, lanes: P, rungs: &[Technique]) -> Stint<P> {
        kernel!({
            let mut stuck = lanes;
            for &rung in rungs {
                if let Some(subsets) = rung.as_subsets().filter(|_| stuck.any()) {
                    let swept =
                        subsets::sweep(&mut self.candidates, &mut self.before, subsets, stuck);
                    self.note(rung, swept.changed);
                    stuck &= !swept.changed;
                }
            }
            let (moving, open_count) = (lanes & !stuck, self.count_open());
            self.add_effort(moving, open_count);
            Stint { moving, stuck }
        })
    }

    #[inline(always)]
    fn sweep_locked(&mut self, lanes: P) -> P {
        let mut stuck = lanes;
        for rung in [Technique::Pointing, Technique::Claiming] {
            if stuck.any() {
                let changed = locked::sweep(&mut self.candidates, rung, stuck);
                self.note(rung, changed);
                stuck &= !changed;
            }
        }
        lanes & !stuck
    }

    #[inline(always)]
    fn note(&mut self, rung: Technique, lanes: P) {
        self.notes.planes_mut()[RUNGS_AT + rung.index()] |= lanes;
    }

    #[inline(always)]
    fn has_open(&mut self) -> P {
        any_of(*open_cells(&mut self.notes))
    }

    #[inline(always)]
    fn count_open(&mut self) -> [P; 7] {
        let mut count = [P::NONE; 7];
        for &row in open_cells(&mut self.notes).as_chunks::<9>().0 {
            count = add(&count, &count_nine(row));
        }
        count
    }

    #[inline(always)]
    fn add_effort(&mut self, lanes: P, mut open_count: [P; 7]) {
        for bit in &mut open_count {
            *bit &= lanes;
        }
        let effort = &mut self.notes.planes_mut()[EFFORT_AT..RUNGS_AT];
        let sum: [P; EFFORT_BITS] = add(effort, &open_count);
        effort.copy_from_slice(&sum);
    }
}

#[inline(always)]
fn open_cells<P: Plane>(notes: &mut Sliced<P, 2>) -> &mut Cells<P> {
    notes.planes_mut().first_chunk_mut().expect("128 planes hold 81")
}
