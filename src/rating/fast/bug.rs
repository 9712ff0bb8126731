//! The bivalue universal grave.
//!
//! But for some *extra* candidates, each empty cell has two digits, and each digit has two places or
//! none in each unit. The cells with extras are the *roofs*, and one of the extras must be true.

use super::bits::Bits;
use super::candidates::{Candidate, Candidates};
use super::geometry::{CellSet, UNIT_CELLS, UNITS, common_peers, common_units};
use super::loops::subsets_of;
use super::position::{CellSets, Position};
use super::steps::Steps;
use crate::lanes::plane::{Plane, kernel};

pub fn find<P: Plane>(position: &Position, cells: &CellSets, steps: &mut Steps) {
    kernel!({
        let roofs = position.empty & !cells.with_two;
        let Some(grave) = without_extras(position, cells, roofs) else { return };
        let digits = position.candidates.digits();
        let extras = roofs.ones().fold(0, |all, roof| all | digits[roof] & !grave.digits()[roof]);
        if roofs.is_single() {
            return steps.remove(position, 56, roofs, !extras);
        }
        if extras.is_single() {
            steps.remove(position, 57, common_peers(roofs), extras);
        }
        for unit in common_units(roofs) {
            let shared = roofs.ones().fold(!extras, |shared, roof| shared & digits[roof]);
            if roofs.count() == 2 && shared.is_single() {
                for roof in roofs.ones() {
                    steps.remove(position, 57, 1 << roof, grave.digits()[roof] & !shared);
                }
            }
            if extras.has_several() {
                use_naked_subsets(position, UNIT_CELLS[unit] & cells.with_two, extras, steps);
            }
        }
    })
}

/// The candidates that are not extras, if they make a grave.
#[inline(always)]
fn without_extras(position: &Position, cells: &CellSets, roofs: CellSet) -> Option<Candidates> {
    // A digit with three places or more in a unit has an extra in one of the roofs there.
    let (mut certain, mut possible) = ([0; 9], [0; 9]);
    for (digit, places) in position.candidates.places().iter().enumerate() {
        for unit in UNITS.filter(|&unit| places[unit].count() > 2) {
            let suspects = cells.with_digit[digit] & UNIT_CELLS[unit] & roofs;
            if suspects == 0 {
                return None;
            }
            certain[digit] |= if suspects.is_single() { suspects } else { 0 };
            possible[digit] |= suspects;
        }
    }
    let has_one_digit = possible.iter().filter(|&&cells| cells != 0).count() == 1;
    let mut grave = position.candidates.clone();
    for (digit, extras) in if has_one_digit { possible } else { certain }.into_iter().enumerate() {
        for cell in extras.ones() {
            grave.remove(Candidate::new(cell, digit));
        }
    }
    let is_grave = roofs != 0
        && roofs.ones().all(|roof| grave.digits()[roof].count() == 2)
        && grave.places().as_flattened().iter().all(|places| matches!(places.count(), 0 | 2));
    is_grave.then_some(grave)
}

/// The roofs, taken as one cell of their extras, complete a naked subset with `others` of their unit.
#[inline(always)]
fn use_naked_subsets(position: &Position, others: CellSet, extras: u16, steps: &mut Steps) {
    for chosen in subsets_of(others) {
        let (digits, size) = (position.candidates.digits_in(chosen), chosen.count() + 1);
        if size <= 6 && digits.count() == size && extras & !digits == 0 {
            steps.remove(position, 56 + size as u8, others & !chosen, digits);
        }
    }
}
