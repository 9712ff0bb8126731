//! The bivalue universal grave.
//!
//! In a *grave*, each empty cell has two candidates, and each digit has two places or none in each
//! unit. Any solution of it has a twin, in which every cell takes its other candidate. So if a position
//! is a grave but for some *extra* candidates, one of those is true. Their cells are the *roofs*.

use super::subsets::hidden_set_words;
use super::unique_loops::used_up;
use crate::board::classic::CellSet;
use crate::board::{Cell, DigitSet};
use crate::rating::plain::found::Found;
use crate::rating::plain::position::{CandidateSet, DIGITS, Position, Unit};
use crate::rating::plain::step::{Part, Role, Step};
use crate::support::list::one_of;

/// The largest naked set that the extras may complete.
const LARGEST_SET: usize = 6;

pub fn find(position: &Position, found: &mut Found) {
    let Some(bug) = Bug::of(position) else { return };
    // Type 1: a lone roof keeps only its extras.
    if bug.roofs.len() == 1 {
        let removals = CandidateSet::new(bug.roofs, DIGITS - bug.extras);
        return found.remove(removals, &bug.pattern(None));
    }
    // Type 2: a lone extra digit leaves the cells that see every roof.
    if bug.extras.len() == 1 {
        let removals = CandidateSet::new(bug.roofs.common_peers(), bug.extras);
        found.remove_harder(1, removals, &bug.pattern(None));
    }
    for unit in Unit::containing(bug.roofs) {
        bug.locked_digit(unit, found);
        if bug.extras.len() > 1 {
            bug.naked_sets(unit, found);
        }
    }
}

struct Bug<'a> {
    position: &'a Position,
    /// The position without its extras.
    grave: Position,
    roofs: CellSet,
    /// The digits that are an extra in some roof.
    extras: DigitSet,
}

impl Bug<'_> {
    fn of(position: &Position) -> Option<Bug<'_>> {
        let roofs = position.cells_with(|count| count > 2);
        let extras = likely_extras(position, roofs)?;
        let mut grave = position.clone();
        grave.remove_all(extras);
        let is_grave = grave.cells_with(|count| count == 2) == position.empty_cells()
            && unpaired_places(&grave).next().is_none();
        let extras = extras.iter().map(|extra| extra.digit()).collect();
        is_grave.then_some(Bug { position, grave, roofs, extras })
    }

    /// Type 4: two roofs in a unit share one digit that is no extra. One of them takes it, and so the
    /// other takes an extra. They lose everything else.
    fn locked_digit(&self, unit: Unit, found: &mut Found) {
        let in_every_roof = |shared, roof| shared & self.position.digits(roof);
        let shared = self.roofs.iter().fold(DIGITS - self.extras, in_every_roof);
        if self.roofs.len() == 2 && shared.len() == 1 {
            let removals = CandidateSet::new(self.roofs, DIGITS - shared) & self.grave.candidates();
            let locked = Part::hidden(unit, self.roofs, shared);
            found.remove_harder(1, removals, &self.pattern(Some(locked)));
        }
    }

    /// Type 3: the roofs of a unit act as one cell of their extras, which completes a naked set.
    fn naked_sets(&self, unit: Unit, found: &mut Found) {
        let others = (self.position.empty_cells() & unit.cell_set()) - self.roofs;
        for cells in others.subsets() {
            let (size, digits) = (cells.len() + 1, self.position.digits_in(cells));
            if size <= LARGEST_SET && digits.len() == size && (self.extras - digits).is_empty() {
                let pattern = self.pattern(Some(Part::naked(unit, cells, digits)));
                found.remove_harder(size, CandidateSet::new(others - cells, digits), &pattern);
            }
        }
    }

    /// A deadly part for each pair of digits, an extra part for each roof, and then `set`.
    fn pattern(&self, set: Option<Part>) -> Vec<Part> {
        let mut pattern: Vec<Part> = Vec::new();
        for cell in self.grave.empty_cells().iter() {
            match pattern.iter_mut().find(|part| part.digits == self.grave.digits(cell)) {
                Some(part) => part.cells = part.cells.with(cell),
                None => pattern.push(Part::of_cell(Role::Deadly, cell, &self.grave)),
            }
        }
        let extra = |roof: Cell| {
            let digits = self.position.digits(roof) - self.grave.digits(roof);
            Part::new(Role::Extra, CellSet::only(roof), digits)
        };
        pattern.extend(self.roofs.iter().map(extra).chain(set));
        pattern
    }
}

/// Where a digit has neither two places nor none in a unit, it is taken to be an extra of the only
/// roof among them. If just one digit is ever unpaired, it is an extra of every such roof.
fn likely_extras(position: &Position, roofs: CellSet) -> Option<CandidateSet> {
    let (mut certain, mut possible) = (CandidateSet::EMPTY, CandidateSet::EMPTY);
    let mut unpaired_digits = DigitSet::EMPTY;
    for Part { cells, digits, .. } in unpaired_places(position) {
        let in_roofs = CandidateSet::new(cells & roofs, digits);
        match (cells & roofs).len() {
            0 => return None,
            1 => certain |= in_roofs,
            _ => {}
        }
        possible |= in_roofs;
        unpaired_digits |= digits;
    }
    Some(if unpaired_digits.len() == 1 { possible } else { certain })
}

/// The places of each digit that has neither two nor none in some unit.
fn unpaired_places(position: &Position) -> impl Iterator<Item = Part> {
    let in_unit = move |unit| {
        let places = move |digit| (position.places_in(unit, digit), DigitSet::only(digit));
        DIGITS.iter().map(places).map(move |(cells, digit)| Part::hidden(unit, cells, digit))
    };
    Unit::ALL.iter().flat_map(in_unit).filter(|part| !matches!(part.cells.len(), 0 | 2))
}

pub fn words(step: &Step) -> String {
    let mut roofs: Vec<&Part> =
        step.pattern.iter().filter(|part| part.role == Role::Extra).collect();
    roofs.sort_by_key(|roof| roof.cells.first());
    let extras =
        roofs.iter().map(|roof| format!("{} is {}", roof.cell_names(), one_of(roof.digits.iter())));
    let more = match step.pattern.last() {
        Some(&set) if set.role == Role::Naked => format!(". {}", used_up(set)),
        Some(&set) if set.role == Role::Hidden => format!(". {}", hidden_set_words(set)),
        _ => String::new(),
    };
    format!(
        "Unless {}, every cell and unit would have its candidates in pairs, and no solution could be \
         unique{more}, so {}.",
        one_of(extras),
        step.conclusion()
    )
}
