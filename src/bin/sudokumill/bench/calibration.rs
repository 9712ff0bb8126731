//! A fixed piece of work that tells how fast the machine is just now.
//!
//! It is dense bit logic over a table that just outgrows a first-level cache, as the lane engine is, so
//! whatever slows one slows the other. It shares no code with the engine, and baselines depend on it:
//! a change here needs a new version of their format.

use std::hint::black_box;

const WORDS: usize = 6144;
const PASSES: usize = 400;

pub fn calibrate() {
    let mut table = [0x9e37_79b9_7f4a_7c15_u64; WORDS];
    for _ in 0..PASSES {
        let (left, right) = black_box(&mut table).split_at_mut(WORDS / 2);
        for (a, b) in left.iter_mut().zip(right) {
            let (mut x, mut y) = (*a, *b);
            for shift in 1..4 {
                x ^= !y & (x >> shift);
                y ^= x | (y << shift);
            }
            (*a, *b) = (y, x);
        }
    }
    black_box(&table);
}
