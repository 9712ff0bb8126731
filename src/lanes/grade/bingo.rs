//! The least number of Bingos, for many stalled puzzles at once.
//!
//! Three facts keep the trials few. One Bingo that works is enough, so cells are tried in waves. What
//! the cheap rungs prove stands, so they go first. And knowing more never hurts: if the right digit of
//! one cell settles another and still stalls, that other cell would stall too.

use super::trials::{Reach, Trial};
use crate::lanes::Kernels;
use crate::lanes::packed::{CellSet, PackedGrid, PackedState};
use crate::lanes::shares::Shares;
use crate::verdict::{Bingos, End};

/// Puzzles are taken in groups of this many, which bounds the memory that trials take.
const GROUP: usize = 2048;
/// A wave is made wide enough for about this many trials, as thin ones leave lanes idle.
const WAVE: usize = 1024;

/// A unique puzzle whose first climb stalled.
#[derive(Clone, Copy, Debug)]
pub struct Stalled {
    pub owner: u32,
    pub state: PackedState,
    pub solution: PackedGrid,
    pub bingos: Bingos,
}

/// Sets the `bingos` of each puzzle that one or two can finish. They must all start as `More`.
pub fn count_bingos(kernels: Kernels, puzzles: &mut [Stalled], shares: &mut Shares) {
    for puzzles in puzzles.chunks_mut(GROUP) {
        let stalls: Vec<Position> = puzzles
            .iter()
            .enumerate()
            .map(|(puzzle, stalled)| Position::new(puzzle, stalled.state))
            .collect();
        let mut group = Group { kernels, puzzles, shares };
        group.finish(&stalls, Reach::Cheap, Bingos::One);
        group.finish(&stalls, Reach::Whole, Bingos::One);
        for reach in [Reach::Cheap, Reach::Whole] {
            let after_one = group.first_bingos(&stalls, reach);
            group.finish(&after_one, reach, Bingos::Two);
        }
    }
}

/// A state of a puzzle in which to look for a Bingo.
#[derive(Clone, Copy)]
struct Position {
    puzzle: usize,
    state: PackedState,
    /// The cells with two candidates that are still worth trying.
    untried: CellSet,
}

impl Position {
    fn new(puzzle: usize, state: PackedState) -> Position {
        Position { puzzle, state, untried: state.unsettled_and_pairs().1 }
    }

    /// Takes the next untried cells, up to `count`.
    fn take_cells(&mut self, count: usize) -> impl Iterator<Item = usize> {
        (0..count).map_while(|_| {
            let cell = self.untried.trailing_zeros() as usize;
            self.untried &= self.untried.checked_sub(1)?;
            Some(cell)
        })
    }
}

/// A cell of a position.
#[derive(Clone, Copy)]
struct Choice {
    position: usize,
    cell: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Assume {
    Right,
    Wrong,
}

struct Group<'a> {
    kernels: Kernels,
    puzzles: &'a mut [Stalled],
    shares: &'a mut Shares,
}

impl Group<'_> {
    /// Gives `bingos` to each unfinished puzzle that one Bingo finishes from one of its positions.
    fn finish(&mut self, positions: &[Position], reach: Reach, bingos: Bingos) {
        let mut positions = self.unfinished(positions);
        let mut width = 1;
        while !positions.is_empty() {
            width = (width + 1).max(WAVE / positions.len());
            let choices = take_choices(&mut positions, width);
            let mut finishing = Vec::new();
            for (choice, right) in self.try_all(&positions, choices, Assume::Right, reach) {
                match right.end {
                    End::Solved => finishing.push(choice),
                    _ => positions[choice.position].untried &= right.state.unsettled_and_pairs().0,
                }
            }
            for (choice, wrong) in self.try_all(&positions, finishing, Assume::Wrong, reach) {
                if wrong.end == End::Contradiction {
                    self.puzzles[positions[choice.position].puzzle].bingos = bingos;
                }
            }
            positions = self.unfinished(&positions);
        }
    }

    /// The states that one Bingo leads to, without those that another of them improves on.
    fn first_bingos(&mut self, stalls: &[Position], reach: Reach) -> Vec<Position> {
        let mut stalls = self.unfinished(stalls);
        let choices = take_choices(&mut stalls, 81);
        let refuted = self.try_all(&stalls, choices, Assume::Wrong, reach);
        let refuted = refuted.filter(|(_, wrong)| wrong.end == End::Contradiction);
        let choices = refuted.map(|(choice, _)| choice).collect();
        let reached: Vec<(Choice, PackedState, CellSet)> = self
            .try_all(&stalls, choices, Assume::Right, reach)
            .map(|(choice, right)| (choice, right.state, right.state.unsettled_and_pairs().0))
            .collect();

        let mut best = Vec::new();
        for rivals in reached.chunk_by(|a, b| a.0.position == b.0.position) {
            let mut rivals: Vec<_> = rivals.iter().collect();
            rivals.sort_by_key(|(_, _, unsettled)| unsettled.count_ones());
            let mut unsettled_by_all = CellSet::MAX;
            for &(choice, state, unsettled) in rivals {
                if unsettled_by_all >> choice.cell & 1 == 1 {
                    best.push(Position::new(stalls[choice.position].puzzle, state));
                    unsettled_by_all &= unsettled;
                }
            }
        }
        best
    }

    fn unfinished(&self, positions: &[Position]) -> Vec<Position> {
        let is_open = |position: &&Position| {
            position.untried != 0 && self.puzzles[position.puzzle].bingos == Bingos::More
        };
        positions.iter().filter(is_open).copied().collect()
    }

    /// Assumes the right or the wrong digit at each choice, and climbs.
    fn try_all(
        &mut self,
        positions: &[Position],
        choices: Vec<Choice>,
        assume: Assume,
        reach: Reach,
    ) -> impl Iterator<Item = (Choice, Trial)> + use<> {
        let trial = |&Choice { position, cell }: &Choice| {
            let Position { puzzle, state, .. } = &positions[position];
            let Stalled { owner, solution, .. } = &self.puzzles[*puzzle];
            let right = solution.get(cell);
            let state =
                state.without(cell, |number| (number == right) == (assume == Assume::Wrong));
            Trial { owner: *owner, state, end: End::Stall }
        };
        let mut trials: Vec<Trial> = choices.iter().map(trial).collect();
        if !trials.is_empty() {
            (self.kernels.climb_trials)(&mut trials, reach, self.shares);
        }
        choices.into_iter().zip(trials)
    }
}

/// Takes up to `width` untried cells from each position.
fn take_choices(positions: &mut [Position], width: usize) -> Vec<Choice> {
    let numbered = positions.iter_mut().enumerate();
    numbered
        .flat_map(|(position, at)| at.take_cells(width).map(move |cell| Choice { position, cell }))
        .collect()
}
