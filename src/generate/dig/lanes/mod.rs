//! Digging on lanes.
//!
//! A dig is a sequence of checks, one for each clue that is not [implied], and each result decides what
//! is checked next. So a lane keeps one dig from start to end, with its order and its clues in planes.
//! It starts its next check as soon as it has finished the last, without waiting for the other lanes.

// Kernels index several tables by the same cell.
#![allow(clippy::needless_range_loop)]

mod by_rungs;
mod by_search;
mod digs;
mod implied;
mod swaps;
mod turns;

use self::by_rungs::ByRungs;
use self::by_search::BySearch;
use self::digs::Digs;
use self::turns::{TurnPlanes, Turns, turns_of};
use super::Dig;
use crate::board::Grid;
use crate::solver::grading::Technique;
use crate::solver::lanes::candidates::GridPlanes;
use crate::solver::lanes::counting::any_of;
use crate::solver::lanes::packed::PackedGrid;
use crate::solver::lanes::plane::{Plane, kernel};

/// As clues go, more of the others [must stay](swaps). Where checks are costly, those clues are sought again
/// whenever the lanes have made this many checks each.
const CHECKS_BETWEEN_SWAPS: usize = 6;

/// A way to check a removal in every lane, one step at a time.
trait Checker<P> {
    /// Takes in the digs, once some lanes have been given new ones.
    fn take_new_digs(&mut self, _: &Digs<P>) {}

    /// Starts new checks in the `fresh` lanes, takes one step in the `live` ones, and returns those whose
    /// check has ended.
    fn step(&mut self, fresh: P, live: P, digs: &Digs<P>) -> CheckResults<P>;
}

/// The lanes whose check has just ended, sorted by its result.
struct CheckResults<P> {
    passed: P,
    failed: P,
    too_deep: P,
}

/// Runs each dig to its goal, as [`dig_all`](super::dig_all) describes. Returns those that it has left as
/// they were, since a search was too deep for a lane.
pub fn dig<P: Plane>(digs: &mut [&mut Dig], top: Option<Technique>) -> Vec<usize> {
    let mut turns = Vec::from_iter(digs.iter().map(|dig| turns_of(dig)));
    let solutions = Vec::from_iter(digs.iter().map(|dig| packed(&dig.solution)));
    let is_symmetric = digs.iter().any(|dig| dig.is_symmetric());
    implied::mark_unchecked::<P>(
        top.unwrap_or(Technique::Claiming),
        is_symmetric,
        &mut turns,
        &solutions,
    );
    let seeks_swaps = !is_symmetric && top.is_none_or(|top| top > Technique::Claiming);
    match top {
        Some(top) => {
            run(&mut *Box::new(ByRungs::<P>::new(top)), digs, &turns, &solutions, seeks_swaps)
        }
        None => run(&mut *Box::new(BySearch::<P>::EMPTY), digs, &turns, &solutions, seeks_swaps),
    }
}

#[inline(always)]
fn packed(grid: &Grid) -> PackedGrid {
    PackedGrid::new(grid.as_classic().expect("lanes hold 9x9 puzzles"))
}

