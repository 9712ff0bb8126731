//! The rule `nishio`: a trial on one digit ends in a contradiction.
//!
//! Each trial needs only the 81 cells of its own digit, so all of them run at once with a bit for each.
//! That tells which end in a contradiction, and those few are run again in order to find their sizes.

use super::length::{greatest_size, tenths_for};
use super::numbering::Numbering;
use super::trial::{Start, Trial};
use crate::lanes::plane::{Plane, kernel};
use crate::rating::Rule;
use crate::rating::fast::bits::{BitSet, Bits};
use crate::rating::fast::geometry::{UNITS, cell_at, units_of};
use crate::rating::fast::position::Position;
use crate::rating::fast::procedure::base_difficulty;
use crate::rating::fast::steps::Steps;

pub fn find<P: Plane, const W: usize>(
    position: &Position,
    numbering: &Numbering<W>,
    alive: BitSet<W>,
    steps: &mut Steps,
) {
    kernel!({
        let refuted = refuted(position, numbering, alive);
        if !refuted.any() {
            return;
        }
        let (base, start) =
            (base_difficulty(Rule::Nishio), Start::new(numbering, &position.candidates, alive));
        let (mut trial, mut state) = (Trial::default(), position.candidates.clone());
        for number in refuted.ones() {
            let candidate = numbering.candidate(number);
            trial.assume(&start, &mut state, number, !position.is_true(candidate));
            trial.follow_singles::<true>(&start, &mut state, greatest_size(steps.bound() - base));
            if let Some(branches) = trial.contradiction() {
                let size = branches[0].statements() + branches[1].statements();
                steps.settle(position, base + tenths_for(size), candidate);
            }
        }
    })
}

/// The candidates for which the wrong assumption ends in a contradiction.
#[inline(always)]
fn refuted<const W: usize>(
    position: &Position,
    numbering: &Numbering<W>,
    alive: BitSet<W>,
) -> BitSet<W> {
    let mut with_digit = [BitSet::EMPTY; 9];
    for number in alive.ones() {
        with_digit[numbering.candidate(number).digit()] |= BitSet::only(number);
    }
    // For each cell, the trials in which it can still take the digit.
    let mut possible = [BitSet::EMPTY; 81];
    let mut needed = [BitSet::EMPTY; 27];
    for number in alive.ones() {
        let candidate = numbering.candidate(number);
        possible[candidate.cell()] |= with_digit[candidate.digit()];
    }
    for unit in UNITS {
        for place in 0..9 {
            needed[unit] |= possible[cell_at(unit, place)];
        }
    }
    let mut solution = BitSet::EMPTY;
    for cell in position.empty.ones() {
        solution |= BitSet::only(numbering.option(
            crate::rating::fast::candidates::Constraint::of_cell(cell),
            position.solution(cell),
        ));
    }
    // For each cell, the trials in which it has just taken the digit.
    let mut placed = [BitSet::EMPTY; 81];
    for cell in position.empty.ones() {
        let own =
            numbering.members(crate::rating::fast::candidates::Constraint::of_cell(cell)) & alive;
        placed[cell] = own & !solution;
        possible[cell] &= !(own & solution);
    }
    let mut refuted = BitSet::EMPTY;
    loop {
        let mut taken = [BitSet::EMPTY; 27];
        for unit in UNITS {
            for place in 0..9 {
                refuted |= taken[unit] & placed[cell_at(unit, place)];
                taken[unit] |= placed[cell_at(unit, place)];
            }
            needed[unit] &= !taken[unit];
        }
        for cell in position.empty.ones() {
            let [in_box, row, column] = units_of(cell);
            possible[cell] &= !(taken[in_box] | taken[row] | taken[column]);
        }
        let (mut single, mut any_single) = ([BitSet::EMPTY; 27], BitSet::EMPTY);
        for unit in UNITS {
            let (mut some, mut several) = (BitSet::EMPTY, BitSet::EMPTY);
            for place in 0..9 {
                several |= some & possible[cell_at(unit, place)];
                some |= possible[cell_at(unit, place)];
            }
            refuted |= needed[unit] & !some;
            single[unit] = some & !several;
            any_single |= single[unit];
        }
        if !(any_single & !refuted).any() {
            return refuted;
        }
        for cell in position.empty.ones() {
            let [in_box, row, column] = units_of(cell);
            placed[cell] = possible[cell] & (single[in_box] | single[row] | single[column]);
        }
    }
}
