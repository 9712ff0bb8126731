//! Unique rectangles and longer loops.
//!
//! A *loop* is a ring of cells that all hold two digits, coloured alternately so that each unit that it
//! touches has one cell of each colour. Its *roofs* are the cells that have *extra* digits.

use super::bits::Bits;
use super::geometry::{CellSet, PEERS, UNIT_CELLS, common_peers, common_units, units_of};
use super::position::{CellSets, Position};
use super::steps::Steps;
use crate::lanes::plane::{Plane, kernel};

pub fn find<P: Plane>(position: &Position, cells: &CellSets, steps: &mut Steps) {
    kernel!({
        let mut unseen = cells.with_two;
        while unseen != 0 {
            let pair = position.candidates.digits()[unseen.lowest()];
            let (first, second) = (pair.lowest(), (pair & (pair - 1)).lowest());
            let mut usable = cells.with_digit[first] & cells.with_digit[second];
            unseen &= !usable;
            // A loop has a cell that is no roof. All the loops through one are found before the next.
            loop {
                usable = without_dead_ends(usable, cells.with_two);
                if usable == 0 {
                    break;
                }
                let start = (usable & cells.with_two).lowest();
                Search { position, cells, pair, usable, steps }.extend::<P>(Path::default(), start);
                usable &= !(1 << start);
            }
        }
    })
}

/// The cells that keep a companion in each of their units, or none if all of those are roofs.
#[inline(always)]
fn without_dead_ends(mut cells: CellSet, with_two: CellSet) -> CellSet {
    while cells.count() >= 4 && cells & with_two != 0 {
        let before = cells;
        for cell in before.ones() {
            let (others, mut has_companions) = (cells & !(1 << cell), true);
            for unit in units_of(cell) {
                has_companions &= others & UNIT_CELLS[unit] != 0;
            }
            cells = if has_companions { cells } else { others };
        }
        if cells == before {
            return cells;
        }
    }
    0
}

/// The first cells of a loop.
#[derive(Clone, Copy, Default)]
struct Path {
    cells: CellSet,
    extras: u16,
    /// The units that have a cell of the next cell's colour, and those that have one of the other.
    units: [u32; 2],
}

/// The search for the loops of one pair of digits.
struct Search<'a> {
    position: &'a Position,
    cells: &'a CellSets,
    pair: u16,
    usable: CellSet,
    steps: &'a mut Steps,
}

impl Search<'_> {
    fn extend<P: Plane>(&mut self, path: Path, cell: usize) {
        kernel!({
            let units = units_of(cell).iter().fold(0, |units, unit| units | 1 << unit);
            let longer = Path {
                cells: path.cells | 1 << cell,
                extras: path.extras | self.position.candidates.digits()[cell] & !self.pair,
                units: [path.units[1], path.units[0] | units],
            };
            let roofs = longer.cells & !self.cells.with_two;
            if roofs.count() > 2 && longer.extras.has_several() {
                return;
            }
            if longer.units[0] == longer.units[1] {
                return self.use_loop(longer, roofs);
            }
            for next in (self.usable & PEERS[cell] & !longer.cells).ones() {
                if !units_of(next).iter().any(|&unit| longer.units[0].has(unit)) {
                    self.extend::<P>(longer, next);
                }
            }
        })
    }

    #[inline(always)]
    fn use_loop(&mut self, ring: Path, roofs: CellSet) {
        let difficulty = match ring.cells.count() {
            4 => 45,
            6 => 46,
            8 => 47,
            _ => 50,
        };
        if roofs.is_single() {
            return self.steps.remove(self.position, difficulty, roofs, self.pair);
        }
        if ring.extras.is_single() {
            self.steps.remove(self.position, difficulty, common_peers(roofs), ring.extras);
        }
        if roofs.count() != 2 {
            return;
        }
        for unit in common_units(roofs) {
            let others = UNIT_CELLS[unit] & self.position.empty & !roofs;
            for digit in
                self.pair.ones().filter(|&digit| self.cells.with_digit[digit] & others == 0)
            {
                self.steps.remove(self.position, difficulty, roofs, self.pair & !(1 << digit));
            }
            if ring.extras.has_several() {
                self.use_naked_subsets(roofs, others, ring.extras, difficulty);
                self.use_hidden_subsets(others, ring.extras, difficulty);
            }
        }
    }

    /// Two roofs, taken as one cell of their extras, complete a naked subset with `others` of their unit.
    #[inline(always)]
    fn use_naked_subsets(&mut self, roofs: CellSet, others: CellSet, extras: u16, difficulty: u8) {
        let (candidates, empty_count) = (&self.position.candidates, others.count() + 2);
        let in_both = roofs.ones().fold(extras, |digits, roof| digits & candidates.digits()[roof]);
        for chosen in subsets_of(others) {
            let size = chosen.count() + 1;
            if size < 2 || 2 * size > empty_count {
                continue;
            }
            let digits = candidates.digits_in(chosen) | in_both;
            if digits.count() == size && extras & !digits == 0 {
                self.steps.remove(
                    self.position,
                    difficulty + size as u8 - 1,
                    others & !chosen,
                    digits,
                );
            }
        }
    }

    /// The pair and some digits that are not extras fit in one cell too few among `others`.
    #[inline(always)]
    fn use_hidden_subsets(&mut self, others: CellSet, extras: u16, difficulty: u8) {
        let free = self.position.candidates.digits_in(others) & !extras & !self.pair;
        for chosen in subsets_of(free.into()) {
            let digits = chosen as u16 | self.pair;
            let size = digits.count();
            if 2 * size >= others.count() + 2 {
                continue;
            }
            let cells = self.cells.with_any(digits) & others;
            if cells.count() == size - 1 {
                self.steps.remove(self.position, difficulty + size as u8 - 2, cells, !digits);
            }
        }
    }
}

/// Every subset of a set, from itself down to the empty one.
#[inline(always)]
pub fn subsets_of(set: u128) -> impl Iterator<Item = u128> {
    std::iter::successors(Some(set), move |subset| Some(subset.checked_sub(1)? & set))
}
