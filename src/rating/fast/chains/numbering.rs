//! Numbers for the candidates that are left, so that a set of them fits a vector.
//!
//! Numbers follow the order of the candidates. They last for many positions, so some belong to
//! candidates that have gone. Those that remain are *alive*.

use std::hint::select_unpredictable;

use super::list::List;
use crate::rating::fast::bits::{BitSet, Bits};
use crate::rating::fast::blanks::MOST_BLANKS;
use crate::rating::fast::candidates::{Candidate, Candidates, Constraint};
use crate::solver::lanes::plane::{Plane, kernel};

/// A value for each number.
pub type ByNumber<T, const W: usize> = [[T; 64]; W];

/// Each open constraint has a *slot*. Filling a blank closes four, so the index of a slot fits a byte.
pub const SLOTS: usize = 4 * MOST_BLANKS;

pub struct Numbering<const W: usize> {
    len: usize,
    entries: ByNumber<Entry, W>,
    rivals: ByNumber<BitSet<W>, W>,
    slots: [Slot<W>; SLOTS],
    /// For each constraint, the number that each bit of its mask stands for.
    options: [[u16; 9]; Constraint::COUNT],
    members: [BitSet<W>; Constraint::COUNT],
}

/// What is known about one number.
#[derive(Clone, Copy)]
pub struct Entry {
    /// Its rivals as a trial meets them: in its cell, box, row and column.
    pub rivals: List<10, 31>,
    rivals_in_cell: u16,
    /// The slots of its cell, box, row and column.
    pub slots: [u8; 4],
    candidate: Candidate,
    constraints: [(Constraint, u16); 4],
}

impl Entry {
    /// Its rivals in order, or only those that have its digit.
    #[inline(always)]
    pub fn rivals(&self, is_one_digit: bool) -> &[u16] {
        &self.rivals.numbers()[if is_one_digit { self.rivals_in_cell.into() } else { 0 }..]
    }
}

/// An open constraint, with all its options, alive or not.
#[derive(Clone, Copy)]
pub struct Slot<const W: usize> {
    pub members: BitSet<W>,
    pub options: List<4, 9>,
    pub constraint: Constraint,
}

impl<const W: usize> Default for Numbering<W> {
    fn default() -> Self {
        let (candidate, constraint) = Default::default();
        let constraints = [(constraint, 0); 4];
        let entry =
            Entry { rivals: List::EMPTY, rivals_in_cell: 0, slots: [0; 4], candidate, constraints };
        Numbering {
            len: 0,
            entries: [[entry; _]; _],
            rivals: [[BitSet::EMPTY; _]; _],
            slots: [Slot { members: BitSet::EMPTY, options: List::EMPTY, constraint }; _],
            options: [[0; 9]; _],
            members: [BitSet::EMPTY; _],
        }
    }
}

impl<const W: usize> Numbering<W> {
    pub fn clear(&mut self) {
        self.len = 0;
    }

    /// Returns the numbers of some candidates, which are numbered first if they have to be.
    pub fn update<P: Plane>(&mut self, candidates: &Candidates) -> BitSet<W> {
        kernel!({
            if self.len == 0 {
                self.number::<P>(candidates);
                self.find_rivals();
            }
            let mut alive = BitSet::EMPTY;
            for (word, entries) in
                alive.0.iter_mut().zip(self.entries.as_flattened()[..self.len].chunks(64))
            {
                for entry in entries.iter().rev() {
                    let (cell, bit) = entry.constraints[0];
                    *word = *word << 1 | u64::from(candidates.mask(cell) & bit != 0);
                }
            }
            alive
        })
    }

