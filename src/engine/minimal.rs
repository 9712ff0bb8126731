//! Whether a puzzle is *minimal*: it is unique, and would not be without any one of its clues.

use super::{Engine, Job, Status, Verdicts};
use crate::board::Grids;
use crate::support::progress::{Cancelled, Progress};

/// A puzzle whose answer is not known yet.
struct Open {
    position: usize,
    /// The clues before this cell have been tried.
    next_cell: usize,
}

impl Engine {
    /// Whether each unique puzzle is minimal. There is no answer if a search runs out of its steps,
    /// unless another search finds a clue that can go.
    ///
    /// Each round takes the next clue out of every open puzzle, and solves them as one batch. Most
    /// puzzles that are not minimal drop out in the first few rounds.
    pub(super) fn find_minimal(
        &self,
        puzzles: &Grids,
        statuses: &[Status],
        progress: &dyn Progress,
    ) -> Result<Vec<Option<bool>>, Cancelled> {
        let mut answers =
            Vec::from_iter(statuses.iter().map(|&it| (it == Status::Unique).then_some(true)));
        let unique = (0..puzzles.len()).filter(|&position| answers[position].is_some());
        let mut open = Vec::from_iter(unique.map(|position| Open { position, next_cell: 0 }));
        let (mut trials, mut verdicts) = (Grids::default(), Verdicts::default());
        while !open.is_empty() {
            trials.reset(puzzles.shape());
            open.retain_mut(|puzzle| puzzle.push_next_trial(puzzles, &mut trials));
            self.run_into(Job::solve(), &trials, &mut verdicts, progress)?;
            for (puzzle, status) in open.iter().zip(verdicts.statuses()) {
                match status {
                    Status::Unique => answers[puzzle.position] = Some(false),
                    Status::Unknown => answers[puzzle.position] = None,
                    _ => {}
                }
            }
            open.retain(|puzzle| answers[puzzle.position] != Some(false));
        }
        Ok(answers)
    }
}

impl Open {
    /// Appends the puzzle without its next clue, and says whether it had one.
    fn push_next_trial(&mut self, puzzles: &Grids, trials: &mut Grids) -> bool {
        let numbers = puzzles.numbers_at(self.position);
        let Some(cell) = (self.next_cell..numbers.len()).find(|&cell| numbers[cell] != 0) else {
            return false;
        };
        self.next_cell = cell + 1;
        trials.push_numbers(Some(numbers));
        trials.numbers_at_mut(trials.len() - 1)[cell] = 0;
        true
    }
}
