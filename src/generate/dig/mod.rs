//! Digging: making a puzzle by removing clues from a full grid, one after another. A clue is put
//! back if the puzzle would have several solutions without it, or would become too hard.

mod lanes;
mod rectangles;
mod removal;
mod singles;
mod start;
#[cfg(test)]
mod tests;

pub use start::{fresh, near, within};

use smallvec::SmallVec;

use self::removal::Removals;
use super::symmetry::Orbit;
use crate::board::variant::constraints::Constraints;
use crate::board::{CellIndex, Grid, Shape};
use crate::engine::Engine;
use crate::solver::general::ladder::fast::Ladder;
use crate::solver::grading::{End, Technique};
use crate::solver::lanes::plane::{Plane, WithPlane};
use crate::solver::scalar;

/// Indices into a plan's orbits.
type Order = SmallVec<[u16; 96]>;

/// A puzzle to dig, and afterwards the puzzle that was dug.
#[derive(Clone)]
pub struct Dig<'a> {
    pub puzzle: Grid,
    pub solution: Grid,
    orbits: &'a [Orbit],
    /// The orbits to try, from last to first. Each is removed or kept whole.
    order: Order,
    /// Digging ends once this many clues or fewer are left.
    goal: usize,
    /// An orbit stays if removing it would leave fewer clues than this.
    fewest: usize,
}

impl<'a> Dig<'a> {
    /// The cells of each orbit, in the order in which they are tried.
    #[inline]
    fn tries(&self) -> impl DoubleEndedIterator<Item = &'a [CellIndex]> {
        self.order.iter().rev().map(|&orbit| &self.orbits[usize::from(orbit)][..])
    }

    fn is_symmetric(&self) -> bool {
        self.orbits.len() < self.puzzle.numbers().len()
    }

    /// An engine may go past the goal, so this puts the last orbits back. If one of them would have left too
    /// few clues, it says whether any of the later ones are small enough to try.
    fn take_back_excess(&mut self) -> bool {
        let mut count = if self.goal == 0 { return false } else { self.puzzle.clue_count() };
        let (numbers, solution) = (self.puzzle.numbers_mut(), self.solution.numbers());
        let mut last = 0;
        for (place, &orbit) in self.order.iter().enumerate() {
            let cells = &self.orbits[usize::from(orbit)];
            if count >= self.goal {
                break;
            } else if numbers[cells[0].index()] == 0 {
                if count + cells.len() > self.goal && count >= self.fewest {
                    break;
                }
                cells.iter().for_each(|cell| numbers[cell.index()] = solution[cell.index()]);
                (count, last) = (count + cells.len(), place);
            }
        }
        if count <= self.goal {
            return false;
        }
        let spare = count - self.fewest;
        self.order.truncate(last);
        self.order.retain(|orbit| self.orbits[usize::from(*orbit)].len() <= spare);
        !self.order.is_empty()
    }
}

/// Runs each dig to its end. With a `top` rung, a removal is accepted if the rungs up to it still
/// solve the puzzle. Without one, it is accepted if the puzzle is still unique, however long the
/// search takes.
pub fn dig_all(engine: &Engine, top: Option<Technique>, digs: &mut [Dig]) {
    let mut open = Vec::from_iter(digs);
    while !open.is_empty() {
        dig_to_goals(engine, top, &mut open);
        open.retain_mut(|dig| dig.take_back_excess());
    }
}

fn dig_to_goals(engine: &Engine, top: Option<Technique>, digs: &mut [&mut Dig]) {
    let ladder = top.and_then(|top| Some((top, ladder_for(engine, digs[0].puzzle.shape())?)));
    if let Some((top, mut ladder)) = ladder {
        return digs.iter_mut().for_each(|dig| dig_on_ladder(&mut *ladder, top, dig));
    }
    let backend = engine.backend_for(digs.iter().map(|dig| dig.puzzle.shape()));
    let left = backend.and_then(|backend| backend.with_plane(DigOnLanes { top, digs }));
    for index in left.unwrap_or_else(|| (0..digs.len()).collect()) {
        dig_one(top, digs[index]);
    }
}

/// For each dig, whether the rungs up to `top` solve its puzzle.
pub fn are_solved_by(engine: &Engine, top: Technique, digs: &[&Dig]) -> Vec<bool> {
    let puzzles = || digs.iter().map(|dig| &dig.puzzle);
    if let Some(mut ladder) = digs.first().and_then(|dig| ladder_for(engine, dig.puzzle.shape())) {
        let is_solved = |puzzle| {
            ladder.start_at(puzzle);
            ladder.climb(top.and_easier(), None) == End::Solved
        };
        return puzzles().map(is_solved).collect();
    }
    let backend = engine.backend_for(puzzles().map(Grid::shape));
    backend
        .and_then(|backend| backend.with_plane(SolveOnLanes { top, digs }))
        .unwrap_or_else(|| puzzles().map(|puzzle| scalar::is_solved_by(top, puzzle)).collect())
}

/// The fast ladder, for a board that has no lanes to be dug on.
pub fn ladder_for(engine: &Engine, shape: Shape) -> Option<Box<dyn Ladder>> {
    let suits = engine.backend().is_some() && shape != Shape::CLASSIC;
    suits.then(|| <dyn Ladder>::of(&Constraints::of_board(shape, true)))
}

/// The rungs solved the puzzle before a clue was removed, so they still do if they work that clue out.
fn dig_on_ladder(ladder: &mut dyn Ladder, top: Technique, dig: &mut Dig) {
    Removals::new(dig, Some(top)).run(&mut dig.puzzle, |puzzle, cell| {
        ladder.start(puzzle.numbers());
        ladder.climb(top.and_easier(), Some(cell.index())) == End::Solved
    });
}

/// Runs one dig on the one-puzzle engine.
fn dig_one(top: Option<Technique>, dig: &mut Dig) {
    Removals::new(dig, top).run(&mut dig.puzzle, |puzzle, _| match top {
        Some(top) => scalar::is_solved_by(top, puzzle),
        None => scalar::search(puzzle, 2, u64::MAX).count == 1,
    });
}

struct DigOnLanes<'a, 'b, 'c> {
    top: Option<Technique>,
    digs: &'a mut [&'b mut Dig<'c>],
}

impl WithPlane for DigOnLanes<'_, '_, '_> {
    type Output = Vec<usize>;

    fn run<P: Plane>(self) -> Vec<usize> {
        lanes::dig::<P>(self.digs, self.top)
    }
}

struct SolveOnLanes<'a> {
    top: Technique,
    digs: &'a [&'a Dig<'a>],
}

impl WithPlane for SolveOnLanes<'_> {
    type Output = Vec<bool>;

    fn run<P: Plane>(self) -> Vec<bool> {
        lanes::are_solved_by::<P>(self.top, self.digs)
    }
}
