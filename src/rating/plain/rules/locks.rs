//! Locked candidates: pointing and claiming, and their direct forms.
//!
//! A digit is *locked* when its two or more places in one unit, the *base*, all lie in another, the
//! *cover*. The base is a box for pointing, and a line for claiming.

use crate::board::{Candidate, Digit};
use crate::rating::plain::found::Found;
use crate::rating::plain::position::{CandidateSet, DIGITS, Position, Unit, UnitSet};
use crate::rating::plain::step::{Part, Step};
use crate::support::list::all_of;

struct Lock {
    digit: Digit,
    base: Unit,
    cover: Unit,
}

impl Lock {
    fn pattern(&self) -> [Part; 2] {
        Part::base_and_cover(self.digit, UnitSet::only(self.base), UnitSet::only(self.cover))
    }
}

fn for_each_lock(bases: UnitSet, position: &Position, mut visit: impl FnMut(Lock)) {
    for digit in DIGITS.iter() {
        for base in bases.iter() {
            let places = position.places_in(base, digit);
            if places.has_several() {
                let covers = Unit::containing(places).filter(|&cover| cover != base);
                covers.for_each(|cover| visit(Lock { digit, base, cover }));
            }
        }
    }
}

pub fn pointing(position: &Position, found: &mut Found) {
    remove_locked(Unit::BOXES, position, found);
}

pub fn claiming(position: &Position, found: &mut Found) {
    remove_locked(Unit::LINES, position, found);
}

/// A locked digit leaves the rest of the cover.
fn remove_locked(bases: UnitSet, position: &Position, found: &mut Found) {
    for_each_lock(bases, position, |lock| {
        let rest = lock.cover.cell_set() - lock.base.cell_set();
        if rest.meets(position.places(lock.digit)) {
            found.remove(CandidateSet::of_digit(rest, lock.digit), &lock.pattern());
        }
    });
}

pub fn words(step: &Step) -> String {
    format!("{}, so {}.", lock_words(step), step.conclusion())
}

pub fn direct_pointing(position: &Position, found: &mut Found) {
    place_beside_lock(Unit::BOXES, position, found);
}

pub fn direct_claiming(position: &Position, found: &mut Found) {
    place_beside_lock(Unit::LINES, position, found);
}

/// A *direct* lock fills the hidden single that it would leave in another unit of its base's kind.
/// A player needs no pencil marks for that, so the step removes nothing else.
fn place_beside_lock(bases: UnitSet, position: &Position, found: &mut Found) {
    for_each_lock(bases, position, |lock| {
        let blocked = lock.cover.cell_set();
        for unit in lock.base.siblings().iter() {
            let places = position.places_in(unit, lock.digit);
            if let Some(cell) = (places - blocked).single().filter(|_| places.meets(blocked)) {
                let (single, [base, cover]) = (Candidate::new(cell, lock.digit), lock.pattern());
                found.place(single, &[base, cover, Part::hidden_single(unit, single, blocked)]);
            }
        }
    });
}

pub fn direct_words(step: &Step) -> String {
    let (unit, cell) = (step.pattern[2].unit_names(), all_of(step.placement.map(Candidate::cell)));
    format!("{}, so in {unit} it can only go in {cell}.", lock_words(step))
}

fn lock_words(step: &Step) -> String {
    let (base, cover) = (step.pattern[0], step.pattern[1].unit_names());
    let (unit, digit, cells) = (base.unit_names(), base.digit_names(), base.cell_names());
    format!("In {unit}, {digit} lies only in {cover} ({cells})")
}
