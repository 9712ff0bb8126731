//! The state of one dig in each lane, and the choice of its next check.

use super::swaps;
use super::turns::{TURN_BITS, TurnPlanes, compare};
use crate::solver::lanes::candidates::{CellPlanes, GridPlanes};
use crate::solver::lanes::counting::count_cells;
use crate::solver::lanes::packed::PackedGrid;
use crate::solver::lanes::plane::{Plane, kernel};

pub struct Digs<P> {
    pub solutions: GridPlanes<P>,
    /// The clues of the checks that have just begun.
    pub clues: CellPlanes<P>,
    /// The cell whose clue has been removed.
    pub target: CellPlanes<P>,
    turns: TurnPlanes<P>,
    /// The target's turn, and the cells that have that turn.
    turn: [P; TURN_BITS],
    orbit: CellPlanes<P>,
    kept: CellPlanes<P>,
    /// The clues before the target's orbit was tried.
    puzzles: CellPlanes<P>,
}

impl<P: Plane> Digs<P> {
    pub const EMPTY: Self = Digs {
        solutions: GridPlanes::EMPTY,
        clues: [P::NONE; 81],
        target: [P::NONE; 81],
        turns: TurnPlanes::EMPTY,
        turn: [P::NONE; TURN_BITS],
        orbit: [P::NONE; 81],
        kept: [P::NONE; 81],
        puzzles: [P::NONE; 81],
    };

    /// Starts a new dig in each of `lanes`.
    #[inline(always)]
    pub fn start(&mut self, lanes: P, turns: &TurnPlanes<P>, solutions: &GridPlanes<P>) {
        self.turns.take_lanes(lanes, turns);
        self.solutions.take_lanes(lanes, solutions);
        for kept in &mut self.kept {
            *kept &= !lanes;
        }
    }

    /// Puts the target's orbit back in `lanes`.
    #[inline(always)]
    pub fn keep_orbits(&mut self, lanes: P) {
        for (cell, &orbit) in self.orbit.iter().enumerate() {
            self.kept[cell] |= orbit & lanes;
            *self.turns.unchecked(cell) &= !(orbit & lanes);
        }
    }

    /// In each of `lanes`, removes the next clue that needs a check, and the implied clues before it.
    /// Returns the lanes that have such a clue. In the others the dig is over.
    pub fn remove_next(&mut self, lanes: P) -> P {
        kernel!({
            for (cell, among) in self.orbit.iter_mut().enumerate() {
                *among = *self.turns.unchecked(cell);
            }
            let next = self.turns.narrow::<false>(&mut self.orbit);
            for (turn, next) in self.turn.iter_mut().zip(next) {
                *turn = lanes.select(next, *turn);
            }
            let mut seeking = lanes;
            for cell in 0..81 {
                let (is_later, is_same) = self.turns.compare(cell, &self.turn);
                let unchecked = self.turns.unchecked(cell);
                let is_target = seeking & is_same & *unchecked;
                seeking &= !is_target;
                *unchecked &= !is_target;
                self.orbit[cell] = is_same;
                self.target[cell] = (self.target[cell] & !lanes) | is_target;
                self.puzzles[cell] = self.kept[cell] | is_later | is_same;
                self.clues[cell] = self.kept[cell] | is_later | *unchecked;
            }
            let checking =
                lanes & !seeking & compare(&count_cells(&self.puzzles), self.turns.goal()).0;
            for clue in &mut self.clues {
                *clue &= checking;
            }
            checking
        })
    }

    /// Keeps the unchecked clues that [must stay](swaps) now that others have gone. No dig may be symmetric.
    pub fn fix_needed(&mut self) {
        kernel!({
            // Both are free until the next removal.
            let (clues, needed) = (&mut self.clues, &mut self.orbit);
            for (cell, clue) in clues.iter_mut().enumerate() {
                let is_kept = self.kept[cell] | self.turns.clue_and_fixed(cell).1;
                *clue = is_kept | self.target[cell] | *self.turns.unchecked(cell);
            }
            swaps::find_needed(&self.solutions, clues, needed);
            for (cell, &needed) in needed.iter().enumerate() {
                let lanes = needed & *self.turns.unchecked(cell);
                self.turns.fix(cell, lanes);
            }
        })
    }

    /// Writes the puzzles of the lanes whose digs are over.
    #[inline(always)]
    pub fn write_puzzles(&self, puzzles: &mut GridPlanes<P>) {
        for (cell, &is_clue) in self.puzzles.iter().enumerate() {
            for plane in PackedGrid::offset(cell)..PackedGrid::offset(cell) + 4 {
                puzzles.planes_mut()[plane] = self.solutions.planes()[plane] & is_clue;
            }
        }
    }
}
