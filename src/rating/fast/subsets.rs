//! Naked subsets, hidden subsets and fish: each is k of nine sets whose union has k members.
//!
//! Few units have one that removes anything, and [`Suspects`] finds those few for all sizes at once.

use super::bits::{ALL_NINE, Bits};
use super::candidates::Candidates;
use super::position::Position;
use super::steps::Steps;
use super::suspects::Suspects;
use crate::board::classic::{COLUMNS, ROWS, cell_at, cells_at};
use crate::solver::lanes::plane::{Plane, kernel};

/// Calls `found` with each choice of `size` sets, of two or more members each, whose union has `size`
/// members, and with that union. Choices come in lexicographic order.
#[inline(always)]
pub fn for_each_subset(sets: &[u16; 9], size: usize, mut found: impl FnMut(u16, u16)) {
    let mut usable = 0u16;
    for (index, set) in sets.iter().enumerate() {
        usable |= u16::from(set.has_several() & (set.len() <= size)) << index;
    }
    if usable.len() < size {
        return;
    }
    // For each depth: the sets still to try there, those chosen before it, and their union.
    let (mut stack, mut depth) = ([(usable, 0u16, 0u16); 4], 0);
    loop {
        let (untried, chosen, union) = stack[depth];
        if untried == 0 {
            let Some(shallower) = depth.checked_sub(1) else { return };
            depth = shallower;
            continue;
        }
        let (next, later) = (untried.lowest(), untried & (untried - 1));
        stack[depth].0 = later;
        let (chosen, union) = (chosen | 1 << next, union | sets[next]);
        if depth + 1 < size && union.len() <= size {
            depth += 1;
            stack[depth] = (later, chosen, union);
        } else if union.len() == size {
            found(chosen, union);
        }
    }
}

/// For each place of a unit, its digits.
#[inline(always)]
pub fn digits_by_place(candidates: &Candidates, unit: usize) -> [u16; 9] {
    let mut sets = [0; 9];
    for (place, digits) in sets.iter_mut().enumerate() {
        *digits = candidates.digits()[cell_at(unit, place)];
    }
    sets
}

/// For each digit, its places in a unit.
#[inline(always)]
pub fn places_by_digit(candidates: &Candidates, unit: usize) -> [u16; 9] {
    let mut sets = [0; 9];
    for (set, places) in sets.iter_mut().zip(candidates.places()) {
        *set = places[unit];
    }
    sets
}

/// A digit's places in each of the nine lines from `first_line`.
#[inline(always)]
pub fn places_by_line(candidates: &Candidates, digit: usize, first_line: usize) -> &[u16; 9] {
    candidates.places()[digit][first_line..].first_chunk().expect("nine lines follow")
}

/// Naked subsets: some cells of a unit hold only as many digits, which leave its other cells.
pub fn naked<P: Plane>(
    position: &Position,
    suspects: Suspects,
    size: usize,
    difficulty: u8,
    steps: &mut Steps,
) {
    kernel!({
        for unit in suspects.units.ones().filter(|&unit| position.empty_count(unit) >= 2 * size) {
            for_each_subset(
                &digits_by_place(&position.candidates, unit),
                size,
                |places, digits| {
                    steps.remove(position, difficulty, cells_at(unit, ALL_NINE & !places), digits);
                },
            );
        }
    })
}

/// Hidden subsets: some digits of a unit lie in only as many cells, which lose their other digits.
pub fn hidden<P: Plane>(
    position: &Position,
    suspects: Suspects,
    size: usize,
    difficulty: u8,
    steps: &mut Steps,
) {
    kernel!({
        for unit in suspects.units.ones().filter(|&unit| position.empty_count(unit) > 2 * size) {
            for_each_subset(
                &places_by_digit(&position.candidates, unit),
                size,
                |digits, places| {
                    steps.remove(position, difficulty, cells_at(unit, places), !digits);
                },
            );
        }
    })
}

/// Fish: a digit's places in some lines lie on only as many crossing lines, which lose it elsewhere.
pub fn fish<P: Plane>(
    position: &Position,
    suspects: Suspects,
    size: usize,
    difficulty: u8,
    steps: &mut Steps,
) {
    kernel!({
        for digit in suspects.digits.ones() {
            for first_line in [ROWS.start, COLUMNS.start] {
                let sets = places_by_line(&position.candidates, digit, first_line);
                for_each_subset(sets, size, |bases, covers| {
                    for line in (ALL_NINE & !bases).ones() {
                        let cells = cells_at(first_line + line, sets[line] & covers);
                        steps.remove(position, difficulty, cells, 1 << digit);
                    }
                });
            }
        }
    })
}

/// Fills the hidden singles that hidden subsets in some units would leave there.
pub fn direct_hidden<P: Plane>(
    position: &Position,
    units: u32,
    size: usize,
    difficulty: u8,
    steps: &mut Steps,
) {
    kernel!({
        for unit in units.ones() {
            let sets = places_by_digit(&position.candidates, unit);
            for_each_subset(&sets, size, |_, taken| {
                let mut singles = 0;
                for places in sets {
                    singles |= if (places & !taken).has_several() { 0 } else { places & !taken };
                }
                steps.fill(difficulty, cells_at(unit, singles));
            });
        }
    })
}
