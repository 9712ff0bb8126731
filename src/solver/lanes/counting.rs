//! Arithmetic in every lane at once. A number is an array of planes, lowest bit first.

use super::plane::Plane;

/// The lanes in which at least one of the planes is set.
#[inline(always)]
pub fn any_of<P: Plane, const N: usize>(planes: [P; N]) -> P {
    let mut any = P::NONE;
    for plane in planes {
        any |= plane;
    }
    any
}

/// The lanes in which at least two of the three are set.
#[inline(always)]
pub fn majority<P: Plane>([a, b, c]: [P; 3]) -> P {
    (a & b) | ((a | b) & c)
}

/// A counter that stops at `N`. Entry `n` has the lanes in which more than `n` of the added planes
/// were set.
#[derive(Clone, Copy)]
pub struct MoreThan<P, const N: usize>(pub [P; N]);

impl<P: Plane, const N: usize> MoreThan<P, N> {
    pub const NOTHING: Self = MoreThan([P::NONE; N]);

    #[inline(always)]
    pub fn add(&mut self, bit: P) {
        for n in (1..N).rev() {
            self.0[n] |= self.0[n - 1] & bit;
        }
        self.0[0] |= bit;
    }
}

/// How many of the three planes are set, in each lane.
#[inline(always)]
pub fn count_three<P: Plane>([a, b, c]: [P; 3]) -> [P; 2] {
    [a ^ b ^ c, (a & b) | ((a ^ b) & c)]
}

/// The sum of three numbers of two bits.
#[inline(always)]
pub fn sum_of_three<P: Plane>([a, b, c]: [[P; 2]; 3]) -> [P; 4] {
    let [one, two] = count_three([a[0], b[0], c[0]]);
    let [other_two, four] = count_three([a[1], b[1], c[1]]);
    let other_four = two & other_two;
    [one, two ^ other_two, four ^ other_four, four & other_four]
}

/// How many of the nine planes are set, in each lane.
#[inline(always)]
pub fn count_nine<P: Plane>([a, b, c, d, e, f, g, h, i]: [P; 9]) -> [P; 4] {
    sum_of_three([count_three([a, b, c]), count_three([d, e, f]), count_three([g, h, i])])
}

/// The lanes in which more than none, one, two and three of the nine planes are set. It takes three fifths
/// of the work of [`MoreThan`].
#[inline(always)]
pub fn more_than_each<P: Plane>([a, b, c, d, e, f, g, h, i]: [P; 9]) -> [P; 4] {
    let [[a, x], [b, y], [c, z]] =
        [count_three([a, b, c]), count_three([d, e, f]), count_three([g, h, i])];
    let ([one, two], any_two) = (count_three([a, b, c]), x | y | z);
    let (over_one, over_three) = (two | any_two, majority([x, y, z]) | (two & any_two));
    [one | over_one, over_one, over_three | (one & over_one), over_three]
}

/// How many of the 81 planes are set, in each lane.
#[inline(always)]
pub fn count_cells<P: Plane>(cells: &[P; 81]) -> [P; 7] {
    let mut count = [P::NONE; 7];
    for &row in cells.as_chunks::<9>().0 {
        count = add(&count, &count_nine(row));
    }
    count
}

/// The lowest `N` bits of `a + b`.
#[inline(always)]
pub fn add<P: Plane, const N: usize>(a: &[P], b: &[P]) -> [P; N] {
    let (mut sum, mut carry) = ([P::NONE; N], P::NONE);
    for (bit, sum) in sum.iter_mut().enumerate() {
        let (a, b) = (*a.get(bit).unwrap_or(&P::NONE), *b.get(bit).unwrap_or(&P::NONE));
        [*sum, carry] = count_three([a, b, carry]);
    }
    sum
}

/// The lanes in which `number` is more than `bound`.
#[inline(always)]
pub fn exceeds<P: Plane, const N: usize>(number: [P; N], bound: usize) -> P {
    let mut more = P::NONE;
    for (bit, plane) in number.into_iter().enumerate() {
        more = if bound >> bit & 1 == 1 { plane & more } else { plane | more };
    }
    more
}
