//! Moving records into lanes and out again.

use super::plane::{Plane, kernel};

/// A record of `WORDS` words for each lane. Bit `b` of word `w` is plane `64 * w + b`.
#[derive(Clone, Copy)]
pub struct Sliced<P, const WORDS: usize>([[P; 64]; WORDS]);

impl<P: Plane, const WORDS: usize> Sliced<P, WORDS> {
    pub const EMPTY: Self = Sliced([[P::NONE; 64]; WORDS]);

    #[inline(always)]
    pub fn planes(&self) -> &[P] {
        self.0.as_flattened()
    }

    #[inline(always)]
    pub fn planes_mut(&mut self) -> &mut [P] {
        self.0.as_flattened_mut()
    }

    /// Begins to replace the planes. Lanes that are given no record hold junk afterwards.
    #[inline(always)]
    pub fn loader(&mut self) -> Loader<'_, P, WORDS> {
        Loader(&mut self.0)
    }

    /// Puts records in the first lanes, and returns those lanes.
    #[inline(always)]
    pub fn load<'a>(&mut self, records: impl ExactSizeIterator<Item = &'a [u64; WORDS]>) -> P {
        let (lanes, mut loader) = (P::first_lanes(records.len()), self.loader());
        for (lane, record) in records.enumerate() {
            loader.put(lane, record);
        }
        loader.finish();
        lanes
    }

    /// Turns the planes back into records. They must be written anew before their next use.
    #[inline(always)]
    pub fn unload(&mut self) -> Records<'_, P, WORDS> {
        self.0.iter_mut().for_each(transpose);
        Records(&self.0)
    }
}

pub struct Loader<'a, P, const WORDS: usize>(&'a mut [[P; 64]; WORDS]);

impl<P: Plane, const WORDS: usize> Loader<'_, P, WORDS> {
    #[inline(always)]
    pub fn put(&mut self, lane: usize, record: &[u64; WORDS]) {
        for (square, &word) in self.0.iter_mut().zip(record) {
            square[lane % 64].words_mut()[lane % P::LANES / 64] = word;
        }
    }

    #[inline(always)]
    pub fn finish(self) {
        self.0.iter_mut().for_each(transpose);
    }
}

#[derive(Clone, Copy)]
pub struct Records<'a, P, const WORDS: usize>(&'a [[P; 64]; WORDS]);

impl<P: Plane, const WORDS: usize> Records<'_, P, WORDS> {
    #[inline(always)]
    pub fn get(self, lane: usize) -> [u64; WORDS] {
        let mut record = [0; WORDS];
        for (word, square) in record.iter_mut().zip(self.0) {
            *word = square[lane % 64].words()[lane % P::LANES / 64];
        }
        record
    }
}

/// Transposes a square of 64 x 64 bits in each word of the planes, by swapping ever smaller blocks.
/// Three of the six sizes are done at a time, on eight planes that stay in registers.
fn transpose<P: Plane>(square: &mut [P; 64]) {
    kernel!({
        for first in 0..8 {
            swap_blocks::<P, 8>(square, first);
        }
        for group in 0..8 {
            swap_blocks::<P, 1>(square, 8 * group);
        }
    })
}

#[inline(always)]
fn swap_blocks<P: Plane, const STRIDE: usize>(square: &mut [P; 64], first: usize) {
    let mut rows = [P::NONE; 8];
    for (index, row) in rows.iter_mut().enumerate() {
        *row = square[first + STRIDE * index];
    }
    for (gap, uppers) in [(4, [0, 1, 2, 3]), (2, [0, 1, 4, 5]), (1, [0, 2, 4, 6])] {
        let bits = (gap * STRIDE) as u32;
        let low_blocks = P::splat(u64::MAX / ((1 << bits) + 1));
        for upper in uppers {
            let difference = (rows[upper].shift_down(bits) ^ rows[upper + gap]) & low_blocks;
            rows[upper] = rows[upper] ^ difference.shift_up(bits);
            rows[upper + gap] = rows[upper + gap] ^ difference;
        }
    }
    for (index, row) in rows.into_iter().enumerate() {
        square[first + STRIDE * index] = row;
    }
}
