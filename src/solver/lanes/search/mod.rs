//! Counting solutions. Each lane runs its own depth-first search, and all take their steps
//! together. When a lane finishes, it is given the next puzzle.

mod branch;
mod depth_first;
mod task;
mod trail;

pub use branch::CellOrder;
pub use depth_first::DepthFirst;
pub use task::{Goal, SearchEnd, SearchGrids, SearchTask};

use super::candidates::GridPlanes;
use super::further_units::FurtherUnit;
use super::packed::PackedGrid;
use super::plane::{Plane, kernel};
use super::shares::Shares;
use crate::support::progress::Cancelled;

/// Refilling costs about a third of a step, however few lanes it fills. So it is put off until the
/// idle lanes have wasted that much.
const REFILL_COST_DIVISOR: usize = 3;
/// The number of steps between two checks of [`STEP_BUDGET`].
const STEPS_PER_BUDGET_CHECK: u32 = 8;
/// A search is abandoned if its lanes together take more steps than this without finding a solution.
/// The hardest puzzles take about 200 on average.
const STEP_BUDGET: u32 = 8192;
/// A search that is split over many lanes uses that budget up at once. It is still given the time
/// that a sparse grid needs to reach a solution.
const FEWEST_STEPS: u32 = 128;
/// A search for the smallest solution can't be split, so a long one would keep all other lanes idle.
const STEP_BUDGET_FOR_SMALLEST: u32 = 512;

/// The number of steps between two checks for cancellation.
const STEPS_PER_CANCELLATION_CHECK: u32 = 1024;

/// Searches each puzzle until the goal is met, or it is known that it can't be.
pub fn search<P: Plane>(
    searches: &mut [SearchTask],
    grids: SearchGrids,
    goal: Goal,
    shares: &mut Shares,
    is_cancelled: &dyn Fn() -> bool,
) -> Result<(), Cancelled> {
    let mut planes = Box::new(Planes::<P>::EMPTY);
    let mut searcher = Searcher {
        planes: &mut planes,
        assignments: vec![Assignment::default(); P::LANES],
        live: P::NONE,
        unsaved: P::NONE,
        has_backtracked: P::NONE,
        searches,
        puzzles: grids.puzzles,
        further_units: grids.further_units,
        solutions: grids.solutions,
        started: 0,
        branches: Vec::new(),
        goal,
        shares,
        step: 0,
        idle_steps: 0,
        clock: 0.0,
    };
    kernel!({
        while searcher.refill() {
            searcher.step();
            if searcher.step.is_multiple_of(STEPS_PER_CANCELLATION_CHECK) && is_cancelled() {
                return Err(Cancelled);
            }
        }
        Ok(())
    })
}

struct Planes<P> {
    depth_first: DepthFirst<P>,
    /// The latest solution of each lane.
    solutions: GridPlanes<P>,
    /// Space for transposing grids into lanes and out of them.
    scratch: GridPlanes<P>,
}

impl<P: Plane> Planes<P> {
    const EMPTY: Self = Planes {
        depth_first: DepthFirst::EMPTY,
        solutions: GridPlanes::EMPTY,
        scratch: GridPlanes::EMPTY,
    };
}

/// The index of the search that a lane works on, and the reading of [`Searcher::clock`] when it
/// began.
#[derive(Clone, Copy, Default)]
struct Assignment {
    search: usize,
    clock: f64,
}

struct Searcher<'a, P> {
    planes: &'a mut Planes<P>,
    assignments: Vec<Assignment>,
    /// The lanes that are searching.
    live: P,
    /// The lanes whose latest solution has not yet been copied to `solutions`.
    unsaved: P,
    /// The lanes that have reached a leaf. Until then, splitting a search would not shorten it.
    has_backtracked: P,
    searches: &'a mut [SearchTask],
    puzzles: &'a [[u8; 81]],
    further_units: &'a [FurtherUnit],
    solutions: &'a mut [[u8; 81]],
    /// The number of searches that have been given a lane.
    started: usize,
    /// Subtrees that wait for a lane. Each is the index of its search and the grid that it starts
    /// from.
    branches: Vec<(usize, PackedGrid)>,
    goal: Goal,
    shares: &'a mut Shares,
    step: u32,
    /// The steps that lanes have spent idle since the last refill.
    idle_steps: usize,
    /// The nanoseconds that a lane would have been charged if it had been live from the start.
    clock: f64,
}

