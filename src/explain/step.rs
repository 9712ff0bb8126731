use std::fmt;

use crate::board::{Cell, Digit, DigitSet, Geometry, PlaceSet, Unit, UnitKind};
use crate::single::{Candidates, Pattern};
use crate::verdict::Technique;

/// One deduction. Rows, columns and digits are numbered from 1. It displays as its reason in words.
#[derive(Clone, Debug)]
pub struct Step {
    technique: Technique,
    geometry: &'static Geometry,
    cause: Cause,
    cells: Vec<Cell>,
    digits: DigitSet,
    placed: Option<(Cell, Digit)>,
    removed: Vec<(Cell, Digit)>,
}

#[derive(Clone, Debug)]
enum Cause {
    Pattern(Pattern),
    /// Steps from an assumption, and the contradiction that they end in.
    Trial(Vec<Step>, String),
}

impl Step {
    /// The step that a pattern makes on a state, unless it would change nothing.
    pub(super) fn of_pattern(
        technique: Technique,
        pattern: Pattern,
        state: &Candidates,
    ) -> Option<Step> {
        let geometry = state.geometry();
        let (mut placed, mut removed) = (None, Vec::new());
        match pattern {
            Pattern::NakedSingle { cell, digit } | Pattern::HiddenSingle { cell, digit, .. } => {
                placed = Some((cell, digit))
            }
            _ => pattern.removals(geometry, |cell, digits| {
                removed.extend((state[cell] & digits).iter().map(|digit| (cell, digit)))
            }),
        }
        if placed.is_none() && removed.is_empty() {
            return None;
        }
        let at =
            |unit, places: PlaceSet| places.iter().map(move |place| geometry.cells_of(unit)[place]);
        let (mut cells, digits): (Vec<Cell>, _) = match pattern {
            Pattern::NakedSingle { cell, digit } | Pattern::HiddenSingle { cell, digit, .. } => {
                (vec![cell], DigitSet::only(digit))
            }
            Pattern::Locked { digit, base, .. } => {
                (geometry.cells_of(base).to_vec(), DigitSet::only(digit))
            }
            Pattern::NakedSubset { unit, places, digits }
            | Pattern::HiddenSubset { unit, places, digits } => {
                (at(unit, places).collect(), digits)
            }
            Pattern::Fish { digit, kind, lines, places } => (
                lines.iter().flat_map(|index| at(Unit { kind, index }, places)).collect(),
                DigitSet::only(digit),
            ),
        };
        cells.retain(|&cell| state[cell].meets(digits));
        Some(Step {
            technique,
            geometry,
            cause: Cause::Pattern(pattern),
            cells,
            digits,
            placed,
            removed,
        })
    }

    /// The step that removes a digit from a cell, because `trial` leads from there to the state `end`.
    /// A cell that is left with one candidate takes it.
    pub(super) fn of_trial(
        technique: Technique,
        state: &Candidates,
        (cell, digit): (Cell, Digit),
        trial: Vec<Step>,
        end: &Candidates,
    ) -> Step {
        let digits = DigitSet::only(digit);
        let placed = (state[cell] - digits).single().map(|other| (cell, other));
        let cause = Cause::Trial(trial, dead_end(end));
        Step {
            technique,
            geometry: state.geometry(),
            cause,
            cells: vec![cell],
            digits,
            placed,
            removed: vec![(cell, digit)],
        }
    }

    pub(crate) fn apply(&self, state: &mut Candidates) {
        self.removed
            .iter()
            .for_each(|&(cell, digit)| _ = state.remove(cell, DigitSet::only(digit)));
        self.placed.iter().for_each(|&(cell, digit)| _ = state.fill(cell, digit));
    }

    /// The technique that justifies the step.
    pub fn technique(&self) -> Technique {
        self.technique
    }

    /// The digits that it places, as row, column and digit. Placing one removes it from the cell's peers.
    pub fn placements(&self) -> Vec<[usize; 3]> {
        self.placed.iter().map(|&placed| self.triple(placed)).collect()
    }

    /// The candidates that it removes, as row, column and digit.
    pub fn removals(&self) -> Vec<[usize; 3]> {
        self.removed.iter().map(|&removed| self.triple(removed)).collect()
    }

    /// The cells that justify it, as row and column. For a trial, the cell of the assumption.
    pub fn cells(&self) -> Vec<[usize; 2]> {
        self.cells.iter().map(|&cell| self.geometry.coordinates(cell)).collect()
    }

    /// The digits that justify it. For a trial, the digit that is assumed.
    pub fn digits(&self) -> Vec<usize> {
        self.digits.iter().map(|digit| digit.number().into()).collect()
    }

    /// For a Bingo or a search step, the steps from its assumption to a contradiction.
    pub fn trial(&self) -> Option<&[Step]> {
        if let Cause::Trial(steps, _) = &self.cause { Some(steps) } else { None }
    }

    fn triple(&self, (cell, digit): (Cell, Digit)) -> [usize; 3] {
        let [row, column] = self.geometry.coordinates(cell);
        [row, column, digit.number().into()]
    }

    fn names(&self, cells: impl IntoIterator<Item = Cell>) -> String {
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
