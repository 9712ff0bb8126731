//! Digging on lanes.
//!
//! A dig is a sequence of checks, one for each clue that it removes, and each result decides what
//! is checked next. So a lane keeps one dig from start to end. The puzzle's clues stay in planes,
//! where single bits are changed between checks, and the lane starts its next check as soon as it
//! has finished the last, without waiting for the other lanes.

mod by_rungs;
mod by_search;
mod target;

use self::by_rungs::ByRungs;
use self::by_search::BySearch;
use self::target::Target;
use super::Dig;
use crate::board::Grid;
use crate::solver::grading::Technique;
use crate::solver::lanes::candidates::GridPlanes;
use crate::solver::lanes::plane::{Plane, kernel};

/// Runs each dig to its end, as [`dig_all`](super::dig_all) describes. When a search is too deep
/// for a lane, `is_unique` is called in its place.
pub fn dig<P: Plane>(digs: &mut [Dig], top: Option<Technique>, is_unique: fn(&Grid) -> bool) {
    let digs = digs.iter_mut().map(|dig| DigTask { dig, is_unique });
    match top {
        Some(top) => run_tasks(&mut *Box::new(ByRungs::<P>::new(top)), digs),
        None => run_tasks(&mut *Box::new(BySearch::<P>::EMPTY), digs),
    }
}

/// For each puzzle, whether the rungs up to `top` solve it. All must have a solution.
pub fn are_solved_by<P: Plane>(top: Technique, puzzles: &[Grid]) -> Vec<bool> {
    let mut results = vec![false; puzzles.len()];
    run_tasks(&mut *Box::new(ByRungs::<P>::new(top)), puzzles.iter().zip(&mut results));
    results
}

/// Work that occupies one lane for a sequence of checks. Each method sets up the next check in
/// `lane`, or returns false if the task is finished.
trait LaneTask {
    fn first<P: Plane>(&mut self, lane: usize, checks: &mut Checks<P>) -> bool;

    /// `result` says whether the last check passed. It is `None` if its search was too deep for a
    /// lane.
    fn next<P: Plane>(&mut self, result: Option<bool>, lane: usize, checks: &mut Checks<P>)
    -> bool;
}

/// The puzzle that each lane is checking, and the target of the check.
struct Checks<P> {
    clues: GridPlanes<P>,
    target: Target<P>,
}

struct DigTask<'a> {
    dig: &'a mut Dig,
    is_unique: fn(&Grid) -> bool,
}

impl LaneTask for DigTask<'_> {
    #[inline(always)]
    fn first<P: Plane>(&mut self, lane: usize, checks: &mut Checks<P>) -> bool {
        let Some(removed) = self.dig.remove_next(true, |_, _| {}) else { return false };
        self.dig.clues().for_each(|(cell, digit)| checks.clues.toggle(lane, cell, digit));
        checks.target.set_clue(lane, removed);
        true
    }

    #[inline(always)]
    fn next<P: Plane>(
        &mut self,
        result: Option<bool>,
        lane: usize,
        checks: &mut Checks<P>,
    ) -> bool {
        let is_accepted = result.unwrap_or_else(|| (self.is_unique)(&self.dig.puzzle()));
        let toggle = |cell, digit| checks.clues.toggle(lane, cell, digit);
        let removed = self.dig.remove_next(is_accepted, toggle);
        removed.map(|removed| checks.target.set_clue(lane, removed)).is_some()
    }
}

/// A task with one check, of a whole puzzle, and the place to store its result.
impl LaneTask for (&Grid, &mut bool) {
    #[inline(always)]
    fn first<P: Plane>(&mut self, lane: usize, checks: &mut Checks<P>) -> bool {
        self.0.clues().for_each(|(cell, digit)| checks.clues.toggle(lane, cell, digit));
        checks.target.set_whole_grid(lane);
        true
    }

    #[inline(always)]
    fn next<P: Plane>(&mut self, result: Option<bool>, _: usize, _: &mut Checks<P>) -> bool {
        *self.1 = result == Some(true);
        false
    }
}

/// A way to check a puzzle in every lane, one step at a time.
trait Checker<P> {
    /// Starts a new check in each of `lanes`.
    fn start(&mut self, lanes: P, clues: &GridPlanes<P>);

    /// Takes one step in the `live` lanes, and returns those whose check has ended.
    fn step(&mut self, live: P, target: &Target<P>) -> CheckResults<P>;
}

/// The lanes whose check has just ended, sorted by its result.
struct CheckResults<P> {
    passed: P,
    failed: P,
    too_deep: P,
}

/// Runs every task to its end, giving each idle lane the next one that is `waiting`.
fn run_tasks<P: Plane, S: LaneTask>(
    checker: &mut impl Checker<P>,
    mut waiting: impl ExactSizeIterator<Item = S>,
) {
    let checks = &mut Checks { clues: GridPlanes::EMPTY, target: Target::NONE };
    let mut tasks: Vec<Option<S>> = (0..P::LANES).map(|_| None).collect();
    let (mut live, mut fresh) = (P::NONE, P::NONE);
    kernel!({
        loop {
            if waiting.len() > 0 && (!live).any() {
                for plane in checks.clues.planes_mut() {
                    *plane &= live;
                }
                for lane in (!live).lanes() {
                    tasks[lane] =
                        waiting.find_map(|mut task| task.first(lane, checks).then_some(task));
                    if tasks[lane].is_some() {
                        fresh.insert(lane);
                    }
                }
                live |= fresh;
            }
            if !live.any() {
                return;
            }
            checker.start(std::mem::replace(&mut fresh, P::NONE), &checks.clues);

            let CheckResults { passed, failed, too_deep } = checker.step(live, &checks.target);
            live &= !(passed | failed | too_deep);
            checks.target.keep(live);
            for lane in (passed | failed | too_deep).lanes() {
                let result = (!too_deep.has(lane)).then_some(passed.has(lane));
                if let Some(task) = &mut tasks[lane]
                    && task.next(result, lane, checks)
                {
                    fresh.insert(lane);
                }
            }
            live |= fresh;
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::dig::is_unique;
    use crate::generate::dig::tests::dig_of;
    use crate::solver::lanes::tests::samples::UNIQUE;

    /// A real search almost never forgets a guess and then finds no solution.
    struct AlwaysTooDeep;

    impl Checker<u64> for AlwaysTooDeep {
        fn start(&mut self, _: u64, _: &GridPlanes<u64>) {}

        fn step(&mut self, live: u64, _: &Target<u64>) -> CheckResults<u64> {
            CheckResults { passed: 0, failed: 0, too_deep: live }
        }
    }

    #[test]
    fn a_search_that_is_too_deep_is_decided_by_the_fallback() {
        let digs = || [0, 1].map(|seed| dig_of(&UNIQUE[seed].solution, seed, 1, 0, 0));
        let (mut by_fallback, mut by_search) = (digs(), digs());
        run_tasks(&mut AlwaysTooDeep, by_fallback.iter_mut().map(|dig| DigTask { dig, is_unique }));
        dig::<u64>(&mut by_search, None, is_unique);
        assert_eq!(by_fallback.each_ref().map(Dig::puzzle), by_search.each_ref().map(Dig::puzzle));
    }
}
