//! The size of a puzzle's smallest *backdoor*: a set of cells whose right digits let singles finish it.

use super::{Engine, Status, Verdicts};
use crate::board::Grids;
use crate::solver::lanes::PackedGrid;
use crate::solver::scalar;
use crate::support::progress::{Cancelled, Progress};

/// The trials that go to the lanes together. More would waste work on puzzles that have their answer.
const TRIALS_ON_LANES: usize = 2048;

impl Engine {
    /// The size for each unique puzzle, unless its trials outnumber the steps that a search may take.
    ///
    /// It tries every set of no cells, then of one, and so on, among the cells that singles leave open.
    pub(super) fn find_backdoors(
        &self,
        puzzles: &Grids,
        verdicts: &Verdicts,
        progress: &dyn Progress,
    ) -> Result<Vec<Option<u8>>, Cancelled> {
        let mut stalled = puzzles.clone();
        self.fill_singles(&mut stalled);
        let unique = (0..puzzles.len()).filter(|&at| verdicts.statuses[at] == Status::Unique);
        let mut open = Vec::from_iter(unique.map(|at| (at, self.budget(puzzles.shape()))));
        let mut trials = Trials::new(self, puzzles);
        let mut size = 0;
        while !open.is_empty() {
            for (position, steps_left) in &mut open {
                let start = stalled.numbers_at(*position);
                let blanks = Vec::from_iter((0..start.len()).filter(|&cell| start[cell] == 0));
                let mut chosen = Vec::from_iter(0..usize::from(size));
                let mut has_more = true;
                while has_more && *steps_left > 0 && trials.sizes[*position].is_none() {
                    let solution = verdicts.solutions.numbers_at(*position);
                    let guesses = chosen.iter().map(|&at| (blanks[at], solution[blanks[at]]));
                    trials.push(*position, start, guesses);
                    if trials.is_full() {
                        trials.run(size, progress)?;
                    }
                    *steps_left -= 1;
                    has_more = next_combination(&mut chosen, blanks.len());
                }
            }
            trials.run(size, progress)?;
            open.retain(|&(at, steps_left)| trials.sizes[at].is_none() && steps_left > 0);
            size += 1;
        }
        Ok(trials.sizes)
    }

    /// Fills naked and hidden singles in each grid until none is left. A grid that has no solution is
    /// left with no meaning.
    fn fill_singles(&self, grids: &mut Grids) {
        if let Some((kernels, grids)) = self.kernels().zip(grids.as_classic_mut()) {
            let mut packed = Vec::from_iter(grids.iter().map(PackedGrid::new));
            (kernels.fill_singles)(&mut packed);
            packed.iter().zip(grids).for_each(|(packed, numbers)| packed.unpack(numbers));
            return;
        }
        for position in 0..grids.len() {
            grids.set(position, &scalar::with_singles_filled(&grids.grid(position)));
        }
    }
}

/// The grids with guesses that wait to be tried, and the sizes that earlier ones have shown.
struct Trials<'a> {
    engine: &'a Engine,
    grids: Grids,
    /// The position of the puzzle that each is a trial of.
    owners: Vec<usize>,
    sizes: Vec<Option<u8>>,
}

impl<'a> Trials<'a> {
    fn new(engine: &'a Engine, puzzles: &Grids) -> Trials<'a> {
        let (grids, sizes) = (Grids::new(puzzles.shape()), vec![None; puzzles.len()]);
        Trials { engine, grids, owners: Vec::new(), sizes }
    }

    fn push(&mut self, owner: usize, start: &[u8], guesses: impl Iterator<Item = (usize, u8)>) {
        self.grids.push_numbers(Some(start));
        let numbers = self.grids.numbers_at_mut(self.owners.len());
        guesses.for_each(|(cell, number)| numbers[cell] = number);
        self.owners.push(owner);
    }

    /// Without lanes, nothing is gained by waiting.
    fn is_full(&self) -> bool {
        let has_lanes = self.engine.kernels().zip(self.grids.as_classic()).is_some();
        !has_lanes || self.owners.len() == TRIALS_ON_LANES
    }

    /// Tries the waiting grids, each of which has `size` guesses.
    fn run(&mut self, size: u8, progress: &dyn Progress) -> Result<(), Cancelled> {
        self.engine.fill_singles(&mut self.grids);
        for (trial, owner) in self.owners.drain(..).enumerate() {
            if !self.grids.numbers_at(trial).contains(&0) {
                self.sizes[owner] = Some(size);
            }
        }
        self.grids.reset(self.grids.shape());
        if progress.is_cancelled() { Err(Cancelled) } else { Ok(()) }
    }
}

/// Moves on to the next ascending choice among `0..count`, and says whether there was one.
fn next_combination(chosen: &mut [usize], count: usize) -> bool {
    let size = chosen.len();
    let Some(last_free) = (0..size).rfind(|&at| chosen[at] + size - at < count) else {
        return false;
    };
    let first = chosen[last_free] + 1;
    chosen[last_free..].iter_mut().zip(first..).for_each(|(item, value)| *item = value);
    true
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_combination_comes_once() {
        let (mut chosen, mut all) = (vec![0, 1], vec![vec![0, 1]]);
        while next_combination(&mut chosen, 4) {
            all.push(chosen.clone());
        }
        assert_eq!(all, [[0, 1], [0, 2], [0, 3], [1, 2], [1, 3], [2, 3]]);
        assert!(!next_combination(&mut [], 4));
    }
}
