//! A random full grid of any shape, made without backtracking.
//!
//! The grid is filled one band at a time, in two steps. First, each box of the band shares out the
//! digits among its columns, using only digits that those columns don't have yet. Then each
//! column's digits are dealt to the band's rows. Both steps take a perfect matching from a regular
//! bipartite graph. Such a graph always has one and is still regular without it, so neither step
//! can fail. Every grid can come up, though not equally often.

use crate::board::{Digit, DigitSet, Grid, Member, Shape, Transform};
use crate::support::random::Random;

type Slots<T> = [T; Shape::MAX_SIZE];

pub fn random_grid(shape: Shape, random: &mut Random) -> Grid {
    // The commonest boards get loops of a known length.
    match (shape.box_rows(), shape.box_columns()) {
        (2, 2) => with_boxes(shape, 2, 2, random),
        (3, 3) => with_boxes(shape, 3, 3, random),
        (height, width) => with_boxes(shape, height, width, random),
    }
}

#[inline(always)]
fn with_boxes(shape: Shape, height: usize, width: usize, random: &mut Random) -> Grid {
    let size = height * width;
    let mut grid = Grid::blank(shape);
    let mut unused_in_column = [DigitSet::full(size); Shape::MAX_SIZE];
    for (bands_left, band) in
        (0..width).rev().zip(grid.numbers_mut().chunks_exact_mut(size * height))
    {
        // The last band has no choice: each column takes the digits that it has not used.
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
    // The two steps favour some rows, columns and positions over others. A random transform evens
    // that out.
    Transform::random(shape, random).apply(&grid)
}

/// A random matching, which gives each slot one of its `options` and gives no digit to two slots.
struct Matching<'a> {
    options: &'a [DigitSet],
    digits: Slots<Digit>,
    owners: Slots<u8>,
    taken: DigitSet,
    random: &'a mut Random,
}

impl Matching<'_> {
    #[inline(always)]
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

    /// Gives a slot a free digit or, if it has none, a digit whose owner can switch to another.
    /// Returns whether that was possible.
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

    /// Frees one of a slot's options by assigning its owner another digit.
    fn displace(&mut self, slot: usize, tried: &mut DigitSet) -> Option<Digit> {
        loop {
            let digit = self.pick(self.options[slot] - *tried)?;
            tried.insert(digit);
            if self.assign(self.owners[digit.index()].into(), tried) {
                return Some(digit);
            }
        }
    }

    /// A random member of a set, or `None` if it is empty.
    #[inline]
    fn pick(&mut self, digits: DigitSet) -> Option<Digit> {
        // For 9x9 a table replaces the loop, whose length the processor can't predict.
        match MEMBERS.get(digits.bits() as usize) {
            Some(&[count, ref members @ ..]) => {
                Digit::new(members[self.random.below(count.into())])
            }
            None => digits.iter().nth(self.random.below(digits.len())),
        }
    }
}

/// For each set of the first nine digits, its size followed by its members.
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