impl<P: Plane> Searcher<'_, P> {
    #[inline(always)]
    fn step(&mut self) {
        let outcome = self.planes.depth_first.propagate(self.live, self.further_units);
        self.clock += f64::from(self.shares.lap(self.live.count()));
        let satisfied = self.count_solutions(outcome.solved);
        self.retire(satisfied | outcome.exhausted);
        self.has_backtracked |= outcome.at_leaf;

        let too_deep = match self.goal {
            Goal::CountAll(_) => outcome.stalled & self.planes.depth_first.trail.is_full(),
            _ => P::NONE,
        };
        let order = if self.goal == Goal::Smallest { CellOrder::Reading } else { CellOrder::Best };
        self.planes.depth_first.branch(&outcome, self.live & !too_deep, order);
        // Splitting costs as much for one lane as for all, so lanes wait for others that need it.
        let mut splitting =
            if 4 * too_deep.count() >= self.live.count() { too_deep } else { P::NONE };

        self.step = self.step.wrapping_add(1);
        if self.step.is_multiple_of(STEPS_PER_BUDGET_CHECK) {
            self.check_budgets();
        }
        let has_idle_lanes = !self.has_waiting() && self.live.count() <= P::LANES / 2;
        if has_idle_lanes && self.goal != Goal::Smallest && self.step.is_multiple_of(2) {
            splitting |= self.has_backtracked & self.planes.depth_first.trail.has_pending();
        }
        if (splitting & self.live).any() {
            self.split(splitting & self.live);
        }
    }

    /// Saves and counts solutions, and returns the lanes whose search needs no more.
    #[inline(always)]
    fn count_solutions(&mut self, solved: P) -> P {
        let mut satisfied = P::NONE;
        if solved.any() {
            let Planes { depth_first: DepthFirst { propagator, .. }, solutions, .. } =
                &mut *self.planes;
            propagator.candidates.write_grids(solved, &propagator.settled, solutions);
            self.unsaved |= solved;
        }
        for lane in solved.lanes() {
            let search = &mut self.searches[self.assignments[lane].search];
            search.count += 1;
            (search.last_progress, search.lane_steps) = (self.step, 0);
            if search.is_over(self.goal) {
                satisfied.insert(lane);
            }
        }
        satisfied
    }

    /// Makes lanes idle, and charges their time to their puzzles.
    #[inline(always)]
    fn retire(&mut self, lanes: P) {
        for lane in (lanes & self.live).lanes() {
            let assignment = self.assignments[lane];
            self.shares.charge(
                self.searches[assignment.search].owner,
                (self.clock - assignment.clock) as f32,
            );
        }
        for lane in (lanes & self.live & self.planes.depth_first.trail.has_forgotten).lanes() {
            self.searches[self.assignments[lane].search].has_forgotten = true;
        }
        self.live &= !lanes;
    }

    /// Abandons the searches that are over budget, and retires the lanes whose search has ended,
    /// perhaps in another lane.
    #[inline(always)]
    fn check_budgets(&mut self) {
        let budget =
            if self.goal == Goal::Smallest { STEP_BUDGET_FOR_SMALLEST } else { STEP_BUDGET };
        let mut over = P::NONE;
        for lane in self.live.lanes() {
            let search = &mut self.searches[self.assignments[lane].search];
            search.lane_steps += STEPS_PER_BUDGET_CHECK;
            search.is_abandoned |= search.lane_steps > budget
                && self.step.wrapping_sub(search.last_progress) > FEWEST_STEPS;
            if search.is_over(self.goal) {
                over.insert(lane);
            }
        }
        self.retire(over);
    }

    /// Splits the searches in `lanes` into subtrees: one for the current state, and one for each
    /// untried digit of each guess. This spreads the last few long searches of a batch over the
    /// idle lanes.
    #[inline(always)]
    fn split(&mut self, mut lanes: P) {
        self.retire(lanes);
        let Planes { depth_first: DepthFirst { propagator, trail, .. }, scratch, .. } =
            &mut *self.planes;
        let first_new = self.branches.len();
        while lanes.any() {
            propagator.candidates.write_grids(lanes, &propagator.settled, scratch);
            let grids = scratch.unload();
            for lane in lanes.lanes() {
                self.branches.push((self.assignments[lane].search, PackedGrid(grids.get(lane))));
            }
            lanes &= trail.has_pending();
            trail.advance(propagator, &[P::NONE; 81], lanes);
        }
        // The deepest subtrees are taken first, which keeps the number that wait small.
        self.branches[first_new..].reverse();
    }

    #[inline(always)]
    fn has_waiting(&self) -> bool {
        self.started < self.searches.len() || !self.branches.is_empty()
    }

    /// Gives idle lanes new work if enough of them are waiting. Returns whether any lane has work.
    #[inline(always)]
    fn refill(&mut self) -> bool {
        let idle = !self.live;
        self.idle_steps += idle.count();
        if !self.live.any()
            || (self.has_waiting() && self.idle_steps >= P::LANES / REFILL_COST_DIVISOR)
        {
            self.idle_steps = 0;
            self.save_solutions();
            self.assign(idle);
        }
        self.live.any()
    }

    /// Copies the solutions of idle lanes out, before those lanes are used again.
    #[inline(always)]
    fn save_solutions(&mut self) {
        let lanes = self.unsaved & !self.live;
        if lanes.any() {
            self.planes.scratch = self.planes.solutions;
            let solutions = self.planes.scratch.unload();
            for lane in lanes.lanes() {
                let owner = self.searches[self.assignments[lane].search].owner;
                PackedGrid(solutions.get(lane)).unpack(&mut self.solutions[owner as usize]);
            }
            self.unsaved &= !lanes;
        }
    }

    /// Starts waiting work in the `idle` lanes: subtrees first, and then new searches.
    #[inline(always)]
    fn assign(&mut self, idle: P) {
        let Planes { depth_first, scratch, .. } = &mut *self.planes;
        let (mut assigned, mut loader) = (P::NONE, scratch.loader());
        for lane in idle.lanes() {
            let is_needed = |&(search, _): &(usize, _)| !self.searches[search].is_over(self.goal);
            let (search, clues) = match std::iter::from_fn(|| self.branches.pop()).find(is_needed) {
                Some(branch) => branch,
                None => {
                    let Some(search) = self.searches.get_mut(self.started) else { break };
                    search.last_progress = self.step;
                    self.started += 1;
                    (self.started - 1, PackedGrid::new(&self.puzzles[search.owner as usize]))
                }
            };
            self.assignments[lane] = Assignment { search, clock: self.clock };
            loader.put(lane, &clues.0);
            assigned.insert(lane);
        }
        if assigned.any() {
            loader.finish();
            depth_first.start(assigned, scratch);
            self.live |= assigned;
            self.has_backtracked &= !assigned;
        }
    }
}
