//! A puzzle that loses its clues in some order, for as long as it can do without them.

use crate::board::{CellIndex, Digit, Grid, Shape};

/// A clue, in its place in the order.
#[derive(Clone, Copy, Debug)]
pub struct Clue {
    pub cell: CellIndex,
    pub digit: Digit,
    /// The number of clues in its orbit. They follow each other, and go or stay together.
    pub orbit: u8,
    /// It is known to follow from the clues after it, so no engine is asked.
    pub is_free: bool,
    pub is_gone: bool,
}

/// An engine drives a dig: it takes each removal, and says whether that can stand.
pub struct Dig {
    shape: Shape,
    order: Vec<Clue>,
    /// The orbit that is being tried, and the next of its clues.
    orbit: std::ops::Range<usize>,
    next: usize,
    clue_count: usize,
    /// Digging ends at `goal` clues or fewer, and passes over an orbit that would leave under `fewest`.
    goal: usize,
    fewest: usize,
}

impl Dig {
    pub fn new(shape: Shape, order: Vec<Clue>, goal: usize, fewest: usize) -> Dig {
        Dig { shape, clue_count: order.len(), order, orbit: 0..0, next: 0, goal, fewest }
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    #[inline]
    pub fn clues(&self) -> impl Iterator<Item = (CellIndex, Digit)> {
        self.order.iter().filter(|clue| !clue.is_gone).map(|clue| (clue.cell, clue.digit))
    }

    pub fn puzzle(&self) -> Grid {
        let mut puzzle = Grid::blank(self.shape);
        let numbers = puzzle.numbers_mut();
        for clue in &self.order {
            numbers[clue.cell.index()] = if clue.is_gone { 0 } else { clue.digit.number() };
        }
        puzzle
    }

    /// Puts the last orbit back unless its latest removal `can_stand`. Then removes clues up to one that
    /// is not free, and returns that. `toggle` is told of each clue that comes or goes.
    ///
    /// An orbit can go exactly if its clues can, one after another.
    #[inline(always)]
    pub fn remove_next(
        &mut self,
        can_stand: bool,
        mut toggle: impl FnMut(CellIndex, Digit),
    ) -> Option<(CellIndex, Digit)> {
        if !can_stand {
            for clue in &mut self.order[self.orbit.start..self.next] {
                clue.is_gone = false;
                toggle(clue.cell, clue.digit);
            }
            self.clue_count += self.next - self.orbit.start;
            self.next = self.orbit.end;
        }
        loop {
            let clue = self.order.get_mut(self.next)?;
            if self.next == self.orbit.end {
                if self.clue_count <= self.goal {
                    return None;
                }
                self.orbit = self.next..self.next + usize::from(clue.orbit);
                if self.clue_count < self.fewest + usize::from(clue.orbit) {
                    self.next = self.orbit.end;
                    continue;
                }
            }
            (clue.is_gone, self.next, self.clue_count) = (true, self.next + 1, self.clue_count - 1);
            toggle(clue.cell, clue.digit);
            if !clue.is_free {
                return Some((clue.cell, clue.digit));
            }
        }
    }
}
