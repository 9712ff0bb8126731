//! Dealing a split's rows into its parts.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};

use super::classify::{Class, Inexact};
use super::{By, Curator};
use crate::board::Shape;
use crate::board::equivalence::Fingerprint;
use crate::board::equivalence::Split;
use crate::engine::{Job, Status};
use crate::files::error::Error;
use crate::files::read::Batch;
use crate::support::progress::{Progress, Warning};

/// The rows whose solutions a split by puzzle compares. That doubles their time, and a collection that
/// reuses solutions shows it early.
const ROWS_COMPARED: u64 = 250_000;

/// What a worker finds out about a batch.
#[derive(Default)]
pub struct Classes {
    by_row: Vec<Class>,
    /// The class of each puzzle's solution, if that is unique and is still to be compared.
    of_solutions: Vec<Option<Fingerprint>>,
}

/// Finds the classes of batches, in any order.
pub struct Classifier<'a> {
    curator: &'a Curator,
    compares_solutions: AtomicBool,
}

/// Gives the rows their parts, in order.
pub struct Dealer<'a> {
    classifier: &'a Classifier<'a>,
    split: &'a Split,
    progress: &'a dyn Progress,
    /// The part in which each class of solutions first came.
    first_parts: HashMap<u128, usize>,
    compared: u64,
    /// The rows whose solution first came in another part.
    shared: u64,
}

impl<'a> Classifier<'a> {
    pub fn new(curator: &'a Curator) -> Classifier<'a> {
        Classifier { curator, compares_solutions: (curator.by == By::Puzzle).into() }
    }

    pub fn classify(&self, batch: &Batch) -> Result<Classes, Error> {
        let mut classes = Classes::default();
        classes.by_row.extend(self.curator.classify(batch, Inexact::Accept)?);
        // Smaller boards have too few solutions to keep apart, and larger ones are slow to solve.
        let is_classic = batch.puzzles().shape() == Shape::CLASSIC;
        if is_classic && self.compares_solutions.load(Ordering::Relaxed) {
            let verdicts = self.curator.engine.run(Job::solve(), batch.puzzles());
            let solved = verdicts.statuses().iter().zip(verdicts.solutions().iter());
            let class =
                |(&status, grid)| (status == Status::Unique).then(|| Fingerprint::of(&grid));
            classes.of_solutions.extend(solved.map(class));
        }
        Ok(classes)
    }

    pub fn dealer(&'a self, split: &'a Split, progress: &'a dyn Progress) -> Dealer<'a> {
        Dealer {
            classifier: self,
            split,
            progress,
            first_parts: HashMap::new(),
            compared: 0,
            shared: 0,
        }
    }
}

impl Dealer<'_> {
    /// For each part, the indices of the batch's rows that go there. A last list has the bad rows.
    pub fn deal(&mut self, batch: &Batch, classes: Classes) -> Vec<Vec<usize>> {
        let bad = self.split.part_count();
        let mut rows_by_part = vec![Vec::new(); bad + 1];
        for (index, (row, class)) in batch.rows().zip(classes.by_row).enumerate() {
            match class.map(|class| self.split.part_of(class)) {
                Ok(part) => {
                    rows_by_part[part].push(index);
                    let solution =
                        row.position().ok().and_then(|at| *classes.of_solutions.get(at)?);
                    solution.into_iter().for_each(|solution| self.compare(solution, part));
                }
                Err(note) => {
                    self.progress.warn(&row.left_out(note));
                    rows_by_part[bad].push(index);
                }
            }
        }
        rows_by_part
    }

    /// Warns if solutions cross the parts.
    pub fn finish(self) {
        if self.shared > 0 {
            self.progress
                .warn(&Warning::SharedSolutions { rows: self.shared, among: self.compared });
        }
    }

    fn compare(&mut self, solution: Fingerprint, part: usize) {
        if self.compared == ROWS_COMPARED {
            return self.classifier.compares_solutions.store(false, Ordering::Relaxed);
        }
        self.compared += 1;
        self.shared += u64::from(*self.first_parts.entry(solution.key()).or_insert(part) != part);
    }
}
