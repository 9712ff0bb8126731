//! The steps of one rule that will be applied together.
//!
//! Those are the steps within the rating so far or, if there are none, the easiest. Difficulties are
//! in tenths.

use super::bits::Bits;
use super::blanks::{BlankSet, Blanks};
use super::candidates::Candidate;
use super::position::Position;
use crate::board::classic::CellSet;
use crate::solver::lanes::plane::Plane;

pub struct Steps {
    /// The rating before these steps.
    rating: u8,
    /// The rating after them. Until there is a step, it is the greatest difficulty of interest.
    bound: u8,
    filled: CellSet,
    /// The cells that lose candidates.
    narrowed: CellSet,
    /// The digits that each of those cells loses.
    removed: [u16; 81],
}

impl Steps {
    pub fn new() -> Steps {
        Steps {
            rating: 0,
            bound: u8::MAX,
            filled: CellSet::EMPTY,
            narrowed: CellSet::EMPTY,
            removed: [0; 81],
        }
    }

    /// Begins a search, which ignores any step harder than `bound`.
    #[inline(always)]
    pub fn start(&mut self, rating: u8, bound: u8) {
        debug_assert!(self.is_empty());
        (self.rating, self.bound) = (rating, bound);
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        (self.filled | self.narrowed).is_empty()
    }

    #[inline(always)]
    pub fn rating(&self) -> u8 {
        self.rating
    }

    /// The greatest difficulty that a further step may have.
    #[inline(always)]
    pub fn bound(&self) -> u8 {
        self.bound
    }

    #[inline(always)]
    pub fn fills_a_cell(&self) -> bool {
        !self.filled.is_empty()
    }

    #[inline(always)]
    pub fn fill(&mut self, difficulty: u8, cells: CellSet) {
        if !cells.is_empty() && self.admit(difficulty) {
            self.filled |= cells;
        }
    }

    /// Removes some digits from some cells. That is a step only if they hold any.
    #[inline(always)]
    pub fn remove(&mut self, position: &Position, difficulty: u8, cells: CellSet, digits: u16) {
        for cell in (cells & position.empty).indices() {
            self.narrow(difficulty, cell, position.candidates.digits()[cell] & digits);
        }
    }

    /// The same as [`Steps::remove`], for a set of blanks.
    #[inline(always)]
    pub fn remove_from_blanks(
        &mut self,
        blanks: &Blanks,
        difficulty: u8,
        set: BlankSet,
        digits: u16,
    ) {
        for blank in set.ones() {
            self.narrow(difficulty, blanks.cell(blank), blanks.digits(blank) & digits);
        }
    }

    #[inline(always)]
    fn narrow(&mut self, difficulty: u8, cell: usize, removed: u16) {
        if removed != 0 && self.admit(difficulty) {
            self.narrowed |= CellSet::only_index(cell);
            self.removed[cell] |= removed;
        }
    }

    /// Fills in a true candidate, or removes a false one.
    #[inline(always)]
    pub fn settle(&mut self, position: &Position, difficulty: u8, candidate: Candidate) {
        let cell = CellSet::only_index(candidate.cell());
        if position.is_true(candidate) {
            self.fill(difficulty, cell);
        } else {
            self.remove(position, difficulty, cell, 1 << candidate.digit());
        }
    }

    /// Whether a step is easy enough. If it is easier than those so far, they are dropped.
    #[inline(always)]
    fn admit(&mut self, difficulty: u8) -> bool {
        let rating = difficulty.max(self.rating);
        if rating < self.bound {
            self.narrowed.indices().for_each(|cell| self.removed[cell] = 0);
            (self.bound, self.filled, self.narrowed) = (rating, CellSet::EMPTY, CellSet::EMPTY);
        }
        rating == self.bound
    }

    /// Applies the steps, and forgets them.
    #[inline(always)]
    pub fn apply<P: Plane>(&mut self, position: &mut Position) {
        for cell in std::mem::take(&mut self.narrowed).indices() {
            for digit in std::mem::take(&mut self.removed[cell]).ones() {
                position.candidates.remove(Candidate::new(cell, digit));
            }
        }
        if !self.filled.is_empty() {
            position.fill::<P>(std::mem::take(&mut self.filled));
        }
    }
}
