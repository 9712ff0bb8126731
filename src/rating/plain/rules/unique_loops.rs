//! Unique rectangles, and the longer loops that work the same way.
//!
//! A *loop* is four or more empty cells that all hold the same pair of digits. They can be coloured
//! so that each unit that they touch has one cell of each colour. If they held nothing else, the two
//! digits could be swapped to give a second solution. So one of the *roofs*, the cells that have
//! *extra* digits, takes an extra.

use super::subsets::{hidden_counts, hidden_set_words, naked_counts};
use crate::board::classic::CellSet;
use crate::board::{Cell, DigitSet};
use crate::rating::plain::found::Found;
use crate::rating::plain::position::{CandidateSet, DIGITS, Position, Unit, UnitSet};
use crate::rating::plain::step::{Part, Role, Step};
use crate::support::list::{all_of, one_of};

pub fn find(position: &Position, found: &mut Found) {
    let bivalue = position.cells_with(|count| count == 2);
    let mut searched = CellSet::EMPTY;
    for start in bivalue.iter() {
        let pair = position.digits(start);
        let holders = pair.iter().fold(CellSet::ALL, |cells, digit| cells & position.places(digit));
        // A loop through an earlier cell of just this pair has been found from there.
        let mut search =
            LoopSearch { position, pair, cells: holders - searched, loops: Vec::new() };
        search.extend(Loop::empty(pair), start, [UnitSet::EMPTY; 2]);
        search.loops.iter().for_each(|found_loop| found_loop.find_steps(position, found));
        searched = searched.with(start);
    }
}

#[derive(Clone, Copy, PartialEq)]
struct Loop {
    pair: DigitSet,
    cells: CellSet,
    roofs: CellSet,
    extras: DigitSet,
}

struct LoopSearch<'a> {
    position: &'a Position,
    pair: DigitSet,
    /// The cells that a loop may use.
    cells: CellSet,
    loops: Vec<Loop>,
}

impl LoopSearch<'_> {
    /// Adds `cell` to a path. `same` holds the units that already have a cell of its colour, and
    /// `other` those that have one of the other colour.
    fn extend(&mut self, mut path: Loop, cell: Cell, [same, other]: [UnitSet; 2]) {
        let units: UnitSet = Unit::all_of(cell).into_iter().collect();
        if same.meets(units) {
            return;
        }
        let (same, extras) = (same | units, self.position.digits(cell) - self.pair);
        path.cells = path.cells.with(cell);
        if !extras.is_empty() {
            (path.roofs, path.extras) = (path.roofs.with(cell), path.extras | extras);
        }
        if path.roofs.len() > 2 && path.extras.len() > 1 {
            // No step can use a loop with these roofs.
        } else if same != other {
            for next in ((self.cells & CellSet::peers(cell)) - path.cells).iter() {
                self.extend(path, next, [other, same]);
            }
        } else if !self.loops.contains(&path) {
            self.loops.push(path);
        }
    }
}

impl Loop {
    fn empty(pair: DigitSet) -> Loop {
        Loop { pair, cells: CellSet::EMPTY, roofs: CellSet::EMPTY, extras: DigitSet::EMPTY }
    }

    fn find_steps(&self, position: &Position, found: &mut Found) {
        // Type 1: a lone roof loses the pair.
        if self.roofs.len() == 1 {
            return self.remove(0, CandidateSet::new(self.roofs, self.pair), DIGITS, None, found);
        }
        // Type 2: a lone extra leaves the cells that see every roof.
        if self.extras.len() == 1 {
            let removals = CandidateSet::new(self.roofs.common_peers(), self.extras);
            self.remove(0, removals, self.extras, None, found);
        }
        if self.roofs.len() == 2 {
            for unit in Unit::containing(self.roofs) {
                self.locked_digit(unit, position, found);
                if self.extras.len() > 1 {
                    self.naked_sets(unit, position, found);
                    self.hidden_sets(unit, position, found);
                }
            }
        }
    }

