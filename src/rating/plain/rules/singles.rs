//! Singles: a cell that can be filled at sight.

use crate::board::Candidate;
use crate::board::classic::CellSet;
use crate::rating::plain::found::Found;
use crate::rating::plain::position::{DIGITS, Position, Unit, UnitSet};
use crate::rating::plain::step::{Part, Role, Step};

/// A *full house* is the last empty cell of a unit. It takes the digit that the unit lacks.
pub fn full_house(position: &Position, found: &mut Found) {
    let empty = position.empty_cells();
    let has_one_gap = |unit: &Unit| (empty & unit.cell_set()).single().is_some();
    hidden_in(Unit::ALL.iter().filter(has_one_gap).collect(), position, found);
}

pub fn full_house_words(step: &Step) -> String {
    let part = step.pattern[0];
    let (cell, unit, digit) = (part.cell_names(), part.unit_names(), part.digit_names());
    format!("{cell} is the last empty cell of {unit}, so it is {digit}.")
}

pub fn hidden_in_boxes(position: &Position, found: &mut Found) {
    hidden_in(Unit::BOXES, position, found);
}

pub fn hidden_in_lines(position: &Position, found: &mut Found) {
    hidden_in(Unit::LINES, position, found);
}

/// A *hidden single* is a digit's only place in a unit.
fn hidden_in(units: UnitSet, position: &Position, found: &mut Found) {
    for unit in units.iter() {
        for digit in DIGITS.iter() {
            if let Some(cell) = position.places_in(unit, digit).single() {
                let single = Candidate::new(cell, digit);
                found.place(single, &[Part::hidden_single(unit, single, CellSet::EMPTY)]);
            }
        }
    }
}

pub fn hidden_words(step: &Step) -> String {
    let part = step.pattern[0];
    let (cell, unit, digit) = (part.cell_names(), part.unit_names(), part.digit_names());
    format!("In {unit}, {digit} can only go in {cell}.")
}

/// A *naked single* is a cell's only candidate.
pub fn naked(position: &Position, found: &mut Found) {
    for cell in position.empty_cells().iter() {
        if let Some(digit) = position.digits(cell).single() {
            found.place(Candidate::new(cell, digit), &[Part::of_cell(Role::Naked, cell, position)]);
        }
    }
}

pub fn naked_words(step: &Step) -> String {
    format!("{} can only be {}.", step.pattern[0].cell_names(), step.pattern[0].digit_names())
}
