//! Guessing and backing up, with no state copied.
//!
//! A guess is *pending* while it has untried digits. Each cell counts the pending guesses that were
//! made after it was settled. To back up, every cell whose count is zero gets all candidates again,
//! and the next round derives the eliminations anew.

use crate::lanes::candidates::Cells;
use crate::lanes::counting::any_of;
use crate::lanes::plane::{Plane, kernel};
use crate::lanes::round::Board;

const AGE_BITS: usize = 4;
const MAX_PENDING: usize = (1 << AGE_BITS) - 1;

pub struct Trail<P> {
    /// The untried digits of each pending guess, latest first. The extra entry is always empty.
    untried: [[P; 9]; MAX_PENDING + 1],
    /// The cells of the pending guesses.
    guessed: Cells<P>,
    /// For each cell, the number of pending guesses that are younger than its digit.
    ages: [[P; AGE_BITS]; 81],
}

impl<P: Plane> Trail<P> {
    pub const EMPTY: Self = Trail {
        untried: [[P::NONE; 9]; MAX_PENDING + 1],
        guessed: [P::NONE; 81],
        ages: [[P::NONE; AGE_BITS]; 81],
    };

    /// The lanes that have a guess to back up to.
    #[inline(always)]
    pub fn has_pending(&self) -> P {
        any_of(self.untried[0])
    }

    /// The lanes that have no room for another guess.
    #[inline(always)]
    pub fn is_full(&self) -> P {
        any_of(self.untried[MAX_PENDING - 1])
    }

    #[inline(always)]
    pub fn clear(&mut self, lanes: P) {
        if !(lanes & self.has_pending()).any() {
            return;
        }
        for planes in
            [self.untried.as_flattened_mut(), &mut self.guessed, self.ages.as_flattened_mut()]
        {
            for plane in planes {
                *plane &= !lanes;
            }
        }
    }

    /// Gives each `chosen` cell its first candidate. Lanes in `backing` return to their latest pending
    /// guess instead, and take its next digit.
    pub fn advance(&mut self, board: &mut Board<P>, chosen: &Cells<P>, backing: P) {
        kernel!({
            let mut options = [P::NONE; 9];
            for (cell, &chosen) in chosen.iter().enumerate() {
                for (option, places) in options.iter_mut().zip(board.candidates.digits()) {
                    *option |= chosen & places[cell];
                }
            }
            let guessing = any_of(options);

            let (mut taken, mut left, mut earlier) = ([P::NONE; 9], [P::NONE; 9], P::NONE);
            for digit in 0..9 {
                let option = options[digit] | (backing & self.untried[0][digit]);
                (taken[digit], left[digit]) = (option & !earlier, option & earlier);
                earlier |= option;
            }
            let exhausted = backing & !any_of(left);
            self.shift(guessing, exhausted, backing & !exhausted, left);

            for (cell, age) in self.ages.iter_mut().enumerate() {
                let older = any_of(*age);
                let reopened = backing & !older;
                let target = chosen[cell] | (reopened & self.guessed[cell]);
                self.guessed[cell] = (self.guessed[cell] | target) & !(target & exhausted);

                // Adds one in lanes that guess, and takes one in lanes whose guess is exhausted.
                let mut carry = (guessing & board.settled[cell]) | (exhausted & older);
                for bit in age {
                    (*bit, carry) = (*bit ^ carry, carry & (*bit ^ exhausted));
                }

                board.settled[cell] = (board.settled[cell] & !reopened) | target;
                for (places, taken) in board.candidates.digits_mut().iter_mut().zip(taken) {
                    places[cell] = (places[cell] | reopened) & !(target & !taken);
                }
            }
            board.forget_singles(backing);
        })
    }

    /// Pushes `latest` on the stack of untried digits, pops the stack, or replaces its top.
    #[inline(always)]
    fn shift(&mut self, pushing: P, popping: P, replacing: P, latest: [P; 9]) {
        let staying = !(pushing | popping);
        for (digit, latest) in latest.into_iter().enumerate() {
            self.untried[0][digit] = replacing.select(latest, self.untried[0][digit]);
            let mut above = latest;
            for depth in 0..MAX_PENDING {
                let (here, below) = (self.untried[depth][digit], self.untried[depth + 1][digit]);
                self.untried[depth][digit] =
                    (pushing & above) | (staying & here) | (popping & below);
                above = here;
            }
        }
    }
}
