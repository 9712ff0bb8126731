//! The ways in which a grid can break the rules.

use std::fmt;

use super::{Cell, Digit, DigitSet, Grid, Shape, UnitKind};

/// Why a grid does not solve a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flaw {
    /// The grid is of the first board, and the puzzle of the second.
    OtherBoard(Shape, Shape),
    /// A cell holds another digit than its clue.
    #[non_exhaustive]
    ChangedClue {
        /// The cell.
        cell: Cell,
        /// The puzzle's digit.
        clue: Digit,
        /// The grid's digit.
        found: Digit,
    },
    /// Two cells of one unit hold the same digit.
    Clash(Digit, [Cell; 2]),
    /// Nothing is wrong except that some cells are blank. This is their number.
    Blanks(usize),
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Flaw::OtherBoard(grid, puzzle) => write!(f, "it is {grid} and the puzzle is {puzzle}"),
            Flaw::ChangedClue { cell, clue, found } => {
                write!(f, "{cell} holds {found} where the clue is {clue}")
            }
            Flaw::Clash(digit, [first, second]) => {
                write!(f, "digit {digit} is in both {first} and {second}")
            }
            Flaw::Blanks(1) => f.write_str("1 cell is blank"),
            Flaw::Blanks(blanks) => write!(f, "{blanks} cells are blank"),
        }
    }
}

impl Grid {
    /// Whether it has every clue of `puzzle`.
    #[cfg(feature = "files")]
    pub(crate) fn keeps_clues_of(&self, puzzle: &Grid) -> bool {
        let mut cells = puzzle.numbers().iter().zip(self.numbers());
        self.shape() == puzzle.shape() && cells.all(|(&clue, &own)| clue == 0 || clue == own)
    }

    /// Whether every row and every column has each digit.
    #[cfg(feature = "files")]
    pub(crate) fn is_latin(&self) -> bool {
        let geometry = self.geometry();
        let digits_in = |unit| {
            geometry
                .cells_of(unit)
                .iter()
                .filter_map(|&cell| self.get(cell))
                .collect::<super::DigitSet>()
        };
        let mut lines = geometry.units().take(2 * geometry.size());
        lines.all(|line| digits_in(line) == geometry.all_digits())
    }

    /// The first clue in reading order that shares a unit with a clue of the same digit.
    pub(crate) fn clash(&self) -> Option<Flaw> {
        let geometry = self.geometry();
        let mut seen = [[DigitSet::EMPTY; Shape::MAX_SIZE]; 3];
        let mut repeated = DigitSet::EMPTY;
        for (cell, digit) in self.clues() {
            for (seen, kind) in seen.iter_mut().zip(UnitKind::ALL) {
                let seen = &mut seen[geometry.unit_of(cell, kind).index];
                repeated |= *seen & DigitSet::only(digit);
                seen.insert(digit);
            }
        }
        self.clues().filter(|&(_, digit)| repeated.contains(digit)).find_map(|(cell, digit)| {
            let twin = geometry.peers(cell).iter().find(|&&peer| self.get(peer) == Some(digit))?;
            Some(Flaw::Clash(digit, [cell, *twin].map(|cell| Cell::at(cell.index(), self.shape()))))
        })
    }

    /// The most serious reason why this grid does not solve `puzzle`, or `None` if it does.
    pub fn flaw_as_solution_of(&self, puzzle: &Grid) -> Option<Flaw> {
        if self.shape() != puzzle.shape() {
            return Some(Flaw::OtherBoard(self.shape(), puzzle.shape()));
        }
        // A clue that is left blank still counts against the digits around it.
        let mut with_clues = self.clone();
        for (cell, clue) in puzzle.clues() {
            if let Some(found) = self.get(cell).filter(|&found| found != clue) {
                let cell = Cell::at(cell.index(), self.shape());
                return Some(Flaw::ChangedClue { cell, clue, found });
            }
            with_clues.set(cell, Some(clue));
        }
        let blanks = self.shape().cell_count() - self.clue_count();
        with_clues.clash().or((blanks > 0).then_some(Flaw::Blanks(blanks)))
    }
}
