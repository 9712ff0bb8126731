//! Families of sets of digits, on a board of at most 9x9.
//!
//! Cells that have no repeats hold a set of digits between them. There are only 512 such sets, so a bit for each says
//! which of them the first few cells can hold. Adding a digit to all those sets at once is a shift.

use std::sync::LazyLock;

pub const MOST_DIGITS: usize = 9;

/// Bit `s` says whether the set `s` is in the family.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Family([u64; 8]);

/// For each of the six low digits, the sets in a word that lack it. The other three choose the word.
const WITHOUT: [u64; 6] = [
    0x5555_5555_5555_5555,
    0x3333_3333_3333_3333,
    0x0f0f_0f0f_0f0f_0f0f,
    0x00ff_00ff_00ff_00ff,
    0x0000_ffff_0000_ffff,
    0x0000_0000_ffff_ffff,
];

/// For each sum from 0 to 45, the sets that have it.
pub static WITH_SUM: LazyLock<[Family; 46]> = LazyLock::new(|| {
    std::array::from_fn(|sum| Family::of((0..512).filter(|&set| sum_of(set) == sum)))
});

#[inline(always)]
pub fn sum_of(set: u32) -> usize {
    const SUMS: [u8; 512] = {
        let (mut sums, mut set) = ([0; 512], 1usize);
        while set < 512 {
            sums[set] = sums[set & (set - 1)] + set.trailing_zeros() as u8 + 1;
            set += 1;
        }
        sums
    };
    SUMS[set as usize % 512].into()
}

/// The digits that make `sum` with one of a set.
#[inline(always)]
pub fn differences(sum: usize, set: u32) -> u32 {
    const FROM_TEN: [u16; 512] = {
        let (mut reversed, mut set) = ([0; 512], 0);
        while set < 512 {
            reversed[set] = (set as u16).reverse_bits() >> (16 - MOST_DIGITS);
            set += 1;
        }
        reversed
    };
    (u64::from(FROM_TEN[set as usize % 512]) << sum >> 10) as u32 % 512
}

/// A word of ones if the lowest bit is set. Masking takes less time than a branch that can't be foreseen.
#[inline(always)]
fn all_if(bits: u32) -> u64 {
    0u64.wrapping_sub(u64::from(bits & 1))
}

impl Family {
    pub fn of(sets: impl IntoIterator<Item = u32>) -> Family {
        let mut family = Family::default();
        sets.into_iter().for_each(|set| family.0[set as usize / 64] |= 1 << (set % 64));
        family
    }

    #[inline(always)]
    pub fn and(self, other: &Family) -> Family {
        Family(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }

    #[inline(always)]
    pub fn or(self, other: &Family) -> Family {
        Family(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    /// Each set with one of `digits` that it lacks added to it.
    #[inline(always)]
    fn with_one_of(&self, digits: u32) -> Family {
        let mut grown = [0; 8];
        for (digit, without) in WITHOUT.into_iter().enumerate() {
            let without = without & all_if(digits >> digit);
            (0..8).for_each(|word| grown[word] |= (self.0[word] & without) << (1 << digit));
        }
        for high in 0..3 {
            let is_allowed = all_if(digits >> (6 + high));
            for word in (0..8).filter(|word| word >> high & 1 == 1) {
                grown[word] |= self.0[word - (1 << high)] & is_allowed;
            }
        }
        Family(grown)
    }

    /// The sets of `before` from which one of `digits` leads into this family, and the digits that do.
    #[inline(always)]
    fn reached_from(&self, before: &Family, digits: u32) -> (Family, u32) {
        let (mut sets, mut useful) = (Family::default(), 0);
        for (digit, without) in WITHOUT.into_iter().enumerate() {
            let without = without & all_if(digits >> digit);
            let shrunk = Family(std::array::from_fn(|word| self.0[word] >> (1 << digit) & without))
                .and(before);
            useful |= u32::from(!shrunk.is_empty()) << digit;
            sets = sets.or(&shrunk);
        }
        for high in 0..3 {
            let (is_allowed, mut any) = (all_if(digits >> (6 + high)), 0);
            for word in (0..8).filter(|word| word >> high & 1 == 0) {
                let shrunk = self.0[word + (1 << high)] & before.0[word] & is_allowed;
                sets.0[word] |= shrunk;
                any |= shrunk;
            }
            useful |= u32::from(any != 0) << (6 + high);
        }
        (sets, useful)
    }

    /// The digits that every set has.
    #[inline(always)]
    pub fn common_digits(&self) -> u32 {
        let (mut any, mut without_high, mut common) = (0, [0; 3], 0);
        for (word, &sets) in self.0.iter().enumerate() {
            any |= sets;
            (0..3).for_each(|high| without_high[high] |= sets & !all_if(word as u32 >> high));
        }
        (0..6).for_each(|digit| common |= u32::from(any & WITHOUT[digit] == 0) << digit);
        (0..3).for_each(|high| common |= u32::from(without_high[high] == 0) << (6 + high));
        common
    }
}

/// The sets that the first few of some cells can hold, with no repeats.
#[derive(Clone, Copy, Default)]
pub struct Fillings([Family; MOST_DIGITS + 1]);

impl Fillings {
    /// Finds them for cells with these candidates, and returns the sets that all the cells can hold.
    #[inline(always)]
    pub fn find(&mut self, candidates: &[u32]) -> Family {
        let mut family = Family([1, 0, 0, 0, 0, 0, 0, 0]);
        for (before, &digits) in self.0.iter_mut().zip(candidates) {
            *before = family;
            family = family.with_one_of(digits);
        }
        family
    }

    /// Keeps the candidates with which the cells can hold a set of `wanted`.
    #[inline(always)]
    pub fn narrow(&self, candidates: &mut [u32], mut wanted: Family) {
        for (digits, before) in candidates.iter_mut().zip(&self.0).rev() {
            (wanted, *digits) = wanted.reached_from(before, *digits);
        }
    }
}
