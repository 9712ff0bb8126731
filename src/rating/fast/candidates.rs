//! The candidates of one puzzle, as an exact cover problem.
//!
//! A *constraint* is a cell, or a digit in a unit. Exactly one of its *options* is true. A candidate is
//! an option of four constraints, and its *rivals* are their other options. Each constraint has a mask
//! of the options that are left:
//!
//! ```text
//!              0 .. 8    9 .. 17   18 .. 26   27 .. 31
//!            ┌─────────┬─────────┬──────────┬─────────┐
//!   digit 0  │  boxes  │  rows   │ columns  │ unused  │   the digit's places in each unit
//!     ...    │         │         │          │         │
//!   digit 8  │         │         │          │         │
//!            ├─────────┴─────────┴──────────┴─────────┤
//!   3 more   │ the 81 cells, then 15 unused           │   each cell's digits
//!            └────────────────────────────────────────┘
//! ```
//!
//! So a removal changes four masks, and a few vector instructions ask a question of every unit.

use super::bits::{ALL_NINE, Bits, ByUnit, Ones, indices_where};
use crate::board::classic::{CellSet, compute_cell_at, compute_places_of};
use crate::solver::lanes::plane::Plane;
use crate::support::table::table;

/// A digit in a cell, numbered `9 * cell + digit`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Candidate(u16);

impl Candidate {
    #[inline(always)]
    pub const fn new(cell: usize, digit: usize) -> Candidate {
        Candidate::from_index(9 * cell + digit)
    }

    #[inline(always)]
    pub const fn from_index(index: usize) -> Candidate {
        Candidate(index as u16)
    }

    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    #[inline(always)]
    pub const fn cell(self) -> usize {
        self.index() / 9
    }

    #[inline(always)]
    pub const fn digit(self) -> usize {
        self.index() % 9
    }

    /// The constraints of its cell, box, row and column, each with the bit that stands for it there.
    #[inline(always)]
    pub fn constraints(self) -> &'static [(Constraint, u16); 4] {
        const BLANK: [(Constraint, u16); 4] = [(Constraint(0), 0); 4];
        static CONSTRAINTS: [[(Constraint, u16); 4]; 729] = table!(BLANK; 729; |index| {
            let (cell, digit) = (index / 9, index % 9);
            table!(BLANK[0]; 4; |kind| if kind == 0 {
                (Constraint::of_cell(cell), 1 << digit)
            } else {
                let (unit, place) = compute_places_of(cell)[kind - 1];
                (Constraint::of_unit(unit, digit), 1 << place)
            })
        });
        &CONSTRAINTS[self.index()]
    }
}

/// A cell, or a digit in a unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Constraint(u16);

impl Constraint {
    /// The number of indices, counting the unused ones.
    pub const COUNT: usize = 384;
    const FIRST_CELL: usize = 288;

    #[inline(always)]
    pub const fn of_cell(cell: usize) -> Constraint {
        Constraint((Constraint::FIRST_CELL + cell) as u16)
    }

    #[inline(always)]
    pub const fn of_unit(unit: usize, digit: usize) -> Constraint {
        Constraint((32 * digit + unit) as u16)
    }

    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The order in which a candidate's constraints are tried: its box, row, column and cell.
    #[inline(always)]
    pub const fn turn(self) -> usize {
        if self.index() < Constraint::FIRST_CELL { self.index() % 32 / 9 } else { 3 }
    }

    /// The candidate that a bit of this constraint's mask stands for.
    #[inline(always)]
    pub fn option(self, bit: usize) -> Candidate {
        static OPTIONS: [[Candidate; 9]; 384] = table!([Candidate(0); 9]; 384; |index| {
            table!(Candidate(0); 9; |bit| match index.checked_sub(Constraint::FIRST_CELL) {
                Some(cell) => Candidate::new(cell, bit),
                None => Candidate::new(compute_cell_at(index % 32, bit), index / 32),
            })
        });
        OPTIONS[self.index()][bit]
    }
}

