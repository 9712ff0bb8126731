//! The mean number of guesses that a search needs if it does not know the answer.
//!
//! The search is that of [`Engine::explain_search`]. It is run with the first few seeds on the one puzzle that stands
//! for the class, so equivalent puzzles agree.

use super::{Engine, Status};
use crate::board::{DigitSet, Grid, Grids, Shape};
use crate::solver::backtrack::Budget;
use crate::solver::general::ladder::fast::Ladder;
use crate::solver::grading::{End, Technique};
use crate::solver::lanes::{Kernels, PackedState};
use crate::support::random::{Random, mix};

pub const SEARCHES: u64 = 32;
/// The searches that are under way at a time on the lanes.
const SIDE_BY_SIDE: usize = 1024;

/// The random choices of a puzzle's search.
pub(super) fn choices(puzzle: &Grid, seed: u64) -> Random {
    let marks = puzzle.rules().marks.iter().flat_map(|marks| marks.0).map(u64::from);
    let clues =
        puzzle.numbers().iter().copied().chain(puzzle.variant_text().into_bytes()).map(u64::from);
    let number =
        clues.chain(marks).fold(1u64, |number, part| number.wrapping_mul(1021).wrapping_add(part));
    Random::new(seed, [mix(number), 0, 0])
}

/// A random one of the cells that have fewest candidates but several, and a random one of its candidates.
pub(super) fn guess(candidates: &[DigitSet], random: &mut Random) -> Option<(usize, DigitSet)> {
    let fewest = candidates.iter().map(|digits| digits.len()).filter(|&count| count > 1).min()?;
    let mut tied = (0..candidates.len()).filter(|&cell| candidates[cell].len() == fewest);
    let cell = tied.nth(random.below(tied.clone().count()))?;
    Some((cell, DigitSet::only(candidates[cell].iter().nth(random.below(fewest))?)))
}

impl Engine {
    /// For each unique puzzle, the guesses of all its searches together, unless they run out of steps.
    pub(super) fn count_guesses(
        &self,
        puzzles: &Grids,
        statuses: &[Status],
        budget: Budget,
    ) -> Vec<Option<u64>> {
        let form = |position: usize| {
            let puzzle = (statuses[position] == Status::Unique).then(|| puzzles.grid(position))?;
            puzzle.form_of_class().ok()
        };
        let forms = Vec::from_iter((0..puzzles.len()).map(form));
        match self.kernels().filter(|_| puzzles.are_classic() && puzzles.shape() == Shape::CLASSIC)
        {
            Some(kernels) => count_on_lanes(kernels, &forms, budget.is_cancelled),
            None => forms.iter().map(|form| count_alone(form.as_ref()?, budget)).collect(),
        }
    }
}

fn count_alone(puzzle: &Grid, budget: Budget) -> Option<u64> {
    let (mut ladder, mut total) =
        (<dyn Ladder>::of(&puzzle.rules().constraints(puzzle.shape())), 0);
    for seed in 0..SEARCHES {
        let (mut random, mut guesses) = (choices(puzzle, seed), Vec::new());
        ladder.start_at(puzzle);
        loop {
            match ladder.climb(Technique::ClueElimination.and_easier(), None) {
                End::Solved if total == 0 => return Some(0),
                End::Solved => break,
                End::Contradiction => {
                    let (cell, digit): (usize, u32) = guesses.pop()?;
                    ladder.restore();
                    ladder.keep(cell, !digit);
                }
                End::Stall if total >= budget.steps || (budget.is_cancelled)() => return None,
                End::Stall => {
                    let each = (0..puzzle.numbers().len())
                        .map(|cell| DigitSet::from_bits(ladder.candidates(cell)));
                    let (cell, digit) = guess(&Vec::from_iter(each), &mut random)?;
                    guesses.push((cell, digit.bits()));
                    ladder.guess(cell, digit.bits());
                    total += 1;
                }
            }
        }
    }
    Some(total)
}

/// A search that has a lane.
struct Search {
    position: usize,
    random: Random,
    /// The states that it comes back to, each without a digit that was guessed.
    others: Vec<PackedState>,
}

fn count_on_lanes(
    kernels: Kernels,
    forms: &[Option<Grid>],
    is_cancelled: &dyn Fn() -> bool,
) -> Vec<Option<u64>> {
    let mut totals = Vec::from_iter(forms.iter().map(|form| form.as_ref().map(|_| 0)));
    let puzzles = Vec::from_iter(
        forms.iter().enumerate().filter_map(|(position, form)| Some((position, form.as_ref()?))),
    );
    let start = |puzzle: &Grid| {
        PackedState::new(|cell| puzzle.get(cell).map_or(DigitSet::full(9), DigitSet::only))
    };
    let mut starts = Vec::from_iter(puzzles.iter().map(|(_, puzzle)| start(puzzle)));
    let ends = (kernels.climb_by_singles)(&mut starts);
    let stalled = puzzles.into_iter().zip(starts).zip(ends).filter(|(_, end)| *end == End::Stall);
    let mut waiting = stalled.flat_map(|(((position, puzzle), state), _)| {
        (0..SEARCHES).map(move |seed| {
            (Search { position, random: choices(puzzle, seed), others: Vec::new() }, state)
        })
    });

    let (mut searches, mut states, mut ends) = (Vec::new(), Vec::new(), Vec::new());
    while !is_cancelled() {
        for (search, state) in waiting.by_ref().take(SIDE_BY_SIDE - searches.len()) {
            searches.push(search);
            states.push(state);
            ends.push(End::Stall);
        }
        for lane in (0..searches.len()).rev() {
            let (Search { position, random, others }, state) =
                (&mut searches[lane], &mut states[lane]);
            let next = match ends[lane] {
                End::Solved => None,
                End::Contradiction => others.pop(),
                End::Stall => guess_in(state, random).map(|(cell, digit)| {
                    totals[*position] = totals[*position].map(|total| total + 1);
                    others.push(state.assuming(cell, digit, false));
                    state.assuming(cell, digit, true)
                }),
            };
            match next {
                Some(next) => *state = next,
                None => _ = (searches.swap_remove(lane), states.swap_remove(lane)),
            }
        }
        if ends.is_empty() {
            break;
        }
        ends = (kernels.climb_by_singles)(&mut states);
    }
    totals
}

/// The same choice as [`guess`] makes, with the digit counted from 0.
fn guess_in(state: &PackedState, random: &mut Random) -> Option<(usize, usize)> {
    let tied = state.tightest_cells();
    let cell = tied.iter().nth(random.below(tied.len()))?.index(Shape::CLASSIC);
    let mut digits = (0..9).filter(|&digit| state.has(cell, digit));
    Some((cell, digits.nth(random.below(digits.clone().count()))?))
}
