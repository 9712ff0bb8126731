//! Aligned pair and triple exclusion.
//!
//! Two or three *base* cells are all seen by two or more *excluders*, which are cells with few
//! candidates. A way to fill the base is struck if it repeats a digit between peers or empties an
//! excluder, and a candidate goes if all of its ways are struck.
//!
//! The search starts from a false candidate and fills all the base cells but one. Sets of cells then
//! tell at once which last cells would be left with no digit.

use super::bits::Bits;
use super::geometry::{CellSet, PEERS};
use super::position::{CellSets, Position};
use super::steps::Steps;
use crate::lanes::plane::{Plane, kernel};

pub fn pairs<P: Plane>(position: &Position, cells: &CellSets, difficulty: u8, steps: &mut Steps) {
    kernel!({
        for digit in 0..9 {
            // With fewer than two excluders that hold the digit, there would be a naked pair.
            let with_digit = cells.with_two & cells.with_digit[digit];
            for cell in (seeing_several(with_digit) & cells.with_digit[digit]).ones() {
                if position.solution(cell) == digit {
                    continue;
                }
                let last_cells =
                    emptied(position, cells, [(cell, digit)], with_digit & PEERS[cell]);
                let excluders = cells.with_two & PEERS[cell];
                if last_cells.ones().any(|last| (excluders & PEERS[last]).has_several()) {
                    steps.remove(position, difficulty, 1 << cell, 1 << digit);
                }
            }
        }
    })
}

pub fn triples<P: Plane>(position: &Position, cells: &CellSets, difficulty: u8, steps: &mut Steps) {
    kernel!({
        let (digits, small) = (position.candidates.digits(), cells.with_two | cells.with_three);
        let mut solved_by = [0; 9];
        position.empty.ones().for_each(|cell| solved_by[position.solution(cell)] |= 1 << cell);
        for cell in position.empty.ones() {
            for digit in (digits[cell] & !(1 << position.solution(cell))).ones() {
                // The way that gives the other base cells their true digits must be struck. So a peer
                // whose true digit is this one is either a base cell or the excluder that is emptied.
                let true_peers: CellSet = solved_by[digit] & PEERS[cell];
                let mut seconds = true_peers;
                for excluder in (true_peers & small).ones() {
                    seconds |=
                        solved_by[(digits[excluder] & !(1 << digit)).lowest()] & PEERS[excluder];
                }
                for second in (seconds & !(1 << cell)).ones() {
                    if has_third_cell(position, cells, (cell, digit), second) {
                        steps.remove(position, difficulty, 1 << cell, 1 << digit);
                        break;
                    }
                }
            }
        }
    })
}

/// Whether some third base cell strikes all the ways that put `digit` in `first`.
#[inline(always)]
fn has_third_cell(
    position: &Position,
    cells: &CellSets,
    (first, digit): (usize, usize),
    second: usize,
) -> bool {
    let small = cells.with_two | cells.with_three;
    let excluders = small & PEERS[first] & PEERS[second];
    if !excluders.has_several() {
        return false;
    }
    let are_peers = PEERS[first].has(second);
    let second_digits = position.candidates.digits()[second] & !(u16::from(are_peers) << digit);
    let nearly_emptied = |second_digit: usize| {
        let (one, other) = (cells.with_digit[digit], cells.with_digit[second_digit]);
        let with_both = if second_digit == digit { 0 } else { one & other };
        excluders & (cells.with_two & (one | other) | with_both)
    };
    if second_digits.ones().any(|second_digit| nearly_emptied(second_digit) == 0) {
        return false;
    }
    let mut thirds = seeing_several(excluders);
    for second_digit in second_digits.ones() {
        let filled = [(first, digit), (second, second_digit)];
        thirds &= emptied(position, cells, filled, nearly_emptied(second_digit));
        if thirds == 0 {
            return false;
        }
    }
    // One of the three must have at most three candidates, and see another of them.
    thirds.ones().any(|third| {
        let base: CellSet = 1 << first | 1 << second | 1 << third;
        (base & small).ones().any(|cell| PEERS[cell] & base != 0)
    })
}

/// The other cells in which every digit is struck, once some cells are filled with some digits. Those
/// must leave each of the `excluders` one digit at most.
#[inline(always)]
fn emptied<const N: usize>(
    position: &Position,
    cells: &CellSets,
    filled: [(usize, usize); N],
    excluders: CellSet,
) -> CellSet {
    let (mut allowed, mut used, mut others) = (cells.with_digit, 0, position.empty);
    for (cell, digit) in filled {
        allowed[digit] &= !PEERS[cell];
        used |= 1 << digit;
        others &= !(1 << cell);
    }
    let mut seeing_empty_excluder = 0;
    for excluder in excluders.ones() {
        match position.candidates.digits()[excluder] & !used {
            0 => seeing_empty_excluder |= PEERS[excluder],
            left => allowed[left.lowest()] &= !PEERS[excluder],
        }
    }
    others & (seeing_empty_excluder | !allowed.iter().fold(0, |any, cells| any | cells))
}

/// The cells that see two or more of some cells.
#[inline(always)]
fn seeing_several(cells: CellSet) -> CellSet {
    let (mut some, mut several) = (0, 0);
    for cell in cells.ones() {
        several |= some & PEERS[cell];
        some |= PEERS[cell];
    }
    several
}
