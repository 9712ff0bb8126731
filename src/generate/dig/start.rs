//! Setting up a dig: the clues that it starts from, the random order in which it tries them, and
//! the number of clues at which it stops. What a seed generates depends on every random draw here.

use super::{Dig, Order};
use crate::board::Grid;
use crate::generate::Plan;
use crate::generate::plan::Moves;
use crate::support::random::Random;

/// A local move puts back from one to this many orbits.
const MOST_PUT_BACK: usize = 3;

/// A dig that starts from a full grid.
pub fn fresh<'a>(solution: &Grid, plan: &'a Plan, random: &mut Random) -> Dig<'a> {
    let order = shuffled(plan, random);
    start(solution.clone(), solution, order, plan, random)
}

/// A local move, which makes a puzzle similar to `puzzle`. It puts a few orbits of `solution` back.
/// If the plan says to dig again, the puzzle's own clues are tried before those new ones.
pub fn near<'a>(puzzle: &Grid, solution: &Grid, plan: &'a Plan, random: &mut Random) -> Dig<'a> {
    let is_clue = |orbit: &u16| puzzle.get(plan.orbits[usize::from(*orbit)][0]).is_some();
    let (clues, mut order): (Order, Order) = shuffled(plan, random).into_iter().partition(is_clue);
    order.truncate(1 + random.below(MOST_PUT_BACK));
    let mut puzzle = puzzle.clone();
    for &cell in order.iter().flat_map(|&orbit| &plan.orbits[usize::from(orbit)]) {
        puzzle.set(cell, solution.get(cell));
    }
    match plan.moves {
        Moves::PutBack => order.clear(),
        _ => order.extend(clues),
    }
    start(puzzle, solution, order, plan, random)
}

/// A dig that starts from a unique puzzle, and only removes clues.
pub fn within<'a>(puzzle: Grid, solution: &Grid, plan: &'a Plan, random: &mut Random) -> Dig<'a> {
    let mut order = shuffled(plan, random);
    order.retain(|orbit| puzzle.get(plan.orbits[usize::from(*orbit)][0]).is_some());
    start(puzzle, solution, order, plan, random)
}

#[inline]
fn shuffled(plan: &Plan, random: &mut Random) -> Order {
    let mut order = Order::from_elem(0, plan.orbits.len());
    order.iter_mut().zip(0..).for_each(|(orbit, index)| *orbit = index);
    random.shuffle(&mut order);
    order
}

#[inline]
fn start<'a>(
    puzzle: Grid,
    solution: &Grid,
    order: Order,
    plan: &'a Plan,
    random: &mut Random,
) -> Dig<'a> {
    let (fewest, goal) = plan.clue_counts.as_ref().map_or((0, 0), |counts| {
        (*counts.start(), counts.start() + random.below(counts.clone().count()))
    });
    Dig { puzzle, solution: solution.clone(), orbits: &plan.orbits, order, goal, fewest }
}
