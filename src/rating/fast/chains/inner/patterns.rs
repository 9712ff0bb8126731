//! Locks, hidden pairs, naked pairs and X-wings inside a trial, in the order of the plain form.

use super::Stall;
use crate::board::classic::{COLUMNS, ROWS, cell_at};
use crate::rating::fast::bits::{BitSet, Bits};
use crate::rating::fast::candidates::Constraint;
use crate::rating::fast::chains::trial::{InnerChain, Trial};
use crate::rating::fast::locks::{self, Lock, Locks};
use crate::rating::fast::pairs;
use crate::rating::fast::subsets::{
    digits_by_place, for_each_subset, places_by_digit, places_by_line,
};
use crate::solver::lanes::plane::{Plane, kernel};

pub fn take_steps<P: Plane, const W: usize>(stall: &Stall<W>, trial: &mut Trial<W>) {
    kernel!({
        let candidates = stall.candidates;
        let mut locks = Locks::new();
        locks::find::<P>(candidates, &mut locks);
        locks.sort_unstable();
        for &Lock { digit, base, cover } in &locks {
            let members = |unit| stall.start.numbering.members(Constraint::of_unit(unit, digit));
            take(stall, trial, members(base), members(cover));
        }
        if trial.has_news() {
            return;
        }
        let in_cells = |unit, places| {
            members(stall, places, |place| Constraint::of_cell(cell_at(unit, place)))
        };
        let of_digits =
            |unit, digits| members(stall, digits, |digit| Constraint::of_unit(unit, digit));
        for unit in pairs::units_with_hidden::<P>(candidates).ones() {
            for_each_subset(&places_by_digit(candidates, unit), 2, |digits, places| {
                take(stall, trial, of_digits(unit, digits), in_cells(unit, places));
            });
        }
        if trial.has_news() {
            return;
        }
        for unit in pairs::units_with_naked::<P>(candidates).ones() {
            for_each_subset(&digits_by_place(candidates, unit), 2, |places, digits| {
                take(stall, trial, in_cells(unit, places), of_digits(unit, digits));
            });
        }
        if trial.has_news() {
            return;
        }
        let with_x_wings = pairs::digits_with_x_wings::<P>(candidates);
        for (first_base, first_cover) in [(COLUMNS.start, ROWS.start), (ROWS.start, COLUMNS.start)]
        {
            for digit in with_x_wings.ones() {
                let in_lines = |first, lines| {
                    members(stall, lines, |line| Constraint::of_unit(first + line, digit))
                };
                let sets = places_by_line(candidates, digit, first_base);
                for_each_subset(sets, 2, |bases, covers| {
                    take(stall, trial, in_lines(first_base, bases), in_lines(first_cover, covers));
                });
            }
        }
    })
}

/// In each pattern, what is left of some base constraints lies in as many covers, which lose the rest.
#[inline(always)]
fn take<const W: usize>(
    stall: &Stall<W>,
    trial: &mut Trial<W>,
    bases: BitSet<W>,
    covers: BitSet<W>,
) {
    stall.take_step(trial, covers & !bases, bases & !covers, InnerChain::default());
}

/// The options of the constraints that some indices stand for.
#[inline(always)]
fn members<const W: usize>(
    stall: &Stall<W>,
    indices: u16,
    constraint: impl Fn(usize) -> Constraint,
) -> BitSet<W> {
    let mut members = BitSet::EMPTY;
    for index in indices.ones() {
        members |= stall.start.numbering.members(constraint(index));
    }
    members
}
