//! Solving and grading on the lane engine. What lanes cannot finish goes to the one-puzzle engine.

use super::{Grading, Job, Status, Verdicts, alone};
use crate::board::Grid;
use crate::solver::backtrack::Budget;
use crate::solver::grading::{Bingos, FirstClimb};
use crate::solver::lanes::{
    Climbed, Goal, Kernels, PackedGrid, SearchEnd, SearchGrids, SearchTask, Shares,
};
use crate::solver::scalar;
use crate::support::progress::Cancelled;

/// `budget` is that of the puzzles which go to the one-puzzle engine.
pub fn run(
    kernels: Kernels,
    job: Job,
    puzzles: &[[u8; 81]],
    verdicts: &mut Verdicts,
    budget: Budget,
) -> Result<(), Cancelled> {
    verdicts.resize(puzzles.len(), job.count_limit().min(1));
    let mut bulk =
        Bulk { kernels, job, puzzles, verdicts, budget, shares: Shares::new(puzzles.len()) };
    match job.grading {
        Grading::None => bulk.solve(0..puzzles.len() as u32)?,
        Grading::FirstClimb | Grading::Whole => bulk.grade()?,
    }
    if job.any {
        bulk.add_smallest_solutions()?;
    }
    bulk.verdicts.nanos = bulk.shares.finish();
    Ok(())
}

struct Bulk<'a> {
    kernels: Kernels,
    job: Job,
    puzzles: &'a [[u8; 81]],
    /// Each puzzle counts as unique until a search finds otherwise.
    verdicts: &'a mut Verdicts,
    budget: Budget<'a>,
    shares: Shares,
}

impl Bulk<'_> {
    /// Finds the status, solution and count of the puzzles at some positions.
    fn solve(&mut self, positions: impl Iterator<Item = u32>) -> Result<(), Cancelled> {
        let (limit, mut incomplete) = (self.job.search_limit(), Vec::new());
        for search in self.search(positions, Goal::Count(limit))? {
            match search.end(Goal::Count(limit)) {
                SearchEnd::Incomplete => incomplete.push(search.owner),
                end => self.record(&search, end),
            }
        }
        for search in self.search(incomplete.into_iter(), Goal::CountAll(limit))? {
            self.record(&search, search.end(Goal::CountAll(limit)));
        }
        Ok(())
    }

    fn search(
        &mut self,
        positions: impl Iterator<Item = u32>,
        goal: Goal,
    ) -> Result<Vec<SearchTask>, Cancelled> {
        let mut searches = Vec::from_iter(positions.map(SearchTask::new));
        if !searches.is_empty() {
            let grids = SearchGrids {
                puzzles: self.puzzles,
                further_units: &[],
                solutions: solutions_of(self.verdicts),
            };
            (self.kernels.search)(
                &mut searches,
                grids,
                goal,
                &mut self.shares,
                self.budget.is_cancelled,
            )?;
        }
        Ok(searches)
    }

    #[inline]
    fn record(&mut self, search: &SearchTask, end: SearchEnd) {
        let position = search.owner as usize;
        let puzzle = || Grid::classic(self.puzzles[position]);
        if end != SearchEnd::Finished {
            let start_again =
                || alone::verdict(self.job, &puzzle(), self.budget, Some(self.kernels));
            self.verdicts.set(position, &self.shares.time(search.owner, start_again));
        } else if search.count != 1 {
            let status = Status::of_search(search.count, false, || puzzle().clash().is_some());
            self.verdicts.set_not_unique(
                position,
                status,
                Some(search.count.min(self.job.count_limit())),
            );
        }
    }

    fn add_smallest_solutions(&mut self) -> Result<(), Cancelled> {
        let several = (0..).zip(&self.verdicts.statuses).filter(|&(_, &it)| it == Status::Multiple);
        let several = Vec::from_iter(several.map(|(position, _)| position));
        for search in self.search(several.into_iter(), Goal::Smallest)? {
            if search.end(Goal::Smallest) != SearchEnd::Finished {
                let puzzle = Grid::classic(self.puzzles[search.owner as usize]);
                let alone = || scalar::smallest_solution(&puzzle, self.budget);
                // It has solutions, so only cancellation can leave it without one.
                let smallest = self.shares.time(search.owner, alone).ok_or(Cancelled)?;
                self.verdicts.solutions.set(search.owner as usize, &smallest);
            }
        }
        Ok(())
    }

    /// A puzzle that the first climb solves is unique, so only the others are searched.
    fn grade(&mut self) -> Result<(), Cancelled> {
        let start = |puzzle| Climbed {
            clues: PackedGrid::new(puzzle),
            climb: FirstClimb::default(),
            solution: None,
        };
        let mut climbs: Vec<Climbed> = self.puzzles.iter().map(start).collect();
        let mut stalls = (self.kernels.first_climbs)(&mut climbs, &mut self.shares);

        let mut unsolved = Vec::new();
        for ((position, climbed), numbers) in (0..).zip(&climbs).zip(solutions_of(self.verdicts)) {
            match &climbed.solution {
                Some(solution) => solution.unpack(numbers),
                None => unsolved.push(position),
            }
        }
        self.solve(unsolved.into_iter())?;

        let verdicts = &mut *self.verdicts;
        // A puzzle that went to the one-puzzle engine has its grade already.
        verdicts.make_room_for_grades();
        let needs_grade = |verdicts: &Verdicts, position: usize| {
            verdicts.statuses[position] == Status::Unique && verdicts.climbs[position].is_none()
        };
        stalls.retain(|stall| needs_grade(verdicts, stall.puzzle as usize));
        let counts_bingos = self.job.grading == Grading::Whole;
        for (position, climbed) in climbs.iter().enumerate() {
            if needs_grade(verdicts, position) {
                verdicts.climbs[position] = Some(climbed.climb);
                verdicts.bingos[position] = counts_bingos.then_some(Bingos::Zero);
            }
        }
        if counts_bingos && !stalls.is_empty() {
            let solutions = Vec::from_iter(solutions_of(verdicts).iter().map(PackedGrid::new));
            let bingos = self.kernels.count_bingos(&stalls, &solutions, &mut self.shares);
            for position in stalls.iter().map(|stall| stall.puzzle as usize) {
                verdicts.bingos[position] = Some(bingos[position]);
            }
        }
        Ok(())
    }
}

fn solutions_of(verdicts: &mut Verdicts) -> &mut [[u8; 81]] {
    verdicts.solutions.as_classic_mut().expect("lanes hold 9x9 puzzles")
}
