//! A quick test for cycles of cells with two candidates. Few positions have one that removes anything.

use std::hint::select_unpredictable;

use crate::rating::fast::bits::Bits;
use crate::rating::fast::blanks::{BlankSet, Blanks, MOST_BLANKS};

/// Whether there is such a cycle, of any length.
#[inline(always)]
pub fn has_xy_cycle(blanks: &Blanks) -> bool {
    // For each such cell, those that lose their true digits if it does: by any chain, and by one that
    // starts in a unit where the digit has a third place to remove.
    let (mut reached, mut sources, mut targets) = ([[0; 2]; MOST_BLANKS], 0, 0);
    for blank in blanks.with_two.ones() {
        let digit = (blanks.digits(blank) & !(1 << blanks.solution(blank))).lowest();
        let (rivals, [any, useful]) =
            (blanks.solved_by[digit] & blanks.with_two, &mut reached[blank]);
        for unit in blanks.units_around(blank) {
            *any |= unit & rivals;
            *useful |=
                select_unpredictable((unit & blanks.with_digit[digit]).len() > 2, unit & rivals, 0);
        }
        sources |= BlankSet::from(*any != 0) << blank;
        targets |= *any;
    }
    let (cells, mut on_cycles) = (sources & targets, 0);
    // This is Warshall's algorithm.
    for via in cells.ones() {
        let [onward, _] = reached[via];
        for from in cells.ones() {
            for set in &mut reached[from] {
                *set |= select_unpredictable(set.has(via), onward, 0);
            }
        }
    }
    for blank in cells.ones() {
        on_cycles |= reached[blank][1] & 1 << blank;
    }
    on_cycles != 0
}
