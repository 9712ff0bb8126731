//! XY-wings and XYZ-wings.
//!
//! A cell, the *pivot*, sees two *pincers*, which hold only xz and yz. If the pivot is x or y, one
//! pincer is z.

use crate::board::classic::CellSet;
use crate::board::{Cell, DigitSet};
use crate::rating::plain::found::Found;
use crate::rating::plain::position::{CandidateSet, Position};
use crate::rating::plain::step::{Part, Role, Step};
use crate::support::list::all_of;

/// In an *XY-wing* the pivot holds xy, so z leaves the cells that see both pincers.
pub fn xy_wing(position: &Position, found: &mut Found) {
    find(2, position, found);
}

/// In an *XYZ-wing* the pivot holds xyz, so z leaves the cells that see all three.
pub fn xyz_wing(position: &Position, found: &mut Found) {
    find(3, position, found);
}

fn find(pivot_size: usize, position: &Position, found: &mut Found) {
    let bivalue = position.cells_with(|count| count == 2);
    for pivot in position.cells_with(|count| count == pivot_size).iter() {
        let mut pincers = bivalue & CellSet::peers(pivot);
        while let Some(first) = pincers.pop_first() {
            for second in pincers.iter() {
                try_wing([pivot, first, second], position, found);
            }
        }
    }
}

fn try_wing(cells: [Cell; 3], position: &Position, found: &mut Found) {
    let [pivot, first, second] = cells.map(|cell| position.digits(cell));
    let Some(z) = (first & second).single() else { return };
    if pivot | DigitSet::only(z) == first | second {
        let places_of_z = cells.into_iter().collect::<CellSet>() & position.places(z);
        let pattern = [(Role::Pivot, cells[0]), (Role::Pincer, cells[1]), (Role::Pincer, cells[2])]
            .map(|(role, cell)| Part::of_cell(role, cell, position));
        found.remove(CandidateSet::of_digit(places_of_z.common_peers(), z), &pattern);
    }
}

pub fn words(step: &Step) -> String {
    let (pivot, first, second) = (step.pattern[0], step.pattern[1], step.pattern[2]);
    let shared = first.digits & second.digits;
    let (cell, z) = (pivot.cell_names(), all_of(shared.iter()));
    let [first, second] = [first, second].map(|pincer| {
        let other = all_of((pincer.digits - shared).iter());
        format!("If {cell} is {other}, {} is {z}.", pincer.cell_names())
    });
    let ending = match pivot.digits.meets(shared) {
        true => format!("Otherwise {cell} is {z}. In each case"),
        false => "Either way".to_owned(),
    };
    format!("{first} {second} {ending}, {}.", step.conclusion())
}
