//! Moving the one-puzzle engine's grids and states into planes and out again.

use crate::board::{CellIndex, Grid};
use crate::solver::lanes::candidates::{CandidatePlanes, CellPlanes};
use crate::solver::lanes::plane::Plane;
use crate::solver::lanes::{PackedGrid, PackedState};
use crate::solver::scalar;

pub fn pack_grid(grid: &Grid) -> PackedGrid {
    PackedGrid::new(grid.as_classic().unwrap())
}

pub fn pack(state: &scalar::Candidates) -> PackedState {
    PackedState::new(|cell| state[cell])
}

/// Planes with one state in each of the first lanes.
pub fn load<P: Plane>(states: impl IntoIterator<Item = PackedState>) -> CandidatePlanes<P> {
    let states: Vec<PackedState> = states.into_iter().collect();
    let mut candidates = CandidatePlanes::EMPTY;
    candidates.load(states.iter().map(|state| &state.0));
    candidates
}

/// The state in each lane.
pub fn unload<P: Plane>(candidates: &CandidatePlanes<P>) -> Vec<PackedState> {
    let mut copy = *candidates;
    let records = copy.unload();
    (0..P::LANES).map(|lane| PackedState(records.get(lane))).collect()
}

/// The plane of the lanes below `count` for which `is_set` is true.
pub fn plane_of<P: Plane>(count: usize, mut is_set: impl FnMut(usize) -> bool) -> P {
    let mut plane = P::NONE;
    (0..count).filter(|&lane| is_set(lane)).for_each(|lane| plane.insert(lane));
    plane
}

/// The cells that are set in one lane.
pub fn cells_in<P: Plane>(cells: &CellPlanes<P>, lane: usize) -> Vec<CellIndex> {
    (0..81).filter(|&cell| cells[cell].has(lane)).map(CellIndex::new).collect()
}
