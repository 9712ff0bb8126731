//! What chains are made of: statements, and the constraints that lead from one to the next.

use super::{CandidateSet, DIGITS, Unit};
use crate::board::classic::CellSet;
use crate::board::{Candidate, Cell, Digit, Member, Shape};

/// A group of candidates of which exactly one is true.
#[derive(Clone, Copy, Debug)]
pub enum Constraint {
    /// A cell has one digit.
    Cell(Cell),
    /// A unit has this digit in one place.
    Unit(Unit, Digit),
}

impl Constraint {
    /// The constraints on a candidate: its cell, box, row and column.
    pub fn all_on(candidate: Candidate) -> [Constraint; 4] {
        let [in_box, row, column] =
            Unit::all_of(candidate.cell()).map(|unit| Constraint::Unit(unit, candidate.digit()));
        [Constraint::Cell(candidate.cell()), in_box, row, column]
    }

    pub fn is_cell(self) -> bool {
        matches!(self, Constraint::Cell(_))
    }

    /// Its nine candidates on a blank grid.
    pub fn candidates(self) -> CandidateSet {
        match self {
            Constraint::Cell(cell) => CandidateSet::new(CellSet::only(cell), DIGITS),
            Constraint::Unit(unit, digit) => CandidateSet::of_digit(unit.cell_set(), digit),
        }
    }
}

/// The claim that a candidate is true, or that it is false. It is stored as its index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Statement(u16);

impl Statement {
    pub const COUNT: usize = 81 * 9 * 2;

    pub fn new(candidate: Candidate, is_true: bool) -> Statement {
        let number = 9 * candidate.cell().index(Shape::CLASSIC) + candidate.digit().index();
        Statement(2 * number as u16 + u16::from(is_true))
    }

    pub fn candidate(self) -> Candidate {
        let number = self.index() / 2;
        Candidate::new(Cell::at(number / 9, Shape::CLASSIC), Digit::from_index(number % 9))
    }

    pub fn is_true(self) -> bool {
        self.0 & 1 == 1
    }

    pub fn opposite(self) -> Statement {
        Statement(self.0 ^ 1)
    }

    /// A number below [`Statement::COUNT`].
    pub fn index(self) -> usize {
        self.0.into()
    }
}
