//! A job on the one-puzzle engine.

use std::time::Instant;

use super::{Digging, Engine, Job};
use crate::board::Grid;
use crate::single;
use crate::verdict::{Status, Technique, Verdict};

pub fn run(engine: &Engine, job: Job, puzzles: &[Grid], verdicts: &mut Vec<Verdict>) -> Vec<f32> {
    let timed = |puzzle: &Grid| {
        let start = Instant::now();
        verdicts.push(verdict(job, puzzle, engine.budget(puzzle.shape())));
        start.elapsed().as_secs_f32() * 1e9
    };
    puzzles.iter().map(timed).collect()
}

pub fn verdict(job: Job, puzzle: &Grid, budget: u64) -> Verdict {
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
            verdict.bingos = (job == Job::Grade).then(|| single::least_bingos(&end, solution));
        }
        _ => {}
    }
    verdict
}

pub fn add_smallest_solution(puzzle: &Grid, verdict: &mut Verdict, budget: u64) {
    if verdict.status == Status::Multiple {
        verdict.solution = single::smallest_solution(puzzle, budget);
    }
}

pub fn dig(top: Option<Technique>, dig: &mut impl Digging) {
    let mut was_within = true;
    while dig.remove_next(was_within).is_some() {
        was_within = is_within(top, dig.puzzle());
    }
}

pub fn is_within(top: Option<Technique>, puzzle: &Grid) -> bool {
    match top {
        Some(top) => single::is_solved_by(top, puzzle),
        None => single::search(puzzle, 2, u64::MAX).count == 1,
    }
}
