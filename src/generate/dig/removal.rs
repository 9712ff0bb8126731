//! The state of one dig: which clues are left, and which to try removing next.

use super::rectangles::Rectangles;
use crate::board::{CellIndex, Digit, Grid, Shape};

/// A clue of the grid that is being dug.
#[derive(Clone, Copy, Debug)]
pub struct Clue {
    pub cell: CellIndex,
    pub digit: Digit,
    /// The number of clues in its orbit. They are next to each other in the order, and are removed
    /// or kept together.
    pub orbit_size: u8,
    /// The clue is known to follow from those after it in the order, so removing it needs no check.
    pub is_implied: bool,
    pub is_removed: bool,
    /// The rectangles that it is in, and the rectangles in which it is the last clue in the order.
    pub rectangles: Rectangles,
    pub is_last_of: Rectangles,
}

/// A puzzle that is being dug. An engine calls [`Dig::remove_next`] over and over, and each time
/// says whether it accepts the previous removal.
pub struct Dig {
    shape: Shape,
    /// The clues, in the order in which they are tried.
    order: Vec<Clue>,
    /// The positions in `order` of the orbit that is being tried.
    orbit: std::ops::Range<usize>,
    /// The position in `order` of the next clue to try.
    next: usize,
    clue_count: usize,
    /// Digging ends once this many clues or fewer are left.
    goal: usize,
    /// An orbit is skipped if removing it would leave fewer clues than this.
    fewest: usize,
    /// The rectangles in which a clue has been kept.
    rectangles_with_clue: Rectangles,
}

impl Dig {
    pub fn new(shape: Shape, order: Vec<Clue>, goal: usize, fewest: usize) -> Dig {
        Dig {
            shape,
            clue_count: order.len(),
            order,
            orbit: 0..0,
            next: 0,
            goal,
            fewest,
            rectangles_with_clue: 0,
        }
    }

    /// Spares the dig some checks. It must start from the full grid that has these rectangles.
    pub fn with_rectangles(mut self, rectangles_of_cells: &[Rectangles]) -> Dig {
        let mut later = 0;
        for clue in self.order.iter_mut().rev() {
            clue.rectangles = rectangles_of_cells[clue.cell.index()];
            clue.is_last_of = clue.rectangles & !later;
            later |= clue.rectangles;
        }
        self
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    #[inline]
    pub fn clues(&self) -> impl Iterator<Item = (CellIndex, Digit)> {
        self.order.iter().filter(|clue| !clue.is_removed).map(|clue| (clue.cell, clue.digit))
    }

    pub fn puzzle(&self) -> Grid {
        let mut puzzle = Grid::blank(self.shape);
        let numbers = puzzle.numbers_mut();
        for clue in &self.order {
            numbers[clue.cell.index()] = if clue.is_removed { 0 } else { clue.digit.number() };
        }
        puzzle
    }

    /// Removes the next clue that needs a check, and returns it, or returns `None` when the dig is
    /// over. Implied clues that come before it are removed too, and the last clue of a rectangle is kept.
    ///
    /// `is_accepted` is the result of checking the previous removal. If it is false, that clue's
    /// whole orbit is put back first. Checking an orbit one clue at a time gives the same result as
    /// checking it whole. `toggle` is called with each clue that is removed or put back.
    #[inline(always)]
    pub fn remove_next(
        &mut self,
        is_accepted: bool,
        mut toggle: impl FnMut(CellIndex, Digit),
    ) -> Option<(CellIndex, Digit)> {
        if !is_accepted {
            self.keep_orbit(&mut toggle);
        }
        loop {
            let clue = self.order.get_mut(self.next)?;
            let mut must_stay = clue.is_last_of & !self.rectangles_with_clue != 0;
            if self.next == self.orbit.end {
                if self.clue_count <= self.goal {
                    return None;
                }
                self.orbit = self.next..self.next + usize::from(clue.orbit_size);
                must_stay |= self.clue_count < self.fewest + usize::from(clue.orbit_size);
            }
            if must_stay {
                self.keep_orbit(&mut toggle);
                continue;
            }
            (clue.is_removed, self.next, self.clue_count) =
                (true, self.next + 1, self.clue_count - 1);
            toggle(clue.cell, clue.digit);
            if !clue.is_implied {
                return Some((clue.cell, clue.digit));
            }
        }
    }

    /// Puts back what has been removed of the orbit that is being tried, and goes past it.
    #[inline(always)]
    fn keep_orbit(&mut self, toggle: &mut impl FnMut(CellIndex, Digit)) {
        for clue in &mut self.order[self.orbit.clone()] {
            if std::mem::take(&mut clue.is_removed) {
                toggle(clue.cell, clue.digit);
            }
            self.rectangles_with_clue |= clue.rectangles;
        }
        self.clue_count += self.next - self.orbit.start;
        self.next = self.orbit.end;
    }
}