    #[inline(always)]
    fn number<P: Plane>(&mut self, candidates: &Candidates) {
        let (mut slot_of, mut slot_count) = ([0; Constraint::COUNT], 0);
        for constraint in candidates.constraints_where::<P>(|mask| mask != 0) {
            self.slots[slot_count] =
                Slot { members: BitSet::EMPTY, options: List::EMPTY, constraint };
            slot_of[constraint.index()] = slot_count as u8;
            slot_count += 1;
        }
        for (cell, digits) in candidates.digits().iter().enumerate() {
            for digit in digits.ones() {
                let (entry, candidate) =
                    (&mut self.entries.as_flattened_mut()[self.len], Candidate::new(cell, digit));
                (entry.candidate, entry.constraints) = (candidate, *candidate.constraints());
                entry.rivals_in_cell = digits.len() as u16 - 1;
                for (slot, (constraint, bit)) in entry.slots.iter_mut().zip(entry.constraints) {
                    *slot = slot_of[constraint.index()];
                    let Slot { members, options, .. } = &mut self.slots[usize::from(*slot)];
                    *members |= BitSet::only(self.len);
                    options.push_if(true, self.len as u16);
                    self.options[constraint.index()][bit.lowest()] = self.len as u16;
                }
                self.len += 1;
            }
        }
        self.members.fill(BitSet::EMPTY);
        for slot in &mut self.slots[..slot_count] {
            slot.options.finish();
            self.members[slot.constraint.index()] = slot.members;
        }
    }

    #[inline(always)]
    fn find_rivals(&mut self) {
        // For each number, the last one whose list it was added to.
        let mut listed_for = [[usize::MAX; 64]; W];
        let listed_for = listed_for.as_flattened_mut();
        for (number, entry) in self.entries.as_flattened_mut()[..self.len].iter_mut().enumerate() {
            let (mut set, mut list) = (BitSet::EMPTY, List::EMPTY);
            listed_for[number] = number;
            for slot in entry.slots {
                let slot = &self.slots[usize::from(slot)];
                set |= slot.members;
                slot.options.for_each_with_repeats(
                    #[inline(always)]
                    |rival| {
                        let last = std::mem::replace(&mut listed_for[usize::from(rival)], number);
                        list.push_if(last != number, rival);
                    },
                );
            }
            list.finish();
            (self.rivals.as_flattened_mut()[number], entry.rivals) =
                (set ^ BitSet::only(number), list);
        }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn entry(&self, number: usize) -> &Entry {
        &self.entries.as_flattened()[number]
    }

    #[inline(always)]
    pub fn slot(&self, slot: u8) -> &Slot<W> {
        &self.slots[usize::from(slot)]
    }

    #[inline(always)]
    pub fn candidate(&self, number: usize) -> Candidate {
        self.entry(number).candidate
    }

    /// The constraints of a candidate's cell, box, row and column, each with its bit there.
    #[inline(always)]
    pub fn constraints(&self, number: usize) -> &[(Constraint, u16); 4] {
        &self.entry(number).constraints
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

    /// Visits the numbers of a mask that is not empty, and repeats the last until it has made `USUAL`
    /// visits. Repeats cost less than a loop whose length can't be predicted.
    #[inline(always)]
    pub fn for_each_option_with_repeats<const USUAL: usize>(
        &self,
        constraint: Constraint,
        mut mask: u16,
        mut visit: impl FnMut(usize),
    ) {
        let options = &self.options[constraint.index()];
        visit(options[mask.lowest()].into());
        for _ in 1..USUAL {
            mask = select_unpredictable(mask.has_several(), mask & (mask - 1), mask);
            visit(options[mask.lowest()].into());
        }
        while mask.has_several() {
            mask &= mask - 1;
            visit(options[mask.lowest()].into());
        }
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
        &self.rivals.as_flattened()[..self.len]
    }

    /// The rivals of a candidate, or only those that have its digit.
    #[inline(always)]
    pub fn rivals_of(&self, number: usize, is_one_digit: bool) -> BitSet<W> {
        let rivals = self.rivals.as_flattened()[number];
        if is_one_digit { rivals & !self.in_cell_of(number) } else { rivals }
    }
}
