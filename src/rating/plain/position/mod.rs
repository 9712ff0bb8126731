//! The candidates of a 9x9 grid, and the sets and units in which the rules speak of them.

mod candidates;
mod constraint;
mod unit;

pub use candidates::CandidateSet;
pub use constraint::{Constraint, Statement};
pub use unit::{Unit, UnitSet};

use crate::board::classic::CellSet;
use crate::board::{Candidate, Cell, Digit, DigitSet, Grid, Shape};

/// The digits from 1 to 9.
pub const DIGITS: DigitSet = DigitSet::full(9);

/// The candidates of every cell. A filled cell has none.
#[derive(Clone, Debug)]
pub struct Position {
    candidates: CandidateSet,
    /// The same candidates by cell, since the rules look at them both ways.
    digits: [DigitSet; 81],
}

impl Position {
    /// The position of a 9x9 grid with its clues filled.
    pub fn new(grid: &Grid) -> Position {
        let candidates = CandidateSet::new(CellSet::ALL, DIGITS);
        let mut position = Position { candidates, digits: [DIGITS; 81] };
        CandidateSet::of_grid(grid).iter().for_each(|clue| position.fill(clue));
        position
    }

    pub fn candidates(&self) -> CandidateSet {
        self.candidates
    }

    /// The candidates of a cell.
    pub fn digits(&self, cell: Cell) -> DigitSet {
        self.digits[cell.index(Shape::CLASSIC)]
    }

    /// The digits that some cells hold between them.
    pub fn digits_in(&self, cells: CellSet) -> DigitSet {
        cells.iter().fold(DigitSet::EMPTY, |digits, cell| digits | self.digits(cell))
    }

    /// The cells that hold a digit.
    pub fn places(&self, digit: Digit) -> CellSet {
        self.candidates.places(digit)
    }

    /// The cells of a unit that hold a digit.
    pub fn places_in(&self, unit: Unit, digit: Digit) -> CellSet {
        self.places(digit) & unit.cell_set()
    }

    /// The cells that hold any of some digits.
    pub fn places_of_any(&self, digits: DigitSet) -> CellSet {
        digits.iter().fold(CellSet::EMPTY, |cells, digit| cells | self.places(digit))
    }

    pub fn empty_cells(&self) -> CellSet {
        self.candidates.cells()
    }

    /// The cells whose number of candidates passes a test.
    pub fn cells_with(&self, test: impl Fn(usize) -> bool) -> CellSet {
        self.empty_cells().iter().filter(|&cell| test(self.digits(cell).len())).collect()
    }

    /// Whether some candidate is the last in its cell or in a unit.
    pub fn has_single(&self) -> bool {
        let mut constraints = self.candidates.iter().flat_map(Constraint::all_on);
        constraints.any(|constraint| self.options(constraint).count() == 1)
    }

    /// The candidates that are left to satisfy a constraint, in reading order.
    pub fn options(&self, constraint: Constraint) -> impl Iterator<Item = Candidate> + use<> {
        let (mut cells, mut digits) = match constraint {
            Constraint::Cell(cell) => (CellSet::EMPTY, self.digits(cell)),
            Constraint::Unit(unit, digit) => (self.places_in(unit, digit), DigitSet::EMPTY),
        };
        std::iter::from_fn(move || match constraint {
            Constraint::Cell(cell) => {
                let digit = digits.first()?;
                digits -= DigitSet::only(digit);
                Some(Candidate::new(cell, digit))
            }
            Constraint::Unit(_, digit) => Some(Candidate::new(cells.pop_first()?, digit)),
        })
    }

    /// The only option of a constraint apart from `candidate`, if there is exactly one.
    pub fn last_option(&self, constraint: Constraint, candidate: Candidate) -> Option<Candidate> {
        match constraint {
            Constraint::Cell(cell) => {
                let others = self.digits(cell) - DigitSet::only(candidate.digit());
                Some(Candidate::new(cell, others.single()?))
            }
            Constraint::Unit(unit, digit) => {
                let others = self.places_in(unit, digit) - CellSet::only(candidate.cell());
                Some(Candidate::new(others.single()?, digit))
            }
        }
    }

    pub fn remove(&mut self, candidate: Candidate) {
        self.candidates.remove(candidate);
        self.digits[candidate.cell().index(Shape::CLASSIC)] -= DigitSet::only(candidate.digit());
    }

    pub fn remove_all(&mut self, candidates: CandidateSet) {
        for digit in DIGITS.iter() {
            for cell in (candidates.places(digit) & self.places(digit)).iter() {
                self.remove(Candidate::new(cell, digit));
            }
        }
    }

    /// Fills a cell, which removes its digit from its peers.
    pub fn fill(&mut self, candidate: Candidate) {
        self.remove(candidate);
        self.remove_all(CandidateSet::rivals(candidate));
    }
}
