//! A job on the one-puzzle engine.

use std::time::Instant;

use super::{Engine, Job};
use crate::board::Grid;
use crate::lanes::{Kernels, PackedGrid, PackedState, Shares, Stall};
use crate::single::{self, Candidates};
use crate::verdict::{Bingos, Status, Verdict};

pub fn run(engine: &Engine, job: Job, puzzles: &[Grid], verdicts: &mut Vec<Verdict>) -> Vec<f32> {
    let timed = |puzzle: &Grid| {
        let start = Instant::now();
        verdicts.push(verdict(job, puzzle, engine.budget(puzzle.shape()), engine.kernels()));
        start.elapsed().as_secs_f32() * 1e9
    };
    puzzles.iter().map(timed).collect()
}

pub fn verdict(job: Job, puzzle: &Grid, budget: u64, kernels: Option<Kernels>) -> Verdict {
    let mut verdict = Verdict::of_search(
        puzzle,
        single::search(puzzle, job.search_limit(), budget),
        job.count_limit(),
    );
    match (job, &verdict.solution) {
        (Job::Solve { any: true, .. }, _) => add_smallest_solution(puzzle, &mut verdict, budget),
        (Job::Climb | Job::Grade, Some(solution)) => {
            let (climb, end) = single::first_climb(puzzle);
            verdict.climb = Some(climb);
            verdict.bingos = (job == Job::Grade).then(|| least_bingos(&end, solution, kernels));
        }
        _ => {}
    }
    verdict
}

/// Even one puzzle that stalls has enough trials to be worth lanes.
fn least_bingos(end: &Candidates, solution: &Grid, kernels: Option<Kernels>) -> Bingos {
    match kernels.zip(solution.as_classic()).filter(|_| !end.is_settled()) {
        Some((kernels, solution)) => {
            let stall = Stall { puzzle: 0, state: PackedState::new(|cell| end[cell]) };
            kernels.count_bingos(&[stall], &[PackedGrid::new(solution)], &mut Shares::new(1))[0]
        }
        None => single::least_bingos(end, solution),
    }
}

pub fn add_smallest_solution(puzzle: &Grid, verdict: &mut Verdict, budget: u64) {
    if verdict.status == Status::Multiple {
        verdict.solution = single::smallest_solution(puzzle, budget);
    }
}
