//! A random full grid that obeys any rules.
//!
//! It guesses a random digit in the first cell that has fewest candidates, and backs up at a dead end. An early bad
//! guess can cost very many later ones, so it starts again from time to time.

use std::ops::Range;

use crate::board::{DigitSet, Grid, Shape};
use crate::solver::general::ladder::fast::Ladder;
use crate::solver::grading::{End, Technique};
use crate::support::random::Random;

const STARTS: usize = 300;
/// Loose rules are met soonest by naked singles alone, so the first starts use only those. Such starts can't see clues.
const QUICK_STARTS: usize = 3;

pub fn random_solution(ladder: &mut dyn Ladder, shape: Shape, random: &mut Random) -> Option<Grid> {
    let first = if ladder.has_clues() { QUICK_STARTS } else { 0 };
    search(ladder, &Grid::blank(shape), first..STARTS, random)
}

/// A solution of a jigsaw that breaks the boxes, which would otherwise be a rule that nobody is told. It is made from one
/// that obeys them, by filling some digits again while others stay. That is far quicker than from nothing.
pub fn without_boxes(
    ladder: &mut dyn Ladder,
    mut solution: Grid,
    random: &mut Random,
) -> Option<Grid> {
    let some = (solution.shape().size() as u8 - 1) / 2;
    for (pass, kept) in [0..some, some..2 * some, 0..some / 2, 0..0].into_iter().enumerate() {
        let mut clues = solution.clone();
        clues
            .numbers_mut()
            .iter_mut()
            .filter(|it| !kept.contains(&(**it - 1)))
            .for_each(|it| *it = 0);
        solution =
            search(ladder, &clues, QUICK_STARTS..QUICK_STARTS + 1, random).unwrap_or(solution);
        if pass > 0 && solution.clash().is_some() {
            return Some(solution);
        }
    }
    None
}

fn search(
    ladder: &mut dyn Ladder,
    clues: &Grid,
    starts: Range<usize>,
    random: &mut Random,
) -> Option<Grid> {
    let (shape, mut guesses) = (clues.shape(), Vec::with_capacity(clues.numbers().len()));
    let has_free_names = !ladder.has_clues() && clues.clue_count() == 0;
    for start in starts {
        let (hardest, dead_ends_per_row) = match start < QUICK_STARTS {
            true => (Technique::NakedSingle, 5),
            false => (Technique::ClueElimination, 15),
        };
        let (rungs, mut dead_ends_left) = (hardest.and_easier(), dead_ends_per_row * shape.size());
        guesses.clear();
        if has_free_names {
            ladder.start(with_first_row(shape, random).numbers());
        } else {
            ladder.start(clues.numbers());
        }
        while dead_ends_left > 0 {
            if ladder.climb(rungs, None) == End::Contradiction {
                let (cell, digit): (usize, u32) = guesses.pop()?;
                ladder.restore();
                ladder.keep(cell, !digit);
                dead_ends_left -= 1;
            } else if let Some(cell) = ladder.tightest_cell() {
                let digits = DigitSet::from_bits(ladder.candidates(cell));
                let digit = DigitSet::only(digits.iter().nth(random.below(digits.len()))?).bits();
                guesses.push((cell, digit));
                ladder.guess(cell, digit);
            } else {
                return Some(ladder.solution(shape));
            }
        }
    }
    None
}

/// Where digits may be renamed, one first row is as good as another, so it needs no search.
fn with_first_row(shape: Shape, random: &mut Random) -> Grid {
    let mut grid = Grid::blank(shape);
    let row = &mut grid.numbers_mut()[..shape.size()];
    row.iter_mut().zip(1..).for_each(|(number, name)| *number = name);
    for first in 0..row.len() - 1 {
        let chosen = first + random.below(row.len() - first);
        row[first..=chosen].rotate_right(1);
    }
    grid
}
