//! Full houses and hidden singles, found in all units at once.

use super::bits::{Bits, ByUnit, indices_where};
use super::position::Position;
use crate::board::classic::{CellSet, cells_at};
use crate::solver::lanes::plane::Plane;

/// The cells that singles fill: those found in boxes, and those found in lines.
pub struct Singles {
    pub in_boxes: CellSet,
    pub in_lines: CellSet,
}

impl Singles {
    /// The last empty cells of units.
    #[inline(always)]
    pub fn full_houses<P: Plane>(position: &Position) -> Singles {
        Singles::among::<P>(std::slice::from_ref(&position.empty_places))
    }

    /// The cells that are a digit's only place in a unit.
    #[inline(always)]
    pub fn hidden<P: Plane>(position: &Position) -> Singles {
        Singles::among::<P>(position.candidates.places())
    }

    #[inline(always)]
    pub fn all(&self) -> CellSet {
        self.in_boxes | self.in_lines
    }

    /// The cells of the sets of places that have just one.
    #[inline(always)]
    fn among<P: Plane>(sets: &[ByUnit]) -> Singles {
        let mut singles: ByUnit = [0; 32];
        for places in sets {
            for unit in 0..32 {
                singles[unit] |= if places[unit].has_several() { 0 } else { places[unit] };
            }
        }
        let mut found = Singles { in_boxes: CellSet::EMPTY, in_lines: CellSet::EMPTY };
        if indices_where::<P>(&singles, |places| places != 0) != 0 {
            for index in 0..9 {
                found.in_boxes |= cells_at(index, singles[index]);
                found.in_lines |= cells_at(9 + index, singles[9 + index])
                    | cells_at(18 + index, singles[18 + index]);
            }
        }
        found
    }
}
