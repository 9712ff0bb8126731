//! Steps and contradictions in words.

use std::fmt;

use super::step::{Cause, Step};
use crate::board::{CellIndex, DigitSet, UnitKind};
use crate::solver::scalar::{Candidates, Pattern};

impl Step {
    fn names(&self, cells: impl IntoIterator<Item = CellIndex>) -> String {
        listed(cells.into_iter().map(|cell| self.geometry.name(cell)))
    }

    /// Such as `4 leaves r1c2 and r1c5; 7 leaves r1c5`.
    fn removals_in_words(&self) -> String {
        let digits: DigitSet = self.removed.iter().map(|&(_, digit)| digit).collect();
        let clause = |digit| {
            let cells =
                self.removed.iter().filter(|removed| removed.1 == digit).map(|removed| removed.0);
            format!("{digit} leaves {}", self.names(cells))
        };
        digits.iter().map(clause).collect::<Vec<_>>().join("; ")
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (cells, digits) = (self.names(self.cells.iter().copied()), listed(self.digits.iter()));
        let reason = match self.cause {
            Cause::Pattern(Pattern::NakedSingle { .. }) => {
                return write!(f, "{cells} can only be {digits}.");
            }
            Cause::Pattern(Pattern::HiddenSingle { unit, .. }) => {
                return write!(f, "In {unit}, {digits} can only go in {cells}.");
            }
            Cause::Pattern(Pattern::Locked { base, cover, .. }) => {
                format!("In {base}, {digits} lies only in {cover} ({cells})")
            }
            Cause::Pattern(Pattern::NakedSubset { unit, .. }) => {
                format!("In {unit}, {cells} hold only {digits}")
            }
            Cause::Pattern(Pattern::HiddenSubset { unit, .. }) => {
                format!("In {unit}, {digits} lie only in {cells}")
            }
            Cause::Pattern(Pattern::Fish { kind, lines, places, .. }) => {
                let (along, across) =
                    if kind == UnitKind::Row { ("rows", "columns") } else { ("columns", "rows") };
                let [lines, places] =
                    [lines, places].map(|set| listed(set.iter().map(|index| index + 1)));
                format!("In {along} {lines}, {digits} lies only in {across} {places}")
            }
            Cause::Trial(_, ref end) => format!("If {cells} were {digits}, then in the end {end}"),
        };
        match self.placed {
            Some((_, digit)) => write!(f, "{reason}, so {cells} is {digit}."),
            None => write!(f, "{reason}, so {}.", self.removals_in_words()),
        }
    }
}

/// Such as `1, 2 and 3`.
fn listed(items: impl Iterator<Item = impl fmt::Display>) -> String {
    let mut items: Vec<String> = items.map(|item| item.to_string()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}

/// The contradiction in a state.
pub(super) fn dead_end(state: &Candidates) -> String {
    let geometry = state.geometry();
    let empty_cell = geometry.cells().find(|&cell| state[cell].is_empty());
    let homeless = |unit| {
        Some(format!(
            "{unit} has no place for {}",
            (geometry.all_digits() - state.once_and_twice(unit).0).first()?
        ))
    };
    let words = empty_cell.map(|cell| format!("{} has no candidate", geometry.name(cell)));
    words.or_else(|| geometry.units().find_map(homeless)).unwrap_or_default()
}
