use std::sync::Arc;

use crate::board::equivalence::{ClassSet, Fingerprint};

/// The classes of puzzles that a generator must not make.
#[derive(Clone, Default)]
pub(crate) struct Exclusions {
    /// An empty set takes over a megabyte, so there is none until it is needed.
    pub classes: Option<Arc<ClassSet>>,
    /// The number of puzzles, and the sum of their fingerprints. A manifest knows them by these.
    pub puzzles: u64,
    pub sum: u128,
}

impl Exclusions {
    pub fn extend(&mut self, classes: impl IntoIterator<Item = Fingerprint>) {
        let set = Arc::make_mut(self.classes.get_or_insert_default());
        for class in classes {
            set.insert(class);
            self.puzzles += 1;
            self.sum = self.sum.wrapping_add(class.digest);
        }
    }
}
