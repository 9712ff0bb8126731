//! The least number of Bingos, for many stalled puzzles at once.
//!
//! A *trial* assumes one digit of a cell that has two candidates, and climbs. A Bingo works if the
//! trial of the wrong digit ends in a contradiction, and it finishes the puzzle if the trial of the
//! right digit solves it. Three facts keep the number of trials small:
//!
//! - One Bingo that finishes is enough, so each pass tries only a few cells of each puzzle.
//! - A solution or contradiction that the cheap rungs find is also found by the whole ladder, so
//!   the cheap rungs are tried first.
//! - If the right digit of one cell settles a second cell and still stalls, the right digit of the
//!   second would stall too, so it need not be tried.

use super::first_climb::Stall;
use super::trials::{Rungs, Trial};
use crate::grading::{Bingos, End};
use crate::lanes::Kernels;
use crate::lanes::packed::{CellSet, PackedGrid, PackedState};
use crate::lanes::shares::Shares;

/// Stalls are taken in groups of this many, which bounds the memory that trials take.
const STALLS_PER_GROUP: usize = 4096;
/// A pass tries enough cells of each position to make about this many trials, since fewer would
/// leave lanes idle.
const TRIALS_PER_PASS: usize = 1024;

/// The least number of Bingos for each puzzle that has a stall. `solutions` and the result are both
/// indexed by [`Stall::puzzle`].
pub fn count_bingos(
    kernels: Kernels,
    stalls: &[Stall],
    solutions: &[PackedGrid],
    shares: &mut Shares,
) -> Vec<Bingos> {
    let bingos = vec![Bingos::More; solutions.len()];
    let mut counter = BingoCounter {
        kernels,
        solutions,
        shares,
        bingos,
        uses_all_rungs: false,
        trials: Vec::new(),
    };
    for stalls in stalls.chunks(STALLS_PER_GROUP) {
        let stalls: Vec<BingoPosition> =
            stalls.iter().map(|stall| BingoPosition::new(stall.puzzle, stall.state)).collect();
        for uses_all_rungs in [false, true] {
            counter.uses_all_rungs = uses_all_rungs;
            counter.finish(&stalls, Bingos::One);
        }
        for uses_all_rungs in [false, true] {
            counter.uses_all_rungs = uses_all_rungs;
            let after_one = counter.first_bingos(&stalls);
            counter.finish(&after_one, Bingos::Two);
        }
    }
    counter.bingos
}

/// A state of a puzzle in which to look for a Bingo.
#[derive(Clone, Copy)]
struct BingoPosition {
    puzzle: u32,
    state: PackedState,
    /// The cells with two candidates that are still worth trying.
    untried: CellSet,
}

impl BingoPosition {
    fn new(puzzle: u32, state: PackedState) -> BingoPosition {
        BingoPosition { puzzle, state, untried: state.unsettled_and_pairs().1 }
    }

    /// Takes the next untried cells, up to `count`.
    fn take_cells(&mut self, count: usize) -> impl Iterator<Item = usize> {
        (0..count).map_while(|_| {
            let cell = self.untried.checked_ilog2()?;
            self.untried ^= 1 << cell;
            Some(cell as usize)
        })
    }
}

/// A cell to try, with the index of its [`BingoPosition`].
#[derive(Clone, Copy)]
struct Choice {
    position: usize,
    cell: usize,
}

/// Which of a cell's two candidates a trial assumes: the one in the solution, or the other.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Assume {
    Right,
    Wrong,
}

struct BingoCounter<'a> {
    kernels: Kernels,
    solutions: &'a [PackedGrid],
    shares: &'a mut Shares,
    bingos: Vec<Bingos>,
    /// Whether trials climb the whole ladder, or only its cheap rungs.
    uses_all_rungs: bool,
    trials: Vec<Trial>,
}

