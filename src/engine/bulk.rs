//! A job on the lane engine. What lanes cannot finish goes to the one-puzzle engine.

use super::{Job, alone};
use crate::board::Grid;
use crate::lanes::{Climbed, Kernels, PackedGrid, SearchTask, Shares};
use crate::verdict::{Bingos, FirstClimb, Found, Verdict};

pub fn run(kernels: Kernels, job: Job, puzzles: &[Grid], verdicts: &mut Vec<Verdict>) -> Vec<f32> {
    let mut shares = Shares::new(puzzles.len());
    let mut bulk = Bulk { kernels, job, puzzles, shares: &mut shares };
    match job {
        Job::Solve { any, .. } => bulk.solve(any, verdicts),
        Job::Climb | Job::Grade => bulk.grade(verdicts),
    }
    shares.finish()
}

#[inline]
fn pack(grid: &Grid) -> PackedGrid {
    PackedGrid::new(grid.as_classic().expect("only 9x9 puzzles go to lanes"))
}

fn searches(puzzles: &[Grid]) -> Vec<SearchTask> {
    puzzles
        .iter()
        .enumerate()
        .map(|(owner, puzzle)| SearchTask::new(owner as u32, pack(puzzle)))
        .collect()
}

fn climbs(puzzles: &[Grid]) -> Vec<Climbed> {
    puzzles
        .iter()
        .map(|puzzle| Climbed { clues: pack(puzzle), climb: FirstClimb::default(), solution: None })
        .collect()
}

struct Bulk<'a> {
    kernels: Kernels,
    job: Job,
    puzzles: &'a [Grid],
    shares: &'a mut Shares,
}

impl Bulk<'_> {
    fn solve(&mut self, any: bool, verdicts: &mut Vec<Verdict>) {
        let mut searches = searches(self.puzzles);
        (self.kernels.search)(&mut searches, self.job.search_limit(), self.shares);
        verdicts.extend(searches.iter().map(|search| self.verdict_of(search)));
        if any {
            for (owner, verdict) in (0..).zip(verdicts) {
                self.shares.time(owner, || {
                    alone::add_smallest_solution(&self.puzzles[owner as usize], verdict, u64::MAX)
                });
            }
        }
    }

    #[inline]
    fn verdict_of(&mut self, search: &SearchTask) -> Verdict {
        let puzzle = &self.puzzles[search.owner as usize];
        if search.abandoned {
            return self.shares.time(search.owner, || {
                alone::verdict(self.job, puzzle, u64::MAX, Some(self.kernels))
            });
        }
        let solution = (search.count > 0).then(|| search.grid.to_grid());
        Verdict::of_search(
            puzzle,
            Found { count: search.count, solution, gave_up: false },
            self.job.count_limit(),
        )
    }

    /// A puzzle that the first climb solves is unique, so only the others are searched.
    fn grade(&mut self, verdicts: &mut Vec<Verdict>) {
        let mut climbs = climbs(self.puzzles);
        let mut stalls = (self.kernels.first_climbs)(&mut climbs, self.shares);

        let unsolved = (0..).zip(&climbs).filter(|(_, climbed)| climbed.solution.is_none());
        let mut searches: Vec<SearchTask> =
            unsolved.map(|(owner, climbed)| SearchTask::new(owner, climbed.clues)).collect();
        (self.kernels.search)(&mut searches, self.job.search_limit(), self.shares);

        let mut searched = searches.iter();
        let no_bingos = (self.job == Job::Grade).then_some(Bingos::Zero);
        verdicts.extend(climbs.iter().filter_map(|climbed| match climbed.solution {
            Some(solution) => Some(Verdict::of_climb(solution.to_grid(), climbed.climb, no_bingos)),
            None => Some(self.verdict_of(searched.next()?)),
        }));

        // A puzzle that went to the one-puzzle engine has its grade already.
        let mut solutions =
            vec![PackedGrid::default(); if stalls.is_empty() { 0 } else { verdicts.len() }];
        stalls.retain(|stall| {
            let (puzzle, verdict) = (stall.puzzle as usize, &mut verdicts[stall.puzzle as usize]);
            let Some(solution) = verdict.solution().filter(|_| verdict.climb.is_none()) else {
                return false;
            };
            (solutions[puzzle], verdict.climb) = (pack(solution), Some(climbs[puzzle].climb));
            true
        });
        if self.job == Job::Grade {
            let bingos = self.kernels.count_bingos(&stalls, &solutions, self.shares);
            stalls.iter().for_each(|stall| {
                verdicts[stall.puzzle as usize].bingos = Some(bingos[stall.puzzle as usize])
            });
        }
    }
}
