//! Chooses the clues of one puzzle under its rules: enough to solve it, then as few as are wanted.

use std::sync::Arc;

use crate::board::{CellIndex, Grid, Pencilmarks, Rules};
use crate::generate::symmetry::Orbit;
use crate::solver::general::ladder::fast::Ladder;
use crate::solver::grading::{End, Technique};
use crate::support::random::Random;

/// What a puzzle gives or withholds as one.
#[derive(Clone, Copy)]
enum Item<'a> {
    Clues(&'a [CellIndex]),
    /// In pencilmarks, that a cell does not hold a digit.
    Lack(usize, u32),
}

/// A puzzle whose clues are being chosen.
pub struct Chooser<'a> {
    ladder: &'a mut dyn Ladder,
    solution: &'a Grid,
    /// It has the clues and the variant, but not the pencilmarks.
    grid: Grid,
    marks: Option<Pencilmarks>,
    /// In the order in which they are tried, each with whether it is given.
    items: Vec<(Item<'a>, bool)>,
    /// The clues or, in pencilmarks, the candidates that are ruled out.
    pub count: usize,
}

impl<'a> Chooser<'a> {
    /// `blank` has the rules, as the ladder does. With no orbits, the puzzle is pencilmarks.
    pub fn new(
        ladder: &'a mut dyn Ladder,
        blank: Grid,
        solution: &'a Grid,
        orbits: Option<&'a [Orbit]>,
        random: &mut Random,
    ) -> Self {
        let mut items =
            Vec::from_iter(orbits.into_iter().flatten().map(|orbit| (Item::Clues(orbit), false)));
        for (cell, &number) in solution.numbers().iter().enumerate().filter(|_| orbits.is_none()) {
            // Each cell keeps one false candidate, so that none is a clue.
            let mut wrong = Vec::from_iter((0..9).filter(|digit| digit + 1 != number));
            wrong.remove(random.below(wrong.len()));
            items.extend(wrong.into_iter().map(|digit| (Item::Lack(cell, 1 << digit), false)));
        }
        random.shuffle(&mut items);
        let marks = orbits.is_none().then_some(Pencilmarks([511; 81]));
        Chooser { ladder, solution, grid: blank, marks, items, count: 0 }
    }

    pub fn puzzle(&self) -> Grid {
        let variant = self.grid.variant().cloned();
        self.grid.clone().with_rules(Rules { variant, marks: self.marks.clone().map(Arc::new) })
    }

    /// Gives items until the count is `least`, and then each that the rungs have not worked out, until they solve
    /// the puzzle.
    pub fn give_enough(&mut self, least: usize, rungs: &[Technique]) {
        let mut first = 0;
        while self.count < least && first < self.items.len() {
            self.set(first, true);
            first += 1;
        }
        self.start();
        let mut is_solved = self.ladder.climb(rungs, None) == End::Solved;
        for place in first..self.items.len() {
            if is_solved {
                break;
            }
            let is_news = match self.items[place].0 {
                Item::Clues(cells) => {
                    cells.iter().any(|cell| !self.ladder.candidates(cell.index()).is_power_of_two())
                }
                Item::Lack(cell, digit) => self.ladder.candidates(cell) & digit != 0,
            };
            if is_news {
                self.set(place, true);
                match self.items[place].0 {
                    Item::Clues(cells) => cells.iter().for_each(|cell| {
                        self.ladder
                            .keep(cell.index(), 1 << (self.solution.numbers()[cell.index()] - 1))
                    }),
                    Item::Lack(cell, digit) => self.ladder.keep(cell, !digit),
                }
                is_solved = self.ladder.climb(rungs, None) == End::Solved;
            }
        }
    }

    /// Takes each item away in turn while the count is over `goal`, and puts it back unless `is_fine`. That is given
    /// the item's cell, if it has just one.
    pub fn take_away(
        &mut self,
        goal: usize,
        mut is_fine: impl FnMut(&mut Self, Option<usize>) -> bool,
    ) {
        for place in 0..self.items.len() {
            if self.count > goal && self.items[place].1 {
                self.set(place, false);
                let cell = match self.items[place].0 {
                    Item::Clues(&[cell]) => Some(cell.index()),
                    Item::Clues(_) => None,
                    Item::Lack(cell, _) => Some(cell),
                };
                if !is_fine(self, cell) {
                    self.set(place, true);
                }
            }
        }
    }

    /// Gives other items while the count is under `goal`, if they keep it within `most` and the puzzle `is_fine`.
    pub fn give_more(
        &mut self,
        [goal, most]: [usize; 2],
        mut is_fine: impl FnMut(&mut Self) -> bool,
    ) {
        for place in (0..self.items.len()).rev() {
            if self.count < goal && !self.items[place].1 {
                self.set(place, true);
                if self.count > most || !is_fine(self) {
                    self.set(place, false);
                }
            }
        }
    }

    /// Whether some rungs solve the puzzle or, if a cell is named, fill that.
    pub fn is_solved_by(&mut self, rungs: &[Technique], cell: Option<usize>) -> bool {
        self.start();
        self.ladder.climb(rungs, cell) == End::Solved
    }

    fn start(&mut self) {
        self.ladder.start(self.grid.numbers());
        for (cell, &marks) in self.marks.iter().flat_map(|marks| marks.0.iter().enumerate()) {
            self.ladder.keep(cell, marks.into());
        }
    }

    fn set(&mut self, place: usize, is_given: bool) {
        self.items[place].1 = is_given;
        let size = match self.items[place].0 {
            Item::Clues(cells) => {
                cells.iter().for_each(|&cell| {
                    self.grid.set(cell, self.solution.get(cell).filter(|_| is_given))
                });
                cells.len()
            }
            Item::Lack(cell, digit) => {
                self.marks.iter_mut().for_each(|marks| marks.0[cell] ^= digit as u16);
                1
            }
        };
        self.count = if is_given { self.count + size } else { self.count - size };
    }
}
