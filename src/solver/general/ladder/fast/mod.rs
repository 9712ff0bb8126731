//! The ladder on sets of cells, for grading and generating in bulk.

mod areas;
mod clues;
mod interactions;
mod patterns;
mod rules;
mod state;
mod units;

use self::rules::Rules;
use self::state::{Losses, State};
use crate::board::variant::constraints::Constraints;
use crate::board::{CellIndex, Digit, DigitSet, Grid, Shape};
use crate::solver::general::cells::CellSet;
use crate::solver::grading::{self, Bingos, End, FirstClimb, Position, Technique, TechniqueSet};

/// Some rules, and one state of a puzzle under them. Sets of digits are as in [`Constraints`].
pub trait Ladder {
    /// Whether there are rules beyond cells that must differ.
    fn has_clues(&self) -> bool;

    /// Starts again from some clues, with 0 for a blank.
    fn start(&mut self, numbers: &[u8]);

    /// Removes all of a cell's candidates but some digits.
    fn keep(&mut self, cell: usize, digits: u32);

    fn candidates(&self, cell: usize) -> u32;

    /// The digits of a state that is solved.
    fn solution(&self, shape: Shape) -> Grid;

    /// The first of the open cells that have fewest candidates.
    fn tightest_cell(&self) -> Option<usize>;

    /// Remembers the state, and fills an open cell with one of its candidates, which is given as a set.
    fn guess(&mut self, cell: usize, digit: u32);

    /// Goes back to the last state that was remembered, and forgets it.
    fn restore(&mut self);

    /// Climbs by some rungs, which start at the first. It counts as solved once `cell`, if there is one, is filled.
    fn climb(&mut self, rungs: &[Technique], cell: Option<usize>) -> End;

    /// Climbs by all the rungs, in the order that gives the effort. The state must hold a solution.
    fn first_climb(&mut self) -> FirstClimb;

    /// The Bingos that the stall needs. The answer is of no use if it was cancelled.
    fn least_bingos(&self, solution: &Grid, is_cancelled: &dyn Fn() -> bool) -> Bingos;

    fn enough_bingos(
        &self,
        solution: &Grid,
        bingos: Bingos,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Vec<(CellIndex, Digit)>;
}

impl dyn Ladder {
    pub fn of(rules: &Constraints) -> Box<dyn Ladder> {
        match rules.size() {
            ..=8 => Box::new(Sets::<1>::new(rules)),
            9..=11 => Box::new(Sets::<2>::new(rules)),
            12..=16 => Box::new(Sets::<4>::new(rules)),
            _ => Box::new(Sets::<10>::new(rules)),
        }
    }

    /// Starts again from a puzzle's clues and pencilmarks.
    pub fn start_at(&mut self, puzzle: &Grid) {
        self.start(puzzle.numbers());
        for (cell, &marks) in
            puzzle.rules().marks.iter().flat_map(|marks| marks.0.iter().enumerate())
        {
            self.keep(cell, marks.into());
        }
    }
}

/// The ladder for a board of up to `64 * W` cells.
struct Sets<const W: usize> {
    rules: Rules<W>,
    state: State<W>,
    saved: Vec<State<W>>,
}

impl<const W: usize> Sets<W> {
    fn new(rules: &Constraints) -> Self {
        let rules = Rules::new(rules);
        Sets { state: State::blank(&rules), rules, saved: Vec::new() }
    }

    fn stall<'a>(&'a self, is_cancelled: &'a dyn Fn() -> bool) -> Stall<'a, W> {
        Stall { rules: &self.rules, state: self.state.clone(), is_cancelled }
    }
}

impl<const W: usize> Ladder for Sets<W> {
    fn has_clues(&self) -> bool {
        self.rules.has_clues
    }

    fn start(&mut self, numbers: &[u8]) {
        self.saved.clear();
        self.state = State::blank(&self.rules);
        self.state.fill_clues(&self.rules, numbers);
    }

    fn keep(&mut self, cell: usize, digits: u32) {
        self.state.keep(&self.rules, cell, digits);
    }

    fn candidates(&self, cell: usize) -> u32 {
        self.state.get(&self.rules, cell)
    }

    fn solution(&self, shape: Shape) -> Grid {
        let mut grid = Grid::blank(shape);
        let numbers = grid.numbers_mut();
        for (number, places) in (1..).zip(&self.state.places[..self.rules.size]) {
            places.iter().for_each(|cell| numbers[cell] = number);
        }
        grid
    }

    fn tightest_cell(&self) -> Option<usize> {
        self.state.tightest_cell(&self.rules)
    }

    fn guess(&mut self, cell: usize, digit: u32) {
        self.saved.extend_from_slice(std::slice::from_ref(&self.state));
        self.state.fill(&self.rules, cell, digit);
    }

    fn restore(&mut self) {
        self.state = self.saved.pop().expect("a state was saved");
    }

