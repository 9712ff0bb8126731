//! Unique rectangles and longer loops.
//!
//! A *loop* is a ring of cells that all hold two digits, coloured alternately so that each unit that it
//! touches has one cell of each colour. Its *roofs* are the cells that have *extra* digits.

use super::bits::{Bits, subsets_of};
use super::blanks::{BlankSet, Blanks};
use super::steps::Steps;
use crate::solver::lanes::plane::{Plane, kernel};

pub fn find<P: Plane>(blanks: &Blanks, steps: &mut Steps) {
    kernel!({
        let mut unseen = blanks.with_two;
        while unseen != 0 {
            let pair = blanks.digits(unseen.lowest());
            let (first, second) = (pair.lowest(), (pair & (pair - 1)).lowest());
            let holders = blanks.with_digit[first] & blanks.with_digit[second];
            unseen &= !holders;
            let mut usable = without_dead_ends(blanks, holders);
            // A loop has a cell that is no roof. All the loops through one are found before the next.
            for start in (usable & blanks.with_two).ones() {
                Search { blanks, pair, usable, steps }.add::<P>(Loop::default(), start, 0);
                usable &= !(1 << start);
            }
        }
    })
}

/// The cells that keep a companion in each of their units, or none if they can't make a loop.
#[inline(always)]
fn without_dead_ends(blanks: &Blanks, mut cells: BlankSet) -> BlankSet {
    while cells.len() >= 4 && cells & blanks.with_two != 0 {
        let mut alone = 0;
        for unit in &blanks.in_unit {
            alone |= if (unit & cells).has_several() { 0 } else { unit & cells };
        }
        if alone == 0 {
            return cells;
        }
        cells &= !alone;
    }
    0
}

/// A loop, or a part of one.
#[derive(Clone, Copy, Default)]
struct Loop {
    cells: BlankSet,
    extras: u16,
    /// For each colour, the units that have a cell of it.
    units: [u32; 2],
    /// For each colour, the cells of those units.
    barred: [BlankSet; 2],
}

/// The search for the loops of one pair of digits.
struct Search<'a> {
    blanks: &'a Blanks,
    pair: u16,
    usable: BlankSet,
    steps: &'a mut Steps,
}

impl Search<'_> {
    /// Adds a cell to a part of a loop, and tries each way to complete a unit that has only one colour.
    fn add<P: Plane>(&mut self, mut part: Loop, cell: usize, colour: usize) {
        kernel!({
            let blanks = self.blanks;
            part.cells |= 1 << cell;
            part.extras |= blanks.digits(cell) & !self.pair;
            part.barred[colour] |= blanks.peers(cell);
            for unit in blanks.units(cell) {
                part.units[colour] |= 1 << unit;
            }
            let open_units = part.units[0] ^ part.units[1];
            if open_units == 0 {
                return self.use_loop(part);
            }
            let unit = open_units.lowest();
            let colour = usize::from(part.units[0].has(unit));
            let choices =
                self.usable & self.allowed_by_roofs(part) & !part.cells & !part.barred[colour];
            for next in (choices & blanks.in_unit[unit]).ones() {
                self.add::<P>(part, next, colour);
            }
        })
    }

    /// The cells that may join a part of a loop. No step uses three roofs with several extras.
    #[inline(always)]
    fn allowed_by_roofs(&self, part: Loop) -> BlankSet {
        let Blanks { all, with_two, with_three, with_digit, .. } = self.blanks;
        if !(part.cells & !with_two).has_several() {
            *all
        } else if part.extras.has_several() {
            *with_two
        } else {
            with_two | with_three & with_digit[part.extras.lowest()]
        }
    }

    #[inline(always)]
    fn use_loop(&mut self, Loop { cells, extras, .. }: Loop) {
        let (blanks, roofs) = (self.blanks, cells & !self.blanks.with_two);
        let difficulty = match cells.len() {
            4 => 45,
            6 => 46,
            8 => 47,
            _ => 50,
        };
        // A loop of under eight cells is one ring of rows and columns, and so always has a path.
        if cells.len() >= 8 && !has_path(blanks, (cells & !roofs).lowest(), cells) {
            return;
        }
        if roofs.is_single() {
            return self.steps.remove_from_blanks(blanks, difficulty, roofs, self.pair);
        }
        if extras.is_single() {
            self.steps.remove_from_blanks(blanks, difficulty, blanks.common_peers(roofs), extras);
        }
        if roofs.len() != 2 {
            return;
        }
        for unit in blanks.common_units(roofs) {
            let others = unit & !roofs;
            for digit in self.pair.ones().filter(|&digit| blanks.with_digit[digit] & others == 0) {
                self.steps.remove_from_blanks(blanks, difficulty, roofs, self.pair & !(1 << digit));
            }
            if extras.has_several() {
                self.use_naked_subsets(roofs, others, extras, difficulty);
                self.use_hidden_subsets(others, extras, difficulty);
            }
        }
    }

    /// Two roofs, taken as one cell of their extras, complete a naked subset with `others` of their unit.
    #[inline(always)]
    fn use_naked_subsets(
        &mut self,
        roofs: BlankSet,
        others: BlankSet,
        extras: u16,
        difficulty: u8,
    ) {
        let (blanks, largest) = (self.blanks, others.len() / 2 + 1);
        let in_both = roofs.ones().fold(extras, |digits, roof| digits & blanks.digits(roof));
        let mut usable = 0;
        for cell in others.ones() {
            usable |= BlankSet::from((blanks.digits(cell) | extras).len() <= largest) << cell;
        }
        for chosen in subsets_of(usable) {
            let (size, digits) = (chosen.len() + 1, blanks.digits_in(chosen) | in_both);
            if (2..=largest).contains(&size) && digits.len() == size && extras & !digits == 0 {
                let difficulty = difficulty + size as u8 - 1;
                self.steps.remove_from_blanks(blanks, difficulty, others & !chosen, digits);
            }
        }
    }

    /// The pair and some digits that are not extras fit in one cell too few among `others`.
    #[inline(always)]
    fn use_hidden_subsets(&mut self, others: BlankSet, extras: u16, difficulty: u8) {
        let (blanks, largest) = (self.blanks, others.len().div_ceil(2));
        if (blanks.with_any(self.pair) & others).len() >= largest {
            return;
        }
        let free = blanks.digits_in(others) & !extras & !self.pair;
        for chosen in subsets_of(free.into()) {
            let digits = chosen as u16 | self.pair;
            let (size, cells) = (digits.len(), blanks.with_any(digits) & others);
            if size <= largest && cells.len() == size - 1 {
                self.steps.remove_from_blanks(blanks, difficulty + size as u8 - 2, cells, !digits);
            }
        }
    }
}

/// Whether a path from peer to peer can start at one of some cells and pass each of them once.
fn has_path(blanks: &Blanks, start: usize, cells: BlankSet) -> bool {
    let rest = cells & !(1 << start);
    rest == 0 || (rest & blanks.peers(start)).ones().any(|next| has_path(blanks, next, rest))
}
