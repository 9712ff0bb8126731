//! XY-wings and XYZ-wings: a pivot xy or xyz sees two wings, xz and yz.

use super::bits::Bits;
use super::geometry::PEERS;
use super::position::{CellSets, Position};
use super::steps::Steps;
use crate::lanes::plane::{Plane, kernel};

pub fn xy_wings<P: Plane>(
    position: &Position,
    cells: &CellSets,
    difficulty: u8,
    steps: &mut Steps,
) {
    kernel!({
        let digits = position.candidates.digits();
        // Start from a wing in which z is true.
        for wing in cells.with_two.ones() {
            let z = position.solution(wing);
            let x = (digits[wing] & !(1 << z)).lowest();
            let pivots = PEERS[wing] & cells.with_two & cells.with_digit[x] & !cells.with_digit[z];
            for pivot in pivots.ones() {
                let y = (digits[pivot] & !(1 << x)).lowest();
                let with_yz = cells.with_two & cells.with_digit[y] & cells.with_digit[z];
                for other in (PEERS[pivot] & with_yz).ones() {
                    let targets = PEERS[wing] & PEERS[other] & cells.with_digit[z];
                    steps.remove(position, difficulty, targets, 1 << z);
                }
            }
        }
    })
}

pub fn xyz_wings<P: Plane>(
    position: &Position,
    cells: &CellSets,
    difficulty: u8,
    steps: &mut Steps,
) {
    kernel!({
        let digits = position.candidates.digits();
        for pivot in cells.with_three.ones() {
            let mut with_other_digits = 0;
            let mut absent = !digits[pivot];
            for _ in 0..6 {
                with_other_digits |= cells.with_digit[absent.lowest()];
                absent &= absent - 1;
            }
            let mut wings = PEERS[pivot] & cells.with_two & !with_other_digits;
            while wings.has_several() {
                let wing = wings.lowest();
                wings &= wings - 1;
                for other in wings.ones().filter(|&other| digits[other] != digits[wing]) {
                    let z = (digits[wing] & digits[other]).lowest();
                    let targets = PEERS[pivot] & PEERS[wing] & PEERS[other] & cells.with_digit[z];
                    steps.remove(position, difficulty, targets, 1 << z);
                }
            }
        }
    })
}