fn run<P: Plane>(
    checker: &mut impl Checker<P>,
    digs: &mut [&mut Dig],
    turns: &[Turns],
    solutions: &[PackedGrid],
    seeks_swaps: bool,
) -> Vec<usize> {
    let planes = &mut *Box::new(Digs::<P>::EMPTY);
    let (new_turns, grids) = (&mut { TurnPlanes::<P>::EMPTY }, &mut { GridPlanes::<P>::EMPTY });
    let (mut owners, mut waiting, mut left) = (vec![0; P::LANES], 0..digs.len(), Vec::new());
    // The lanes that have a dig, those of them that are between two checks, and those whose dig is over.
    let (mut live, mut between, mut over, mut idle_steps) = (P::NONE, P::NONE, P::NONE, 0);
    let mut checks = 0;
    kernel!({
        loop {
            // A refill costs half a step, however few lanes it fills, so it waits until they have wasted that.
            idle_steps += (!live).count();
            if !live.any() || (!waiting.is_empty() && 2 * idle_steps >= P::LANES) {
                planes.write_puzzles(grids);
                let puzzles = grids.unload();
                for lane in over.lanes() {
                    let numbers = digs[owners[lane]].puzzle.numbers_mut();
                    PackedGrid(puzzles.get(lane)).unpack(numbers.try_into().expect("it is 9x9"));
                }
                if waiting.is_empty() {
                    return left;
                }
                let (mut turn_loader, mut grid_loader) = (new_turns.loader(), grids.loader());
                let mut new = P::NONE;
                for (lane, index) in (!live).lanes().zip(&mut waiting) {
                    owners[lane] = index;
                    turn_loader.put(lane, &turns[index]);
                    grid_loader.put(lane, &solutions[index].0);
                    new.insert(lane);
                }
                turn_loader.finish();
                grid_loader.finish();
                planes.start(new, new_turns, grids);
                checker.take_new_digs(planes);
                (live, between, over, idle_steps) = (live | new, between | new, P::NONE, 0);
            }
            checks += between.count();
            if seeks_swaps && checks >= CHECKS_BETWEEN_SWAPS * P::LANES {
                planes.fix_needed();
                checks = 0;
            }
            let fresh = planes.remove_next(between);
            over |= between & !fresh;
            live &= !over;
            let CheckResults { passed, failed, too_deep } = checker.step(fresh, live, planes);
            planes.keep_orbits(failed);
            left.extend(too_deep.lanes().map(|lane| owners[lane]));
            (live, between) = (live & !too_deep, passed | failed);
        }
    })
}

/// For each dig, whether the rungs up to `top` solve its puzzle.
pub fn are_solved_by<P: Plane>(top: Technique, digs: &[&Dig]) -> Vec<bool> {
    let (climbs, clues) = (&mut *Box::new(ByRungs::<P>::new(top)), &mut [P::NONE; 81]);
    let [puzzles, new_solutions, solutions] = &mut [GridPlanes::<P>::EMPTY; 3];
    let (mut owners, mut waiting) = (vec![0; P::LANES], 0..digs.len());
    let (mut results, mut live) = (vec![false; digs.len()], P::NONE);
    kernel!({
        while live.any() || !waiting.is_empty() {
            if !waiting.is_empty() && 2 * live.count() < P::LANES {
                let (mut puzzle_loader, mut solution_loader) =
                    (puzzles.loader(), new_solutions.loader());
                let mut new = P::NONE;
                for (lane, index) in (!live).lanes().zip(&mut waiting) {
                    owners[lane] = index;
                    puzzle_loader.put(lane, &packed(&digs[index].puzzle).0);
                    solution_loader.put(lane, &packed(&digs[index].solution).0);
                    new.insert(lane);
                }
                puzzle_loader.finish();
                solution_loader.finish();
                for (cell, clue) in clues.iter_mut().enumerate() {
                    *clue = new & any_of(puzzles.bits_of(cell));
                }
                solutions.take_lanes(new, new_solutions);
                climbs.state.set_solutions(solutions);
                climbs.state.give(new, clues);
                live |= new;
            }
            let CheckResults { passed, failed, .. } = climbs.climb(live, &[P::ALL; 81], solutions);
            passed.lanes().for_each(|lane| results[owners[lane]] = true);
            live &= !(passed | failed);
        }
    });
    results
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::dig::tests::full_dig;

    /// A real search almost never forgets a guess and then finds no solution.
    struct AlwaysTooDeep;

    impl Checker<u64> for AlwaysTooDeep {
        fn step(&mut self, _: u64, live: u64, _: &Digs<u64>) -> CheckResults<u64> {
            CheckResults { passed: 0, failed: 0, too_deep: live }
        }
    }

    #[test]
    fn a_dig_whose_search_is_too_deep_is_left_as_it_was() {
        let mut digs = [full_dig(0), full_dig(1)];
        let turns = digs.each_ref().map(turns_of);
        let solutions = digs.each_ref().map(|dig| packed(&dig.solution));
        assert_eq!(
            run(&mut AlwaysTooDeep, &mut digs.each_mut(), &turns, &solutions, false),
            [0, 1]
        );
        assert!(digs.iter().all(|dig| dig.puzzle == dig.solution));
    }
}
