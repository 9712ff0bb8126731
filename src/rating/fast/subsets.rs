//! Naked subsets, hidden subsets and fish: each is k of nine sets whose union has k members.
//!
//! Few units have one that removes anything, and [`Suspects`] finds those few for all sizes at once.

use super::bits::{Bits, indices_where};
use super::candidates::Candidates;
use super::geometry::{ALL_NINE, COLUMNS, ROWS, cell_at, cells_at, places_of};
use super::position::Position;
use super::steps::Steps;
use crate::lanes::plane::{Plane, kernel};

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

/// The units in which a subset removes something, and the digits for which a fish does.
#[derive(Clone, Copy, Default)]
pub struct Suspects {
    pub units: u32,
    digits: u32,
}

impl Suspects {
    /// The solution matches a unit's digits to its places. Draw an arrow from each place to the other
    /// places of its digit. A subset is then a set of places that no arrow leaves, and it removes
    /// something just if an arrow enters it. So a unit is suspect if a place reaches one that does not
    /// reach it back. A digit matches rows to columns in the same way.
    pub fn find<P: Plane>(position: &Position) -> Suspects {
        kernel!({
            // For each place, the places that it reaches in each of 27 units, then each of 9 digits.
            let mut reached = [[0u16; 48]; 9];
            for cell in position.empty.ones() {
                let digit = position.solution(cell);
                let (places, units) = (&position.candidates.places()[digit], places_of(cell));
                for (unit, place) in units {
                    reached[place][unit] = places[unit];
                }
                let (row, column) = units[1];
                reached[column][32 + digit] = places[row];
            }
            let when_reaches =
                |from: u16, place: usize| ((from << (15 - place)) as i16 >> 15) as u16;
            for via in 0..9 {
                let onward = reached[via];
                for from in &mut reached {
                    for graph in 0..48 {
                        from[graph] |= onward[graph] & when_reaches(from[graph], via);
                    }
                }
            }
            // Where every path can be retraced, the sets fall into groups that share no place. The
            // first place of each group leads it, and every other reaches a leader.
            let [mut seen, mut leaders, mut one_way] = [[0u16; 64]; 3];
            for (place, reached) in reached.iter().enumerate() {
                for graph in 0..48 {
                    let leads = when_reaches(reached[graph] & !seen[graph], place);
                    let is_stray =
                        !leads & if reached[graph] & leaders[graph] == 0 { u16::MAX } else { 0 };
                    one_way[graph] |= reached[graph] & (leads & seen[graph] | is_stray);
                    leaders[graph] |= leads & 1 << place;
                    seen[graph] |= reached[graph];
                }
            }
            let [units, digits]: [[u16; 32]; 2] = bytemuck::must_cast(one_way);
            Suspects {
                units: indices_where::<P>(&units, |places| places != 0),
                digits: indices_where::<P>(&digits, |places| places != 0),
            }
        })
    }

    pub fn naked<P: Plane>(
        self,
        position: &Position,
        size: usize,
        difficulty: u8,
        steps: &mut Steps,
    ) {
        kernel!({
            for unit in self.units.ones().filter(|&unit| position.empty_count(unit) >= 2 * size) {
                for_each_subset(
                    &digits_by_place(&position.candidates, unit),
                    size,
                    |places, digits| {
                        steps.remove(
                            position,
                            difficulty,
                            cells_at(unit, ALL_NINE & !places),
                            digits,
                        );
                    },
                );
            }
        })
    }

    pub fn hidden<P: Plane>(
        self,
        position: &Position,
        size: usize,
        difficulty: u8,
        steps: &mut Steps,
    ) {
        kernel!({
            for unit in self.units.ones().filter(|&unit| position.empty_count(unit) > 2 * size) {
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

    pub fn fish<P: Plane>(
        self,
        position: &Position,
        size: usize,
        difficulty: u8,
        steps: &mut Steps,
    ) {
        kernel!({
            for digit in self.digits.ones() {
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
