//! The ways in which a grid can break the rules.

use std::fmt;

use super::{CellIndex, Digit, DigitSet, Geometry, Grid, Shape, UnitKind};

/// Two cells of one unit that hold the same digit.
#[derive(Debug)]
pub struct Clash {
    geometry: &'static Geometry,
    digit: Digit,
    cells: [CellIndex; 2],
}

impl fmt::Display for Clash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [first, second] = self.cells.map(|cell| self.geometry.name(cell));
        write!(f, "digit {} is in both {first} and {second}", self.digit)
    }
}

/// Why a grid does not solve a puzzle.
#[derive(Debug, thiserror::Error)]
pub enum Flaw {
    #[error("it is {0} and the puzzle is {1}")]
    OtherBoard(Shape, Shape),
    #[error("{cell} holds {found} where the clue is {clue}")]
    ChangedClue { cell: String, clue: Digit, found: Digit },
    #[error("{0}")]
    Clash(Clash),
    /// Nothing is wrong but that some cells are blank.
    #[error("{0} {blank}", blank = if *.0 == 1 { "cell is blank" } else { "cells are blank" })]
    Blanks(usize),
}

impl Grid {
    /// The first clue in reading order that shares a unit with a clue of the same digit.
    pub(crate) fn clash(&self) -> Option<Clash> {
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
            Some(Clash { geometry, digit, cells: [cell, *twin] })
        })
    }

    /// The gravest reason why this grid does not solve `puzzle`.
    pub(crate) fn flaw_as_solution_of(&self, puzzle: &Grid) -> Option<Flaw> {
        if self.shape() != puzzle.shape() {
            return Some(Flaw::OtherBoard(self.shape(), puzzle.shape()));
        }
        // A clue that is left blank still counts against the digits around it.
        let mut with_clues = self.clone();
        for (cell, clue) in puzzle.clues() {
            if let Some(found) = self.get(cell).filter(|&found| found != clue) {
                return Some(Flaw::ChangedClue { cell: self.geometry().name(cell), clue, found });
            }
            with_clues.set(cell, Some(clue));
        }
        let blanks = self.shape().cell_count() - self.clue_count();
        with_clues.clash().map(Flaw::Clash).or((blanks > 0).then_some(Flaw::Blanks(blanks)))
    }
}