/// A set of constraints.
#[derive(Clone, Copy)]
pub struct Constraints([u64; Constraint::COUNT / 64]);

impl Constraints {
    #[inline(always)]
    pub fn without(mut self, others: Constraints) -> Constraints {
        self.0.iter_mut().zip(others.0).for_each(|(word, other)| *word &= !other);
        self
    }
}

impl IntoIterator for Constraints {
    type Item = Constraint;
    type IntoIter = std::iter::Map<Ones<6>, fn(usize) -> Constraint>;

    #[inline(always)]
    fn into_iter(self) -> Self::IntoIter {
        Ones::new(self.0).map(|index| Constraint(index as u16))
    }
}

/// The mask of each constraint.
#[derive(Clone)]
#[repr(align(64))]
pub struct Candidates([u16; Constraint::COUNT]);

impl Candidates {
    pub const NONE: Candidates = Candidates([0; _]);
    pub const ALL: Candidates = Candidates(table!(0; Constraint::COUNT; |index| {
        let is_used = match index.checked_sub(Constraint::FIRST_CELL) {
            Some(cell) => cell < 81,
            None => index % 32 < 27,
        };
        if is_used { ALL_NINE } else { 0 }
    }));

    #[inline(always)]
    pub fn mask(&self, constraint: Constraint) -> u16 {
        self.0[constraint.index()]
    }

    /// For each digit and unit, the digit's places there.
    #[inline(always)]
    pub fn places(&self) -> &[ByUnit; 9] {
        self.0.as_chunks().0.first_chunk().expect("the units come first")
    }

    /// For each cell, its digits.
    #[inline(always)]
    pub fn digits(&self) -> &[u16; 96] {
        self.0.last_chunk().expect("the cells come last")
    }

    /// The places and the digits, for a caller that keeps them in step.
    #[inline(always)]
    pub fn masks_mut(&mut self) -> (&mut [ByUnit], &mut [u16; 96]) {
        let (places, digits) = self.0.split_last_chunk_mut().expect("the cells come last");
        (places.as_chunks_mut().0, digits)
    }

    /// The cells whose digits pass a test, which an empty set must fail.
    #[inline(always)]
    pub fn cells_where<P: Plane>(&self, test: impl Fn(u16) -> bool) -> CellSet {
        let mut cells = 0;
        for (index, digits) in self.digits().as_chunks().0.iter().enumerate() {
            cells |= u128::from(indices_where::<P>(digits, &test)) << (32 * index);
        }
        CellSet::from_bits(cells)
    }

    /// The constraints whose masks pass a test, which an empty mask must fail.
    #[inline(always)]
    pub fn constraints_where<P: Plane>(&self, test: impl Fn(u16) -> bool + Copy) -> Constraints {
        let mut words = [0; 6];
        for (word, [low, high]) in words.iter_mut().zip(self.0.as_chunks().0.as_chunks().0) {
            *word = u64::from(indices_where::<P>(low, test))
                | u64::from(indices_where::<P>(high, test)) << 32;
        }
        Constraints(words)
    }

    /// The number of candidates.
    #[inline(always)]
    pub fn len(&self) -> usize {
        let words: [u64; 24] = bytemuck::must_cast(*self.digits());
        words.iter().map(|word| word.len()).sum()
    }

    #[inline(always)]
    pub fn insert(&mut self, candidate: Candidate) {
        for &(constraint, bit) in candidate.constraints() {
            self.0[constraint.index()] |= bit;
        }
    }

    #[inline(always)]
    pub fn remove(&mut self, candidate: Candidate) {
        self.remove_from(candidate.constraints());
    }

    /// Removes a candidate, given its constraints.
    #[inline(always)]
    pub fn remove_from(&mut self, constraints: &[(Constraint, u16); 4]) {
        for &(constraint, bit) in constraints {
            self.0[constraint.index()] &= !bit;
        }
    }
}
