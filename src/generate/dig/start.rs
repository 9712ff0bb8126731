//! Where digs start: remove clues in a random order, and put one back if the puzzle stops being unique
//! or outgrows its techniques.

use super::removal::{Clue, Dig};
use super::singles::Glance;
use crate::board::{Digit, Grid};
use crate::generate::Plan;
use crate::generate::plan::Moves;
use crate::random::Random;
use crate::verdict::Technique;

/// A local move puts back from one to this many orbits.
const MOST_PUT_BACK: usize = 3;

/// Numbers of orbits. The last is tried first.
type Orbits = Vec<u16>;

/// A dig that starts from a full grid.
pub fn fresh(solution: &Grid, plan: &Plan, random: &mut Random) -> Dig {
    let mut order = clues_of(&shuffled(plan, random), solution, plan);
    let mut glance = Glance::of_full_grid(solution.geometry());
    let allows_hidden = plan.top != Some(Technique::NakedSingle);
    // Beyond this, a puzzle is too sparse to show singles.
    let glanced = order.len() * 3 / 5;
    for clue in &mut order[..glanced] {
        clue.is_free = glance.remove(clue.cell, clue.digit, allows_hidden);
    }
    start(order, plan, random)
}

/// A local move: puts a few clues back in a puzzle and, if it digs again, tries the older ones first.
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

fn shuffled(plan: &Plan, random: &mut Random) -> Orbits {
    let mut orbits: Orbits = (0..plan.orbits.len() as u16).collect();
    random.shuffle(&mut orbits);
    orbits
}

fn clues_of(orbits: &[u16], solution: &Grid, plan: &Plan) -> Vec<Clue> {
    let (mut order, numbers) = (Vec::with_capacity(solution.numbers().len()), solution.numbers());
    for cells in orbits.iter().rev().map(|&orbit| &plan.orbits[usize::from(orbit)][..]) {
        for &cell in cells {
            let digit = Digit::new(numbers[cell.index()]).expect("a solution is full");
            order.push(Clue {
                cell,
                digit,
                orbit: cells.len() as u8,
                is_free: false,
                is_gone: false,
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
