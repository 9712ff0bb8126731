//! Pointing and claiming.
//!
//! A band or stack has nine *triads*, where one of its three lines meets one of its three boxes. Which
//! of them hold a digit takes nine bits, and a table turns those into the locks that remove something.

use smallvec::SmallVec;

use super::bits::Bits;
use super::candidates::Candidates;
use super::position::Position;
use super::steps::Steps;
use crate::board::classic::{BOXES, CellSet, LINES, ROWS, UNIT_CELLS, cells_at};
use crate::solver::lanes::plane::{Plane, kernel};
use crate::support::table::table;

/// A digit whose places in the unit `base` all lie in the unit `cover`, which has others.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Lock {
    pub digit: usize,
    pub base: usize,
    pub cover: usize,
}

impl Lock {
    /// Whether the base is a box. Otherwise the lock is a claiming.
    #[inline(always)]
    pub fn is_pointing(self) -> bool {
        BOXES.contains(&self.base)
    }

    /// The cells that lose the digit.
    #[inline(always)]
    pub fn targets(self) -> CellSet {
        UNIT_CELLS[self.cover] - UNIT_CELLS[self.base]
    }

    /// Fills the hidden singles that a pointing would leave in the other boxes along its line.
    #[inline(always)]
    pub fn fill_singles(self, position: &Position, difficulty: u8, steps: &mut Steps) {
        let places = &position.candidates.places()[self.digit];
        let (line, is_row) = (self.cover % 9, ROWS.contains(&self.cover));
        let (first, stride, on_line) = if is_row {
            (line / 3 * 3, 1, 0o7 << (line % 3 * 3))
        } else {
            (line / 3, 3, 0o111 << (line % 3))
        };
        // The base has no place off the line, and a box with none on it would have a hidden single.
        for unit in [first, first + stride, first + 2 * stride] {
            if (places[unit] & !on_line).is_single() {
                steps.fill(difficulty, cells_at(unit, places[unit] & !on_line));
            }
        }
    }
}

pub type Locks = SmallVec<[Lock; 16]>;

/// For each set of triads, those that are alone in their box but not in their line, and those that
/// are alone in their line but not in their box. A triad's bit is `3 * box + line`.
static LOCKED_TRIADS: [[u16; 2]; 512] = table!([0; 2]; 512; |triads| {
    let (mut locked, mut triad) = ([0; 2], 0);
    while triad < 9 {
        let alone_in_box = triads & 0o7 << (triad / 3 * 3) == 1 << triad;
        let alone_in_line = triads & 0o111 << (triad % 3) == 1 << triad;
        if alone_in_box != alone_in_line {
            locked[alone_in_line as usize] |= 1 << triad;
        }
        triad += 1;
    }
    locked
});

/// Replaces `locks` with the locks in `candidates`, which must have no unfilled hidden single.
pub fn find<P: Plane>(candidates: &Candidates, locks: &mut Locks) {
    kernel!({
        locks.clear();
        for (digit, places) in candidates.places().iter().enumerate() {
            let mut boxes_met = [0; 32];
            for (boxes, places) in boxes_met.iter_mut().zip(places) {
                *boxes = (places | places >> 1 | places >> 2) & 0o111;
            }
            // Three bands, then three stacks.
            for (chute, [first, second, third]) in boxes_met[LINES].as_chunks().0.iter().enumerate()
            {
                let triads = first | second << 1 | third << 2;
                let [pointing, claiming] = LOCKED_TRIADS[usize::from(triads) % 512];
                for triad in (pointing | claiming).ones() {
                    let line = LINES.start + 3 * chute + triad % 3;
                    let in_box =
                        if chute < 3 { 3 * chute + triad / 3 } else { triad / 3 * 3 + chute - 3 };
                    let (base, cover) =
                        if pointing.has(triad) { (in_box, line) } else { (line, in_box) };
                    locks.push(Lock { digit, base, cover });
                }
            }
        }
    })
}
