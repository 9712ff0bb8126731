//! The proof of a step that can be seen on the board.

use crate::board::classic::CellSet;
use crate::board::{Candidate, Cell, Digit, DigitSet};
use crate::rating::plain::position::{CandidateSet, DIGITS, Position, Unit, UnitSet};
use crate::support::named::named_enum;

named_enum! {
    /// What a [`Part`] of a pattern claims about its cells, digits and units.
    #[non_exhaustive]
    pub enum Role {
        /// In its unit, the digits lie only in the cells.
        Hidden,
        /// The cells hold only the digits.
        Naked,
        /// In each of the units, the digit lies only in the cells. Locks and fish start from this.
        Base,
        /// The units contain the cells of the base, which use up their digit. It has no cells.
        Cover,
        /// The cell holds only the digits, and sees both pincers of a wing.
        Pivot,
        /// The cell holds only the two digits, of which the pivot may take one.
        Pincer,
        /// Apart from any extras, the cells hold only the two digits. The deadly parts of a pattern
        /// can't be filled in just one way.
        Deadly,
        /// The cells are also deadly, and may hold these digits too. One of a pattern's extras is true.
        Extra,
        /// The cell holds only the digits, and is filled along with the one that loses a candidate.
        Aligned,
        /// The cell holds only the digits, and sees the aligned cells and the one that loses a candidate.
        Excluder,
    }
}

/// A group of cells in a pattern, with the digits and units that matter to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Part {
    pub(crate) role: Role,
    pub(crate) cells: CellSet,
    pub(crate) digits: DigitSet,
    pub(crate) units: UnitSet,
}

impl Part {
    /// What the part claims.
    pub fn role(&self) -> Role {
        self.role
    }

    /// The cells, in reading order.
    pub fn cells(&self) -> Vec<Cell> {
        self.cells.iter().collect()
    }

    /// The digits, in ascending order.
    pub fn digits(&self) -> Vec<Digit> {
        self.digits.iter().collect()
    }

    /// The units, if the claim concerns any.
    pub fn units(&self) -> Vec<Unit> {
        self.units.iter().collect()
    }

    pub(crate) fn new(role: Role, cells: CellSet, digits: DigitSet) -> Part {
        Part { role, cells, digits, units: UnitSet::EMPTY }
    }

    /// A part of one cell and all its candidates.
    pub(crate) fn of_cell(role: Role, cell: Cell, position: &Position) -> Part {
        Part::new(role, CellSet::only(cell), position.digits(cell))
    }

    pub(crate) fn hidden(unit: Unit, cells: CellSet, digits: DigitSet) -> Part {
        Part { role: Role::Hidden, cells, digits, units: UnitSet::only(unit) }
    }

    /// A candidate that is its digit's only place in a unit, once `blocked` cells have lost it.
    pub(crate) fn hidden_single(unit: Unit, single: Candidate, blocked: CellSet) -> Part {
        let cells = (blocked & unit.cell_set()).with(single.cell());
        Part::hidden(unit, cells, DigitSet::only(single.digit()))
    }

    pub(crate) fn naked(unit: Unit, cells: CellSet, digits: DigitSet) -> Part {
        Part { role: Role::Naked, cells, digits, units: UnitSet::only(unit) }
    }

    /// A base and its cover, for a digit that lies only where they cross.
    pub(crate) fn base_and_cover(digit: Digit, base: UnitSet, cover: UnitSet) -> [Part; 2] {
        let (cells, digits) = (Unit::cells_of(base) & Unit::cells_of(cover), DigitSet::only(digit));
        [
            Part { role: Role::Base, cells, digits, units: base },
            Part { role: Role::Cover, cells: CellSet::EMPTY, digits, units: cover },
        ]
    }

    /// A finder makes the weakest claim that proves its step, so that the step needs few earlier ones.
    /// This narrows the claim to the candidates that are there.
    pub(super) fn trim(&mut self, position: &Position) {
        match self.role {
            Role::Hidden | Role::Base => {
                self.cells &= position.places_of_any(self.digits);
            }
            Role::Extra => self.digits &= position.digits_in(self.cells),
            _ => {}
        }
    }
}

/// The candidates that a pattern claims are gone.
pub(super) fn premises(pattern: &[Part]) -> CandidateSet {
    let (mut gone, mut extras) = (CandidateSet::EMPTY, CandidateSet::EMPTY);
    for &Part { role, cells, digits, units } in pattern {
        match role {
            Role::Hidden | Role::Base => {
                gone |= CandidateSet::new(Unit::cells_of(units) - cells, digits);
            }
            Role::Cover => {}
            Role::Extra => extras |= CandidateSet::new(cells, digits),
            _ => gone |= CandidateSet::new(cells, DIGITS - digits),
        }
    }
    gone - extras
}