    /// Type 4: one digit of the pair lies only in the two roofs of a unit, so they lose the other.
    fn locked_digit(&self, unit: Unit, position: &Position, found: &mut Found) {
        for digit in self.pair.iter().filter(|&digit| position.places_in(unit, digit) == self.roofs)
        {
            let locked = Part::hidden(unit, self.roofs, DigitSet::only(digit));
            let removals = CandidateSet::new(self.roofs, self.pair - locked.digits);
            self.remove(0, removals, DIGITS, Some(locked), found);
        }
    }

    /// Type 3: the two roofs act as one cell of their extras, which completes a naked set.
    fn naked_sets(&self, unit: Unit, position: &Position, found: &mut Found) {
        let empty = position.empty_cells() & unit.cell_set();
        let others = empty - self.roofs;
        // The other cells must hold each extra that only one roof has.
        let in_both =
            self.roofs.iter().fold(self.extras, |both, roof| both & position.digits(roof));
        for cells in others.subsets() {
            let (size, digits) = (cells.len() + 1, position.digits_in(cells) | in_both);
            let is_set = digits.len() == size && (self.extras - digits).is_empty();
            if is_set && naked_counts(size, empty.len()) {
                let removals = CandidateSet::new(unit.cell_set() - self.roofs - cells, digits);
                let set = Part::naked(unit, cells, digits);
                self.remove(size - 1, removals, digits, Some(set), found);
            }
        }
    }

    /// Type 3, hidden: the two roofs take at most one digit of the pair, so they act as one cell of a
    /// hidden set. The set has the pair and no extra.
    fn hidden_sets(&self, unit: Unit, position: &Position, found: &mut Found) {
        let empty = position.empty_cells() & unit.cell_set();
        let others = empty - self.roofs;
        let usable = position.digits_in(others) - self.extras - self.pair;
        let choices = (0..=usable.bits()).map(DigitSet::from_bits);
        for more in choices.filter(|&more| (more - usable).is_empty()) {
            let digits = self.pair | more;
            let (size, cells) = (digits.len(), position.places_of_any(digits) & others);
            if cells.len() == size - 1 && hidden_counts(size, empty.len()) {
                let removals = CandidateSet::new(cells, DIGITS - digits);
                let set = Part::hidden(unit, cells | self.roofs, digits);
                self.remove(size - 2, removals, DIGITS - more, Some(set), found);
            }
        }
    }

    /// Adds a step that is `tenths` harder than the loop itself. It holds as long as the roofs' extras
    /// are among `allowed`.
    fn remove(
        &self,
        tenths: usize,
        removals: CandidateSet,
        allowed: DigitSet,
        set: Option<Part>,
        found: &mut Found,
    ) {
        let for_length = match self.cells.len() {
            4 => 0,
            6 => 1,
            8 => 2,
            _ => 5,
        };
        let deadly = Part::new(Role::Deadly, self.cells, self.pair);
        let extra = Part::new(Role::Extra, self.roofs, allowed - self.pair);
        let pattern: Vec<Part> = [deadly, extra].into_iter().chain(set).collect();
        found.remove_harder(for_length + tenths, removals, &pattern);
    }
}

pub fn words(step: &Step) -> String {
    let (deadly, extra) = (step.pattern[0], step.pattern[1]);
    let (cells, pair, roofs) = (deadly.cell_names(), deadly.digit_names(), extra.cell_names());
    let takes_an_extra = format!("One of {roofs} must be {}", one_of(extra.digits.iter()));
    let argument = match step.pattern.get(2) {
        None if extra.cells.len() == 1 => String::new(),
        None => format!(". {takes_an_extra}"),
        Some(&set) if set.role == Role::Naked => format!(". {takes_an_extra}. {}", used_up(set)),
        Some(&set) if set.digits.len() == 1 => format!(". {}", hidden_set_words(set)),
        Some(&set) => format!(
            ". At most one of {roofs} can be {}. {}",
            one_of(deadly.digits.iter()),
            hidden_set_words(set)
        ),
    };
    let conclusion = step.conclusion();
    format!("If {cells} held only {pair}, there would be two solutions{argument}, so {conclusion}.")
}

/// The words for a naked set that an extra completes.
pub fn used_up(set: Part) -> String {
    let (cells, digits, unit) = (set.cell_names(), all_of(set.digits.iter()), set.unit_names());
    format!("With {cells}, that uses up {digits} in {unit}")
}
