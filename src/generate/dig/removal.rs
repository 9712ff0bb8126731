//! One dig without lanes. Two kinds of clue need no check there: one that the others give as a
//! [single](super::singles) can go, and the last of a [rectangle](super::rectangles) must stay.

use super::Dig;
use super::rectangles::{Rectangles, rectangles_of};
use super::singles::QuickSingles;
use crate::board::{CellIndex, Digit, Grid};
use crate::solver::grading::Technique;

#[derive(Clone, Copy)]
struct Clue {
    cell: CellIndex,
    digit: Digit,
    /// The number of clues in its orbit. They are next to each other in the order.
    orbit_size: u8,
    /// The clue is known to follow from those after it in the order.
    is_implied: bool,
    /// The rectangles that it is in, and the rectangles in which it is the last clue in the order.
    rectangles: Rectangles,
    is_last_of: Rectangles,
}

pub struct Removals {
    /// The clues, in the order in which they are tried.
    order: Vec<Clue>,
    goal: usize,
}

impl Removals {
    pub fn new(dig: &Dig, top: Option<Technique>) -> Removals {
        let mut order = Vec::with_capacity(dig.puzzle.numbers().len());
        for cells in dig.tries() {
            order.extend(cells.iter().map(|&cell| Clue {
                cell,
                digit: dig.puzzle.get(cell).expect("the orbits are filled"),
                orbit_size: cells.len() as u8,
                is_implied: false,
                rectangles: 0,
                is_last_of: 0,
            }));
        }
        if order.len() == dig.puzzle.numbers().len() {
            let mut singles = QuickSingles::of_full_grid(dig.puzzle.geometry());
            let allows_hidden = top != Some(Technique::NakedSingle);
            // After three fifths of the clues, too few are left for the quick test to find singles.
            let checked = order.len() * 3 / 5;
            for clue in &mut order[..checked] {
                clue.is_implied = singles.remove(clue.cell, clue.digit, allows_hidden);
            }
            let (rectangles, mut later) = (rectangles_of(&dig.puzzle), 0);
            for clue in order.iter_mut().rev() {
                clue.rectangles = rectangles[clue.cell.index()];
                clue.is_last_of = clue.rectangles & !later;
                later |= clue.rectangles;
            }
        }
        Removals { order, goal: dig.goal }
    }

    /// `is_accepted` is given the puzzle, and the cell that has just been emptied. Checking an orbit one
    /// clue at a time gives the same result as checking it whole.
    #[inline]
    pub fn run(self, puzzle: &mut Grid, mut is_accepted: impl FnMut(&Grid, CellIndex) -> bool) {
        let (mut rest, mut count, mut with_clue) = (&self.order[..], puzzle.clue_count(), 0);
        while let Some(first) = rest.first().filter(|_| count > self.goal) {
            let orbit;
            (orbit, rest) = rest.split_at(first.orbit_size.into());
            let can_go = orbit.iter().all(|clue| {
                puzzle.set(clue.cell, None);
                clue.is_last_of & !with_clue == 0
                    && (clue.is_implied || is_accepted(puzzle, clue.cell))
            });
            if can_go {
                count -= orbit.len();
                continue;
            }
            for clue in orbit {
                puzzle.set(clue.cell, Some(clue.digit));
                with_clue |= clue.rectangles;
            }
        }
    }
}
