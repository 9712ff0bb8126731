//! A job on the one-puzzle engine.

use std::time::Instant;

use super::Job;
use crate::board::Grid;
use crate::single;
use crate::verdict::{Status, Verdict};

pub fn run(job: Job, puzzles: &[Grid], verdicts: &mut Vec<Verdict>) -> Vec<f32> {
    let timed = |puzzle| {
        let start = Instant::now();
        verdicts.push(verdict(job, puzzle));
        start.elapsed().as_secs_f32() * 1e9
    };
    puzzles.iter().map(timed).collect()
}

pub fn verdict(job: Job, puzzle: &Grid) -> Verdict {
    let mut verdict =
        Verdict::of_search(puzzle, single::search(puzzle, job.search_limit()), job.count_limit());
    match (job, &verdict.solution) {
        (Job::Solve { any: true, .. }, _) => add_smallest_solution(puzzle, &mut verdict),
        (Job::Climb | Job::Grade, Some(solution)) => {
            let (climb, end) = single::first_climb(puzzle);
            verdict.climb = Some(climb);
            verdict.bingos = (job == Job::Grade).then(|| single::least_bingos(&end, solution));
        }
        _ => {}
    }
    verdict
}

pub fn add_smallest_solution(puzzle: &Grid, verdict: &mut Verdict) {
    if verdict.status == Status::Multiple {
        verdict.solution = single::smallest_solution(puzzle);
    }
}
