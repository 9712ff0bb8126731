//! Locks, hidden pairs, naked pairs and X-wings inside a trial, in the order of the plain form.

use super::Stall;
use crate::lanes::plane::{Plane, kernel};
use crate::rating::fast::bits::{BitSet, Bits, indices_where};
use crate::rating::fast::candidates::{Candidates, Constraint};
use crate::rating::fast::chains::trial::{InnerChain, Trial};
use crate::rating::fast::geometry::{ByUnit, COLUMNS, ROWS, cell_at};
use crate::rating::fast::locks::{self, Lock, Locks};
use crate::rating::fast::subsets::{
    digits_by_place, for_each_subset, places_by_digit, places_by_line,
};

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
        let [with_hidden, with_naked] = units_with_pairs::<P>(candidates);
        let in_cells = |unit, places| {
            members(stall, places, |place| Constraint::of_cell(cell_at(unit, place)))
        };
        let of_digits =
            |unit, digits| members(stall, digits, |digit| Constraint::of_unit(unit, digit));
        for unit in with_hidden.ones() {
            for_each_subset(&places_by_digit(candidates, unit), 2, |digits, places| {
                take(stall, trial, of_digits(unit, digits), in_cells(unit, places));
            });
        }
        if trial.has_news() {
            return;
        }
        for unit in with_naked.ones() {
            for_each_subset(&digits_by_place(candidates, unit), 2, |places, digits| {
                take(stall, trial, in_cells(unit, places), of_digits(unit, digits));
            });
        }
        if trial.has_news() {
            return;
        }
        let with_x_wings = digits_with_x_wings::<P>(candidates);
        for (first_base, first_cover) in [(COLUMNS.start, ROWS.start), (ROWS.start, COLUMNS.start)]
        {
            for digit in with_x_wings.ones() {
                let in_lines = |first, lines| {
                    members(stall, lines, |line| Constraint::of_unit(first + line, digit))
                };
                for_each_subset(
                    places_by_line(candidates, digit, first_base),
                    2,
                    |bases, covers| {
                        take(
                            stall,
                            trial,
                            in_lines(first_base, bases),
                            in_lines(first_cover, covers),
                        );
                    },
                );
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

/// The units in which a hidden pair removes something, and those in which a naked pair does.
#[inline(always)]
fn units_with_pairs<P: Plane>(candidates: &Candidates) -> [u32; 2] {
    let places = candidates.places();
    let [mut some, mut several, mut many, mut hidden, mut naked]: [ByUnit; 5] = [[0; 32]; 5];
    for places in places {
        for unit in 0..32 {
            many[unit] |= several[unit] & places[unit];
            several[unit] |= some[unit] & places[unit];
            some[unit] |= places[unit];
        }
    }
    for (digit, first) in places.iter().enumerate() {
        for second in &places[..digit] {
            for unit in 0..32 {
                let (either, both) = (first[unit] | second[unit], first[unit] & second[unit]);
                let alone = both & !many[unit];
                let is_hidden = (either == both) & !both.has_three_or_more();
                hidden[unit] |= if is_hidden { both & many[unit] } else { 0 };
                naked[unit] |= if alone.has_several() { either ^ alone } else { 0 };
            }
        }
    }
    // Three cells with the same two digits are naked pairs too, and then each digit has other places.
    let mut crowded: ByUnit = [0; 32];
    for (digit, first) in places.iter().enumerate() {
        for second in &places[..digit] {
            for unit in 0..32 {
                crowded[unit] |=
                    u16::from((first[unit] & second[unit] & !many[unit]).has_three_or_more());
            }
        }
    }
    [
        indices_where::<P>(&hidden, |places| places != 0),
        indices_where::<P>(&naked, |places| places != 0)
            | indices_where::<P>(&crowded, |places| places != 0),
    ]
}

/// The digits that have the same two places in two parallel lines.
#[inline(always)]
fn digits_with_x_wings<P: Plane>(candidates: &Candidates) -> u16 {
    let mut digits = 0;
    for (digit, places) in candidates.places().iter().enumerate() {
        let mut lines = indices_where::<P>(places, Bits::is_pair) >> ROWS.start << ROWS.start;
        while lines.has_several() {
            let line = lines.lowest();
            lines &= lines - 1;
            digits |=
                u16::from(indices_where::<P>(places, |other| other == places[line]) & lines != 0)
                    << digit;
        }
    }
    digits
}
