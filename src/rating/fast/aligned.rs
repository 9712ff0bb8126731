//! Aligned pair and triple exclusion.
//!
//! Two or three *base* cells are all seen by two or more *excluders*, which are cells with few
//! candidates. A way to fill the base is struck if it repeats a digit between peers or empties an
//! excluder, and a candidate goes if all of its ways are struck.
//!
//! The search starts from a false candidate and fills all the base cells but one. Sets of cells then
//! tell at once which last cells would be left with no digit.

use super::bits::Bits;
use super::blanks::{BlankSet, Blanks};
use super::steps::Steps;
use crate::solver::lanes::plane::{Plane, kernel};

pub fn pairs<P: Plane>(blanks: &Blanks, difficulty: u8, steps: &mut Steps) {
    kernel!({
        for digit in 0..9 {
            // With fewer than two excluders that hold the digit, there would be a naked pair.
            let with_digit = blanks.with_two & blanks.with_digit[digit];
            for cell in (seeing_several(blanks, with_digit) & blanks.with_false(digit)).ones() {
                let excluders = with_digit & blanks.peers(cell);
                let may_be_emptied = blanks.all & !blanks.with_any(!blanks.digits_in(excluders));
                if may_be_emptied & seeing_several(blanks, excluders) & !(1 << cell) != 0
                    && emptied(blanks, [(cell, digit)], excluders) != 0
                {
                    steps.remove_from_blanks(blanks, difficulty, 1 << cell, 1 << digit);
                }
            }
        }
    })
}

pub fn triples<P: Plane>(blanks: &Blanks, difficulty: u8, steps: &mut Steps) {
    kernel!({
        for digit in 0..9 {
            for first in blanks.with_false(digit).ones() {
                let possible = possible_bases(blanks, (first, digit));
                if !possible.has_several() {
                    continue;
                }
                let seconds = possible & possible_seconds(blanks, (first, digit));
                for second in seconds.ones() {
                    if has_third_cell(blanks, (first, digit), second, possible) {
                        steps.remove_from_blanks(blanks, difficulty, 1 << first, 1 << digit);
                        break;
                    }
                }
            }
        }
    })
}

/// The cells that could be the other two of a base, once `digit` is put in `first`.
///
/// No aligned pair is left, so each of the two still has a digit. Each such digit must clash with all
/// the digits of the other cell. Two digits clash if they are the same, or if an excluder holds just them.
#[inline(always)]
fn possible_bases(blanks: &Blanks, (first, digit): (usize, usize)) -> BlankSet {
    let excluders =
        blanks.peers(first) & (blanks.with_two | blanks.with_three & blanks.with_digit[digit]);
    // For each digit, the cells that see an excluder that is left with it alone, or with one other.
    let mut seeing = [[0; 9]; 2];
    seeing[0][digit] = blanks.peers(first);
    for excluder in excluders.ones() {
        let left = blanks.digits(excluder) & !(1 << digit);
        let seeing = &mut seeing[usize::from(left.has_several())];
        seeing[left.lowest()] |= blanks.peers(excluder);
        seeing[left.ilog2() as usize] |= blanks.peers(excluder);
    }
    let [struck, mut may_clash] = seeing;
    let (mut left, mut some, mut several) = (blanks.with_digit, 0, 0);
    for digit in 0..9 {
        left[digit] &= !struck[digit];
        several |= some & left[digit];
        some |= left[digit];
    }
    for single in
        (some & !several & !(excluders & blanks.with_digit[digit] & blanks.with_two)).ones()
    {
        for digit in 0..9 {
            may_clash[digit] |= if left[digit].has(single) { blanks.peers(single) } else { 0 };
        }
    }
    let free = (0..9).fold(0, |free, digit| free | left[digit] & !may_clash[digit]);
    blanks.all & !free & !(1 << first)
}

/// Some cells, of which a base must have one if it rules out `digit` in `first`.
///
/// The way that gives the other base cells their true digits must be struck. So a peer whose true digit
/// is this one is either a base cell or the excluder that is emptied.
#[inline(always)]
fn possible_seconds(blanks: &Blanks, (first, digit): (usize, usize)) -> BlankSet {
    let true_peers = blanks.solved_by[digit] & blanks.peers(first);
    let mut cells = true_peers;
    for excluder in (true_peers & (blanks.with_two | blanks.with_three)).ones() {
        let other = (blanks.digits(excluder) & !(1 << digit)).lowest();
        cells |= blanks.solved_by[other] & blanks.peers(excluder);
    }
    cells
}

/// Whether some third base cell strikes all the ways that put `digit` in `first`.
#[inline(always)]
fn has_third_cell(
    blanks: &Blanks,
    (first, digit): (usize, usize),
    second: usize,
    mut thirds: BlankSet,
) -> bool {
    let small = blanks.with_two | blanks.with_three;
    let excluders = small & blanks.peers(first) & blanks.peers(second);
    thirds &= seeing_several(blanks, excluders) & !(1 << second);
    let are_peers = blanks.peers(first).has(second);
    for second_digit in (blanks.digits(second) & !(u16::from(are_peers) << digit)).ones() {
        let (one, other) = (blanks.with_digit[digit], blanks.with_digit[second_digit]);
        let with_both = if second_digit == digit { 0 } else { one & other };
        let nearly_emptied = excluders & (blanks.with_two & (one | other) | with_both);
        if thirds == 0 || nearly_emptied == 0 {
            return false;
        }
        thirds &= emptied(blanks, [(first, digit), (second, second_digit)], nearly_emptied);
    }
    // One of the three must have at most three candidates, and see another of them.
    thirds.ones().any(|third| {
        let base: BlankSet = 1 << first | 1 << second | 1 << third;
        (base & small).ones().any(|cell| blanks.peers(cell) & base != 0)
    })
}

/// The other cells in which every digit is struck, once some cells are filled with some digits. Those
/// must leave each of the `excluders` one digit at most.
#[inline(always)]
fn emptied<const N: usize>(
    blanks: &Blanks,
    filled: [(usize, usize); N],
    excluders: BlankSet,
) -> BlankSet {
    let (mut allowed, mut used, mut others) = (blanks.with_digit, 0, blanks.all);
    for (cell, digit) in filled {
        allowed[digit] &= !blanks.peers(cell);
        used |= 1 << digit;
        others &= !(1 << cell);
    }
    let mut seeing_empty_excluder = 0;
    for excluder in excluders.ones() {
        match blanks.digits(excluder) & !used {
            0 => seeing_empty_excluder |= blanks.peers(excluder),
            left => allowed[left.lowest()] &= !blanks.peers(excluder),
        }
    }
    others & (seeing_empty_excluder | !allowed.iter().fold(0, |any, cells| any | cells))
}

/// The cells that see two or more of some cells.
#[inline(always)]
fn seeing_several(blanks: &Blanks, cells: BlankSet) -> BlankSet {
    let (mut some, mut several) = (0, 0);
    for cell in cells.ones() {
        several |= some & blanks.peers(cell);
        some |= blanks.peers(cell);
    }
    several
}
