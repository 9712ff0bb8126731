use std::fmt;
use std::marker::PhantomData;

/// Something with at most 32 values, numbered from 0.
pub trait Member: Copy {
    fn from_index(index: usize) -> Self;
    fn index(self) -> usize;
}

/// A place in a unit, or the number of a line.
impl Member for usize {
    fn from_index(index: usize) -> Self {
        index
    }

    fn index(self) -> usize {
        self
    }
}

/// A small set, as a bitmask.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Set<T>(u32, PhantomData<T>);

/// A set of places within one unit, or of parallel lines.
pub type PlaceSet = Set<usize>;

impl<T: Member> Set<T> {
    pub const EMPTY: Self = Self::from_bits(0);

    pub const fn from_bits(bits: u32) -> Self {
        Set(bits, PhantomData)
    }

    /// The first `count` values.
    pub const fn full(count: usize) -> Self {
        Self::from_bits(((1u64 << count) - 1) as u32)
    }

    pub fn only(member: T) -> Self {
        Self::from_bits(1 << member.index())
    }

    pub fn bits(self) -> u32 {
        self.0
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn contains(self, member: T) -> bool {
        self.meets(Self::only(member))
    }

    /// Whether the two sets have a member in common.
    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn insert(&mut self, member: T) {
        *self |= Self::only(member);
    }

    pub fn first(self) -> Option<T> {
        (!self.is_empty()).then(|| T::from_index(self.0.trailing_zeros() as usize))
    }

    pub fn last(self) -> Option<T> {
        self.0.checked_ilog2().map(|index| T::from_index(index as usize))
    }

    /// The member, if there is exactly one.
    pub fn single(self) -> Option<T> {
        self.first().filter(|_| self.0 & (self.0 - 1) == 0)
    }

    /// The members, in ascending order.
    pub fn iter(mut self) -> impl Iterator<Item = T> + Clone {
        std::iter::from_fn(move || {
            let first = self.first()?;
            self.0 &= self.0 - 1;
            Some(first)
        })
    }
}

impl<T: Member> Default for Set<T> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<T: Member> FromIterator<T> for Set<T> {
    fn from_iter<I: IntoIterator<Item = T>>(members: I) -> Self {
        members.into_iter().fold(Self::EMPTY, |set, member| set | Self::only(member))
    }
}

impl<T: Member + fmt::Debug> fmt::Debug for Set<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

/// Implements `|`, `&` and `-` for a set whose first field is its bits. `$new` makes a set from bits.
macro_rules! set_operators {
    (impl $(<$T:ident: $Bound:ident>)? for $Set:ty, $new:expr) => {
        set_operators!(@one [$($T: $Bound)?] $Set, $new, BitOr bitor BitOrAssign bitor_assign, |a, b| a | b);
        set_operators!(@one [$($T: $Bound)?] $Set, $new, BitAnd bitand BitAndAssign bitand_assign, |a, b| a & b);
        set_operators!(@one [$($T: $Bound)?] $Set, $new, Sub sub SubAssign sub_assign, |a, b| a & !b);
    };
    (@one [$($generics:tt)*] $Set:ty, $new:expr, $Op:ident $op:ident $OpAssign:ident $op_assign:ident,
        |$a:ident, $b:ident| $bits:expr) => {
        impl<$($generics)*> std::ops::$Op for $Set {
            type Output = Self;

            #[inline(always)]
            fn $op(self, other: Self) -> Self {
                let ($a, $b) = (self.0, other.0);
                $new($bits)
            }
        }

        impl<$($generics)*> std::ops::$OpAssign for $Set {
            #[inline(always)]
            fn $op_assign(&mut self, other: Self) {
                *self = std::ops::$Op::$op(*self, other);
            }
        }
    };
}

pub(super) use set_operators;

set_operators!(impl<T: Member> for Set<T>, Set::from_bits);
