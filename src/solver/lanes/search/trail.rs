//! Guessing and backtracking, without saving a copy of the state at each guess.
//!
//! A guess is *pending* while its cell has digits that have not been tried. A cell's *age* is the
//! number of pending guesses that were made after it was settled. So the cells of age zero are
//! those that may depend on the latest pending guess. To backtrack, they all get every candidate
//! back, and the next rounds work out the eliminations again from the cells that are still settled.
//!
//! The trail has room for 15 pending guesses. One more makes it *forget* the oldest, whose other
//! digits are then never tried. Sparse grids go that deep, and nearly always have solutions enough
//! below the guesses that are remembered.

use crate::solver::lanes::candidates::CellPlanes;
use crate::solver::lanes::counting::any_of;
use crate::solver::lanes::plane::{Plane, kernel};
use crate::solver::lanes::round::Propagator;

const AGE_BITS: usize = 4;
const MAX_PENDING: usize = (1 << AGE_BITS) - 1;

pub struct Trail<P> {
    /// The untried digits of each pending guess, latest first. The extra entry is always empty.
    untried: [[P; 9]; MAX_PENDING + 1],
    /// The cells of the pending guesses.
    guessed: CellPlanes<P>,
    /// Each cell's age, lowest bit first.
    ages: [[P; AGE_BITS]; 81],
    /// The lanes that have forgotten a guess, so that their search may miss solutions.
    pub has_forgotten: P,
}

impl<P: Plane> Trail<P> {
    pub const EMPTY: Self = Trail {
        untried: [[P::NONE; 9]; MAX_PENDING + 1],
        guessed: [P::NONE; 81],
        ages: [[P::NONE; AGE_BITS]; 81],
        has_forgotten: P::NONE,
    };

    /// The lanes that have a guess to backtrack to.
    #[inline(always)]
    pub fn has_pending(&self) -> P {
        any_of(self.untried[0])
    }

    /// The lanes in which another guess would make the trail forget one.
    #[inline(always)]
    pub fn is_full(&self) -> P {
        any_of(self.untried[MAX_PENDING - 1])
    }

    #[inline(always)]
    pub fn clear(&mut self, lanes: P) {
        if !(lanes & (self.has_pending() | self.has_forgotten)).any() {
            return;
        }
        self.has_forgotten &= !lanes;
        for planes in
            [self.untried.as_flattened_mut(), &mut self.guessed, self.ages.as_flattened_mut()]
        {
            for plane in planes {
                *plane &= !lanes;
            }
        }
    }

    /// Guesses the lowest candidate of each `chosen` cell. The `backtracking` lanes, which must
    /// have no chosen cell, return to their latest pending guess and try its next digit.
    pub fn advance(
        &mut self,
        propagator: &mut Propagator<P>,
        chosen: &CellPlanes<P>,
        backtracking: P,
    ) {
        kernel!({
            let mut options = [P::NONE; 9];
            for (cell, &chosen) in chosen.iter().enumerate() {
                for (option, places) in options.iter_mut().zip(propagator.candidates.digits()) {
                    *option |= chosen & places[cell];
                }
            }
            let guessing = any_of(options);
            self.has_forgotten |= guessing & self.is_full();

            let (mut taken, mut left, mut earlier) = ([P::NONE; 9], [P::NONE; 9], P::NONE);
            for digit in 0..9 {
                let option = options[digit] | (backtracking & self.untried[0][digit]);
                (taken[digit], left[digit]) = (option & !earlier, option & earlier);
                earlier |= option;
            }
            let exhausted = backtracking & !any_of(left);
            self.shift(guessing, exhausted, backtracking & !exhausted, left);

            for (cell, age) in self.ages.iter_mut().enumerate() {
                let older = any_of(*age);
                let reopened = backtracking & !older;
                let target = chosen[cell] | (reopened & self.guessed[cell]);
                self.guessed[cell] = (self.guessed[cell] | target) & !(target & exhausted);

                // A new guess adds one to the age of each settled cell, up to the greatest age. A
                // guess that takes its last digit is no longer pending, which subtracts one from each
                // older cell.
                let can_age = propagator.settled[cell] & !(age[0] & age[1] & age[2] & age[3]);
                let mut carry = (guessing & can_age) | (exhausted & older);
                for bit in age {
                    (*bit, carry) = (*bit ^ carry, carry & (*bit ^ exhausted));
                }

                propagator.settled[cell] = (propagator.settled[cell] & !reopened) | target;
                for (places, taken) in propagator.candidates.digits_mut().iter_mut().zip(taken) {
                    places[cell] = (places[cell] | reopened) & !(target & !taken);
                }
            }
            propagator.forget_singles(backtracking);
        })
    }

    /// Updates each lane's stack of untried digits: it pushes `latest`, pops the top, or replaces
    /// the top with `latest`.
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
