//! A set of cells on a board of any size.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

/// It has room for `64 * W` cells.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct CellSet<const W: usize>([u64; W]);

impl<const W: usize> CellSet<W> {
    pub const EMPTY: Self = CellSet([0; W]);

    /// It is looked up, since writing one word of a set and then reading it whole would stall the processor.
    #[inline(always)]
    pub fn only(cell: usize) -> Self {
        let all = const {
            &{
                let (mut all, mut cell) = ([[Self::EMPTY; 64]; W], 0);
                while cell < 64 * W {
                    all[cell / 64][cell % 64].0[cell / 64] = 1 << (cell % 64);
                    cell += 1;
                }
                all
            }
        };
        all.as_flattened()[cell % (64 * W)]
    }

    #[inline(always)]
    pub fn only_if(self, condition: bool) -> Self {
        CellSet(self.0.map(|word| word & 0u64.wrapping_sub(condition.into())))
    }

    #[inline(always)]
    pub fn of(cells: &[u16]) -> Self {
        cells.iter().fold(Self::EMPTY, |set, &cell| set | Self::only(cell.into()))
    }

    /// The first 128 cells.
    #[inline(always)]
    pub fn low_bits(self) -> u128 {
        self.0.iter().take(2).rev().fold(0, |bits, &word| bits << 64 | u128::from(word))
    }

    #[inline(always)]
    pub fn of_low_bits(bits: u128) -> Self {
        CellSet(std::array::from_fn(|word| bits.unbounded_shr(64 * word as u32) as u64))
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Whether it has two cells or more. It needs no instruction to count bits.
    #[inline(always)]
    pub fn has_several(self) -> bool {
        let (mut several, mut used) = (0, 0);
        for word in self.0 {
            (several, used) = (several | word & word.wrapping_sub(1), used + u64::from(word != 0));
        }
        several | used >> 1 != 0
    }

    #[inline(always)]
    pub fn has(&self, cell: usize) -> bool {
        self.0[cell / 64 % W] >> (cell % 64) & 1 == 1
    }

    #[inline(always)]
    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    /// The cells that come `count` later in reading order, or with a negative count earlier.
    #[inline(always)]
    pub fn shifted(self, count: isize) -> Self {
        if W <= 2 {
            let bits = self.low_bits();
            return Self::of_low_bits(if count < 0 { bits >> -count } else { bits << count });
        }
        let (words, bits) = (count.div_euclid(64), count.rem_euclid(64) as u32);
        let word = |index: isize| self.0.get(index as usize).copied().unwrap_or(0);
        CellSet(std::array::from_fn(|index| {
            let from = index as isize - words;
            word(from) << bits | word(from - 1).unbounded_shr(64 - bits)
        }))
    }

    /// The cells in reading order.
    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = usize> {
        let mut words = self.0;
        let mut first = 0;
        std::iter::from_fn(move || {
            if let [low, high] = &mut words[..] {
                // Two words need no branch to tell which is next.
                let both = u128::from(*low) | u128::from(*high) << 64;
                let rest = both & both.wrapping_sub(1);
                (*low, *high) = (rest as u64, (rest >> 64) as u64);
                return (both != 0).then(|| both.trailing_zeros() as usize);
            }
            while *words.get(first)? == 0 {
                first += 1;
            }
            let cell = 64 * first + words[first].trailing_zeros() as usize;
            words[first] &= words[first] - 1;
            Some(cell)
        })
    }
}

macro_rules! operator {
    ($Op:ident $op:ident, $OpAssign:ident $op_assign:ident, |$a:ident, $b:ident| $word:expr) => {
        impl<const W: usize> $Op for CellSet<W> {
            type Output = Self;

            #[inline(always)]
            fn $op(mut self, other: Self) -> Self {
                for (word, $b) in self.0.iter_mut().zip(other.0) {
                    let $a = *word;
                    *word = $word;
                }
                self
            }
        }

        impl<const W: usize> $OpAssign for CellSet<W> {
            #[inline(always)]
            fn $op_assign(&mut self, other: Self) {
                *self = $Op::$op(*self, other);
            }
        }
    };
}

operator!(BitOr bitor, BitOrAssign bitor_assign, |a, b| a | b);
operator!(BitAnd bitand, BitAndAssign bitand_assign, |a, b| a & b);
operator!(Sub sub, SubAssign sub_assign, |a, b| a & !b);
