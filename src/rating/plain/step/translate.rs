//! From the canonical form back to the puzzle as given.

use super::{Cause, Link, Part, Step};
use crate::board::classic::CellSet;
use crate::board::{Candidate, Grid, Transform};
use crate::rating::canonical::canonical_form;
use crate::rating::plain::position::{Statement, Unit};

/// Puts the steps of a puzzle's canonical form in the puzzle's own cells and digits.
#[derive(Clone, Debug)]
pub struct Translation(Transform);

impl Translation {
    /// The canonical form of a puzzle, and the way back.
    pub fn from_canonical_form(puzzle: &Grid) -> (Grid, Translation) {
        let (canonical, transform) = canonical_form(puzzle);
        (canonical, Translation(transform))
    }

    /// Translates the steps of a sweep. Singles can be taken in any order, so they are put in reading order.
    pub fn sweep(&self, mut steps: Vec<Step>) -> Vec<Step> {
        steps.iter_mut().for_each(|step| self.step(step));
        if steps.iter().all(|step| step.pattern.len() == 1 && step.chains.is_empty()) {
            steps.sort_by_key(|step| step.placement);
        }
        steps
    }

    pub fn candidate(&self, candidate: Candidate) -> Candidate {
        self.0.original_candidate(candidate)
    }

    fn step(&self, step: &mut Step) {
        step.placement = step.placement.map(|placed| self.candidate(placed));
        step.removals = step.removals.iter().map(|removed| self.candidate(removed)).collect();
        step.pattern.iter_mut().for_each(|part| self.part(part));
        for chain in &mut step.chains {
            chain.links.iter_mut().for_each(|link| self.link(link));
        }
        step.chains.sort_by_key(|chain| chain.first().candidate());
    }

    fn part(&self, part: &mut Part) {
        part.cells = self.cells(part.cells);
        part.digits = part.digits.iter().map(|digit| self.0.original_digit(digit)).collect();
        part.units = part.units.iter().map(|unit| self.unit(unit)).collect();
    }

    fn link(&self, link: &mut Link) {
        link.statement = Statement::new(self.candidate(link.candidate()), link.is_true());
        link.rests_on.iter_mut().for_each(|candidate| *candidate = self.candidate(*candidate));
        link.rests_on.sort_unstable();
        match &mut link.cause {
            Cause::Unit(unit) => *unit = self.unit(*unit),
            Cause::Step(inner) => self.step(inner),
            Cause::Assumption | Cause::Cell => {}
        }
    }

    fn unit(&self, unit: Unit) -> Unit {
        Unit::containing(self.cells(unit.cell_set())).next().expect("a transform keeps units whole")
    }

    fn cells(&self, cells: CellSet) -> CellSet {
        cells.iter().map(|cell| self.0.original_cell(cell)).collect()
    }
}
