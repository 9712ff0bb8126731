//! Units besides the rows, the columns and the boxes, such as diagonals. They are applied between the rounds of a
//! search, so a classic puzzle pays nothing for them.

use super::counting::MoreThan;
use super::plane::{Plane, kernel};
use super::round::Propagator;

/// Nine cells that hold every digit once.
pub type FurtherUnit = [u16; 9];

impl<P: Plane> Propagator<P> {
    /// Removes the digits that are settled in a unit from its other cells, and leaves each hidden single alone in its
    /// cell. A round must follow, to count the candidates again.
    pub fn narrow_units(&mut self, units: &[FurtherUnit]) {
        kernel!({
            for unit in units {
                let cells = unit.map(usize::from);
                let (mut is_alone, mut has_hidden) = ([P::NONE; 9], [P::NONE; 9]);
                for (places, is_alone) in self.candidates.digits_mut().iter_mut().zip(&mut is_alone)
                {
                    let (mut is_placed, mut count) = (P::NONE, MoreThan::<P, 2>::NOTHING);
                    for cell in cells {
                        is_placed |= places[cell] & self.settled[cell];
                    }
                    for cell in cells {
                        places[cell] &= self.settled[cell] | !is_placed;
                        count.add(places[cell]);
                    }
                    *is_alone = !count.0[1];
                    for (has_hidden, cell) in has_hidden.iter_mut().zip(cells) {
                        *has_hidden |= places[cell] & *is_alone;
                    }
                }
                for (places, is_alone) in self.candidates.digits_mut().iter_mut().zip(is_alone) {
                    for (has_hidden, cell) in has_hidden.into_iter().zip(cells) {
                        places[cell] &= is_alone | !has_hidden;
                    }
                }
            }
        })
    }

    /// The lanes in which a unit has no place for some digit, or has one twice.
    pub fn breaks_units(&self, units: &[FurtherUnit]) -> P {
        kernel!({
            let mut dead = P::NONE;
            for unit in units {
                let cells = unit.map(usize::from);
                for places in self.candidates.digits() {
                    let (mut has_place, mut placed) = (P::NONE, MoreThan::<P, 2>::NOTHING);
                    for cell in cells {
                        has_place |= places[cell];
                        placed.add(places[cell] & self.settled[cell]);
                    }
                    dead |= !has_place | placed.0[1];
                }
            }
            dead
        })
    }
}
