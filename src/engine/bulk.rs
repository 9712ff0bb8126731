//! Solving and grading on the lane engine. What lanes cannot finish goes to the one-puzzle engine.

use super::{Grading, Job, Status, Verdicts, alone};
use crate::board::Grid;
use crate::grading::{Bingos, FirstClimb};
use crate::lanes::{Climbed, Goal, Kernels, PackedGrid, SearchEnd, SearchTask, Shares};
use crate::progress::Cancelled;
use crate::single::{self, Budget};

/// `budget` is that of the puzzles which go to the one-puzzle engine.
pub fn run(
    kernels: Kernels,
    job: Job,
    puzzles: &[[u8; 81]],
    verdicts: &mut Verdicts,
    budget: Budget,
) -> Result<(), Cancelled> {
    let mut bulk = Bulk { kernels, job, puzzles, budget, shares: Shares::new(puzzles.len()) };
    match job.grading {
        Grading::None => bulk.solve(verdicts)?,
        Grading::FirstClimb | Grading::Whole => bulk.grade(verdicts)?,
    }
    if job.any {
        bulk.add_smallest_solutions(verdicts)?;
    }
    verdicts.nanos = bulk.shares.finish();
    Ok(())
}

struct Bulk<'a> {
    kernels: Kernels,
    job: Job,
    puzzles: &'a [[u8; 81]],
    budget: Budget<'a>,
    shares: Shares,
}

impl Bulk<'_> {
    fn solve(&mut self, verdicts: &mut Verdicts) -> Result<(), Cancelled> {
        let owners = 0..self.puzzles.len() as u32;
        let mut searches = Vec::from_iter(owners.map(|owner| self.new_search(owner)));
        self.count_solutions(&mut searches)?;
        searches.iter().for_each(|search| self.push_result(search, verdicts));
        Ok(())
    }

    fn search(&mut self, searches: &mut [SearchTask], goal: Goal) -> Result<(), Cancelled> {
        (self.kernels.search)(searches, goal, &mut self.shares, self.budget.is_cancelled)
    }

    #[inline]
    fn new_search(&self, owner: u32) -> SearchTask {
        SearchTask::new(owner, PackedGrid::new(&self.puzzles[owner as usize]))
    }

    fn count_solutions(&mut self, searches: &mut [SearchTask]) -> Result<(), Cancelled> {
        let limit = self.job.search_limit();
        self.search(searches, Goal::Count(limit))?;

        let is_incomplete =
            |search: &&mut SearchTask| search.end(Goal::Count(limit)) == SearchEnd::Incomplete;
        let incomplete = Vec::from_iter(searches.iter_mut().filter(is_incomplete));
        if !incomplete.is_empty() {
            let mut again = Vec::from_iter(incomplete.iter().map(|it| self.new_search(it.owner)));
            self.search(&mut again, Goal::CountAll(limit))?;
            incomplete.into_iter().zip(again).for_each(|(search, again)| *search = again);
        }
        Ok(())
    }

    fn add_smallest_solutions(&mut self, verdicts: &mut Verdicts) -> Result<(), Cancelled> {
        let several = (0..).zip(&verdicts.statuses).filter(|&(_, &it)| it == Status::Multiple);
        let mut searches = Vec::from_iter(several.map(|(owner, _)| self.new_search(owner)));
        self.search(&mut searches, Goal::Smallest)?;
        for search in searches {
            let position = search.owner as usize;
            let alone =
                || single::smallest_solution(&Grid::classic(self.puzzles[position]), self.budget);
            let smallest = match search.end(Goal::Smallest) {
                SearchEnd::Finished => search.grid.to_grid(),
                // It has solutions, so only cancellation can leave it without one.
                _ => self.shares.time(search.owner, alone).ok_or(Cancelled)?,
            };
            verdicts.solutions.set(position, &smallest);
        }
        Ok(())
    }

    #[inline]
    fn push_result(&mut self, search: &SearchTask, verdicts: &mut Verdicts) {
        let puzzle = || Grid::classic(self.puzzles[search.owner as usize]);
        if search.end(Goal::Count(self.job.search_limit())) != SearchEnd::Finished {
            let start_again =
                || alone::verdict(self.job, &puzzle(), self.budget, Some(self.kernels));
            return verdicts.push(&self.shares.time(search.owner, start_again));
        }
        let count = search.count.min(self.job.count_limit());
        match Status::of_search(search.count, false, || puzzle().clash().is_some()) {
            Status::Unique => verdicts.push_unique(&search.grid, count),
            status => verdicts.push_search(status, None, Some(count)),
        }
    }

    /// A puzzle that the first climb solves is unique, so only the others are searched.
    fn grade(&mut self, verdicts: &mut Verdicts) -> Result<(), Cancelled> {
        let start = |puzzle| Climbed {
            clues: PackedGrid::new(puzzle),
            climb: FirstClimb::default(),
            solution: None,
        };
        let mut climbs: Vec<Climbed> = self.puzzles.iter().map(start).collect();
        let mut stalls = (self.kernels.first_climbs)(&mut climbs, &mut self.shares);

        let unsolved = (0..).zip(&climbs).filter(|(_, climbed)| climbed.solution.is_none());
        let mut searches: Vec<SearchTask> =
            unsolved.map(|(owner, climbed)| SearchTask::new(owner, climbed.clues)).collect();
        self.count_solutions(&mut searches)?;

        let (mut searched, one) = (searches.iter(), self.job.count_limit().min(1));
        for climbed in &climbs {
            match &climbed.solution {
                Some(solution) => verdicts.push_unique(solution, one),
                None => self.push_result(searched.next().expect("it was searched"), verdicts),
            }
        }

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
            let solutions = verdicts.solutions.as_classic().expect("lanes hold 9x9 puzzles");
            let solutions: Vec<PackedGrid> = solutions.iter().map(PackedGrid::new).collect();
            let bingos = self.kernels.count_bingos(&stalls, &solutions, &mut self.shares);
            for position in stalls.iter().map(|stall| stall.puzzle as usize) {
                verdicts.bingos[position] = Some(bingos[position]);
            }
        }
        Ok(())
    }
}
