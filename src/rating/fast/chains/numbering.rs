//! Numbers for the candidates that are left, so that a set of them fits a vector.
//!
//! Numbers follow the order of the candidates. They last for many positions, so some belong to
//! candidates that have gone. Those that remain are *alive*.

use std::sync::OnceLock;

use crate::lanes::plane::{Plane, kernel};
use crate::rating::fast::bits::{BitSet, Bits};
use crate::rating::fast::candidates::{Candidate, Candidates, Constraint};

pub struct Numbering<const W: usize> {
    /// The candidates that have numbers.
    numbered: Candidates,
    entries: Vec<Entry>,
    /// For each constraint, the number that each bit of its mask stands for.
    options: [[u16; 9]; Constraint::COUNT],
    members: [BitSet<W>; Constraint::COUNT],
    rivals: Vec<BitSet<W>>,
    /// Most puzzles make no trials, and so never need these.
    rival_lists: OnceLock<Vec<RivalList>>,
}

#[derive(Clone, Copy)]
struct Entry {
    candidate: Candidate,
    constraints: [(Constraint, u16); 4],
}

/// The rivals of a candidate as a trial meets them: in its cell, box, row and column.
#[derive(Clone, Copy, Default)]
pub struct RivalList {
    numbers: [u16; 30],
    in_cell: u8,
    len: u8,
}

impl RivalList {
    #[inline(always)]
    pub fn get(&self, is_one_digit: bool) -> &[u16] {
        let first = if is_one_digit { self.in_cell } else { 0 };
        &self.numbers[first.into()..self.len.into()]
    }
}

impl<const W: usize> Default for Numbering<W> {
    fn default() -> Self {
        Numbering {
            numbered: Candidates::NONE,
            entries: Vec::new(),
            options: [[0; 9]; _],
            members: [BitSet::EMPTY; _],
            rivals: Vec::new(),
            rival_lists: OnceLock::new(),
        }
    }
}

impl<const W: usize> Numbering<W> {
    pub fn clear(&mut self) {
        self.entries.clear();
    }

    /// Returns the numbers of `count` candidates, which are numbered first if they have to be.
    pub fn update<P: Plane>(&mut self, candidates: &Candidates, count: usize) -> BitSet<W> {
        kernel!({
            if self.entries.is_empty() {
                self.number(candidates);
                debug_assert_eq!(count, self.len());
            }
            let mut alive = BitSet::EMPTY;
            for (word, entries) in alive.0.iter_mut().zip(self.entries.chunks(64)) {
                for entry in entries.iter().rev() {
                    let (cell, bit) = entry.constraints[0];
                    *word = *word << 1 | u64::from(candidates.mask(cell) & bit != 0);
                }
            }
            alive
        })
    }

    #[inline(always)]
    fn number(&mut self, candidates: &Candidates) {
        self.numbered = candidates.clone();
        self.members.fill(BitSet::EMPTY);
        for (cell, digits) in candidates.digits().iter().enumerate() {
            for digit in digits.ones() {
                let candidate = Candidate::new(cell, digit);
                self.entries.push(Entry { candidate, constraints: *candidate.constraints() });
            }
        }
        for (number, entry) in self.entries.iter().enumerate() {
            let only = BitSet::only(number);
            for (constraint, bit) in entry.constraints {
                self.members[constraint.index()] |= only;
                self.options[constraint.index()][bit.lowest()] = number as u16;
            }
        }
        self.rivals.clear();
        for (number, entry) in self.entries.iter().enumerate() {
            let mut rivals = BitSet::EMPTY;
            for (constraint, _) in entry.constraints {
                rivals |= self.members[constraint.index()];
            }
            self.rivals.push(rivals ^ BitSet::only(number));
        }
        self.rival_lists.take();
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    #[inline(always)]
    pub fn candidate(&self, number: usize) -> Candidate {
        self.entries[number].candidate
    }

    /// The constraints of a candidate's cell, box, row and column, each with its bit there.
    #[inline(always)]
    pub fn constraints(&self, number: usize) -> &[(Constraint, u16); 4] {
        &self.entries[number].constraints
    }

    /// The number that a bit of a constraint's mask stands for.
    #[inline(always)]
    pub fn option(&self, constraint: Constraint, bit: usize) -> usize {
        self.options[constraint.index()][bit].into()
    }

    /// The numbers that a mask stands for.
    #[inline(always)]
    pub fn options(
        &self,
        constraint: Constraint,
        mask: u16,
    ) -> impl Iterator<Item = usize> + Clone {
        let options = &self.options[constraint.index()];
        mask.ones().map(|bit| options[bit].into())
    }

    /// The two numbers that a mask of two bits stands for.
    #[inline(always)]
    pub fn pair(&self, constraint: Constraint, mask: u16) -> [usize; 2] {
        [
            self.option(constraint, mask.lowest()),
            self.option(constraint, (mask & (mask - 1)).lowest()),
        ]
    }

    /// All the options of a constraint, alive or not.
    #[inline(always)]
    pub fn members(&self, constraint: Constraint) -> BitSet<W> {
        self.members[constraint.index()]
    }

    /// The candidates in the same cell as one, with itself.
    #[inline(always)]
    pub fn in_cell_of(&self, number: usize) -> BitSet<W> {
        self.members(self.constraints(number)[0].0)
    }

    /// For each candidate, its rivals.
    #[inline(always)]
    pub fn rivals(&self) -> &[BitSet<W>] {
        &self.rivals
    }

    /// The rivals of a candidate that have its digit.
    #[inline(always)]
    pub fn rivals_in_units(&self, number: usize) -> BitSet<W> {
        self.rivals[number] & !self.in_cell_of(number)
    }

    /// For each candidate, its rivals in order.
    pub fn rival_lists(&self) -> &[RivalList] {
        self.rival_lists
            .get_or_init(|| self.entries.iter().map(|entry| self.rival_list(entry)).collect())
    }

    fn rival_list(&self, entry: &Entry) -> RivalList {
        let cell = entry.candidate.cell();
        // The box has already given its part of the row and of the column.
        let repeated = [0, 0, 0o7 << (cell % 9 / 3 * 3), 0o7 << (cell / 27 * 3)];
        let mut list = RivalList::default();
        for ((constraint, bit), repeated) in entry.constraints.into_iter().zip(repeated) {
            for rival in self.options(constraint, self.numbered.mask(constraint) & !bit & !repeated)
            {
                list.numbers[usize::from(list.len)] = rival as u16;
                list.len += 1;
            }
        }
        list.in_cell = self.numbered.digits()[cell].count() as u8 - 1;
        list
    }
}
