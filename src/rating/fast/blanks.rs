//! A position's empty cells, numbered so that a set of them fits one word.
//!
//! A puzzle with one solution has at least 17 clues, and so at most 64 blanks. The rules that follow
//! peers from unit to unit work on these numbers, which are in reading order.

use super::bits::{Bits, indices_where};
use super::position::Position;
use crate::board::classic::units_of;
use crate::solver::lanes::plane::{Plane, kernel};

/// A set of blanks.
pub type BlankSet = u64;

pub const MOST_BLANKS: usize = 64;

pub struct Blanks {
    pub all: BlankSet,
    /// For each digit, the blanks that have it as a candidate.
    pub with_digit: [BlankSet; 9],
    /// For each digit, the blanks that have it in the solution.
    pub solved_by: [BlankSet; 9],
    /// The blanks with two candidates.
    pub with_two: BlankSet,
    /// The blanks with three candidates.
    pub with_three: BlankSet,
    /// For each unit, its blanks. The sets after the 27th are empty.
    pub in_unit: [BlankSet; 32],
    /// For the first, middle and last three digits, the blanks that have any of each subset of them.
    with_any: [[BlankSet; 8]; 3],
    peers: [BlankSet; MOST_BLANKS],
    digits: [u16; MOST_BLANKS],
    cells: [u8; MOST_BLANKS],
    solution: [u8; MOST_BLANKS],
    units: [[u8; 4]; MOST_BLANKS],
}

impl Blanks {
    pub const NONE: Blanks = Blanks {
        all: 0,
        with_digit: [0; _],
        solved_by: [0; _],
        with_two: 0,
        with_three: 0,
        in_unit: [0; _],
        with_any: [[0; _]; _],
        peers: [0; _],
        digits: [0; _],
        cells: [0; _],
        solution: [0; _],
        units: [[0; _]; _],
    };

    /// Describes a position that follows from the last one. Blanks keep their numbers until a cell is
    /// filled.
    pub fn update<P: Plane>(&mut self, position: &Position) {
        kernel!({
            let count = position.empty.len();
            if count != self.all.len() {
                self.number(position);
            }
            for (digits, &cell) in self.digits.iter_mut().zip(&self.cells[..count]) {
                *digits = position.candidates.digits()[usize::from(cell)];
            }
            let [low, high]: &[[u16; 32]; 2] = bytemuck::must_cast_ref(&self.digits);
            let mut more_than = [0; 4];
            for (digit, blanks) in self.with_digit.iter_mut().enumerate() {
                let has_digit = |digits| digits & 1 << digit != 0;
                *blanks = BlankSet::from(indices_where::<P>(low, has_digit))
                    | BlankSet::from(indices_where::<P>(high, has_digit)) << 32;
                for count in (1..4).rev() {
                    more_than[count] |= more_than[count - 1] & *blanks;
                }
                more_than[0] |= *blanks;
            }
            let [_, one, two, three] = more_than;
            (self.with_two, self.with_three) = (one & !two, two & !three);
            for (unions, &[a, b, c]) in self.with_any.iter_mut().zip(self.with_digit.as_chunks().0)
            {
                *unions = [0, a, b, a | b, c, a | c, b | c, a | b | c];
            }
        })
    }

    #[inline(always)]
    fn number(&mut self, position: &Position) {
        (self.all, self.solved_by, self.in_unit, self.digits) = (0, [0; _], [0; _], [0; _]);
        for (blank, cell) in position.empty.indices().enumerate() {
            let (digit, [in_box, row, column]) = (position.solution(cell), units_of(cell));
            (self.cells[blank], self.solution[blank]) = (cell as u8, digit as u8);
            self.units[blank] = [in_box as u8, row as u8, column as u8, 0];
            self.all |= 1 << blank;
            self.solved_by[digit] |= 1 << blank;
            for unit in [in_box, row, column] {
                self.in_unit[unit % 32] |= 1 << blank;
            }
        }
        for blank in 0..self.all.len() {
            let [in_box, row, column] = self.units_around(blank);
            self.peers[blank] = (in_box | row | column) ^ 1 << blank;
        }
    }

    // Taking each index modulo the length of its array changes nothing, but saves a bounds check.

    #[inline(always)]
    pub fn cell(&self, blank: usize) -> usize {
        self.cells[blank % MOST_BLANKS].into()
    }

    #[inline(always)]
    pub fn digits(&self, blank: usize) -> u16 {
        self.digits[blank % MOST_BLANKS]
    }

    #[inline(always)]
    pub fn solution(&self, blank: usize) -> usize {
        self.solution[blank % MOST_BLANKS].into()
    }

    #[inline(always)]
    pub fn peers(&self, blank: usize) -> BlankSet {
        self.peers[blank % MOST_BLANKS]
    }

    /// A blank's box, row and column.
    #[inline(always)]
    pub fn units(&self, blank: usize) -> [usize; 3] {
        let [in_box, row, column, _] = &self.units[blank % MOST_BLANKS];
        [usize::from(*in_box) % 32, usize::from(*row) % 32, usize::from(*column) % 32]
    }

    /// The blanks of a blank's box, row and column.
    #[inline(always)]
    pub fn units_around(&self, blank: usize) -> [BlankSet; 3] {
        let [in_box, row, column] = self.units(blank);
        [self.in_unit[in_box], self.in_unit[row], self.in_unit[column]]
    }

    /// The blanks in which a digit is a false candidate.
    #[inline(always)]
    pub fn with_false(&self, digit: usize) -> BlankSet {
        self.with_digit[digit] & !self.solved_by[digit]
    }

    /// The blanks that have any of some digits.
    #[inline(always)]
    pub fn with_any(&self, digits: u16) -> BlankSet {
        let of_third = |third: usize| self.with_any[third][usize::from(digits >> (3 * third)) % 8];
        of_third(0) | of_third(1) | of_third(2)
    }

    /// The digits of any of some blanks.
    #[inline(always)]
    pub fn digits_in(&self, blanks: BlankSet) -> u16 {
        blanks.ones().fold(0, |digits, blank| digits | self.digits(blank))
    }

    /// The blanks that see all of some blanks.
    #[inline(always)]
    pub fn common_peers(&self, blanks: BlankSet) -> BlankSet {
        blanks.ones().fold(self.all, |common, blank| common & self.peers(blank))
    }

    /// The blanks of each unit that holds all of some blanks, of which there must be at least one.
    #[inline(always)]
    pub fn common_units(&self, blanks: BlankSet) -> impl Iterator<Item = BlankSet> + use<> {
        self.units_around(blanks.lowest()).into_iter().filter(move |unit| blanks & !unit == 0)
    }
}
