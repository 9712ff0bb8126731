//! The least number of Bingos, for many stalled puzzles at once.
//!
//! A *trial* assumes one digit of a cell that has two candidates, and climbs. A Bingo works if the
//! trial of the wrong digit ends in a contradiction, and it finishes the puzzle if the trial of the
//! right digit solves it. These facts keep the number of trials small:
//!
//! - One Bingo that finishes is enough, so each pass tries only a few cells of each puzzle.
//! - A solution or contradiction that the cheap rungs find is also found by the whole ladder, so
//!   the cheap rungs are tried first.
//! - If the right digit of one cell settles a second cell and still stalls, the right digit of the
//!   second would stall too, so it need not be tried. The same holds for wrong digits.
//! - If a trial of a second Bingo stalls, and has settled the cell of some other first Bingo, then
//!   the cells that it settled need not be tried after that one either.

use super::first_climb::Stall;
use super::trials::{Rungs, Trial};
use crate::board::classic::CellSet;
use crate::solver::grading::{Bingos, End};
use crate::solver::lanes::Kernels;
use crate::solver::lanes::packed::{PackedGrid, PackedState};
use crate::solver::lanes::shares::Shares;

/// Stalls are taken in groups of this many, which bounds the memory that trials take.
const STALLS_PER_GROUP: usize = 4096;
/// A pass tries enough cells of each position to make about this many trials, since fewer would
/// leave lanes idle.
const TRIALS_PER_PASS: usize = 1024;

/// The passes in which the cheap rungs may find a second Bingo. Most that exist are found at once, and
/// a puzzle that has none is tried with all the rungs anyway.
const CHEAP_PASSES_FOR_TWO: usize = 2;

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
        counter.count(stalls);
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
    /// The cell of the first Bingo, if one led here.
    first: CellSet,
}

impl BingoPosition {
    fn new(puzzle: u32, state: PackedState) -> BingoPosition {
        BingoPosition {
            puzzle,
            state,
            untried: state.unsettled_and_pairs().1,
            first: CellSet::EMPTY,
        }
    }

