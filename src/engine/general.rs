//! Solving on the general solvers, for everything but classic 9x9.

use super::{Engine, Grading, Job, Status, Verdict, Verdicts};
use crate::board::variant::constraints::Constraints;
use crate::board::{Grid, Grids};
use crate::solver::backtrack::Budget;
use crate::solver::general::ladder::plain;
use crate::solver::general::lanes::Work;
use crate::solver::general::{self, Kernels, Solutions, Wanted};
use crate::solver::grading::Found;
use crate::solver::lanes::Shares;
use crate::support::progress::Cancelled;

/// The guesses that a puzzle may make on lanes that it shares, before it is searched alone.
const MOST_SHARED_GUESSES: u64 = 500;
/// Which puzzles share lanes depends on the batch. So lanes are shared only where the budget is so much larger than
/// their share that they finish no puzzle which would be `unknown` alone.
const LEAST_BUDGET_TO_SHARE: u64 = 100 * MOST_SHARED_GUESSES;
const MOST_GUESSES_BEFORE_LADDER: u64 = 500;

impl Engine {
    /// The puzzles must be all classic, or none.
    pub(super) fn run_general(
        &self,
        job: Job,
        puzzles: &Grids,
        verdicts: &mut Verdicts,
        budget: Budget,
    ) -> Result<(), Cancelled> {
        verdicts.resize(puzzles.len(), job.count_limit().min(1));
        let (mut shares, mut alone) =
            (Shares::new(puzzles.len()), Vec::from_iter(0..puzzles.len() as u32));
        if let Some(kernels) =
            self.backend().and_then(Kernels::of).filter(|_| budget.steps >= LEAST_BUDGET_TO_SHARE)
        {
            alone = share_lanes(kernels, job, puzzles, (verdicts, &mut shares), budget)?;
        }
        for position in alone.into_iter().take_while(|_| !(budget.is_cancelled)()) {
            let puzzle = puzzles.grid(position as usize);
            let found = shares.time(position, || self.search(&puzzle, job.search_limit(), budget));
            verdicts.set(position as usize, &Verdict::of_search(&puzzle, found, job.count_limit()));
        }
        verdicts.nanos = shares.finish();
        if job.grading > Grading::None {
            self.add_grades(job, puzzles, verdicts, budget.is_cancelled);
        }
        Ok(())
    }

    /// Counts the solutions of any one puzzle up to `limit`.
    pub(crate) fn search(&self, puzzle: &Grid, limit: u64, budget: Budget) -> Found {
        let found = self.searcher(puzzle, budget)(&start_of(puzzle), Wanted { limit, kept: 1 });
        let solution =
            found.kept.first().map(|numbers| Grid::from_valid_numbers(puzzle.shape(), numbers));
        Found { count: found.count, solution, gave_up: found.gave_up }
    }

    /// Gives each puzzle that has several solutions the smallest of them or, if the job lists them, the first few.
    pub(super) fn add_solutions(
        &self,
        job: Job,
        puzzles: &Grids,
        verdicts: &mut Verdicts,
        budget: Budget,
    ) {
        verdicts
            .listed
            .resize(if job.lists { puzzles.len() } else { 0 }, Grids::new(puzzles.shape()));
        for position in (0..puzzles.len()).take_while(|_| !(budget.is_cancelled)()) {
            if verdicts.statuses[position] != Status::Multiple {
                continue;
            }
            let (puzzle, count) =
                (puzzles.grid(position), if job.lists { job.count_limit() } else { 1 });
            match general::smallest(
                &mut start_of(&puzzle),
                count,
                &mut self.searcher(&puzzle, budget),
            ) {
                Some(smallest) => {
                    verdicts.solutions.numbers_at_mut(position).copy_from_slice(&smallest[0]);
                    if let Some(listed) = verdicts.listed.get_mut(position) {
                        smallest.iter().for_each(|numbers| listed.push_numbers(Some(numbers)));
                    }
                }
                None => verdicts.counts[position] = None,
            }
        }
    }

    /// Searches under a puzzle's rules, from any candidates. Each search has the whole budget.
    fn searcher<'a>(
        &self,
        puzzle: &'a Grid,
        budget: Budget<'a>,
    ) -> impl FnMut(&[u32], Wanted) -> Solutions + use<'a> {
        let (rules, kernels) =
            (puzzle.rules().constraints(puzzle.shape()), self.backend().and_then(Kernels::of));
        move |start, wanted| match kernels {
            Some(kernels) => general::search(kernels, &rules, start, wanted, budget),
            None => search_plainly(puzzle, &rules, start, wanted, budget),
        }
    }
}

/// The plain solver sees too little of a killer or of pencilmarks to finish them. So where it does not soon, it
/// starts again from what the plain ladder leaves.
fn search_plainly(
    puzzle: &Grid,
    rules: &Constraints,
    start: &[u32],
    wanted: Wanted,
    budget: Budget,
) -> Solutions {
    let brief = Budget { steps: budget.steps.min(MOST_GUESSES_BEFORE_LADDER), ..budget };
    let found = general::plain::search(rules, start, wanted, brief);
    if !found.gave_up || brief.steps == budget.steps {
        return found;
    }
    let rungs = plain::Rules::of(puzzle);
    let mut state = plain::Candidates::new(&rungs, puzzle, budget.is_cancelled);
    state.sets.iter_mut().zip(start).for_each(|(digits, start)| *digits &= start);
    state.climb(|_| {});
    general::plain::search(
        rules,
        &state.sets,
        wanted,
        Budget { steps: budget.steps - brief.steps, ..budget },
    )
}

fn start_of(puzzle: &Grid) -> Vec<u32> {
    puzzle.rules().candidates(puzzle.shape(), puzzle.numbers()).collect()
}

/// Solves the puzzles that can share lanes, and returns the positions of the rest.
fn share_lanes(
    kernels: Kernels,
    job: Job,
    puzzles: &Grids,
    (verdicts, shares): (&mut Verdicts, &mut Shares),
    budget: Budget,
) -> Result<Vec<u32>, Cancelled> {
    let (plans, mut alone) = general::plans(puzzles);
    for (plan, positions) in &plans {
        let (solutions, limit) = (&mut verdicts.solutions, job.search_limit());
        let work = Work {
            plan,
            puzzles,
            positions,
            solutions,
            limit,
            most_guesses: MOST_SHARED_GUESSES,
            shares,
            is_cancelled: budget.is_cancelled,
        };
        let counts = kernels.count(work)?;
        for (&position, count) in
            positions.iter().zip(counts).filter(|&(_, count)| count != Some(1))
        {
            let Some(count) = count else {
                alone.push(position);
                continue;
            };
            let status = Status::of_search(count, false, || {
                puzzles.grid(position as usize).clash().is_some()
            });
            verdicts.set_not_unique(position as usize, status, Some(count.min(job.count_limit())));
        }
    }
    Ok(alone)
}
