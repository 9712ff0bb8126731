//! Counting solutions. Each lane runs its own depth-first search, and all take their steps
//! together. When a lane finishes, it is given the next puzzle.

mod branch;
mod depth_first;
mod trail;

pub use depth_first::DepthFirst;

use super::candidates::GridPlanes;
use super::packed::PackedGrid;
use super::plane::{Plane, kernel};
use super::shares::Shares;

/// Refilling costs about a third of a step, however few lanes it fills. So it is put off until the
/// idle lanes have wasted that much.
const REFILL_COST_DIVISOR: usize = 3;
/// The number of steps between two checks of [`STEP_BUDGET`].
const STEPS_PER_BUDGET_CHECK: u32 = 8;
/// A search is abandoned if it takes more steps than this without finding a solution. The hardest
/// puzzles take about 200 on average.
const STEP_BUDGET: u32 = 8192;

/// A puzzle to search, and what has been found.
#[derive(Clone, Copy, Debug)]
pub struct SearchTask {
    /// The index of the puzzle whose share of the time this search adds to.
    pub owner: u32,
    /// The clues, and afterwards a solution if there is one.
    pub grid: PackedGrid,
    /// The number of solutions found. It may pass the limit.
    pub count: u64,
    /// The search was too long or too deep for a lane. Its count means nothing, and the caller must
    /// give the puzzle to the one-puzzle engine.
    pub abandoned: bool,
    steps_since_solution: u32,
}

impl SearchTask {
    #[inline]
    pub fn new(owner: u32, clues: PackedGrid) -> SearchTask {
        SearchTask { owner, grid: clues, count: 0, abandoned: false, steps_since_solution: 0 }
    }

    /// Whether the search has gone on too long without finding a solution.
    #[inline(always)]
    pub(super) fn is_over_budget(&self) -> bool {
        self.steps_since_solution > STEP_BUDGET
    }

    #[inline]
    fn is_over(&self, limit: u64) -> bool {
        self.abandoned || self.count >= limit
    }
}

/// Counts the solutions of each puzzle, and stops once it has found `limit` or more.
pub fn search<P: Plane>(searches: &mut [SearchTask], limit: u64, shares: &mut Shares) {
    let mut planes = Box::new(Planes::<P>::EMPTY);
    let mut searcher = Searcher {
        planes: &mut planes,
        assignments: vec![Assignment::default(); P::LANES],
        live: P::NONE,
        unsaved: P::NONE,
        searches,
        started: 0,
        branches: Vec::new(),
        limit,
        shares,
        step: 0,
        idle_steps: 0,
        clock: 0.0,
    };
    kernel!({
        while searcher.refill() {
            searcher.step();
        }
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
    /// The lanes whose latest solution has not yet been copied to their [`SearchTask`].
    unsaved: P,
    searches: &'a mut [SearchTask],
    /// The number of searches that have been given a lane.
    started: usize,
    /// Subtrees that wait for a lane. Each is the index of its search and the grid that it starts
    /// from.
    branches: Vec<(usize, PackedGrid)>,
    limit: u64,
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
        let outcome = self.planes.depth_first.propagate::<3>(self.live);
        self.clock += f64::from(self.shares.lap(self.live.count()));
        let satisfied = self.count_solutions(outcome.solved);
        for lane in outcome.too_deep.lanes() {
            self.searches[self.assignments[lane].search].abandoned = true;
        }
        self.retire(satisfied | outcome.too_deep | outcome.exhausted);
        self.planes.depth_first.branch(&outcome, self.live);
        self.step = self.step.wrapping_add(1);
        if self.step.is_multiple_of(STEPS_PER_BUDGET_CHECK) {
            self.check_budgets();
        }
        if !self.has_waiting() && self.live.count() <= P::LANES / 2 && self.step.is_multiple_of(2) {
            self.split(self.live & self.planes.depth_first.trail.has_pending());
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
            (search.count, search.steps_since_solution) = (search.count + 1, 0);
            if search.is_over(self.limit) {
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
        self.live &= !lanes;
    }

    /// Abandons the searches that are over budget, and retires the lanes whose search has ended,
    /// perhaps in another lane.
    #[inline(always)]
    fn check_budgets(&mut self) {
        let mut over = P::NONE;
        for lane in self.live.lanes() {
            let search = &mut self.searches[self.assignments[lane].search];
            search.steps_since_solution += STEPS_PER_BUDGET_CHECK;
            search.abandoned |= search.is_over_budget() && search.count < self.limit;
            if search.is_over(self.limit) {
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
        while lanes.any() {
            propagator.candidates.write_grids(lanes, &propagator.settled, scratch);
            let grids = scratch.unload();
            for lane in lanes.lanes() {
                self.branches.push((self.assignments[lane].search, PackedGrid(grids.get(lane))));
            }
            lanes &= trail.has_pending();
            trail.advance(propagator, &[P::NONE; 81], lanes);
        }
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

    /// Copies the solutions of idle lanes to their searches, before those lanes are used again.
    #[inline(always)]
    fn save_solutions(&mut self) {
        let lanes = self.unsaved & !self.live;
        if lanes.any() {
            self.planes.scratch = self.planes.solutions;
            let solutions = self.planes.scratch.unload();
            for lane in lanes.lanes() {
                self.searches[self.assignments[lane].search].grid = PackedGrid(solutions.get(lane));
            }
            self.unsaved &= !lanes;
        }
    }

    /// Starts waiting work in the `idle` lanes: new searches first, and then subtrees.
    #[inline(always)]
    fn assign(&mut self, idle: P) {
        let Planes { depth_first, scratch, .. } = &mut *self.planes;
        let (mut assigned, mut loader) = (P::NONE, scratch.loader());
        self.branches.retain(|&(search, _)| !self.searches[search].is_over(self.limit));
        for lane in idle.lanes() {
            let (search, clues) = match self.searches.get(self.started) {
                Some(search) => (self.started, search.grid),
                None => match self.branches.pop() {
                    Some(branch) => branch,
                    None => break,
                },
            };
            self.started = self.started.max(search + 1);
            self.assignments[lane] = Assignment { search, clock: self.clock };
            loader.put(lane, &clues.0);
            assigned.insert(lane);
        }
        if assigned.any() {
            loader.finish();
            depth_first.start(assigned, scratch);
            self.live |= assigned;
        }
    }
}
