use crate::board::{CellIndex, Digit, DigitSet, Geometry, PlaceSet, Unit};
use crate::solver::general::ladder::plain::Finding;
use crate::solver::grading::Technique;
use crate::solver::scalar::{Candidates, Pattern};

/// One deduction. Rows, columns and digits are numbered from 1. It displays as its reason in words.
#[derive(Clone, Debug)]
pub struct Step {
    technique: Technique,
    pub(super) geometry: &'static Geometry,
    pub(super) cause: Cause,
    pub(super) cells: Vec<CellIndex>,
    pub(super) digits: DigitSet,
    pub(super) placed: Option<(CellIndex, Digit)>,
    pub(super) removed: Vec<(CellIndex, Digit)>,
    /// Whether it is serialised with its reason.
    pub(super) shows_reason: bool,
}

#[derive(Clone, Debug)]
pub(super) enum Cause {
    Pattern(Pattern),
    /// The reason of a variant's step, without what follows from it.
    Words(String),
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
        let (mut cells, digits): (Vec<CellIndex>, _) = match pattern {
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
            shows_reason: false,
        })
    }

    pub(super) fn of_finding(
        technique: Technique,
        finding: Finding,
        geometry: &'static Geometry,
    ) -> Step {
        let (cells, digits) = (
            Vec::from_iter(finding.cells.into_iter().map(CellIndex::new)),
            DigitSet::from_bits(finding.digits),
        );
        let each = |(cell, digits)| {
            DigitSet::from_bits(digits).iter().map(move |digit| (CellIndex::new(cell), digit))
        };
        Step {
            technique,
            geometry,
            cause: Cause::Words(finding.reason),
            placed: digits.single().filter(|_| finding.fills).map(|digit| (cells[0], digit)),
            cells,
            digits,
            removed: finding.removed.into_iter().flat_map(each).collect(),
            shows_reason: false,
        }
    }

    /// The step that removes a digit from a cell, because `trial` leads from there to a dead end.
    /// If that leaves one of its `candidates`, the cell takes it.
    pub(super) fn of_trial(
        technique: Technique,
        (geometry, candidates): (&'static Geometry, DigitSet),
        (cell, digit): (CellIndex, Digit),
        trial: Vec<Step>,
        dead_end: String,
    ) -> Step {
        let digits = DigitSet::only(digit);
        let placed = (candidates - digits).single().map(|other| (cell, other));
        let cause = Cause::Trial(trial, dead_end);
        Step {
            technique,
            geometry,
            cause,
            cells: vec![cell],
            digits,
            placed,
            removed: vec![(cell, digit)],
            shows_reason: false,
        }
    }

    pub(super) fn show_reason(&mut self) {
        self.shows_reason = true;
        if let Cause::Trial(steps, _) = &mut self.cause {
            steps.iter_mut().for_each(Step::show_reason);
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

    /// For such a step, the contradiction in words, such as `r4c7 has no candidate`.
    pub fn dead_end(&self) -> Option<&str> {
        if let Cause::Trial(_, end) = &self.cause { Some(end) } else { None }
    }

    pub(super) fn triple(&self, (cell, digit): (CellIndex, Digit)) -> [usize; 3] {
        let [row, column] = self.geometry.coordinates(cell);
        [row, column, digit.number().into()]
    }
}
