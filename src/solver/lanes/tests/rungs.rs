//! The kernels of rungs 3 to 13, against sweeps of the one-puzzle engine.

use std::sync::LazyLock;

use super::samples::{STATES, SampleState};
use super::test_on_each_backend;
use super::vectors::{load, pack, plane_of, unload};
use crate::solver::grading::{End, Technique};
use crate::solver::lanes::candidates::{CandidatePlanes, GridPlanes};
use crate::solver::lanes::grade::subsets::Sweep;
use crate::solver::lanes::grade::{locked, matching, subsets, triples};
use crate::solver::lanes::plane::Plane;
use crate::solver::lanes::{PackedGrid, PackedState};
use crate::solver::scalar;

test_on_each_backend![
    each_kernel_makes_one_sweep_of_its_rung,
    a_sweep_changes_only_the_given_lanes,
    no_sweep_loses_the_solution,
    matching_does_the_work_of_all_subsets_and_fish,
    triples_stall_where_naked_pairs_and_triples_do,
];

const RUNGS: &[Technique] = Technique::LADDER.split_at(Technique::Pointing as usize).1;

/// Numbers of lanes in use. When all of them are in the first word, several tables are swept at once.
fn fillings<P: Plane>() -> [usize; 2] {
    [P::LANES, 60]
}

fn sweep<P: Plane>(rung: Technique, candidates: &mut CandidatePlanes<P>, lanes: P) -> Sweep<P> {
    match rung.as_subsets() {
        Some(subsets) => {
            subsets::sweep(candidates, Some(&mut { CandidatePlanes::EMPTY }), subsets, lanes)
        }
        None => Sweep { changed: locked::sweep(candidates, rung, lanes), dead: P::NONE },
    }
}

/// A state, and what one plain sweep makes of it.
struct SweepCase {
    state: &'static SampleState,
    before: PackedState,
    after: PackedState,
}

/// For each of [`RUNGS`], the states on which its kernel promises to be exact: those with no
/// single, no visible contradiction, and no smaller subset of the same kind. Some have no solution.
static CASES: LazyLock<Vec<Vec<SweepCase>>> = LazyLock::new(|| {
    let mut cases: Vec<Vec<SweepCase>> = RUNGS.iter().map(|_| Vec::new()).collect();
    for state in STATES.iter().filter(|state| !state.candidates.is_contradictory()) {
        let mut copy = state.candidates.clone();
        if Technique::HiddenSingle.and_below().iter().any(|&rung| scalar::sweep(rung, &mut copy)) {
            continue;
        }
        let (before, mut views_with_work) = (pack(&state.candidates), Vec::new());
        for (&rung, cases) in RUNGS.iter().zip(&mut cases) {
            let view = rung.as_subsets().map(|(view, _)| view);
            if view.is_none_or(|view| !views_with_work.contains(&view)) {
                let mut after = state.candidates.clone();
                if scalar::sweep(rung, &mut after) {
                    views_with_work.extend(view);
                }
                cases.push(SweepCase { state, before, after: pack(&after) });
            }
        }
    }
    cases
});

fn each_kernel_makes_one_sweep_of_its_rung<P: Plane>() {
    let mut contradictions = 0;
    for (&rung, cases) in RUNGS.iter().zip(CASES.iter()) {
        let changes = cases.iter().filter(|case| case.before != case.after).count();
        assert!(changes >= 10, "only {changes} states have a {rung}");
        for cases in fillings::<P>().into_iter().flat_map(|lanes| cases.chunks(lanes)) {
            let mut candidates = load(cases.iter().map(|case| case.before));
            let swept = sweep(rung, &mut candidates, P::first_lanes(cases.len()));
            for (lane, (case, after)) in cases.iter().zip(unload(&candidates)).enumerate() {
                if swept.dead.has(lane) {
                    let state = &mut case.state.candidates.clone();
                    let end = scalar::climb(state, Technique::LADDER, |_| {});
                    assert_eq!(end, End::Contradiction, "{rung}");
                    contradictions += 1;
                } else {
                    assert_eq!(after, case.after, "{rung}");
                    assert_eq!(swept.changed.has(lane), case.before != case.after, "{rung}");
                }
            }
        }
    }
    assert!(contradictions > 0);
}

fn a_sweep_changes_only_the_given_lanes<P: Plane>() {
    let before: Vec<_> = STATES[..P::LANES].iter().map(|state| pack(&state.candidates)).collect();
    let thirds = fillings::<P>().map(|lanes| plane_of::<P>(lanes, |lane| lane % 3 == 0));
    for (&rung, lanes) in RUNGS.iter().flat_map(|rung| thirds.map(|lanes| (rung, lanes))) {
        let mut candidates = load(before.iter().copied());
        let Sweep { changed, dead } = sweep(rung, &mut candidates, lanes);
        assert!(!((changed | dead) & !lanes).any(), "{rung}");
        for (lane, after) in unload(&candidates).into_iter().enumerate() {
            assert_eq!(after != before[lane], changed.has(lane), "{rung}");
        }
    }
}

