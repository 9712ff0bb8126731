//! Seeded randomness that never changes between releases.
//!
//! The bits come from xoshiro256++. Ranges and shuffles are defined here, because `rand` may change
//! its own from one version to the next, and what a seed generates must not.

use std::hash::{BuildHasher, RandomState};

use rand_xoshiro::rand_core::{Rng, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};

#[derive(Clone, Debug)]
pub struct Random(Xoshiro256PlusPlus);

impl Random {
    /// The stream named by a seed and up to three more numbers. Different names never share a state.
    pub fn new(seed: u64, path: [u64; 3]) -> Random {
        // Each word is mixed with the one before, twice round, so all four depend on the whole name.
        let mut words = [seed, path[0], path[1], path[2]];
        for index in 1..=8 {
            words[index % 4] ^= mix(words[(index - 1) % 4]);
        }
        let state = bytemuck::must_cast(words.map(u64::to_le_bytes));
        Random(Xoshiro256PlusPlus::from_seed(state))
    }

    /// A number below `bound`. The bias is under `bound` in 2^64.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }

    /// A number from 0 up to 1, without 1.
    pub fn fraction(&mut self) -> f64 {
        (self.0.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

/// Scrambles a word, one to one.
#[inline]
pub fn mix(word: u64) -> u64 {
    SplitMix64::seed_from_u64(word).next_u64()
}

/// A new random seed. It is small enough to type, and to survive being read as a float.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) >> 24
}
