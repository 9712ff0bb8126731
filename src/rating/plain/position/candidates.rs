use std::fmt;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub, SubAssign};

use super::DIGITS;
use crate::board::classic::CellSet;
use crate::board::{Candidate, Digit, DigitSet, Grid, Member};

/// A set of candidates of a 9x9 grid, as the cells of each digit.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct CandidateSet([CellSet; 9]);

impl CandidateSet {
    pub const EMPTY: CandidateSet = CandidateSet([CellSet::EMPTY; 9]);

    /// Each of the digits in each of the cells.
    pub fn new(cells: CellSet, digits: DigitSet) -> CandidateSet {
        let mut set = CandidateSet::EMPTY;
        digits.iter().for_each(|digit| set.0[digit.index()] = cells);
        set
    }

    /// One digit in each of the cells.
    pub fn of_digit(cells: CellSet, digit: Digit) -> CandidateSet {
        CandidateSet::new(cells, DigitSet::only(digit))
    }

    pub fn only(candidate: Candidate) -> CandidateSet {
        CandidateSet::of_digit(CellSet::only(candidate.cell()), candidate.digit())
    }

    /// The digits that are written in a 9x9 grid.
    pub fn of_grid(grid: &Grid) -> CandidateSet {
        let written = |(cell, &number)| Some(Candidate::new(cell, Digit::new(number)?));
        CellSet::ALL.iter().zip(grid.numbers()).filter_map(written).collect()
    }

    /// The *rivals* of a candidate, which can't be true with it: the other digits of its cell, and
    /// its digit in the cell's peers.
    pub fn rivals(candidate: Candidate) -> CandidateSet {
        let mut rivals = CandidateSet([CellSet::only(candidate.cell()); 9]);
        rivals.0[candidate.digit().index()] = CellSet::peers(candidate.cell());
        rivals
    }

    /// The cells in which the set has a digit.
    pub fn places(&self, digit: Digit) -> CellSet {
        self.0[digit.index()]
    }

    /// The cells in which the set has any digit.
    pub fn cells(&self) -> CellSet {
        self.0.iter().fold(CellSet::EMPTY, |all, &cells| all | cells)
    }

    pub fn is_empty(&self) -> bool {
        self.cells().is_empty()
    }

    pub fn contains(&self, candidate: Candidate) -> bool {
        self.places(candidate.digit()).contains(candidate.cell())
    }

    /// Whether the two sets have a candidate in common.
    pub fn meets(self, other: CandidateSet) -> bool {
        !(self & other).is_empty()
    }

    pub fn insert(&mut self, candidate: Candidate) {
        self.0[candidate.digit().index()] |= CellSet::only(candidate.cell());
    }

    pub fn remove(&mut self, candidate: Candidate) {
        self.0[candidate.digit().index()] -= CellSet::only(candidate.cell());
    }

    /// The candidates in reading order, and by digit within a cell.
    pub fn iter(self) -> impl Iterator<Item = Candidate> {
        let of_cell = |cell| DIGITS.iter().map(move |digit| Candidate::new(cell, digit));
        self.cells().iter().flat_map(of_cell).filter(move |&candidate| self.contains(candidate))
    }

    fn combine(self, other: Self, operation: impl Fn(CellSet, CellSet) -> CellSet) -> Self {
        CandidateSet(std::array::from_fn(|index| operation(self.0[index], other.0[index])))
    }
}

impl FromIterator<Candidate> for CandidateSet {
    fn from_iter<I: IntoIterator<Item = Candidate>>(candidates: I) -> CandidateSet {
        let mut set = CandidateSet::EMPTY;
        candidates.into_iter().for_each(|candidate| set.insert(candidate));
        set
    }
}

impl BitOr for CandidateSet {
    type Output = CandidateSet;

    fn bitor(self, other: CandidateSet) -> CandidateSet {
        self.combine(other, CellSet::bitor)
    }
}

impl BitOrAssign for CandidateSet {
    fn bitor_assign(&mut self, other: CandidateSet) {
        *self = *self | other;
    }
}

impl BitAnd for CandidateSet {
    type Output = CandidateSet;

    fn bitand(self, other: CandidateSet) -> CandidateSet {
        self.combine(other, CellSet::bitand)
    }
}

impl Sub for CandidateSet {
    type Output = CandidateSet;

    fn sub(self, other: CandidateSet) -> CandidateSet {
        self.combine(other, CellSet::sub)
    }
}

impl SubAssign for CandidateSet {
    fn sub_assign(&mut self, other: CandidateSet) {
        *self = *self - other;
    }
}

impl fmt::Debug for CandidateSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
