//! Seeded puzzles and states to test with. Each collection is made once and shared by all tests.

use std::sync::LazyLock;

use super::LARGEST_BATCH;
use crate::board::{CellIndex, DigitSet, Grid};
use crate::solver::grading::Technique;
use crate::solver::scalar::{self, Candidates};
use crate::support::random::Random;

/// A puzzle with one solution.
pub struct Sample {
    pub puzzle: Grid,
    pub solution: Grid,
}

/// A state of one of the [`UNIQUE`] puzzles.
pub struct SampleState {
    pub candidates: Candidates,
    pub solution: &'static Grid,
}

impl SampleState {
    /// Whether the puzzle's solution is still among the candidates. If not, the state has no
    /// solution.
    pub fn is_solvable(&self) -> bool {
        self.solution.clues().all(|(cell, digit)| self.candidates[cell].contains(digit))
    }
}

/// Puzzles that between them need every rung and every number of Bingos, in a mixed order. A few
/// are repeated, so that there are enough for the largest batch.
pub static UNIQUE: LazyLock<Vec<Sample>> = LazyLock::new(|| {
    let parse = |line: &str| {
        let (puzzle, rest) = line.split_once(",unique,")?;
        Some(Sample { puzzle: puzzle.parse().unwrap(), solution: rest[..81].parse().unwrap() })
    };
    let lines = include_str!("../../../../tests/data/ladder.csv").lines();
    let mut samples: Vec<Sample> = lines.filter_map(parse).cycle().take(LARGEST_BATCH).collect();
    random(1).shuffle(&mut samples);
    samples
});

/// The [`UNIQUE`] puzzles with up to three cells blanked or overwritten, which leaves some with no
/// solution and some with many.
pub static DAMAGED: LazyLock<Vec<Grid>> = LazyLock::new(|| {
    let random = &mut random(2);
    let damage = |sample: &Sample| {
        let mut puzzle = sample.puzzle.clone();
        for _ in 0..random.below(4) {
            let number = if random.below(3) == 0 { random.below(10) as u8 } else { 0 };
            puzzle.numbers_mut()[random.below(81)] = number;
        }
        puzzle
    };
    UNIQUE.iter().map(damage).collect()
});

/// States that climbs pass through: from the clues of each puzzle, and then from a wrong guess,
/// which often leads to a contradiction. States that have a single are common, so few of them are
/// kept.
pub static STATES: LazyLock<Vec<SampleState>> = LazyLock::new(|| {
    let (mut states, random) = (Vec::new(), &mut random(3));
    for Sample { puzzle, solution } in UNIQUE.iter() {
        let mut state = Candidates::of_clues(puzzle);
        let mut met = climb_and_sample(&mut state, random);
        if state.is_settled() {
            state = Candidates::with_clues_filled(puzzle);
        }
        let guesses = solution.clues().filter_map(|(cell, right)| {
            Some((cell, (state[cell] - DigitSet::only(right)).first()?))
        });
        let guesses: Vec<_> = guesses.collect();
        if let Some(&(cell, wrong)) = guesses.get(random.below(guesses.len())) {
            state.fill(cell, wrong);
            met.extend(climb_and_sample(&mut state, random));
        }
        states.extend(met.into_iter().map(|candidates| SampleState { candidates, solution }));
    }
    random.shuffle(&mut states);
    states
});

/// Climbs to the end. Returns the last state, each one on which a rung from 3 up was swept, and a
/// few of the others.
fn climb_and_sample(state: &mut Candidates, random: &mut Random) -> Vec<Candidates> {
    let mut met = Vec::new();
    while !state.is_contradictory() {
        let before = state.clone();
        let Some(&rung) = Technique::LADDER.iter().find(|&&rung| scalar::sweep(rung, state)) else {
            break;
        };
        if rung >= Technique::Pointing || random.below(16) == 0 {
            met.push(before);
        }
    }
    met.push(state.clone());
    met
}

pub fn random(seed: u64) -> Random {
    Random::new(seed, [0; 3])
}

pub fn cells() -> impl Iterator<Item = CellIndex> + Clone {
    (0..81).map(CellIndex::new)
}
