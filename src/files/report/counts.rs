use serde::{Deserialize, Serialize};

/// Counts by a small number.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Counts(Vec<u64>);

impl Counts {
    #[inline]
    pub fn add(&mut self, index: usize, count: u64) {
        if index >= self.0.len() {
            self.0.resize(index + 1, 0);
        }
        self.0[index] += count;
    }

    pub fn merge(&mut self, other: &Counts) {
        other.iter().for_each(|(index, count)| self.add(index, count));
    }

    pub fn get(&self, index: usize) -> u64 {
        self.0.get(index).copied().unwrap_or(0)
    }

    /// The numbers that were counted, with their counts.
    pub fn iter(&self) -> impl Iterator<Item = (usize, u64)> + Clone {
        self.0.iter().copied().enumerate().filter(|&(_, count)| count > 0)
    }

    pub fn total(&self) -> u64 {
        self.0.iter().sum()
    }
}