    /// Takes the next untried cells, up to `count`.
    fn take_cells(&mut self, count: usize) -> impl Iterator<Item = usize> {
        (0..count).map_while(|_| self.untried.pop_last_index())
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
    fn count(&mut self, mut stalls: Vec<BingoPosition>) {
        for uses_all_rungs in [false, true] {
            self.uses_all_rungs = uses_all_rungs;
            self.finish(stalls.clone(), Bingos::One, usize::MAX);
            stalls.retain(|stall| self.is_worth_trying(stall));
        }

        self.uses_all_rungs = false;
        let mut copies = stalls.clone();
        let all_cells = take_choices(&mut copies, 81);
        let mut cheap_bingos = self.refuted(&mut copies, all_cells);
        let after_one = self.take_bingos(&mut copies, &cheap_bingos);
        self.finish(after_one, Bingos::Two, CHEAP_PASSES_FOR_TWO);

        // Refuting a digit with all the rungs costs most, so only the cells that no Bingo settles are tried.
        self.uses_all_rungs = true;
        cheap_bingos.retain(|choice| self.is_worth_trying(&stalls[choice.position]));
        let mut after_one = self.take_bingos(&mut stalls, &cheap_bingos);
        let mut width = 0;
        while self.prepare_pass(&mut stalls, &mut width) {
            let choices = take_choices(&mut stalls, width);
            let bingos = self.refuted(&mut stalls, choices);
            after_one.extend(self.take_bingos(&mut stalls, &bingos));
        }
        after_one.sort_by_key(|position| position.puzzle);
        self.finish(after_one, Bingos::Two, usize::MAX);
    }

    /// Drops the positions that are done with, and sets the cells that the next pass tries in each.
    /// Returns whether any are left.
    fn prepare_pass(&self, positions: &mut Vec<BingoPosition>, width: &mut usize) -> bool {
        positions.retain(|position| self.is_worth_trying(position));
        *width = (*width + 1).max(TRIALS_PER_PASS / positions.len().max(1));
        !positions.is_empty()
    }

    /// Searches for one Bingo that finishes a puzzle from any of its `positions`, which must be next to
    /// each other. Each puzzle that has one, and has no count yet, gets the count `bingos`.
    fn finish(&mut self, mut positions: Vec<BingoPosition>, bingos: Bingos, passes: usize) {
        let mut width = 0;
        for _ in 0..passes {
            if !self.prepare_pass(&mut positions, &mut width) {
                return;
            }
            let mut choices = take_choices(&mut positions, width);
            let mut rights = self.try_all(&positions, &choices, Assume::Right).iter();
            choices.retain(|choice| {
                let stall = rights.next().filter(|right| right.end == End::Stall);
                stall.inspect(|it| rule_out(&mut positions, choice.position, &it.state)).is_none()
            });
            for choice in self.refuted(&mut positions, choices) {
                self.bingos[positions[choice.position].puzzle as usize] = bingos;
            }
        }
    }

    /// The positions that some first Bingos lead to. A Bingo is left out if another that is kept
    /// settles its cell too, since that other one gets at least as far. For the same reason the cells
    /// that they settle are no longer untried.
    fn take_bingos(
        &mut self,
        stalls: &mut [BingoPosition],
        bingos: &[Choice],
    ) -> Vec<BingoPosition> {
        let rights = self.try_all(stalls, bingos, Assume::Right);
        let reach =
            |(choice, right): (&'_ Choice, &'_ Trial)| (*choice, right.state.unsettled_and_pairs());
        let mut reached = Vec::from_iter(bingos.iter().zip(rights).map(reach).enumerate());

        let mut best = Vec::new();
        for of_one_stall in reached.chunk_by_mut(|(_, a), (_, b)| a.0.position == b.0.position) {
            of_one_stall.sort_by_key(|(_, (_, (unsettled, _)))| unsettled.len());
            let mut unsettled_by_all = CellSet::ALL;
            for &mut (index, (Choice { position, cell }, (unsettled, pairs))) in of_one_stall {
                if unsettled_by_all.contains_index(cell) {
                    let Trial { owner: puzzle, state, .. } = rights[index];
                    best.push(BingoPosition {
                        puzzle,
                        state,
                        untried: pairs,
                        first: CellSet::only_index(cell),
                    });
                    unsettled_by_all &= unsettled;
                    stalls[position].untried &= unsettled;
                }
            }
        }
        best
    }

    /// Whether a position has cells left to try, and its puzzle has no count yet.
    fn is_worth_trying(&self, position: &BingoPosition) -> bool {
        !position.untried.is_empty() && self.bingos[position.puzzle as usize] == Bingos::More
    }

    /// The choices whose wrong digit ends in a contradiction. Where it stalls, the cells that lose
    /// their right digit are no longer untried.
    fn refuted(
        &mut self,
        positions: &mut [BingoPosition],
        mut choices: Vec<Choice>,
    ) -> Vec<Choice> {
        let solutions = self.solutions;
        let mut wrongs = self.try_all(positions, &choices, Assume::Wrong).iter();
        choices.retain(|choice| {
            let Some(stall) = wrongs.next().filter(|it| it.end != End::Contradiction) else {
                return true;
            };
            let (position, solution) =
                (&mut positions[choice.position], &solutions[stall.owner as usize]);
            for cell in { *position }.take_cells(81) {
                let is_lost = !stall.state.has(cell, usize::from(solution.get(cell) - 1));
                position.untried -= CellSet::from_bits(u128::from(is_lost) << cell);
            }
            false
        });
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

/// Takes in the state at which a right digit stalled, for its own position and others of its puzzle.
fn rule_out(positions: &mut [BingoPosition], index: usize, stall: &PackedState) {
    let (puzzle, (unsettled, _)) = (positions[index].puzzle, stall.unsettled_and_pairs());
    let (before, after) = positions.split_at_mut(index);
    let is_of_puzzle = |position: &&mut BingoPosition| position.puzzle == puzzle;
    let earlier = before.iter_mut().rev().take_while(is_of_puzzle);
    for position in earlier.chain(after.iter_mut().take_while(is_of_puzzle)) {
        if !position.first.meets(unsettled) {
            position.untried &= unsettled;
        }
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
