//! One instance of a rung, and what it removes.

use super::Candidates;
use crate::board::{CellIndex, Digit, DigitSet, Geometry, PlaceSet, Unit, UnitKind};

#[derive(Clone, Copy, Debug)]
pub enum Pattern {
    /// The cell has only this digit.
    NakedSingle { cell: CellIndex, digit: Digit },
    /// In the unit, the digit has only this cell.
    HiddenSingle { unit: Unit, cell: CellIndex, digit: Digit },
    /// In `base`, the digit lies only where `cover` crosses it.
    Locked { digit: Digit, base: Unit, cover: Unit },
    /// These places of the unit hold only these digits.
    NakedSubset { unit: Unit, places: PlaceSet, digits: DigitSet },
    /// In the unit, these digits lie only in these places.
    HiddenSubset { unit: Unit, places: PlaceSet, digits: DigitSet },
    /// In the `lines` of this kind, the digit lies only at these places.
    Fish { digit: Digit, kind: UnitKind, lines: PlaceSet, places: PlaceSet },
}

impl Pattern {
    /// Applies the pattern, and says whether that removed any candidate.
    pub fn apply(self, state: &mut Candidates) -> bool {
        if let Pattern::NakedSingle { cell, digit } = self {
            return state.fill(cell, digit);
        }
        let mut changed = false;
        self.removals(state.geometry(), |cell, digits| changed |= state.remove(cell, digits));
        changed
    }

    /// Calls `remove` with each cell that the pattern affects, and the digits that it rules out
    /// there. The cell may have lost them already.
    pub fn removals(self, geometry: &Geometry, mut remove: impl FnMut(CellIndex, DigitSet)) {
        let all_places = PlaceSet::full(geometry.size());
        let mut remove_at = |unit, places: PlaceSet, digits| {
            places.iter().for_each(|place| remove(geometry.cells_of(unit)[place], digits));
        };
        match self {
            Pattern::NakedSingle { cell, digit } => {
                geometry.peers(cell).iter().for_each(|&peer| remove(peer, DigitSet::only(digit)));
            }
            Pattern::HiddenSingle { cell, digit, .. } => {
                remove(cell, geometry.all_digits() - DigitSet::only(digit));
            }
            Pattern::Locked { digit, base, cover } => {
                let outside =
                    |&place: &usize| !geometry.contains(base, geometry.cells_of(cover)[place]);
                remove_at(
                    cover,
                    all_places.iter().filter(outside).collect(),
                    DigitSet::only(digit),
                );
            }
            Pattern::NakedSubset { unit, places, digits } => {
                remove_at(unit, all_places - places, digits);
            }
            Pattern::HiddenSubset { unit, places, digits } => {
                remove_at(unit, places, geometry.all_digits() - digits);
            }
            Pattern::Fish { digit, kind, lines, places } => {
                for index in (all_places - lines).iter() {
                    remove_at(Unit { kind, index }, places, DigitSet::only(digit));
                }
            }
        }
    }
}