impl BingoCounter<'_> {
    /// Searches for one Bingo that finishes a puzzle from any of its `positions`. Each puzzle that
    /// has one, and has no count yet, gets the count `bingos`.
    fn finish(&mut self, positions: &[BingoPosition], bingos: Bingos) {
        let mut positions: Vec<BingoPosition> =
            positions.iter().filter(|position| self.is_worth_trying(position)).copied().collect();
        let mut width = 0;
        while !positions.is_empty() {
            width = (width + 1).max(TRIALS_PER_PASS / positions.len());
            let mut choices = take_choices(&mut positions, width);
            let mut rights = self.try_all(&positions, &choices, Assume::Right).iter();
            choices.retain(|choice| {
                let stall = rights.next().filter(|right| right.end == End::Stall);
                stall
                    .inspect(|stall| {
                        positions[choice.position].untried &= stall.state.unsettled_and_pairs().0
                    })
                    .is_none()
            });
            for choice in self.refuted(&positions, choices) {
                self.bingos[positions[choice.position].puzzle as usize] = bingos;
            }
            positions.retain(|position| self.is_worth_trying(position));
        }
    }

    /// The positions that a first Bingo leads to. A Bingo is left out if another that is kept
    /// settles its cell too, since that other one gets at least as far.
    fn first_bingos(&mut self, stalls: &[BingoPosition]) -> Vec<BingoPosition> {
        let mut stalls: Vec<BingoPosition> =
            stalls.iter().filter(|stall| self.is_worth_trying(stall)).copied().collect();
        let choices = take_choices(&mut stalls, 81);
        let choices = self.refuted(&stalls, choices);
        let rights = self.try_all(&stalls, &choices, Assume::Right);
        let mut reached: Vec<_> = choices
            .iter()
            .zip(rights)
            .map(|(choice, right)| (choice, right, right.state.unsettled_and_pairs().0))
            .collect();

        let mut best = Vec::new();
        for of_one_stall in reached.chunk_by_mut(|a, b| a.0.position == b.0.position) {
            of_one_stall.sort_by_key(|(_, _, unsettled)| unsettled.count_ones());
            let mut unsettled_by_all = CellSet::MAX;
            for (choice, right, unsettled) in of_one_stall {
                if unsettled_by_all >> choice.cell & 1 == 1 {
                    best.push(BingoPosition::new(right.owner, right.state));
                    unsettled_by_all &= *unsettled;
                }
            }
        }
        best
    }

    /// Whether a position has cells left to try, and its puzzle has no count yet.
    fn is_worth_trying(&self, position: &BingoPosition) -> bool {
        position.untried != 0 && self.bingos[position.puzzle as usize] == Bingos::More
    }

    /// The choices whose wrong digit ends in a contradiction.
    fn refuted(&mut self, positions: &[BingoPosition], mut choices: Vec<Choice>) -> Vec<Choice> {
        let mut wrongs = self.try_all(positions, &choices, Assume::Wrong).iter();
        choices.retain(|_| wrongs.next().is_some_and(|wrong| wrong.end == End::Contradiction));
        choices
    }

    /// Assumes the right or the wrong digit at each choice, and climbs.
    fn try_all(
        &mut self,
        positions: &[BingoPosition],
        choices: &[Choice],
        assume: Assume,
    ) -> &[Trial] {
        self.trials.clear();
        self.trials.extend(choices.iter().map(|&Choice { position, cell }| {
            let BingoPosition { puzzle, state, .. } = &positions[position];
            let right = usize::from(self.solutions[*puzzle as usize].get(cell) - 1);
            Trial {
                owner: *puzzle,
                state: state.assuming(cell, right, assume == Assume::Right),
                end: End::Stall,
            }
        }));
        let rungs = match (self.uses_all_rungs, assume) {
            (false, _) => Rungs::Cheap,
            (true, Assume::Right) => Rungs::AllWithSolutions(self.solutions),
            (true, Assume::Wrong) => Rungs::All,
        };
        if !self.trials.is_empty() {
            (self.kernels.climb_trials)(&mut self.trials, rungs, self.shares);
        }
        &self.trials
    }
}

/// Takes up to `width` untried cells from each position.
fn take_choices(positions: &mut [BingoPosition], width: usize) -> Vec<Choice> {
    let mut choices = Vec::new();
    for (position, at) in positions.iter_mut().enumerate() {
        choices.extend(at.take_cells(width).map(|cell| Choice { position, cell }));
    }
    choices
}
