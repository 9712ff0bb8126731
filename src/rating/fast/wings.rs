//! XY-wings and XYZ-wings: a pivot xy or xyz sees two wings, xz and yz.

use super::bits::Bits;
use super::blanks::Blanks;
use super::steps::Steps;
use crate::solver::lanes::plane::{Plane, kernel};

pub fn xy_wings<P: Plane>(blanks: &Blanks, difficulty: u8, steps: &mut Steps) {
    kernel!({
        let Blanks { with_digit, with_two, .. } = blanks;
        // One of the wings has z in the solution, so it is enough to start from that one.
        for wing in with_two.ones() {
            let z = blanks.solution(wing);
            let x = (blanks.digits(wing) & !(1 << z)).lowest();
            for pivot in (blanks.peers(wing) & with_two & with_digit[x] & !with_digit[z]).ones() {
                let y = (blanks.digits(pivot) & !(1 << x)).lowest();
                for other in (blanks.peers(pivot) & with_two & with_digit[y] & with_digit[z]).ones()
                {
                    let targets = blanks.peers(wing) & blanks.peers(other) & with_digit[z];
                    steps.remove_from_blanks(blanks, difficulty, targets, 1 << z);
                }
            }
        }
    })
}

pub fn xyz_wings<P: Plane>(blanks: &Blanks, difficulty: u8, steps: &mut Steps) {
    kernel!({
        for pivot in blanks.with_three.ones() {
            let digits = blanks.digits(pivot);
            let mut wings = blanks.peers(pivot) & blanks.with_two & !blanks.with_any(!digits);
            while wings.has_several() {
                let wing = wings.lowest();
                wings &= wings - 1;
                for other in wings.ones().filter(|&it| blanks.digits(it) != blanks.digits(wing)) {
                    let z = (blanks.digits(wing) & blanks.digits(other)).lowest();
                    let seen = blanks.peers(pivot) & blanks.peers(wing) & blanks.peers(other);
                    steps.remove_from_blanks(
                        blanks,
                        difficulty,
                        seen & blanks.with_digit[z],
                        1 << z,
                    );
                }
            }
        }
    })
}
