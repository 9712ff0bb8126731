//! The rule `nishio`: a trial on one digit ends in a contradiction.
//!
//! Each trial needs only the 81 cells of its own digit, so all of them run at once with a bit for each.
//! That tells which end in a contradiction, and those few are run again in order to find their sizes.

use super::length::{greatest_size, tenths_for};
use super::numbering::Numbering;
use super::state::{Start, State};
use super::trial::Trial;
use crate::board::classic::{ROWS, UNITS};
use crate::rating::Rule;
use crate::rating::fast::bits::{BitSet, Bits};
use crate::rating::fast::blanks::{Blanks, MOST_BLANKS};
use crate::rating::fast::candidates::Constraint;
use crate::rating::fast::position::Position;
use crate::rating::fast::steps::Steps;
use crate::solver::lanes::plane::{Plane, kernel};

pub fn find<P: Plane, const W: usize>(
    position: &Position,
    blanks: &Blanks,
    numbering: &Numbering<W>,
    alive: BitSet<W>,
    steps: &mut Steps,
) {
    kernel!({
        let refuted = refuted(blanks, numbering, alive);
        if !refuted.any() {
            return;
        }
        let (base, start) = (
            Rule::Nishio.difficulty().tenths(),
            Start::new(numbering, &position.candidates, alive),
        );
        let (mut trial, mut state) = (Trial::default(), State::default());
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
    blanks: &Blanks,
    numbering: &Numbering<W>,
    alive: BitSet<W>,
) -> BitSet<W> {
    // For each blank, the trials in which it can still take the digit.
    let mut possible = [BitSet::EMPTY; MOST_BLANKS];
    for (digit, holders) in blanks.with_digit.iter().enumerate() {
        let mut trials = BitSet::EMPTY;
        for row in ROWS {
            trials |= numbering.members(Constraint::of_unit(row, digit)) & alive;
        }
        for blank in holders.ones() {
            possible[blank] |= trials;
        }
    }
    // For each unit, the trials in which it lacks the digit at first.
    let mut needed = [BitSet::EMPTY; 32];
    // For each blank and each unit, the trials in which it has taken the digit.
    let (mut placed, mut taken) = ([BitSet::EMPTY; MOST_BLANKS], [BitSet::EMPTY; 32]);
    for blank in blanks.all.ones() {
        let cell = Constraint::of_cell(blanks.cell(blank));
        let right = BitSet::only(numbering.option(cell, blanks.solution(blank)));
        placed[blank] = numbering.members(cell) & alive & !right;
        for unit in blanks.units(blank) {
            needed[unit] |= possible[blank];
            taken[unit] |= placed[blank];
        }
        possible[blank] &= !right;
    }
    loop {
        // A blank that has taken the digit stays possible, and so should be alone in each of its units.
        let (mut some, mut several) = ([BitSet::EMPTY; 32], [BitSet::EMPTY; 32]);
        for blank in blanks.all.ones() {
            let units @ [in_box, row, column] = blanks.units(blank);
            let left =
                possible[blank] & (placed[blank] | !(taken[in_box] | taken[row] | taken[column]));
            possible[blank] = left;
            for unit in units {
                several[unit] |= some[unit] & left;
                some[unit] |= left;
            }
        }
        let (mut refuted, mut has_news) = (BitSet::EMPTY, BitSet::EMPTY);
        for unit in UNITS {
            refuted |= needed[unit] & !some[unit] | taken[unit] & several[unit];
            has_news |= some[unit] & !several[unit] & !taken[unit];
        }
        if !(has_news & !refuted).any() {
            return refuted;
        }
        for blank in blanks.all.ones() {
            let units @ [in_box, row, column] = blanks.units(blank);
            placed[blank] |= possible[blank] & !(several[in_box] & several[row] & several[column]);
            for unit in units {
                taken[unit] |= placed[blank];
            }
        }
    }
}