    fn climb(&mut self, rungs: &[Technique], cell: Option<usize>) -> End {
        climb(&self.rules, &mut self.state, rungs, cell)
    }

    fn first_climb(&mut self) -> FirstClimb {
        let (rules, state, mut climb) = (&self.rules, &mut self.state, FirstClimb::default());
        if !state.open.is_empty() {
            climb.rungs = TechniqueSet::only(Technique::NakedSingle);
        }
        loop {
            let mut by_naked =
                (!climb.rungs.contains(Technique::HiddenSingle)).then(|| state.clone());
            let mut open = state.open.len() as u32;
            while open > 0 && (state.fill_hidden_singles(rules) || state.fill_naked_singles(rules))
            {
                climb.effort += std::mem::replace(&mut open, state.open.len() as u32);
            }
            if let Some(by_naked) = &mut by_naked {
                while by_naked.open != state.open && by_naked.fill_naked_singles(rules) {}
                if by_naked.open != state.open {
                    climb.rungs.insert(Technique::HiddenSingle);
                }
            }
            if open == 0 {
                return climb;
            }
            let Some(rung) = sweep_lowest(rules, state, RUNGS) else {
                climb.effort += FirstClimb::STALL_EFFORT * state.open_candidates(rules);
                return climb;
            };
            climb.rungs.insert(rung);
            climb.effort += open;
        }
    }

    fn least_bingos(&self, solution: &Grid, is_cancelled: &dyn Fn() -> bool) -> Bingos {
        match self.state.open.is_empty() {
            true => Bingos::Zero,
            false => grading::least_bingos(&self.stall(is_cancelled), solution),
        }
    }

    fn enough_bingos(
        &self,
        solution: &Grid,
        bingos: Bingos,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Vec<(CellIndex, Digit)> {
        grading::enough_bingos(&self.stall(is_cancelled), solution, bingos).collect()
    }
}

/// All the rungs.
pub const RUNGS: &[Technique] =
    Technique::BY_DIFFICULTY.split_at(Technique::BY_DIFFICULTY.len() - 2).0;

fn climb<const W: usize>(
    rules: &Rules<W>,
    state: &mut State<W>,
    rungs: &[Technique],
    cell: Option<usize>,
) -> End {
    loop {
        let has_filled = state.fill_naked_singles(rules)
            || (rungs.len() > 1 && state.fill_hidden_singles(rules));
        if state.is_dead {
            return End::Contradiction;
        } else if cell.is_some_and(|cell| !state.open.has(cell)) {
            return End::Solved;
        } else if !has_filled && sweep_lowest(rules, state, rungs).is_none() {
            return if state.open.is_empty() { End::Solved } else { End::Stall };
        }
    }
}

/// Sweeps the lowest of some rungs that changes something. No singles may be left.
fn sweep_lowest<const W: usize>(
    rules: &Rules<W>,
    state: &mut State<W>,
    rungs: &[Technique],
) -> Option<Technique> {
    let rungs = rungs.get(2..).filter(|rungs| !rungs.is_empty())?;
    let mut losses: Losses<W> = [CellSet::EMPTY; _];
    rungs.iter().copied().find(|&rung| {
        use Technique::*;
        match rung {
            CageCombination | ClueElimination | RequiredDigit | InnieOutie | InniesOuties
                if !rules.has_clues =>
            {
                return false;
            }
            CageCombination if rules.cages.is_empty() => return false,
            CageCombination => clues::cages(rules, state.take_changes(rung), state, &mut losses),
            ClueElimination => clues::others(rules, state.take_changes(rung), state, &mut losses),
            RequiredDigit => {
                clues::required_digits(rules, state.take_changes(rung), state, &mut losses)
            }
            InnieOutie | InniesOuties => {
                areas::innies(rung, rules, state.take_changes(rung), state, &mut losses)
            }
            _ if state.open.is_empty() => return false,
            ClueInteraction => interactions::find(rules, state, &mut losses),
            _ => patterns::find(rung, rules, state, &mut losses),
        }
        state.lose(rules, &losses)
    })
}

struct Stall<'a, const W: usize> {
    rules: &'a Rules<W>,
    state: State<W>,
    is_cancelled: &'a dyn Fn() -> bool,
}

impl<const W: usize> Position for Stall<'_, W> {
    fn candidates(&self, cell: CellIndex) -> DigitSet {
        DigitSet::from_bits(self.state.get(self.rules, cell.index()))
    }

    fn assume(&self, cell: CellIndex, digit: Digit) -> (Self, End) {
        let mut state = self.state.clone();
        state.keep(self.rules, cell.index(), DigitSet::only(digit).bits());
        let end = if (self.is_cancelled)() {
            End::Stall
        } else {
            climb(self.rules, &mut state, RUNGS, None)
        };
        (Stall { state, ..*self }, end)
    }
}
