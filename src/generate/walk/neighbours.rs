//! The unique puzzles that differ from one in a clue or two.

use crate::board::{DigitSet, Grid, Grids};
use crate::engine::{Engine, Job};
use crate::generate::Plan;
use crate::generate::dig;
use crate::support::random::Random;

/// The changes that one step tries. About one in fifty leaves the puzzle unique.
const CHANGES: usize = 2048;

/// Some neighbours of a puzzle, each with its solution. They are dug as far as the plan asks.
pub fn neighbours(
    engine: &Engine,
    puzzle: &Grid,
    plan: &Plan,
    random: &mut Random,
) -> Vec<(Grid, Grid)> {
    let (clues, blanks): (Vec<usize>, Vec<usize>) =
        (0..plan.orbits.len()).partition(|&orbit| puzzle.get(plan.orbits[orbit][0]).is_some());
    let mut changed = Grids::new(puzzle.shape());
    for _ in 0..CHANGES {
        changed.extend(change(puzzle, (&clues, &blanks), plan, random).as_ref());
    }
    let verdicts = engine.run(Job::solve(), &changed);

    let mut digs = Vec::new();
    for position in (0..changed.len()).filter(|&position| verdicts.solution(position).is_some()) {
        let solution = verdicts.solutions().grid(position);
        digs.push(dig::within(changed.grid(position), &solution, plan, random));
    }
    dig::dig_all(engine, None, &mut digs);
    digs.into_iter().map(|dig| (dig.puzzle, dig.solution)).collect()
}

/// The puzzle with an orbit of clues removed, and another filled with digits that clash with none. Now
/// and then a second is filled, so that the number of clues can rise again.
fn change(
    puzzle: &Grid,
    (clues, blanks): (&[usize], &[usize]),
    plan: &Plan,
    random: &mut Random,
) -> Option<Grid> {
    let (mut grid, geometry) = (puzzle.clone(), puzzle.geometry());
    let removed = clues[random.below(clues.len())];
    plan.orbits[removed].iter().for_each(|&cell| grid.set(cell, None));
    let added = 1 + usize::from(random.below(8) == 0);
    for _ in 0..added {
        // The orbit that was removed may be filled again too.
        let orbit = blanks.get(random.below(blanks.len() + 1)).unwrap_or(&removed);
        for &cell in &plan.orbits[*orbit] {
            let taken: DigitSet =
                geometry.peers(cell).iter().filter_map(|&peer| grid.get(peer)).collect();
            let free = geometry.all_digits() - taken;
            grid.set(cell, Some(free.iter().nth(random.below(free.len()))?));
        }
    }
    Some(grid)
}
