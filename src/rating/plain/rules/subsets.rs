//! Naked and hidden pairs, triples and quads.
//!
//! A naked set in a unit leaves a hidden set in its other empty cells, with the same removals. So only
//! the smaller of the two counts, and the naked one where they are the same size.

use std::ops::BitOr;

use smallvec::SmallVec;

use crate::board::classic::CellSet;
use crate::board::{Candidate, DigitSet};
use crate::rating::plain::found::Found;
use crate::rating::plain::position::{CandidateSet, DIGITS, Position, Unit};
use crate::rating::plain::step::{Part, Step};
use crate::support::list::all_of;

/// Whether a naked set of `size` counts, in a unit that has `empty_cells` empty cells.
pub fn naked_counts(size: usize, empty_cells: usize) -> bool {
    empty_cells >= 2 * size
}

/// Whether a hidden set of `size` counts, in a unit that has `empty_cells` empty cells.
pub fn hidden_counts(size: usize, empty_cells: usize) -> bool {
    empty_cells > 2 * size
}

pub fn naked<const SIZE: usize>(position: &Position, found: &mut Found) {
    let empty = position.empty_cells();
    for unit in Unit::ALL.iter().filter(|unit| naked_counts(SIZE, (empty & unit.cell_set()).len()))
    {
        naked_in(unit, SIZE, position, found);
    }
}

/// In a *naked set*, k cells of a unit hold only k digits. Those digits leave its other cells.
pub fn naked_in(unit: Unit, size: usize, position: &Position, found: &mut Found) {
    let digits_of_cells = unit.cell_set().iter().map(|cell| (cell, position.digits(cell)));
    tight_sets(digits_of_cells, size, DigitSet::len, &mut |cells, digits| {
        let cells: CellSet = cells.iter().copied().collect();
        let removals = CandidateSet::new(unit.cell_set() - cells, digits);
        found.remove(removals, &[Part::naked(unit, cells, digits)]);
    });
}

pub fn naked_words(step: &Step) -> String {
    let set = step.pattern[0];
    let (unit, cells, digits) = (set.unit_names(), set.cell_names(), set.digit_names());
    format!("In {unit}, {cells} hold only {digits}, so {}.", step.conclusion())
}

pub fn hidden<const SIZE: usize>(position: &Position, found: &mut Found) {
    let empty = position.empty_cells();
    for unit in Unit::ALL.iter().filter(|unit| hidden_counts(SIZE, (empty & unit.cell_set()).len()))
    {
        hidden_in(unit, SIZE, position, found);
    }
}

/// In a *hidden set*, k digits of a unit lie only in k cells. Other digits leave those cells.
pub fn hidden_in(unit: Unit, size: usize, position: &Position, found: &mut Found) {
    for_each_hidden_set(unit, size, position, |set| {
        found.remove(CandidateSet::new(set.cells, DIGITS - set.digits), &[set]);
    });
}

pub fn hidden_words(step: &Step) -> String {
    format!("{}, so {}.", hidden_set_words(step.pattern[0]), step.conclusion())
}

/// A *direct* hidden set fills the hidden single that it would leave in its own unit, however many
/// empty cells that has. It removes nothing else.
pub fn direct_hidden<const SIZE: usize>(position: &Position, found: &mut Found) {
    for unit in Unit::ALL.iter() {
        for_each_hidden_set(unit, SIZE, position, |set| {
            for digit in position.digits_in(set.cells).iter() {
                if let Some(cell) = (position.places_in(unit, digit) - set.cells).single() {
                    let single = Candidate::new(cell, digit);
                    found.place(single, &[set, Part::hidden_single(unit, single, set.cells)]);
                }
            }
        });
    }
}

pub fn direct_words(step: &Step) -> String {
    let (digit, cell) =
        (step.pattern[1].digit_names(), all_of(step.placement.map(Candidate::cell)));
    format!("{}, so {digit} can only go in {cell}.", hidden_set_words(step.pattern[0]))
}

/// Such as `In row 4, the digits 2 and 7 lie only in r4c1 and r4c3`.
pub fn hidden_set_words(set: Part) -> String {
    let (unit, cells, digits) = (set.unit_names(), set.cell_names(), set.digit_names());
    match set.digits.len() {
        1 => format!("In {unit}, {digits} lies only in {cells}"),
        _ => format!("In {unit}, the digits {digits} lie only in {cells}"),
    }
}

fn for_each_hidden_set(unit: Unit, size: usize, position: &Position, mut visit: impl FnMut(Part)) {
    let places_of_digits = DIGITS.iter().map(|digit| (digit, position.places_in(unit, digit)));
    tight_sets(places_of_digits, size, CellSet::len, &mut |digits, cells| {
        visit(Part::hidden(unit, cells, digits.iter().copied().collect()));
    });
}

/// Visits each choice of `size` keys whose sets, each of two members or more, have just `size`
/// members between them. Subsets and fish are all found this way.
pub fn tight_sets<Key: Copy, Set: Copy + Default + BitOr<Output = Set>>(
    sets: impl Iterator<Item = (Key, Set)>,
    size: usize,
    len: impl Fn(Set) -> usize + Copy,
    visit: &mut impl FnMut(&[Key], Set),
) {
    fn extend<Key: Copy, Set: Copy + BitOr<Output = Set>>(
        rest: &[(Key, Set)],
        (chosen, union): (&mut SmallVec<[Key; 4]>, Set),
        size: usize,
        len: impl Fn(Set) -> usize + Copy,
        visit: &mut impl FnMut(&[Key], Set),
    ) {
        for (index, &(key, set)) in rest.iter().enumerate() {
            let members = len(union | set);
            chosen.push(key);
            if chosen.len() < size && members <= size {
                extend(&rest[index + 1..], (chosen, union | set), size, len, visit);
            } else if members == size {
                visit(chosen, union | set);
            }
            chosen.pop();
        }
    }

    let small: SmallVec<[_; 9]> = sets.filter(|&(_, set)| (2..=size).contains(&len(set))).collect();
    extend(&small, (&mut SmallVec::new(), Set::default()), size, len, visit);
}
