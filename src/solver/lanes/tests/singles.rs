//! The kernels of rungs 1 and 2, against one sweep of the one-puzzle engine.

use std::array::from_fn;

use super::samples::{STATES, SampleState, UNIQUE, cells};
use super::test_on_each_backend;
use super::vectors::{cells_in, load, pack, plane_of, unload};
use crate::board::{CellIndex, DigitSet, Member};
use crate::solver::grading::Technique;
use crate::solver::lanes::PackedState;
use crate::solver::lanes::candidates::{CandidatePlanes, CellPlanes};
use crate::solver::lanes::grade::singles;
use crate::solver::lanes::plane::Plane;
use crate::solver::scalar::{self, Pattern};

test_on_each_backend![
    naked_singles_are_found_and_filled,
    hidden_singles_are_found,
    only_a_solution_is_solved,
];

/// The candidates and the open cells of some states.
fn load_states<P: Plane>(states: &[SampleState]) -> (CandidatePlanes<P>, CellPlanes<P>) {
    let open = from_fn(|cell| {
        plane_of(states.len(), |lane| states[lane].candidates.is_open(CellIndex::new(cell)))
    });
    (load(states.iter().map(|state| pack(&state.candidates))), open)
}

fn candidates_of(state: &PackedState, cell: CellIndex) -> DigitSet {
    let has = |&digit: &usize| state.places(digit).contains_index(cell.index());
    (0..9).filter(has).map(Member::from_index).collect()
}

fn naked_singles_are_found_and_filled<P: Plane>() {
    let mut clashes = 0;
    for states in STATES[..3000].chunks(P::LANES) {
        let ((mut candidates, mut open), mut found) = (load_states::<P>(states), [P::NONE; 81]);
        let any = singles::find_naked(&candidates, &open, &mut found);
        singles::fill(&mut candidates, &mut open, &found);
        for (lane, (state, swept)) in states.iter().zip(unload(&candidates)).enumerate() {
            let before = &state.candidates;
            let naked = Vec::from_iter(before.open_cells().filter(|&cell| before[cell].len() <= 1));
            assert_eq!(any.has(lane), !naked.is_empty());
            assert_eq!(cells_in(&found, lane), naked);

            let mut expected = before.clone();
            scalar::sweep(Technique::NakedSingle, &mut expected);
            // Where two singles clash, the plain rule empties their cells and the kernel does not.
            for cell in cells().filter(|cell| !naked.contains(cell) || !expected[*cell].is_empty())
            {
                assert_eq!(candidates_of(&swept, cell), expected[cell]);
                assert_eq!(open[cell.index()].has(lane), expected.is_open(cell));
            }
            clashes += usize::from(swept != pack(&expected));
        }
    }
    assert!(clashes > 0);
}

fn hidden_singles_are_found<P: Plane>() {
    let mut clashes = 0;
    for states in STATES[..3000].chunks(P::LANES) {
        let ((mut candidates, open), mut found) = (load_states::<P>(states), [P::NONE; 81]);
        let any = singles::find_hidden(&mut candidates, &open, &mut found);
        for (lane, (state, swept)) in states.iter().zip(unload(&candidates)).enumerate() {
            let (before, mut hidden) = (&state.candidates, [DigitSet::EMPTY; 81]);
            scalar::find(Technique::HiddenSingle, before, &mut |pattern| {
                if let Pattern::HiddenSingle { cell, digit, .. } = pattern {
                    hidden[cell.index()].insert(digit);
                }
            });
            let with_hidden = Vec::from_iter(cells().filter(|c| !hidden[c.index()].is_empty()));
            assert_eq!(any.has(lane), !with_hidden.is_empty());
            assert_eq!(cells_in(&found, lane), with_hidden);

            let mut expected = before.clone();
            scalar::sweep(Technique::HiddenSingle, &mut expected);
            // The plain rule empties a cell that two digits need, and the kernel leaves it both.
            let or_both = |cell: CellIndex| expected[cell] | hidden[cell.index()];
            assert_eq!(swept, PackedState::new(or_both));
            clashes += usize::from(swept != pack(&expected));
        }
    }
    assert!(clashes > 0);
}

fn only_a_solution_is_solved<P: Plane>() {
    let mut states: Vec<_> = STATES[..1000].iter().map(|state| state.candidates.clone()).collect();
    // Swapping two cells breaks only the kinds of unit that they don't share, and swapping rows of
    // different bands breaks only boxes.
    for (first, sample) in (0..54).zip(UNIQUE.iter()) {
        for (distance, length) in [(1, 1), (9, 1), (27, 9)] {
            let (mut grid, first) = (sample.solution.clone(), first - first % length);
            (first..first + length).for_each(|cell| grid.numbers_mut().swap(cell, cell + distance));
            states.push(scalar::Candidates::of_clues(&grid));
        }
    }
    let mut solutions = 0;
    for states in states.chunks(P::LANES) {
        let solved = singles::is_solved(&load::<P>(states.iter().map(pack)));
        for (lane, state) in states.iter().enumerate() {
            assert_eq!(solved.has(lane), state.is_settled() && !state.is_contradictory());
            solutions += usize::from(solved.has(lane));
        }
    }
    assert!(solutions > 0);
}
