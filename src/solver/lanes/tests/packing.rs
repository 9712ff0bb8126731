//! Packing and transposing, against reading one bit or one cell at a time.

use std::array::from_fn;

use super::samples::{DAMAGED, STATES, cells, random};
use super::test_on_each_backend;
use super::vectors::{cells_in, load, pack, pack_grid, plane_of, unload};
use crate::board::classic::CellSet;
use crate::board::{CellIndex, Digit, DigitSet, Member};
use crate::solver::lanes::PackedGrid;
use crate::solver::lanes::candidates::GridPlanes;
use crate::solver::lanes::plane::Plane;
use crate::solver::lanes::transpose::Sliced;
use crate::solver::scalar::Candidates;
use crate::support::random::mix;

test_on_each_backend![
    each_bit_of_a_record_goes_to_its_plane_and_back,
    starting_from_clues_changes_only_the_given_lanes,
    writing_grids_changes_only_the_given_lanes,
];

fn cell_set(is_member: impl Fn(CellIndex) -> bool) -> CellSet {
    CellSet::from_bits(cells().filter(|&cell| is_member(cell)).map(|cell| 1 << cell.index()).sum())
}

#[test]
fn a_packed_grid_keeps_every_cell() {
    for grid in DAMAGED.iter() {
        let packed = pack_grid(grid);
        assert_eq!(from_fn::<u8, 81, _>(|cell| packed.get(cell)), grid.numbers());
        assert_eq!(&packed.to_grid(), grid);
    }
}

#[test]
fn a_packed_state_keeps_every_candidate() {
    for state in STATES[..500].iter().map(|state| &state.candidates) {
        let packed = pack(state);
        for digit in 0..9 {
            let places = cell_set(|cell| state[cell].contains(Digit::from_index(digit)));
            assert_eq!(packed.places(digit), places);
        }
        let unsettled = cell_set(|cell| state[cell].len() > 1);
        let pairs = cell_set(|cell| state[cell].len() == 2);
        assert_eq!(packed.unsettled_and_pairs(), (unsettled, pairs));
        assert_eq!(packed.count_in(pairs), 2 * pairs.len() as u32);
    }
}

#[test]
fn an_assumption_changes_only_its_cell() {
    for state in STATES[..20].iter().map(|state| &state.candidates) {
        for (cell, digit) in cells().flat_map(|cell| state[cell].iter().map(move |d| (cell, d))) {
            let (mut if_true, mut if_false) = (state.clone(), state.clone());
            if_true.keep_only(cell, digit);
            if_false.remove(cell, DigitSet::only(digit));
            assert_eq!(pack(state).assuming(cell.index(), digit.index(), true), pack(&if_true));
            assert_eq!(pack(state).assuming(cell.index(), digit.index(), false), pack(&if_false));
        }
    }
}

fn each_bit_of_a_record_goes_to_its_plane_and_back<P: Plane>() {
    for count in [0, 1, 63, 64, P::LANES / 2 + 1, P::LANES - 1, P::LANES] {
        let records: Vec<[u64; 3]> =
            (0..count).map(|lane| from_fn(|word| mix((3 * lane + word) as u64))).collect();
        let mut sliced = Sliced::<P, 3>::EMPTY;
        assert!(sliced.load(records.iter()).lanes().eq(0..count));
        for (lane, record) in records.iter().enumerate() {
            for (bit, plane) in sliced.planes().iter().enumerate() {
                assert_eq!(plane.has(lane), record[bit / 64] >> (bit % 64) & 1 == 1);
            }
        }
        let unloaded = sliced.unload();
        assert_eq!((0..count).map(|lane| unloaded.get(lane)).collect::<Vec<_>>(), records);
    }
}

/// Planes with one of the damaged puzzles in each lane.
fn damaged_grids<P: Plane>() -> GridPlanes<P> {
    let packed: Vec<PackedGrid> = DAMAGED[..P::LANES].iter().map(pack_grid).collect();
    let mut grids = GridPlanes::EMPTY;
    grids.load(packed.iter().map(|grid| &grid.0));
    grids
}

fn starting_from_clues_changes_only_the_given_lanes<P: Plane>() {
    let random = &mut random(5);
    let lanes: P = plane_of(P::LANES, |_| random.below(2) == 0);
    let mut candidates = load(STATES[..P::LANES].iter().map(|state| pack(&state.candidates)));
    let mut clues = [P::ALL; 81];
    candidates.start(lanes, &damaged_grids(), &mut clues);
    for (lane, state) in unload(&candidates).into_iter().enumerate() {
        let expected = if lanes.has(lane) {
            let clues = DAMAGED[lane].clues().map(|(cell, _)| cell).collect();
            (pack(&Candidates::of_clues(&DAMAGED[lane])), clues)
        } else {
            (pack(&STATES[lane].candidates), cells().collect())
        };
        assert_eq!((state, cells_in(&clues, lane)), expected);
    }
}

fn writing_grids_changes_only_the_given_lanes<P: Plane>() {
    let random = &mut random(6);
    let lanes: P = plane_of(P::LANES, |_| random.below(2) == 0);
    let candidates = load(STATES[..P::LANES].iter().map(|state| pack(&state.candidates)));
    let settled = from_fn(|cell| {
        plane_of(P::LANES, |lane| STATES[lane].candidates[CellIndex::new(cell)].len() == 1)
    });
    let mut grids = damaged_grids();
    candidates.write_grids(lanes, &settled, &mut grids);
    let grids = grids.unload();
    for lane in 0..P::LANES {
        let expected =
            if lanes.has(lane) { STATES[lane].candidates.to_grid() } else { DAMAGED[lane].clone() };
        assert_eq!(PackedGrid(grids.get(lane)).to_grid(), expected);
    }
}
