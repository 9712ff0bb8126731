//! The library's rule for repeats among shards.

use std::collections::BTreeMap;

use pyo3::prelude::*;
use sudokumill::Settled;

#[pyclass]
pub struct Redraws(sudokumill::Redraws);

/// The redraws once all are known; else the draws that are needed; else the position that has run out.
type Outcome = (Option<BTreeMap<u64, usize>>, Vec<(u64, usize)>, Option<u64>);

#[pymethods]
impl Redraws {
    #[new]
    fn new(repeats: Vec<u64>) -> Redraws {
        Redraws(sudokumill::Redraws::new(repeats))
    }

    fn add_draws(&mut self, position: u64, keys: Vec<u128>, are_all: bool) {
        self.0.add_draws(position, keys, are_all);
    }

    fn add_holder(&mut self, key: u128, position: u64) {
        self.0.add_holder(key, position);
    }

    fn settle(&self) -> Outcome {
        match self.0.settle() {
            Settled::Done(redraws) => (Some(redraws), Vec::new(), None),
            Settled::NeedsDraws(depths) => (None, depths, None),
            Settled::OutOfDraws(position) => (None, Vec::new(), Some(position)),
            other => {
                unreachable!("the package is built with its own library, which has no {other:?}")
            }
        }
    }
}
