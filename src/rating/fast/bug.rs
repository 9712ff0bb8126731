//! The bivalue universal grave.
//!
//! But for some *extra* candidates, each empty cell has two digits, and each digit has two places or
//! none in each unit. The cells with extras are the *roofs*, and one of the extras must be true.

use super::bits::{Bits, subsets_of};
use super::blanks::{BlankSet, Blanks};
use super::steps::Steps;
use crate::solver::lanes::plane::{Plane, kernel};

/// For each digit, the roofs in which it is an extra.
type Extras = [BlankSet; 9];

pub fn find<P: Plane>(blanks: &Blanks, steps: &mut Steps) {
    kernel!({
        let roofs = blanks.all & !blanks.with_two;
        let Some(extras) = find_extras(blanks, roofs) else { return };
        let digits = (0..9).fold(0, |all, digit| all | u16::from(extras[digit] != 0) << digit);
        if roofs.is_single() {
            return steps.remove_from_blanks(blanks, 56, roofs, !digits);
        }
        if digits.is_single() {
            steps.remove_from_blanks(blanks, 57, blanks.common_peers(roofs), digits);
        }
        for unit in blanks.common_units(roofs) {
            let shared = roofs.ones().fold(!digits, |shared, roof| shared & blanks.digits(roof));
            if roofs.len() == 2 && shared.is_single() {
                for digit in (0..9).filter(|&digit| !shared.has(digit)) {
                    steps.remove_from_blanks(blanks, 57, roofs & !extras[digit], 1 << digit);
                }
            }
            if digits.has_several() {
                use_naked_subsets(blanks, unit & !roofs, digits, steps);
            }
        }
    })
}

/// The extras, if removing them would leave a grave.
#[inline(always)]
fn find_extras(blanks: &Blanks, roofs: BlankSet) -> Option<Extras> {
    // A digit with three places or more in a unit is an extra in one of the roofs there. It is taken to
    // be one in all of them only if no other digit is ever so crowded.
    let crowded = |digit: usize| {
        let in_unit = |unit: &BlankSet| (unit & blanks.with_digit[digit]).has_three_or_more();
        blanks.in_unit.iter().fold(false, |any, unit| any | in_unit(unit))
    };
    let has_one_digit = (0..9).filter(|&digit| crowded(digit)).nth(1).is_none();
    let mut extras = [0; 9];
    // Nearly all positions fail at one of the first roofs.
    for roof in roofs.ones() {
        let mut kept = 0;
        for digit in blanks.digits(roof).ones() {
            let mut is_extra = false;
            for unit in blanks.units_around(roof) {
                let places = unit & blanks.with_digit[digit];
                is_extra |= (places.len() > 2) & (has_one_digit | (places & roofs).is_single());
            }
            extras[digit] |= BlankSet::from(is_extra) << roof;
            kept += usize::from(!is_extra);
        }
        if kept != 2 {
            return None;
        }
    }
    let is_paired = |digit: usize| {
        let places = blanks.with_digit[digit] & !extras[digit];
        blanks.in_unit.iter().all(|unit| matches!((unit & places).len(), 0 | 2))
    };
    (roofs != 0 && (0..9).all(is_paired)).then_some(extras)
}

/// The roofs, taken as one cell of their extras, complete a naked subset with `others` of their unit.
#[inline(always)]
fn use_naked_subsets(blanks: &Blanks, others: BlankSet, extras: u16, steps: &mut Steps) {
    for chosen in subsets_of(others) {
        let (digits, size) = (blanks.digits_in(chosen), chosen.len() + 1);
        if size <= 6 && digits.len() == size && extras & !digits == 0 {
            steps.remove_from_blanks(blanks, 56 + size as u8, others & !chosen, digits);
        }
    }
}
