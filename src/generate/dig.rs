//! Digging: remove clues in a random order, and put one back if the puzzle stops being unique or
//! outgrows its techniques.

use smallvec::SmallVec;

use super::glance::Glance;
use super::plan::Moves;
use super::Plan;
use crate::board::{Cell, Digit, Grid};
use crate::engine::Digging;
use crate::random::Random;
use crate::verdict::Technique;

/// A local move puts back from one to this many orbits.
const MOST_PUT_BACK: usize = 3;

/// One puzzle on its way down.
pub struct Dig<'a> {
    plan: &'a Plan,
    pub solution: Grid,
    pub puzzle: Grid,
    clue_count: usize,
    /// Digging ends at this many clues.
    goal: usize,
    /// The orbits that are still to be tried, last first.
    order: SmallVec<[u16; 81]>,
    /// The orbit that is being tried, and how many of its clues are gone.
    orbit: &'a [Cell],
    removed: usize,
    glance: Glance,
}

impl<'a> Dig<'a> {
    /// A dig that starts from a full grid.
    pub fn fresh(solution: Grid, plan: &'a Plan, random: &mut Random) -> Self {
        let mut order: SmallVec<_> = (0..plan.orbits.len() as u16).collect();
        random.shuffle(&mut order);
        Dig::new(solution, order, plan, random)
    }

    /// A local move: puts a few clues back in a puzzle and, if it digs again, tries the older ones first.
    pub fn near(puzzle: &Grid, solution: Grid, plan: &'a Plan, random: &mut Random) -> Self {
        let mut orbits: SmallVec<[u16; 81]> = (0..plan.orbits.len() as u16).collect();
        random.shuffle(&mut orbits);
        let is_clue = |orbit: &u16| puzzle.get(plan.orbits[usize::from(*orbit)][0]).is_some();
        let put_back = orbits
            .iter()
            .copied()
            .filter(|orbit| !is_clue(orbit))
            .take(1 + random.below(MOST_PUT_BACK));
        let order = put_back.chain(orbits.iter().copied().filter(is_clue)).collect();
        let mut dig = Dig::new(solution, order, plan, random);
        if plan.moves == Moves::PutBack {
            dig.order.clear();
        }
        dig
    }

    /// The puzzle starts with the clues of the orbits in `order`.
    fn new(solution: Grid, order: SmallVec<[u16; 81]>, plan: &'a Plan, random: &mut Random) -> Self {
        let goal = plan
            .clue_counts
            .as_ref()
            .map_or(0, |counts| counts.start() + random.below(counts.clone().count()));
        let mut puzzle = solution.clone();
        if order.len() < plan.orbits.len() {
            puzzle.numbers_mut().fill(0);
            let clues = order.iter().flat_map(|&orbit| &plan.orbits[usize::from(orbit)]);
            clues.for_each(|&cell| puzzle.set(cell, solution.get(cell)));
        }
        Dig {
plan, orbit: &[], removed: 0,
 clue_count: puzzle.clue_count(),
            glance: Glance::new(&puzzle),
            solution,
            puzzle,
            goal,
            order,
        }
    }

    #[inline]
    fn clue(&self, cell: Cell) -> (Cell, Digit) {
        (cell, self.solution.get(cell).expect("a solution is full"))
    }

    /// Removes a clue that is there, or puts back one that is not.
    #[inline]
    fn toggle(&mut self, cell: Cell, is_clue: bool) {
        self.glance.toggle(self.clue(cell));
        self.puzzle.set(cell, self.solution.get(cell).filter(|_| is_clue));
        self.clue_count = if is_clue { self.clue_count + 1 } else { self.clue_count - 1 };
    }

    /// The next cell of this orbit, or the first of the next that the puzzle has enough clues for.
    #[inline]
    fn next_cell(&mut self) -> Option<Cell> {
        let fewest = self.plan.clue_counts.as_ref().map_or(0, |counts| *counts.start());
        while self.removed == self.orbit.len() {
            let next = self.order.pop().filter(|_| self.clue_count > self.goal)?;
            let orbit = &self.plan.orbits[usize::from(next)];
            if self.clue_count >= fewest + orbit.len() {
                (self.orbit, self.removed) = (orbit, 0);
            }
        }
        self.removed += 1;
        Some(self.orbit[self.removed - 1])
    }
}

/// An orbit can go exactly if its clues can, one after another. One that the others give as a single
/// goes without the engine's word.
impl Digging for Dig<'_> {
    fn puzzle(&self) -> &Grid {
        &self.puzzle
    }

    #[inline]
    fn remove_next(&mut self, was_within: bool) -> Option<(Cell, Digit)> {
        if !was_within {
            let gone = &std::mem::take(&mut self.orbit)[..std::mem::take(&mut self.removed)];
            gone.iter().for_each(|&cell| self.toggle(cell, true));
        }
        let allows_hidden = self.plan.top != Some(Technique::NakedSingle);
        loop {
            let cell = self.next_cell()?;
            self.toggle(cell, false);
            if !self.glance.is_single(self.clue(cell), allows_hidden) {
                return Some(self.clue(cell));
            }
        }
    }
}
