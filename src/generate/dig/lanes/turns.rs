//! The order of a dig as a number for each cell, its *turn*, so that every lane can find its next clue at once.
//!
//! A clue's turn is its position in the order, and an orbit's clues all have that of the first. The
//! last position is 81.

use crate::generate::dig::Dig;
use crate::solver::lanes::candidates::CellPlanes;
use crate::solver::lanes::plane::Plane;
use crate::solver::lanes::transpose::Sliced;

pub const TURN_BITS: usize = 7;
/// The turn of a clue that is never tried. A blank's is 0.
const NEVER: u8 = (1 << TURN_BITS) - 1;
const UNCHECKED: u8 = 1 << TURN_BITS;
/// So few clues seldom imply one another, so the last this many are always checked.
const FEWEST_CHECKED: usize = 20;

/// A byte for each cell: its turn, and then whether its removal has yet to be checked. The next byte
/// is the goal.
pub type Turns = [u64; 11];

/// One [`Turns`] in each lane.
pub type TurnPlanes<P> = Sliced<P, 11>;

/// Only the last clues are marked as unchecked. A dig with a goal seldom comes to them.
#[inline(always)]
pub fn turns_of(dig: &Dig) -> Turns {
    let mut bytes = [0; 88];
    for (turn, &number) in bytes.iter_mut().zip(&dig.puzzle.numbers()[..81]) {
        *turn = if number == 0 { 0 } else { NEVER };
    }
    let checked = FEWEST_CHECKED.max(dig.goal.saturating_sub(2));
    if dig.is_symmetric() {
        let mut later = 0;
        for cells in dig.tries().rev() {
            later += cells.len();
            let turn = (82 - later) as u8 | if later <= checked { UNCHECKED } else { 0 };
            cells.iter().for_each(|cell| bytes[cell.index()] = turn);
        }
    } else {
        let (last, earlier) = dig.order.split_at(checked.min(dig.order.len()));
        for (turn, &cell) in (UNCHECKED..UNCHECKED + 82).rev().zip(last) {
            bytes[usize::from(cell)] = turn;
        }
        for (turn, &cell) in (0..82 - last.len() as u8).rev().zip(earlier) {
            bytes[usize::from(cell)] = turn;
        }
    }
    bytes[81] = dig.goal.min(81) as u8;
    bytemuck::must_cast::<_, [[u8; 8]; 11]>(bytes).map(u64::from_le_bytes)
}

impl<P: Plane> TurnPlanes<P> {
    #[inline(always)]
    fn byte(&self, index: usize) -> &[P; 8] {
        &self.planes().as_chunks().0[index]
    }

    #[inline(always)]
    pub fn unchecked(&mut self, cell: usize) -> &mut P {
        &mut self.planes_mut()[8 * cell + TURN_BITS]
    }

    #[inline(always)]
    pub fn goal(&self) -> &[P; 8] {
        self.byte(81)
    }

    /// Keeps a cell's clue from being tried in `lanes`.
    #[inline(always)]
    pub fn fix(&mut self, cell: usize, lanes: P) {
        for bit in &mut self.planes_mut()[8 * cell..][..TURN_BITS] {
            *bit |= lanes;
        }
        *self.unchecked(cell) &= !lanes;
    }

    /// The lanes in which a cell has a clue, and those in which it has one that is never tried.
    #[inline(always)]
    pub fn clue_and_fixed(&self, cell: usize) -> (P, P) {
        let (mut any, mut all) = (P::NONE, P::ALL);
        for &bit in &self.byte(cell)[..TURN_BITS] {
            (any, all) = (any | bit, all & bit);
        }
        (any, all)
    }

    /// The lanes in which a cell's turn is after `turn`, and those in which it is the same.
    #[inline(always)]
    pub fn compare(&self, cell: usize, turn: &[P; TURN_BITS]) -> (P, P) {
        compare(&self.byte(cell)[..TURN_BITS], turn)
    }

    /// Leaves those of some `cells` that have the earliest turn, or with `LATEST` the latest, and returns that turn.
    /// The earliest of none is after all others.
    #[inline(always)]
    pub fn narrow<const LATEST: bool>(&self, cells: &mut CellPlanes<P>) -> [P; TURN_BITS] {
        let flip = if LATEST { P::NONE } else { P::ALL };
        let (mut turn, mut has_better) = ([P::NONE; TURN_BITS], P::NONE);
        for (cell, &among) in cells.iter().enumerate() {
            has_better |= among & (self.byte(cell)[TURN_BITS - 1] ^ flip);
        }
        for bit in (0..TURN_BITS).rev() {
            turn[bit] = has_better ^ flip;
            let has_none = !std::mem::replace(&mut has_better, P::NONE);
            for (cell, among) in cells.iter_mut().enumerate() {
                *among &= (self.byte(cell)[bit] ^ flip) | has_none;
                has_better |= *among & (self.byte(cell)[bit.saturating_sub(1)] ^ flip);
            }
        }
        turn
    }
}

/// The lanes in which `number` is more than `other`, and those in which they are equal.
#[inline(always)]
pub fn compare<P: Plane>(number: &[P], other: &[P]) -> (P, P) {
    let (mut more, mut differs) = (P::NONE, P::NONE);
    for (&bit, &other) in number.iter().zip(other) {
        more = more ^ ((more ^ bit) & (bit ^ other));
        differs |= bit ^ other;
    }
    (more, !differs)
}
