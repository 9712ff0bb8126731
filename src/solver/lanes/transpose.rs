//! Moving records into lanes and out again.
//!
//! A record holds one puzzle's bits side by side, while a plane holds one bit of every puzzle. So
//! going from one to the other is the transpose of a matrix of bits.

use super::plane::{Plane, kernel};

/// The words in the widest plane.
const MOST_WORDS: usize = 8;

/// A record of `WORDS` words for each lane, stored as planes ("bit-sliced"). Bit `b` of word `w` is
/// in plane `64 * w + b`.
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

    /// Copies some lanes from other planes.
    #[inline(always)]
    pub fn take_lanes(&mut self, lanes: P, other: &Self) {
        for (plane, &other) in self.planes_mut().iter_mut().zip(other.planes()) {
            *plane = lanes.select(other, *plane);
        }
    }

    /// Starts to replace all the planes with records, which may go in any lanes. Lanes that are
    /// given no record hold junk afterwards.
    #[inline(always)]
    pub fn loader(&mut self) -> Loader<'_, P, WORDS> {
        Loader(&mut self.0)
    }

    /// Puts records in the first lanes, and returns those lanes.
    #[inline(always)]
    pub fn load<'a>(&mut self, records: impl ExactSizeIterator<Item = &'a [u64; WORDS]>) -> P {
        let lanes = P::first_lanes(records.len());
        // Each plane is written in one go, since coming back to it would miss the cache.
        let mut by_row = [[&[0; WORDS]; MOST_WORDS]; 64];
        for (lane, record) in records.enumerate() {
            by_row[lane % 64][lane / 64] = record;
        }
        for (row, records) in by_row.iter().enumerate() {
            for (index, square) in self.0.iter_mut().enumerate() {
                for (word, record) in square[row].words_mut().iter_mut().zip(records) {
                    *word = record[index];
                }
            }
        }
        self.0.iter_mut().for_each(transpose);
        lanes
    }

    /// Transposes the planes back into records, in place. This destroys the planes, so they must be
    /// loaded or written again before their next use.
    #[inline(always)]
    pub fn unload(&mut self) -> UnloadedRecords<'_, P, WORDS> {
        self.0.iter_mut().for_each(transpose);
        UnloadedRecords(&self.0)
    }
}

/// Collects records. The planes are not valid until [`Loader::finish`] has been called.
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

/// The records that [`Sliced::unload`] made.
#[derive(Clone, Copy)]
pub struct UnloadedRecords<'a, P, const WORDS: usize>(&'a [[P; 64]; WORDS]);

impl<P: Plane, const WORDS: usize> UnloadedRecords<'_, P, WORDS> {
    #[inline(always)]
    pub fn get(self, lane: usize) -> [u64; WORDS] {
        let mut record = [0; WORDS];
        self.update(lane, &mut record);
        record
    }

    /// Copies a lane's record over an older one, and says whether they differ.
    #[inline(always)]
    pub fn update(self, lane: usize, record: &mut [u64; WORDS]) -> bool {
        let mut difference = 0;
        for (word, square) in record.iter_mut().zip(self.0) {
            let new = square[lane % 64].words()[lane % P::LANES / 64];
            difference |= std::mem::replace(word, new) ^ new;
        }
        difference != 0
    }
}

/// Transposes a 64 x 64 matrix of bits in each word of the planes, by swapping blocks of 32, 16, 8,
/// 4, 2 and 1 bits. Three of those sizes are done at a time, on eight planes that stay in
/// registers.
pub fn transpose<P: Plane>(square: &mut [P; 64]) {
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
