//! Puzzles in, verdicts out. Chooses between the two engines.

mod alone;
mod bulk;

use rayon::prelude::*;

use crate::board::{Grid, Shape};
use crate::lanes::{Backend, Kernels};
use crate::verdict::Verdict;

/// Fewer puzzles than this are done sooner one at a time than in lanes.
const FEWEST_FOR_LANES: usize = 3;
/// The puzzles that a thread takes at a time: enough to keep the rarest stage's lanes busy.
const BATCH: usize = 8192;

/// How much to find out about each puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Job {
    /// The status, the number of solutions up to `limit` and, if `any`, the smallest of several.
    Solve { limit: u64, any: bool },
    /// The solution and the first climb.
    Climb,
    /// The solution and the whole grade.
    Grade,
}

impl Job {
    pub const SOLVE: Job = Job::Solve { limit: 2, any: false };

    pub fn solve(count: Option<u64>, any: bool) -> Job {
        Job::Solve { limit: count.unwrap_or(2), any }
    }

    /// The most solutions that a verdict counts.
    fn count_limit(self) -> u64 {
        if let Job::Solve { limit, .. } = self { limit } else { 2 }
    }

    /// The most that a search looks for. It takes two to tell a status.
    fn search_limit(self) -> u64 {
        self.count_limit().max(2)
    }
}

/// A back end that this processor cannot run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this processor cannot run the {0} back end; it has {available}", available = available_names())]
pub struct UnsupportedBackend(Backend);

fn available_names() -> String {
    Backend::available().map(Backend::name).collect::<Vec<_>>().join(" and ")
}

/// Solves and grades puzzles.
///
/// Work is spread over the current [rayon] pool, and answers keep the order of the puzzles. Speed
/// comes from doing hundreds of puzzles in each instruction, so pass thousands to a call.
#[derive(Clone, Copy, Debug)]
pub struct Engine {
    lanes: Option<(Backend, Kernels)>,
    max_steps: u64,
}

impl Default for Engine {
    fn default() -> Engine {
        Engine::new()
    }
}

impl Engine {
    /// The steps that a search on a board larger than 9x9 may take, unless [`Engine::max_steps`] says otherwise.
    pub(crate) const DEFAULT_MAX_STEPS: u64 = 200_000;

    /// The fastest engine that this processor can run.
    pub fn new() -> Engine {
        let lanes = Backend::ALL.iter().find_map(|&backend| Some((backend, backend.kernels()?)));
        Engine { lanes, ..Engine::one_at_a_time() }
    }

    /// The engine that runs on one back end.
    pub fn with_backend(backend: Backend) -> Result<Engine, UnsupportedBackend> {
        let kernels = backend.kernels().ok_or(UnsupportedBackend(backend))?;
        Ok(Engine { lanes: Some((backend, kernels)), ..Engine::one_at_a_time() })
    }

    /// The engine that takes one puzzle at a time. It is far slower, and shares no solving code with
    /// the lanes, so it gives a second opinion.
    pub fn one_at_a_time() -> Engine {
        Engine { lanes: None, max_steps: Engine::DEFAULT_MAX_STEPS }
    }

    /// Sets the steps that a search on a board larger than 9x9 may take before its status is
    /// [`Unknown`](crate::Status::Unknown). A step is one guess, and the default is 200,000.
    #[must_use]
    pub fn max_steps(self, max_steps: u64) -> Engine {
        Engine { max_steps, ..self }
    }

    pub(crate) fn without_lanes(self) -> Engine {
        Engine { lanes: None, ..self }
    }

    /// The steps that a search on this board may take.
    pub(crate) fn budget(&self, shape: Shape) -> u64 {
        if shape.size() > Shape::CLASSIC.size() { self.max_steps } else { u64::MAX }
    }

    /// The back end in use, unless this is [`Engine::one_at_a_time`].
    pub fn backend(&self) -> Option<Backend> {
        self.lanes.map(|(backend, _)| backend)
    }

    /// The status of each puzzle, and its solution if that is unique.
    pub fn solve(&self, puzzles: &[Grid]) -> Vec<Verdict> {
        self.run_in_parallel(Job::SOLVE, puzzles)
    }

    /// The status of each puzzle and, if it is unique, its solution and grade.
    pub fn grade(&self, puzzles: &[Grid]) -> Vec<Verdict> {
        self.run_in_parallel(Job::Grade, puzzles)
    }

    fn run_in_parallel(&self, job: Job, puzzles: &[Grid]) -> Vec<Verdict> {
        let run_batch = |batch: &[Grid]| {
            let mut verdicts = Vec::new();
            self.run(job, batch, &mut verdicts);
            verdicts
        };
        let batch = puzzles.len().div_ceil(rayon::current_num_threads()).clamp(1, BATCH);
        puzzles.par_chunks(batch).flat_map_iter(run_batch).collect()
    }

    /// Replaces `verdicts` on the calling thread, and returns each puzzle's nanoseconds.
    pub(crate) fn run(&self, job: Job, puzzles: &[Grid], verdicts: &mut Vec<Verdict>) -> Vec<f32> {
        verdicts.clear();
        match self.backend_for(puzzles.iter().map(Grid::shape)).and(self.kernels()) {
            Some(kernels) => bulk::run(kernels, job, puzzles, verdicts),
            None => alone::run(self, job, puzzles, verdicts),
        }
    }

    /// The back end, if the puzzles are many and suit lanes.
    pub(crate) fn backend_for(
        &self,
        mut shapes: impl ExactSizeIterator<Item = Shape>,
    ) -> Option<Backend> {
        let are_many = shapes.len() >= FEWEST_FOR_LANES;
        self.backend().filter(|_| are_many && shapes.all(|shape| shape == Shape::CLASSIC))
    }

    fn kernels(&self) -> Option<Kernels> {
        self.lanes.map(|(_, kernels)| kernels)
    }
}
