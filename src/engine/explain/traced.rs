//! The states that can be traced: a classic puzzle's, and that of any other.

use super::Step;
use super::dead_end::dead_end;
use crate::board::variant::constraints::Constraints;
use crate::board::{CellIndex, Digit, DigitSet, Geometry, Grid};
use crate::solver::general::ladder::fast::{Ladder, RUNGS};
use crate::solver::general::ladder::plain;
use crate::solver::grading::{Bingos, Difficulty, End, Position, Technique};
use crate::solver::scalar::{self, Candidates, Pattern};

pub trait Traced: Position + Clone {
    fn geometry(&self) -> &'static Geometry;

    fn fill(&mut self, cell: CellIndex, digit: Digit);

    fn take(&mut self, step: &Step);

    /// The contradiction in words, if there is one.
    fn dead_end(&self) -> Option<String>;

    /// The first instance of the lowest rung that has one, up to the rungs of some difficulty.
    fn easiest_step(&self, up_to: Difficulty) -> Option<Step>;

    /// An open cell that has fewest candidates.
    fn fewest_candidates(&self) -> Option<CellIndex>;

    /// The rules that it is under.
    fn constraints(&self) -> Constraints;

    /// See [`Ladder::enough_bingos`]. The plain ladders would take far longer over so many trials.
    fn enough_bingos(
        &self,
        solution: &Grid,
        bingos: Bingos,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Vec<(CellIndex, Digit)> {
        let mut ladder = <dyn Ladder>::of(&self.constraints());
        self.geometry()
            .cells()
            .for_each(|cell| ladder.keep(cell.index(), self.candidates(cell).bits()));
        ladder.climb(RUNGS, None);
        ladder.enough_bingos(solution, bingos, is_cancelled)
    }
}

impl Traced for Candidates {
    fn geometry(&self) -> &'static Geometry {
        self.geometry()
    }

    fn fill(&mut self, cell: CellIndex, digit: Digit) {
        self.fill(cell, digit);
    }

    fn take(&mut self, step: &Step) {
        step.apply(self);
    }

    fn dead_end(&self) -> Option<String> {
        self.is_contradictory().then(|| dead_end(self))
    }

    fn easiest_step(&self, up_to: Difficulty) -> Option<Step> {
        self.open_cells().next()?;
        // Most steps are singles, and the first is found sooner than all.
        if let Some((cell, digit)) =
            self.open_cells().find_map(|cell| Some((cell, self[cell].single()?)))
        {
            return Step::of_pattern(
                Technique::NakedSingle,
                Pattern::NakedSingle { cell, digit },
                self,
            );
        }
        let first_in = |unit| {
            let mut first = None;
            scalar::hidden_singles_in(unit, self, &mut |pattern| _ = first.get_or_insert(pattern));
            first
        };
        if let Some(pattern) = self.geometry().units().find_map(first_in) {
            return Step::of_pattern(Technique::HiddenSingle, pattern, self);
        }
        Technique::LADDER[2..].iter().take_while(|rung| rung.difficulty() <= up_to).find_map(
            |&rung| {
                let mut first = None;
                scalar::find(rung, self, &mut |pattern| {
                    if first.is_none() {
                        first = Step::of_pattern(rung, pattern, self);
                    }
                });
                first
            },
        )
    }

    /// Of those, it is the one that has most open peers.
    fn fewest_candidates(&self) -> Option<CellIndex> {
        let filled_peers =
            |cell| self.geometry().peers(cell).iter().filter(|&&peer| !self.is_open(peer)).count();
        self.open_cells().min_by_key(|&cell| (self[cell].len(), filled_peers(cell)))
    }

    fn constraints(&self) -> Constraints {
        Constraints::of_board(self.geometry().shape(), true)
    }
}

/// The state of a puzzle that has a variant or pencilmarks.
#[derive(Clone)]
pub struct OfVariant<'a> {
    pub puzzle: &'a Grid,
    pub state: plain::Candidates<'a>,
}

impl Position for OfVariant<'_> {
    fn candidates(&self, cell: CellIndex) -> DigitSet {
        self.state.candidates(cell)
    }

    fn assume(&self, cell: CellIndex, digit: Digit) -> (Self, End) {
        let (state, end) = self.state.assume(cell, digit);
        (OfVariant { state, ..*self }, end)
    }
}

impl Traced for OfVariant<'_> {
    fn geometry(&self) -> &'static Geometry {
        self.puzzle.geometry()
    }

    fn fill(&mut self, cell: CellIndex, digit: Digit) {
        self.state.fill(cell.index(), DigitSet::only(digit).bits());
    }

    fn take(&mut self, step: &Step) {
        step.removed.iter().for_each(|&(cell, digit)| {
            self.state.sets[cell.index()] &= !DigitSet::only(digit).bits()
        });
        step.placed.iter().for_each(|&(cell, digit)| self.fill(cell, digit));
    }

    fn dead_end(&self) -> Option<String> {
        self.state.dead_end()
    }

    fn easiest_step(&self, up_to: Difficulty) -> Option<Step> {
        let (technique, finding) =
            (!(self.state.is_cancelled)()).then(|| self.state.easiest(up_to))??;
        Some(Step::of_finding(technique, finding, self.geometry()))
    }

    fn fewest_candidates(&self) -> Option<CellIndex> {
        let open = self.geometry().cells().filter(|cell| self.state.is_open[cell.index()]);
        open.min_by_key(|&cell| self.candidates(cell).len())
    }

    fn constraints(&self) -> Constraints {
        self.puzzle.rules().constraints(self.puzzle.shape())
    }
}
