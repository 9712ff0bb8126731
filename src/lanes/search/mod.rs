//! Each lane runs its own depth-first search, in step with the others.

mod branch;
mod descent;
mod trail;

pub use descent::Descent;

use super::candidates::Grids;
use super::packed::PackedGrid;
use super::plane::{Plane, kernel};
use super::shares::Shares;

/// Loading costs about this fraction of a step, for one lane as for all. So it waits until idle lanes
/// have wasted as much.
const REFILLS_PER_STEP: usize = 3;
/// How often budgets are checked.
const STEPS_PER_REVIEW: u32 = 8;
/// The steps that a puzzle may take without finding a solution. The hardest take about 200 on average.
const STEP_BUDGET: u32 = 8192;

/// A puzzle to search, and what has been found.
#[derive(Clone, Copy, Debug)]
pub struct SearchTask {
    /// The puzzle that pays for the time.
    pub owner: u32,
    /// The clues, and afterwards a solution if there is one.
    pub grid: PackedGrid,
    pub count: u64,
    /// The search was too long or too deep for a lane, and its count means nothing.
    pub abandoned: bool,
    barren_steps: u32,
}

impl SearchTask {
    #[inline]
    pub fn new(owner: u32, clues: PackedGrid) -> SearchTask {
        SearchTask { owner, grid: clues, count: 0, abandoned: false, barren_steps: 0 }
    }

    #[inline]
    fn is_over(&self, limit: u64) -> bool {
        self.abandoned || self.count >= limit
    }
}

/// Counts the solutions of each puzzle, up to at least `limit`.
pub fn search<P: Plane>(searches: &mut [SearchTask], limit: u64, shares: &mut Shares) {
    let mut planes = Box::new(Planes::<P>::EMPTY);
    let mut searcher = Searcher {
        planes: &mut planes,
        seats: vec![Seat::default(); P::LANES],
        live: P::NONE,
        holding: P::NONE,
        searches,
        started: 0,
        branches: Vec::new(),
        limit,
        shares,
        step: 0,
        wasted: 0,
        clock: 0.0,
    };
    kernel!({
        while searcher.refill() {
            searcher.step();
        }
    })
}

struct Planes<P> {
    descent: Descent<P>,
    /// The latest solution of each lane.
    solutions: Grids<P>,
    /// Grids on their way into lanes or out.
    transit: Grids<P>,
}

impl<P: Plane> Planes<P> {
    const EMPTY: Self =
        Planes { descent: Descent::EMPTY, solutions: Grids::EMPTY, transit: Grids::EMPTY };
}

/// Which search a lane works for, and since when.
#[derive(Clone, Copy, Default)]
struct Seat {
    search: usize,
    clock: f64,
}

struct Searcher<'a, P> {
    planes: &'a mut Planes<P>,
    seats: Vec<Seat>,
    live: P,
    /// The lanes with a solution that their search has not been given yet.
    holding: P,
    searches: &'a mut [SearchTask],
    /// The number of searches that have had a lane.
    started: usize,
    /// Parts of searches that were split, each as the grid that it starts from.
    branches: Vec<(usize, PackedGrid)>,
    limit: u64,
    shares: &'a mut Shares,
    step: u32,
    /// The steps that lanes have spent idle since the last refill.
    wasted: usize,
    /// The share of a lane that has been live from the start.
    clock: f64,
}

