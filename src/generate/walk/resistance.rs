//! A cheap measure of how hard a puzzle is, by which a walk steers.
//!
//! Where the ladder stalls, each false candidate is *tried*: it is placed, and singles and locked
//! candidates are applied until they find nothing more. Those that lead to a contradiction are removed,
//! and the others are tried again in another *pass*. The more trials survive, the harder the puzzle. The result does not depend on the
//! order of those steps, so it is the same on every back end.

use crate::board::Grid;
use crate::engine::Engine;
use crate::solver::grading::FirstClimb;
use crate::solver::lanes::candidates::CandidatePlanes;
use crate::solver::lanes::grade::first_climbs;
use crate::solver::lanes::plane::{Plane, WithPlane, kernel};
use crate::solver::lanes::round::Propagator;
use crate::solver::lanes::{Backend, Climbed, PackedGrid, PackedState, Shares, Stall};

/// A digit from 0, and a cell.
type Candidate = (usize, usize);

/// The resistance of each unique puzzle, which comes with its solution. It is the number of cells that
/// the surviving trials leave open, added up over the first pass, the second and the last.
pub fn resistances(engine: &Engine, puzzles: &[(Grid, Grid)]) -> Vec<u32> {
    let backend = engine.backend().unwrap_or(Backend::Portable);
    backend.with_plane(Measure(puzzles)).expect("an engine's back end is available")
}

struct Measure<'a>(&'a [(Grid, Grid)]);

impl WithPlane for Measure<'_> {
    type Output = Vec<u32>;

    fn run<P: Plane>(self) -> Vec<u32> {
        let start = |(puzzle, _): &(Grid, Grid)| Climbed {
            clues: PackedGrid::new(puzzle.as_classic().expect("walks are on 9x9")),
            climb: FirstClimb::default(),
            solution: None,
        };
        let mut climbs = Vec::from_iter(self.0.iter().map(start));
        let stalls = first_climbs::<P>(&mut climbs, &mut Shares::new(self.0.len()));

        let (mut trials, mut resistances) = (Box::new(Trials::<P>::EMPTY), vec![0; self.0.len()]);
        for Stall { puzzle, state } in stalls {
            let (_, solution) = &self.0[puzzle as usize];
            resistances[puzzle as usize] = trials.resistance(&state, solution.numbers());
        }
        resistances
    }
}

/// One trial in each lane.
struct Trials<P> {
    propagator: Propagator<P>,
    before: CandidatePlanes<P>,
}

impl<P: Plane> Trials<P> {
    const EMPTY: Self = Trials { propagator: Propagator::EMPTY, before: CandidatePlanes::EMPTY };

    fn resistance(&mut self, stall: &PackedState, solution: &[u8]) -> u32 {
        let (mut tried, mut passes) = (false_candidates(stall, solution), Vec::new());
        loop {
            let (mut survivors, mut open_cells) = (Vec::new(), 0);
            for some in tried.chunks(P::LANES) {
                self.start(solution, &tried, some);
                let alive = self.propagate(P::first_lanes(some.len()));
                survivors.extend(alive.lanes().map(|lane| some[lane]));
                open_cells += self.open_cells(alive);
            }
            passes.push(open_cells);
            if survivors.is_empty() || survivors.len() == tried.len() {
                return passes[0] + passes.get(1).unwrap_or(&open_cells) + open_cells;
            }
            tried = survivors;
        }
    }

    fn open_cells(&self, lanes: P) -> u32 {
        kernel!({
            let mut count = 0;
            for &settled in &self.propagator.settled {
                count += (lanes & !settled).count() as u32;
            }
            count
        })
    }

    /// Gives every lane the solution's digits and the false candidates, and places one of `some` in each.
    fn start(&mut self, solution: &[u8], false_candidates: &[Candidate], some: &[Candidate]) {
        kernel!({
            let digits = self.propagator.candidates.digits_mut();
            *digits = [[P::NONE; 81]; 9];
            for (cell, &number) in solution.iter().enumerate() {
                digits[usize::from(number) - 1][cell] = P::ALL;
            }
            for &(digit, cell) in false_candidates {
                digits[digit][cell] = P::ALL;
            }
            for (lane, &(digit, cell)) in some.iter().enumerate() {
                for (other, places) in digits.iter_mut().enumerate() {
                    places[cell].words_mut()[lane / 64] &=
                        !(u64::from(other != digit) << (lane % 64));
                }
            }
            self.propagator.forget_singles(P::ALL);
            self.propagator.count();
        })
    }

    /// Runs rounds until they change nothing, and returns the lanes that have no contradiction.
    fn propagate(&mut self, mut alive: P) -> P {
        kernel!({
            loop {
                let round = self.propagator.round();
                alive &= !round.dead;
                if (round.moving & alive).any() {
                    continue;
                }
                // With no new singles, locked candidates may still go on.
                self.before = self.propagator.candidates;
                let round = self.propagator.round();
                alive &= !round.dead;
                let mut changed = round.moving;
                for (&before, &now) in
                    self.before.planes().iter().zip(self.propagator.candidates.planes())
                {
                    changed |= before ^ now;
                }
                if !(changed & alive).any() {
                    return alive;
                }
            }
        })
    }
}

fn false_candidates(state: &PackedState, solution: &[u8]) -> Vec<Candidate> {
    let of_digit = |digit: usize| {
        let places = state.places(digit);
        let is_false = move |&cell: &usize| {
            places.contains_index(cell) && usize::from(solution[cell]) != digit + 1
        };
        (0..81).filter(is_false).map(move |cell| (digit, cell))
    };
    (0..9).flat_map(of_digit).collect()
}
