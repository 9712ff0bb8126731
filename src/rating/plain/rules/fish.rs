//! X-wings, swordfish and jellyfish.

use super::subsets::tight_sets;
use crate::rating::plain::found::Found;
use crate::rating::plain::position::{CandidateSet, DIGITS, Position, Unit, UnitSet};
use crate::rating::plain::step::{Part, Step};

/// In a *fish*, a digit's places in k columns, the base, lie in k rows, the cover. It leaves the rest
/// of those rows. Likewise with rows and columns swapped.
pub fn find<const SIZE: usize>(position: &Position, found: &mut Found) {
    for (bases, covers) in [(Unit::COLUMNS, Unit::ROWS), (Unit::ROWS, Unit::COLUMNS)] {
        for digit in DIGITS.iter() {
            let crossing_lines = |base| {
                let units = position.places_in(base, digit).iter().flat_map(Unit::all_of);
                (base, units.collect::<UnitSet>() & covers)
            };
            tight_sets(bases.iter().map(crossing_lines), SIZE, UnitSet::len, &mut |base, cover| {
                let base: UnitSet = base.iter().copied().collect();
                let rest = Unit::cells_of(cover) - Unit::cells_of(base);
                let pattern = Part::base_and_cover(digit, base, cover);
                found.remove(CandidateSet::of_digit(rest, digit), &pattern);
            });
        }
    }
}

pub fn words(step: &Step) -> String {
    let (base, cover) = (step.pattern[0].unit_names(), step.pattern[1].unit_names());
    let digit = step.pattern[0].digit_names();
    format!("In {base}, the digit {digit} lies only in {cover}, so {}.", step.conclusion())
}
