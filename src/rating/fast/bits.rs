//! Integers as sets of small numbers.

use crate::solver::lanes::plane::Plane;
use crate::support::table::table;

/// All nine digits, or all nine places of a unit.
pub const ALL_NINE: u16 = 0o777;

/// A set of digits or places for each unit, padded to a whole number of vectors.
pub type ByUnit = [u16; 32];

pub trait Bits: Copy {
    /// The positions of the set bits, in ascending order.
    fn ones(self) -> impl Iterator<Item = usize> + Clone;

    /// The position of the lowest set bit.
    fn lowest(self) -> usize;

    fn len(self) -> usize;

    fn has(self, position: usize) -> bool;

    /// Whether two or more bits are set.
    fn has_several(self) -> bool;

    /// Whether exactly one bit is set.
    fn is_single(self) -> bool;

    /// Whether exactly two bits are set.
    fn is_pair(self) -> bool;

    fn has_three_or_more(self) -> bool;
}

macro_rules! impl_bits {
    ($($Integer:ty),*) => {$(
        impl Bits for $Integer {
            #[inline(always)]
            fn ones(mut self) -> impl Iterator<Item = usize> + Clone {
                std::iter::from_fn(
                    #[inline(always)]
                    move || {
                        if self == 0 {
                            return None;
                        }
                        let position = self.lowest();
                        self &= self - 1;
                        Some(position)
                    },
                )
            }

            #[inline(always)]
            fn lowest(self) -> usize {
                self.trailing_zeros() as usize
            }

            #[inline(always)]
            fn len(self) -> usize {
                self.count_ones() as usize
            }

            #[inline(always)]
            fn has(self, position: usize) -> bool {
                self >> position & 1 != 0
            }

            #[inline(always)]
            fn has_several(self) -> bool {
                self & self.wrapping_sub(1) != 0
            }

            #[inline(always)]
            fn is_single(self) -> bool {
                self ^ self.wrapping_sub(1) > self.wrapping_sub(1)
            }

            #[inline(always)]
            fn is_pair(self) -> bool {
                (self & self.wrapping_sub(1)).is_single()
            }

            #[inline(always)]
            fn has_three_or_more(self) -> bool {
                (self & self.wrapping_sub(1)).has_several()
            }
        }
    )*};
}

impl_bits!(u16, u32, u64);

/// Every subset of a set, from itself down to the empty one.
#[inline(always)]
pub fn subsets_of(set: u64) -> impl Iterator<Item = u64> {
    std::iter::successors(Some(set), move |subset| Some(subset.checked_sub(1)? & set))
}

/// The set of the indices whose values pass a test.
#[inline(always)]
pub fn indices_where<P: Plane>(values: &[u16; 32], test: impl Fn(u16) -> bool) -> u32 {
    let mut passed = [0; 32];
    for index in 0..32 {
        passed[index] = if test(values[index]) { u16::MAX } else { 0 };
    }
    P::highest_bits(passed)
}

/// A set of the numbers below `64 * WORDS`.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(align(32))]
pub struct BitSet<const WORDS: usize>(pub [u64; WORDS]);

impl<const WORDS: usize> BitSet<WORDS> {
    pub const CAPACITY: usize = 64 * WORDS;
    pub const EMPTY: Self = BitSet([0; WORDS]);
    pub const FULL: Self = BitSet([u64::MAX; WORDS]);

    /// The set of one number. A load from a table is quicker than any way to compute it.
    #[inline(always)]
    pub fn only(number: usize) -> Self {
        let sets: &[[Self; 64]; WORDS] = &const {
            table!([Self::EMPTY; 64]; WORDS; |word| table!(Self::EMPTY; 64; |bit| {
                let mut set = Self::EMPTY;
                set.0[word] = 1 << bit;
                set
            }))
        };
        sets.as_flattened()[number]
    }

    #[inline(always)]
    pub fn remove(&mut self, number: usize) {
        self.0[number / 64] &= !(1 << (number % 64));
    }

    #[inline(always)]
    pub fn has(&self, number: usize) -> bool {
        self.0[number / 64].has(number % 64)
    }

    #[inline(always)]
    pub fn any(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) != 0
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.len()).sum()
    }

    /// The numbers, in ascending order.
    #[inline(always)]
    pub fn ones(self) -> Ones<WORDS> {
        Ones::new(self.0)
    }
}

/// The positions of the set bits of some words, in ascending order.
pub struct Ones<const WORDS: usize> {
    words: [u64; WORDS],
    /// The words that have bits and have not been begun. Skipping the others saves branches.
    waiting: u32,
    first: usize,
    rest: u64,
}

impl<const WORDS: usize> Ones<WORDS> {
    #[inline(always)]
    pub fn new(words: [u64; WORDS]) -> Self {
        let mut waiting = 0;
        for (index, &word) in words.iter().enumerate() {
            waiting |= u32::from(word != 0) << index;
        }
        Ones { words, waiting, first: 0, rest: 0 }
    }
}

impl<const WORDS: usize> Iterator for Ones<WORDS> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        if self.rest == 0 {
            let index = self.waiting.lowest();
            (self.first, self.rest) = (64 * index, *self.words.get(index)?);
            self.waiting &= self.waiting - 1;
        }
        let position = self.first + self.rest.lowest();
        self.rest &= self.rest - 1;
        Some(position)
    }
}

impl<const WORDS: usize> Default for BitSet<WORDS> {
    fn default() -> Self {
        Self::EMPTY
    }
}

macro_rules! impl_operator {
    ($Op:ident $op:ident, $OpAssign:ident $op_assign:ident) => {
        impl<const WORDS: usize> std::ops::$OpAssign for BitSet<WORDS> {
            #[inline(always)]
            fn $op_assign(&mut self, other: Self) {
                for index in 0..WORDS {
                    self.0[index].$op_assign(other.0[index]);
                }
            }
        }

        impl<const WORDS: usize> std::ops::$Op for BitSet<WORDS> {
            type Output = Self;

            #[inline(always)]
            fn $op(mut self, other: Self) -> Self {
                std::ops::$OpAssign::$op_assign(&mut self, other);
                self
            }
        }
    };
}

impl_operator!(BitAnd bitand, BitAndAssign bitand_assign);
impl_operator!(BitOr bitor, BitOrAssign bitor_assign);
impl_operator!(BitXor bitxor, BitXorAssign bitxor_assign);

impl<const WORDS: usize> std::ops::Not for BitSet<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::FULL
    }
}

#[cfg(test)]
mod tests {
    use super::indices_where;
    use crate::solver::lanes::Backend;
    use crate::solver::lanes::plane::{Plane, WithPlane};
    use crate::support::random::Random;

    struct OddValues([u16; 32]);

    impl WithPlane for OddValues {
        type Output = u32;

        fn run<P: Plane>(self) -> u32 {
            indices_where::<P>(&self.0, |value| value % 2 == 1)
        }
    }

    #[test]
    fn every_back_end_finds_the_indices_that_pass_a_test() {
        let mut random = Random::new(1, [0; 3]);
        for _ in 0..100 {
            let values = [(); 32].map(|()| random.below(1 << 16) as u16);
            let wanted = (0..32).map(|index| u32::from(values[index] % 2) << index).sum();
            for backend in Backend::available() {
                assert_eq!(backend.with_plane(OddValues(values)), Some(wanted), "{backend}");
            }
        }
    }
}
