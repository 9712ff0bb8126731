//! The least number of Bingos, for many stalled puzzles at once.
//!
//! Three facts keep the trials few. One Bingo that works is enough, so cells are tried in waves. What
//! the cheap rungs prove stands, so they go first. And knowing more never hurts: if the right digit of
//! one cell settles another and still stalls, that other cell would stall too.

use super::first_climb::Stall;
use super::trials::{Reach, Trial};
use crate::lanes::Kernels;
use crate::lanes::packed::{CellSet, PackedGrid, PackedState};
use crate::lanes::shares::Shares;
use crate::verdict::{Bingos, End};

/// Stalls are taken in groups of this many, which bounds the memory that trials take.
const GROUP: usize = 4096;
/// A wave is made wide enough for about this many trials, as thin ones leave lanes idle.
const WAVE: usize = 1024;

/// The Bingos of each puzzle that has a stall. The solutions and the answers are indexed by puzzle.
pub fn count_bingos(
    kernels: Kernels,
    stalls: &[Stall],
    solutions: &[PackedGrid],
    shares: &mut Shares,
) -> Vec<Bingos> {
    let bingos = vec![Bingos::More; solutions.len()];
    let mut counter =
        Counter { kernels, solutions, shares, bingos, is_whole: false, trials: Vec::new() };
    for stalls in stalls.chunks(GROUP) {
        let stalls: Vec<Position> =
            stalls.iter().map(|stall| Position::new(stall.puzzle, stall.state)).collect();
        for is_whole in [false, true] {
            counter.is_whole = is_whole;
            counter.finish(&stalls, Bingos::One);
        }
        for is_whole in [false, true] {
            counter.is_whole = is_whole;
            let after_one = counter.first_bingos(&stalls);
            counter.finish(&after_one, Bingos::Two);
        }
    }
    counter.bingos
}

/// A state of a puzzle in which to look for a Bingo.
#[derive(Clone, Copy)]
struct Position {
    puzzle: u32,
    state: PackedState,
    /// The cells with two candidates that are still worth trying.
    untried: CellSet,
}

impl Position {
    fn new(puzzle: u32, state: PackedState) -> Position {
        Position { puzzle, state, untried: state.unsettled_and_pairs().1 }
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

struct Counter<'a> {
    kernels: Kernels,
    solutions: &'a [PackedGrid],
    shares: &'a mut Shares,
    bingos: Vec<Bingos>,
    /// Whether trials climb the whole ladder, or only its cheap rungs.
    is_whole: bool,
    trials: Vec<Trial>,
}

impl Counter<'_> {
    /// Gives `bingos` to each unfinished puzzle that one Bingo finishes from one of its positions.
    fn finish(&mut self, positions: &[Position], bingos: Bingos) {
        let mut positions: Vec<Position> =
            positions.iter().filter(|position| self.is_open(position)).copied().collect();
        let mut width = 0;
        while !positions.is_empty() {
            width = (width + 1).max(WAVE / positions.len());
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
            positions.retain(|position| self.is_open(position));
        }
    }

    /// The states that one Bingo leads to, without those that another of them improves on.
    fn first_bingos(&mut self, stalls: &[Position]) -> Vec<Position> {
        let mut stalls: Vec<Position> =
            stalls.iter().filter(|stall| self.is_open(stall)).copied().collect();
        let choices = take_choices(&mut stalls, 81);
        let choices = self.refuted(&stalls, choices);
        let rights = self.try_all(&stalls, &choices, Assume::Right);
        let mut reached: Vec<_> = choices
            .iter()
            .zip(rights)
            .map(|(choice, right)| (choice, right, right.state.unsettled_and_pairs().0))
            .collect();

        let mut best = Vec::new();
        for rivals in reached.chunk_by_mut(|a, b| a.0.position == b.0.position) {
            rivals.sort_by_key(|(_, _, unsettled)| unsettled.count_ones());
            let mut unsettled_by_all = CellSet::MAX;
            for (choice, right, unsettled) in rivals {
                if unsettled_by_all >> choice.cell & 1 == 1 {
                    best.push(Position::new(right.owner, right.state));
                    unsettled_by_all &= *unsettled;
                }
            }
        }
        best
    }

    fn is_open(&self, position: &Position) -> bool {
        position.untried != 0 && self.bingos[position.puzzle as usize] == Bingos::More
    }

    /// The choices whose wrong digit ends in a contradiction.
    fn refuted(&mut self, positions: &[Position], mut choices: Vec<Choice>) -> Vec<Choice> {
        let mut wrongs = self.try_all(positions, &choices, Assume::Wrong).iter();
        choices.retain(|_| wrongs.next().is_some_and(|wrong| wrong.end == End::Contradiction));
        choices
    }

    /// Assumes the right or the wrong digit at each choice, and climbs.
    fn try_all(&mut self, positions: &[Position], choices: &[Choice], assume: Assume) -> &[Trial] {
        self.trials.clear();
        self.trials.extend(choices.iter().map(|&Choice { position, cell }| {
            let Position { puzzle, state, .. } = &positions[position];
            let right = usize::from(self.solutions[*puzzle as usize].get(cell) - 1);
            Trial {
                owner: *puzzle,
                state: state.assuming(cell, right, assume == Assume::Right),
                end: End::Stall,
            }
        }));
        let reach = match (self.is_whole, assume) {
            (false, _) => Reach::Cheap,
            (true, Assume::Right) => Reach::WholeToward(self.solutions),
            (true, Assume::Wrong) => Reach::Whole,
        };
        if !self.trials.is_empty() {
            (self.kernels.climb_trials)(&mut self.trials, reach, self.shares);
        }
        &self.trials
    }
}

/// Takes up to `width` untried cells from each position.
fn take_choices(positions: &mut [Position], width: usize) -> Vec<Choice> {
    let mut choices = Vec::new();
    for (position, at) in positions.iter_mut().enumerate() {
        choices.extend(at.take_cells(width).map(|cell| Choice { position, cell }));
    }
    choices
}
