//! Rounds of propagation, against a climb of rungs 1 to 4.

use super::samples::{STATES, SampleState, cells};
use super::test_on_each_backend;
use super::vectors::{cells_in, load, pack, unload};
use crate::board::classic::CellSet;
use crate::solver::grading::{End, Technique};
use crate::solver::lanes::PackedState;
use crate::solver::lanes::plane::Plane;
use crate::solver::lanes::round::Propagator;
use crate::solver::scalar;

test_on_each_backend![
    rounds_end_where_singles_and_locked_candidates_do,
    a_round_reports_how_many_singles_it_found,
    a_round_reports_each_contradiction_that_it_leaves,
];

fn propagator<P: Plane>(states: &[SampleState]) -> Propagator<P> {
    let mut propagator = Propagator::EMPTY;
    propagator.candidates = load(states.iter().map(|state| pack(&state.candidates)));
    propagator.count();
    propagator
}

fn rounds_end_where_singles_and_locked_candidates_do<P: Plane>() {
    let mut ends = Vec::new();
    for states in STATES[..3000].chunks(P::LANES) {
        let mut propagator = propagator::<P>(states);
        let (mut dead, mut full) = (P::NONE, P::NONE);
        // This is far more rounds than any of these states needs.
        for _ in 0..81 {
            let round = propagator.round();
            (dead, full) = (dead | round.dead, round.full);
        }
        for (lane, (state, after)) in states.iter().zip(unload(&propagator.candidates)).enumerate()
        {
            let mut expected = state.candidates.clone();
            let end = scalar::climb(&mut expected, Technique::Claiming.and_below(), |_| {});
            assert_eq!(dead.has(lane), end == End::Contradiction);
            if end != End::Contradiction {
                assert_eq!((after, full.has(lane)), (pack(&expected), end == End::Solved));
                let settled = Vec::from_iter(cells().filter(|&cell| expected[cell].len() == 1));
                assert_eq!(cells_in(&propagator.settled, lane), settled);
            }
            // Backtracking relies on this, even after a contradiction.
            for (cell, digit) in state.candidates.to_grid().clues() {
                assert!(after.places(usize::from(digit.number() - 1)).contains_index(cell.index()));
            }
            ends.push(end);
        }
    }
    assert!([End::Contradiction, End::Solved, End::Stall].iter().all(|end| ends.contains(end)));
}

fn a_round_reports_how_many_singles_it_found<P: Plane>() {
    let mut counts = Vec::new();
    for states in STATES[..1024].chunks(P::LANES) {
        let mut propagator = propagator::<P>(states);
        let was_settled = propagator.settled;
        let round = propagator.round();
        for lane in (!round.dead).lanes() {
            let is_single = |cell: usize| propagator.settled[cell] | !propagator.free[cell];
            let count =
                (0..81).filter(|&cell| (is_single(cell) & !was_settled[cell]).has(lane)).count();
            assert_eq!(round.moving.has(lane), count >= 1);
            assert_eq!(round.found_many.has(lane), count >= 3);
            counts.push(count);
        }
    }
    assert!((0..=3).all(|count| counts.contains(&count)));
}

/// Whether a cell has no candidate, or a unit has no place for a digit.
fn is_contradictory(state: &PackedState, units: &[CellSet]) -> bool {
    let places = (0..9).map(|digit| state.places(digit));
    places.clone().fold(CellSet::EMPTY, |all, places| all | places) != CellSet::ALL
        || places.clone().any(|places| units.iter().any(|&unit| !places.meets(unit)))
}

/// A search takes a full lane that is not dead for a solution, so the report can't wait a round.
fn a_round_reports_each_contradiction_that_it_leaves<P: Plane>() {
    let geometry = STATES[0].candidates.geometry();
    let cell_set = |unit| {
        CellSet::from_bits(geometry.cells_of(unit).iter().map(|cell| 1 << cell.index()).sum())
    };
    let units: Vec<CellSet> = geometry.units().map(cell_set).collect();
    let mut contradictions = 0;
    for states in STATES.chunks(P::LANES) {
        let (mut propagator, mut dead) = (propagator::<P>(states), P::NONE);
        for _ in 0..8 {
            dead |= propagator.round().dead;
            for (lane, state) in unload(&propagator.candidates)[..states.len()].iter().enumerate() {
                if is_contradictory(state, &units) {
                    assert!(dead.has(lane));
                    contradictions += 1;
                }
            }
        }
    }
    assert!(contradictions > 0);
}