impl<P: Plane> Searcher<'_, P> {
    #[inline(always)]
    fn step(&mut self) {
        let state = self.planes.descent.propagate::<3>(self.live);
        self.clock += f64::from(self.shares.lap(self.live.count()));
        let satisfied = self.count_solutions(state.solved);
        for lane in state.too_deep.lanes() {
            self.searches[self.seats[lane].search].abandoned = true;
        }
        self.retire(satisfied | state.too_deep | state.exhausted);
        self.planes.descent.branch(&state, self.live);
        self.step = self.step.wrapping_add(1);
        if self.step.is_multiple_of(STEPS_PER_REVIEW) {
            self.review();
        }
        if !self.has_waiting() && self.live.count() <= P::LANES / 2 && self.step.is_multiple_of(2) {
            self.split(self.live & self.planes.descent.trail.has_pending());
        }
    }

    /// Saves and counts solutions, and returns the lanes whose search needs no more.
    #[inline(always)]
    fn count_solutions(&mut self, solved: P) -> P {
        let mut satisfied = P::NONE;
        if solved.any() {
            let Planes { descent: Descent { board, .. }, solutions, .. } = &mut *self.planes;
            board.candidates.write_grids(solved, &board.settled, solutions);
            self.holding |= solved;
        }
        for lane in solved.lanes() {
            let search = &mut self.searches[self.seats[lane].search];
            (search.count, search.barren_steps) = (search.count + 1, 0);
            if search.is_over(self.limit) {
                satisfied.insert(lane);
            }
        }
        satisfied
    }

    #[inline(always)]
    fn retire(&mut self, lanes: P) {
        for lane in (lanes & self.live).lanes() {
            let seat = self.seats[lane];
            self.shares.charge(self.searches[seat.search].owner, (self.clock - seat.clock) as f32);
        }
        self.live &= !lanes;
    }

    #[inline(always)]
    fn review(&mut self) {
        let mut over = P::NONE;
        for lane in self.live.lanes() {
            let search = &mut self.searches[self.seats[lane].search];
            search.barren_steps += STEPS_PER_REVIEW;
            search.abandoned |= search.barren_steps > STEP_BUDGET && search.count < self.limit;
            if search.is_over(self.limit) {
                over.insert(lane);
            }
        }
        self.retire(over);
    }

    /// Turns the current state and each untried guess of some lanes into branches, so that the last
    /// deep searches fill the idle lanes.
    #[inline(always)]
    fn split(&mut self, mut lanes: P) {
        self.retire(lanes);
        let Planes { descent: Descent { board, trail, .. }, transit, .. } = &mut *self.planes;
        while lanes.any() {
            board.candidates.write_grids(lanes, &board.settled, transit);
            let grids = transit.unload();
            for lane in lanes.lanes() {
                self.branches.push((self.seats[lane].search, PackedGrid(grids.get(lane))));
            }
            lanes &= trail.has_pending();
            trail.advance(board, &[P::NONE; 81], lanes);
        }
    }

    #[inline(always)]
    fn has_waiting(&self) -> bool {
        self.started < self.searches.len() || !self.branches.is_empty()
    }

    /// Gives idle lanes new work when that is worth it, and says whether any lane has work.
    #[inline(always)]
    fn refill(&mut self) -> bool {
        let idle = !self.live;
        self.wasted += idle.count();
        if !self.live.any() || (self.has_waiting() && self.wasted >= P::LANES / REFILLS_PER_STEP) {
            self.wasted = 0;
            self.hand_over_solutions();
            self.seat(idle);
        }
        self.live.any()
    }

    #[inline(always)]
    fn hand_over_solutions(&mut self) {
        let lanes = self.holding & !self.live;
        if lanes.any() {
            self.planes.transit = self.planes.solutions;
            let solutions = self.planes.transit.unload();
            for lane in lanes.lanes() {
                self.searches[self.seats[lane].search].grid = PackedGrid(solutions.get(lane));
            }
            self.holding &= !lanes;
        }
    }

    #[inline(always)]
    fn seat(&mut self, idle: P) {
        let Planes { descent, transit, .. } = &mut *self.planes;
        let (mut seated, mut loader) = (P::NONE, transit.loader());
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
            self.seats[lane] = Seat { search, clock: self.clock };
            loader.put(lane, &clues.0);
            seated.insert(lane);
        }
        if seated.any() {
            loader.finish();
            descent.start(seated, transit);
            self.live |= seated;
        }
    }
}
