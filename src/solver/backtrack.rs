//! The depth-first search that counts solutions one puzzle at a time, for any kind of board.
//!
//! On a sparse board, an unlucky early guess can trap a search for minutes. So a search that takes
//! more than a *cutoff* of steps without finding a solution starts again. The tree breaks its ties
//! differently each time, and the cutoff doubles, so that the search does finish in the end. A step is
//! one node of the tree.

use super::grading::Found;

/// The number of steps between two checks for cancellation.
const STEPS_PER_CHECK: u64 = 256;

/// What a kind of board supplies: its propagation and its guesses.
pub trait Tree {
    type State: Clone;
    type Guess;
    type Guesses: IntoIterator<Item = Self::Guess>;
    type Solution;

    /// Whether each new solution gives the search its whole budget again.
    const RENEWS_BUDGET: bool;

    /// The steps without a solution after which attempt number `attempt`, from 0, gives way to the next.
    fn cutoff(&self, attempt: u32) -> u64;

    /// Draws the consequences of a state. Returns false on a contradiction.
    fn propagate(state: &mut Self::State) -> bool;

    /// Guesses of which exactly one is true in any solution, or `None` if the state is solved.
    fn guesses(&mut self, state: &Self::State) -> Option<Self::Guesses>;

    /// Makes a guess. Returns false if that is a contradiction already.
    fn assume(state: &mut Self::State, guess: Self::Guess) -> bool;

    fn solution(&self, solved: &Self::State) -> Self::Solution;
}

/// A search gives up after `steps`, or once its run is cancelled.
#[derive(Clone, Copy)]
pub struct Budget<'a> {
    pub steps: u64,
    pub is_cancelled: &'a dyn Fn() -> bool,
}

impl From<u64> for Budget<'_> {
    fn from(steps: u64) -> Self {
        Budget { steps, is_cancelled: &|| false }
    }
}

/// Counts the solutions below `root` up to `limit`, unless it runs out of `budget`.
pub fn count_solutions<T: Tree>(
    tree: T,
    root: &T::State,
    limit: u64,
    budget: Budget,
) -> Found<T::Solution> {
    let mut search = Search {
        tree,
        limit,
        budget,
        steps_left: budget.steps,
        found: Found::default(),
        attempt: Attempt::default(),
    };
    for number in 0.. {
        search.attempt = Attempt { cutoff: search.tree.cutoff(number), ..Attempt::default() };
        match search.visit(root.clone()) {
            Ok(()) | Err(Stop::LimitReached) => break,
            Err(Stop::OutOfBudget) => return Found { gave_up: true, ..search.found },
            Err(Stop::CutoffReached) => {}
        }
    }
    search.found
}

struct Search<'a, T: Tree> {
    tree: T,
    limit: u64,
    budget: Budget<'a>,
    steps_left: u64,
    /// The most solutions that any attempt has found.
    found: Found<T::Solution>,
    attempt: Attempt,
}

/// Each attempt counts from zero, so that no solution is counted twice.
#[derive(Default)]
struct Attempt {
    count: u64,
    cutoff: u64,
    steps_since_solution: u64,
}

/// Why an attempt did not run to its end.
enum Stop {
    LimitReached,
    CutoffReached,
    OutOfBudget,
}

impl<T: Tree> Search<'_, T> {
    fn visit(&mut self, mut state: T::State) -> Result<(), Stop> {
        self.steps_left = self.steps_left.checked_sub(1).ok_or(Stop::OutOfBudget)?;
        if self.steps_left.is_multiple_of(STEPS_PER_CHECK) && (self.budget.is_cancelled)() {
            return Err(Stop::OutOfBudget);
        }
        self.attempt.steps_since_solution += 1;
        if self.attempt.steps_since_solution > self.attempt.cutoff {
            return Err(Stop::CutoffReached);
        }
        if !T::propagate(&mut state) {
            return Ok(());
        }
        let Some(guesses) = self.tree.guesses(&state) else { return self.count(&state) };
        guesses.into_iter().try_for_each(|guess| {
            let mut branch = state.clone();
            if T::assume(&mut branch, guess) { self.visit(branch) } else { Ok(()) }
        })
    }

    fn count(&mut self, solved: &T::State) -> Result<(), Stop> {
        self.attempt.count += 1;
        self.attempt.steps_since_solution = 0;
        if self.attempt.count > self.found.count {
            self.found.count = self.attempt.count;
            if T::RENEWS_BUDGET {
                self.steps_left = self.budget.steps;
            }
        }
        self.found.solution.get_or_insert_with(|| self.tree.solution(solved));
        if self.attempt.count < self.limit { Ok(()) } else { Err(Stop::LimitReached) }
    }
}
