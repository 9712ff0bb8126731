//! Seeded randomness that never changes between releases.
//!
//! The bits come from xoshiro256++. Ranges and shuffles are defined here, because `rand` may change
//! its own from one version to the next, and what a seed generates must not.

use std::hash::{BuildHasher, RandomState};

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

#[derive(Clone, Debug)]
pub struct Random(Xoshiro256PlusPlus);

impl Random {
    /// The stream named by a seed and up to three more numbers. Different names never share a state.
    #[inline]
    pub fn new(seed: u64, path: [u64; 3]) -> Random {
        // Each word is mixed with the one before, twice round, so all four depend on the whole name.
        let (mut a, [mut b, mut c, mut d]) = (seed, path);
        for _ in 0..2 {
            b ^= mix(a);
            c ^= mix(b);
            d ^= mix(c);
            a ^= mix(d);
        }
        let state = bytemuck::must_cast([a, b, c, d].map(u64::to_le_bytes));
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

/// Scrambles a word, one to one, as SplitMix64 does. A call to that generator would not be inlined.
#[inline]
pub fn mix(word: u64) -> u64 {
    let fold = |word: u64, bits: u32| word ^ word >> bits;
    let once =
        fold(word.wrapping_add(0x9e37_79b9_7f4a_7c15), 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    fold(fold(once, 27).wrapping_mul(0x94d0_49bb_1331_11eb), 31)
}

/// A new random seed. It is small enough to type, and to survive being read as a float.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) >> 24
}

#[cfg(test)]
mod tests {
    use rand_xoshiro::SplitMix64;

    use super::*;

    #[test]
    fn mixing_is_one_step_of_splitmix() {
        for word in [0, 1, 1 << 31, 0x0123_4567_89ab_cdef, u64::MAX] {
            assert_eq!(mix(word), SplitMix64::seed_from_u64(word).next_u64());
        }
    }
}
