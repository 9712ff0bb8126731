use super::manifest::Excluded;
use crate::class::{ClassSet, Fingerprint};

/// The classes that must not be made.
#[derive(Clone, Default)]
pub struct Exclusions {
    /// An empty set takes over a megabyte, so there is none until it is needed.
    classes: Option<ClassSet>,
    puzzles: u64,
    sum: u128,
}

impl Exclusions {
    pub fn add(&mut self, class: Fingerprint) {
        self.classes.get_or_insert_default().insert(class);
        self.puzzles += 1;
        self.sum = self.sum.wrapping_add(class.digest);
    }

    pub fn classes(&self) -> Option<&ClassSet> {
        self.classes.as_ref()
    }

    /// What a manifest knows them by.
    pub fn in_manifest(&self) -> Excluded {
        Excluded { puzzles: self.puzzles, digest: format!("{:032x}", self.sum) }
    }
}
