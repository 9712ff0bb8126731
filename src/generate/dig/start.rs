//! Setting up a dig: the clues that it starts from, the random order in which it tries them, and
//! the number of clues at which it stops. What a seed generates depends on every random draw here.

use super::removal::{Clue, Dig};
use super::singles::QuickSingles;
use crate::board::{Digit, Grid};
use crate::generate::Plan;
use crate::generate::plan::Moves;
use crate::solver::grading::Technique;
use crate::support::random::Random;

/// A local move puts back from one to this many orbits.
const MOST_PUT_BACK: usize = 3;

/// Indices into the plan's orbits. A dig tries them from last to first.
type Orbits = Vec<u16>;

/// A dig that starts from a full grid.
pub fn fresh(solution: &Grid, plan: &Plan, random: &mut Random) -> Dig {
    let mut order = clues_of(&shuffled(plan, random), solution, plan);
    let mut singles = QuickSingles::of_full_grid(solution.geometry());
    let allows_hidden = plan.top != Some(Technique::NakedSingle);
    // After three fifths of the clues have been tried, too few are left for the quick test to find
    // singles.
    let checked = order.len() * 3 / 5;
    for clue in &mut order[..checked] {
        clue.is_implied = singles.remove(clue.cell, clue.digit, allows_hidden);
    }
    start(order, plan, random)
}

/// A local move, which makes a puzzle similar to `puzzle`. It puts a few orbits of `solution` back.
/// If the plan says to dig again, the puzzle's own clues are tried before those new ones.
pub fn near(puzzle: &Grid, solution: &Grid, plan: &Plan, random: &mut Random) -> Dig {
    let is_clue = |orbit: &u16| puzzle.get(plan.orbits[usize::from(*orbit)][0]).is_some();
    let (clues, mut orbits): (Orbits, Orbits) =
        shuffled(plan, random).into_iter().partition(is_clue);
    orbits.truncate(1 + random.below(MOST_PUT_BACK));
    orbits.extend(clues);
    let order = clues_of(&orbits, solution, plan);
    match plan.moves {
        Moves::PutBack => Dig::new(solution.shape(), order, usize::MAX, 0),
        _ => start(order, plan, random),
    }
}

/// A dig that starts from a unique puzzle, and only removes clues.
pub fn within(puzzle: &Grid, plan: &Plan, random: &mut Random) -> Dig {
    let mut orbits = shuffled(plan, random);
    orbits.retain(|&orbit| puzzle.get(plan.orbits[usize::from(orbit)][0]).is_some());
    start(clues_of(&orbits, puzzle, plan), plan, random)
}

fn shuffled(plan: &Plan, random: &mut Random) -> Orbits {
    let mut orbits: Orbits = (0..plan.orbits.len() as u16).collect();
    random.shuffle(&mut orbits);
    orbits
}

fn clues_of(orbits: &[u16], grid: &Grid, plan: &Plan) -> Vec<Clue> {
    let (mut order, numbers) = (Vec::with_capacity(grid.numbers().len()), grid.numbers());
    for cells in orbits.iter().rev().map(|&orbit| &plan.orbits[usize::from(orbit)][..]) {
        for &cell in cells {
            let digit = Digit::new(numbers[cell.index()]).expect("the orbits are filled");
            order.push(Clue {
                cell,
                digit,
                orbit_size: cells.len() as u8,
                is_implied: false,
                is_removed: false,
                rectangles: 0,
                is_last_of: 0,
            });
        }
    }
    order
}

fn start(order: Vec<Clue>, plan: &Plan, random: &mut Random) -> Dig {
    let (fewest, goal) = plan.clue_counts.as_ref().map_or((0, 0), |counts| {
        (*counts.start(), counts.start() + random.below(counts.clone().count()))
    });
    Dig::new(plan.recipe.shape, order, goal, fewest)
}
