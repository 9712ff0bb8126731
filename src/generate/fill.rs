//! A random full grid of any shape, with no backtracking.
//!
//! First each stack decides in which of its columns each digit lies in each band. Then each band deals
//! its columns' digits into rows. Both steps take perfect matchings from a regular bipartite graph,
//! which always has one and stays regular. Every grid can come up, though not equally often.

use crate::board::{Digit, DigitSet, Grid, Member, Shape, Transform};
use crate::random::Random;

type Slots<T> = [T; Shape::MAX_SIZE];

pub fn random_grid(shape: Shape, random: &mut Random) -> Grid {
    let (size, height, width) = (shape.size(), shape.box_rows(), shape.box_columns());
    let mut grid = Grid::blank(shape);
    let mut unused_in_column = [DigitSet::full(size); Shape::MAX_SIZE];
    for (bands_left, band) in
        (0..width).rev().zip(grid.numbers_mut().chunks_exact_mut(size * height))
    {
        // The last band takes what is left.
        let mut in_column = unused_in_column;
        for first in (0..size).step_by(width).filter(|_| bands_left > 0) {
            // A box has `height` slots in each of its columns.
            let mut options = [DigitSet::EMPTY; Shape::MAX_SIZE];
            options[..size]
                .chunks_exact_mut(height)
                .zip(&unused_in_column[first..])
                .for_each(|(slots, &unused)| slots.fill(unused));
            let digits = Matching::perfect(&options[..size], random);
            for (digits, column) in digits[..size].chunks_exact(height).zip(first..) {
                in_column[column] = digits.iter().copied().collect();
                unused_in_column[column] -= in_column[column];
            }
        }
        for row in band.chunks_exact_mut(size) {
            let digits = Matching::perfect(&in_column[..size], random);
            for ((number, left), digit) in row.iter_mut().zip(&mut in_column).zip(digits) {
                *number = digit.number();
                *left -= DigitSet::only(digit);
            }
        }
    }
    // The steps treat rows, columns and places unequally. A transform evens that out.
    Transform::random(shape, random).apply(&grid)
}

/// Gives each slot one of its options, and no digit to two slots.
struct Matching<'a> {
    options: &'a [DigitSet],
    digits: Slots<Digit>,
    owners: Slots<u8>,
    taken: DigitSet,
    random: &'a mut Random,
}

impl Matching<'_> {
    fn perfect(options: &[DigitSet], random: &mut Random) -> Slots<Digit> {
        let digits = [Digit::from_index(0); Shape::MAX_SIZE];
        let mut matching =
            Matching { options, digits, owners: [0; _], taken: DigitSet::EMPTY, random };
        for slot in 0..options.len() {
            let matched = matching.assign(slot, &mut DigitSet::default());
            assert!(matched, "a regular bipartite graph has a perfect matching");
        }
        matching.digits
    }

    /// Takes a free digit or, failing that, one whose owner can move on to another.
    #[inline(always)]
    fn assign(&mut self, slot: usize, tried: &mut DigitSet) -> bool {
        let Some(digit) =
            self.pick(self.options[slot] - self.taken).or_else(|| self.displace(slot, tried))
        else {
            return false;
        };
        self.taken.insert(digit);
        (self.digits[slot], self.owners[digit.index()]) = (digit, slot as u8);
        true
    }

    fn displace(&mut self, slot: usize, tried: &mut DigitSet) -> Option<Digit> {
        loop {
            let digit = self.pick(self.options[slot] - *tried)?;
            tried.insert(digit);
            if self.assign(self.owners[digit.index()].into(), tried) {
                return Some(digit);
            }
        }
    }

    #[inline]
    fn pick(&mut self, digits: DigitSet) -> Option<Digit> {
        // A table spares 9x9 a loop whose length can't be foreseen.
        match MEMBERS.get(digits.bits() as usize) {
            Some(&[count, ref members @ ..]) => {
                Digit::new(members[self.random.below(count.into())])
            }
            None => digits.iter().nth(self.random.below(digits.len())),
        }
    }
}

/// For each set of the first nine digits: how many it has, and then which.
static MEMBERS: [[u8; 10]; 512] = {
    let (mut table, mut entry) = ([[0; 10]; 512], 0);
    while entry < 512 * 9 {
        let (set, index) = (entry / 9, entry % 9);
        if set >> index & 1 == 1 {
            table[set][0] += 1;
            table[set][table[set][0] as usize] = index as u8 + 1;
        }
        entry += 1;
    }
    table
};