/// Trials and digs also sweep states on which a kernel is not exact, such as those with singles.
fn no_sweep_loses_the_solution<P: Plane>() {
    for states in solvable_states(1024).chunks(P::LANES) {
        let solutions = load_solutions::<P>(states);
        for &rung in RUNGS {
            let mut candidates = load(states.iter().map(|state| pack(&state.candidates)));
            assert!(!sweep(rung, &mut candidates, P::ALL).dead.any(), "{rung}");
            for (&solution, &kept) in solutions.planes().iter().zip(candidates.planes()) {
                assert!(!(solution & !kept).any(), "{rung}");
            }
        }
    }
}

fn solvable_states(count: usize) -> Vec<&'static SampleState> {
    STATES.iter().filter(|state| state.is_solvable()).take(count).collect()
}

fn load_solutions<P: Plane>(states: &[&SampleState]) -> CandidatePlanes<P> {
    load(states.iter().map(|state| pack(&scalar::Candidates::of_clues(state.solution))))
}

fn matching_does_the_work_of_all_subsets_and_fish<P: Plane>() {
    const COUNT: usize = 2048;
    // A single is a subset of one, so matching finds those too.
    static EXPECTED: LazyLock<Vec<PackedState>> = LazyLock::new(|| {
        let rungs = [&Technique::LADDER[..2], &RUNGS[2..]].concat();
        let climb = |state: &SampleState| {
            let mut state = state.candidates.clone();
            scalar::climb(&mut state, &rungs, |_| {});
            pack(&state)
        };
        solvable_states(COUNT).into_iter().map(climb).collect()
    });
    let states = solvable_states(COUNT);
    let chunks = |lanes| states.chunks(lanes).zip(EXPECTED.chunks(lanes));
    for (states, expected) in fillings::<P>().into_iter().flat_map(chunks) {
        let solutions = load_solutions::<P>(states);
        let mut candidates = load(states.iter().map(|state| pack(&state.candidates)));
        let mut previous = Vec::new();
        while previous != unload(&candidates) {
            previous = unload(&candidates);
            matching::sweep(&mut candidates, &solutions, P::first_lanes(states.len()));
        }
        previous.iter().zip(expected).for_each(|(state, expected)| assert_eq!(state, expected));
    }
}

fn triples_stall_where_naked_pairs_and_triples_do<P: Plane>() {
    let of_rung = |rung: Technique| &CASES[rung as usize - Technique::Pointing as usize];
    let solvable = |rung| of_rung(rung).iter().filter(|case| case.state.is_solvable());
    let with_pair = solvable(Technique::NakedPair).filter(|case| case.before != case.after);
    let cases = Vec::from_iter(with_pair.chain(solvable(Technique::NakedTriple)));
    let with_triple = solvable(Technique::NakedTriple).filter(|case| case.before != case.after);
    assert!(with_triple.count() >= 10);

    for cases in cases.chunks(P::LANES) {
        let packed =
            |case: &&SweepCase| PackedGrid::new(case.state.solution.as_classic().unwrap()).0;
        let mut solutions = GridPlanes::<P>::EMPTY;
        solutions.load(Vec::from_iter(cases.iter().map(packed)).iter());
        let mut candidates = load(cases.iter().map(|case| case.before));
        let right = load_solutions::<P>(&Vec::from_iter(cases.iter().map(|case| case.state)));
        let flip_right = |candidates: &mut CandidatePlanes<P>| {
            let planes = candidates.planes_mut().iter_mut().zip(right.planes());
            planes.for_each(|(plane, &right)| *plane = *plane ^ right);
        };
        let lanes = plane_of(cases.len(), |lane| lane % 5 > 0);
        flip_right(&mut candidates);
        let changed = triples::sweep(&mut candidates, &solutions, lanes);
        flip_right(&mut candidates);
        for (lane, (case, after)) in cases.iter().zip(unload(&candidates)).enumerate() {
            assert_eq!(changed.has(lane), lanes.has(lane) && case.before != case.after);
            assert_eq!(changed.has(lane), case.before != after);
            // It removes nothing that the ladder would keep.
            let mut stall = case.state.candidates.clone();
            scalar::climb(&mut stall, Technique::NakedTriple.and_below(), |_| {});
            assert!(pack(&stall).0.iter().zip(after.0).all(|(kept, after)| kept & !after == 0));
        }
    }
}
