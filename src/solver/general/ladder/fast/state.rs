//! The candidates, as the places of each digit, and the two kinds of single.

use super::rules::Rules;
use super::units::lone_places;
use crate::board::Shape;
use crate::solver::general::bits;
use crate::solver::general::cells::CellSet;
use crate::solver::grading::Technique;

/// For each digit, some cells that lose it.
pub type Losses<const W: usize> = [CellSet<W>; Shape::MAX_SIZE];

/// The rungs of the variants that try only the clues whose cells have changed.
const CLUE_RUNGS: usize = Technique::InniesOuties as usize + 1 - Technique::CLASSIC.len();

#[derive(Clone)]
pub struct State<const W: usize> {
    pub places: [CellSet<W>; Shape::MAX_SIZE],
    /// The cells that are not filled.
    pub open: CellSet<W>,
    /// Whether a contradiction has been seen.
    pub is_dead: bool,
    /// The digits that have lost places since their hidden singles were sought.
    changed_digits: u32,
    /// The cells that have lost candidates lately, and the others that have since each of those rungs was tried.
    changed: CellSet<W>,
    unseen: [CellSet<W>; CLUE_RUNGS],
}

impl<const W: usize> State<W> {
    pub fn blank(rules: &Rules<W>) -> State<W> {
        State {
            places: [rules.all; _],
            open: rules.all,
            is_dead: false,
            changed_digits: (1 << rules.size) - 1,
            changed: rules.all,
            unseen: [CellSet::EMPTY; _],
        }
    }

    #[inline(always)]
    pub fn get(&self, rules: &Rules<W>, cell: usize) -> u32 {
        self.places[..rules.size]
            .iter()
            .rev()
            .fold(0, |digits, places| 2 * digits + u32::from(places.has(cell)))
    }

    /// The digits that have a place among some cells.
    #[inline(always)]
    pub fn held_by(&self, rules: &Rules<W>, cells: CellSet<W>) -> u32 {
        self.places[..rules.size]
            .iter()
            .rev()
            .fold(0, |digits, places| 2 * digits + u32::from(places.meets(cells)))
    }

    pub fn open_candidates(&self, rules: &Rules<W>) -> u32 {
        self.places[..rules.size].iter().map(|&places| (places & self.open).len() as u32).sum()
    }

    /// No naked singles may be left.
    pub fn tightest_cell(&self, rules: &Rules<W>) -> Option<usize> {
        let [mut once, mut twice, mut thrice] = [CellSet::EMPTY; 3];
        for &places in &self.places[..rules.size] {
            (once, twice, thrice) =
                (once | places, twice | (once & places), thrice | (twice & places));
        }
        if !(self.open - thrice).is_empty() {
            return (self.open - thrice).iter().next();
        }
        let (mut counts, mut cells) = ([CellSet::EMPTY; 5], self.open);
        for &places in &self.places[..rules.size] {
            // Each cell's count is a binary number, with a bit in each set.
            counts.iter_mut().fold(places, |carry, bit| {
                let next = *bit & carry;
                *bit = (*bit | carry) - next;
                next
            });
        }
        for bit in counts.into_iter().rev() {
            cells -= bit.only_if(!(cells - bit).is_empty());
        }
        cells.iter().next()
    }

    /// The cells that have changed since a rung of the variants was last tried.
    pub fn take_changes(&mut self, rung: Technique) -> CellSet<W> {
        let changed = std::mem::replace(&mut self.changed, CellSet::EMPTY);
        self.unseen.iter_mut().for_each(|unseen| *unseen |= changed);
        std::mem::replace(
            &mut self.unseen[rung as usize - Technique::CLASSIC.len()],
            CellSet::EMPTY,
        )
    }

    pub fn keep(&mut self, rules: &Rules<W>, cell: usize, digits: u32) {
        let (lost, cell) = (self.get(rules, cell) & !digits, CellSet::only(cell));
        for (digit, places) in self.places[..rules.size].iter_mut().enumerate() {
            *places -= cell.only_if(lost >> digit & 1 == 1);
        }
        self.changed |= cell.only_if(lost != 0);
        self.changed_digits |= lost;
    }

    pub fn fill(&mut self, rules: &Rules<W>, cell: usize, digit: u32) {
        let (filled, index) = (CellSet::only(cell), digit.trailing_zeros() as usize);
        self.changed_digits |= self.get(rules, cell);
        self.places[..rules.size].iter_mut().for_each(|places| *places -= filled);
        self.places[index] |= filled;
        self.open -= filled;
        self.changed |= filled;
        self.remove(index, rules.peers[cell]);
    }

    /// Says whether that changed anything.
    pub fn lose(&mut self, rules: &Rules<W>, losses: &Losses<W>) -> bool {
        (0..rules.size)
            .fold(false, |has_changed, digit| has_changed | self.remove(digit, losses[digit]))
    }

    #[inline(always)]
    fn remove(&mut self, digit: usize, cells: CellSet<W>) -> bool {
        let losers = self.places[digit] & cells;
        self.places[digit] -= cells;
        self.changed |= losers;
        self.changed_digits |= u32::from(!losers.is_empty()) << digit;
        !losers.is_empty()
    }

    pub fn fill_clues(&mut self, rules: &Rules<W>, numbers: &[u8]) {
        // The blanks go to the number 0, so that no cell needs a branch.
        let mut by_number = [[CellSet::EMPTY; 2]; 32];
        for (cell, (&number, &peers)) in numbers.iter().zip(&rules.peers).enumerate() {
            let [cells, seen] = &mut by_number[usize::from(number) % 32];
            (*cells, *seen) = (*cells | CellSet::only(cell), *seen | peers);
        }
        self.open = by_number[0][0];
        for (places, &[cells, seen]) in self.places[..rules.size].iter_mut().zip(&by_number[1..]) {
            *places = (self.open | cells) - seen;
        }
    }

    /// Fills them together, and says whether there were any.
    pub fn fill_naked_singles(&mut self, rules: &Rules<W>) -> bool {
        let (mut once, mut twice) = (CellSet::EMPTY, CellSet::EMPTY);
        for &places in &self.places[..rules.size] {
            (once, twice) = (once | places, twice | (once & places));
        }
        self.is_dead |= once != rules.all;
        let singles = self.open - twice;
        if singles.is_empty() {
            return false;
        }
        self.open -= singles;
        for digit in bits(self.held_by(rules, singles)) {
            let cells = (self.places[digit] & singles).iter();
            self.remove(digit, cells.fold(CellSet::EMPTY, |seen, cell| seen | rules.peers[cell]));
        }
        true
    }

    /// Likewise.
    pub fn fill_hidden_singles(&mut self, rules: &Rules<W>) -> bool {
        let (mut found, mut filled): (Losses<W>, _) = ([CellSet::EMPTY; _], CellSet::EMPTY);
        for digit in bits(std::mem::take(&mut self.changed_digits)) {
            let (singles, is_dead) =
                lone_places(&rules.units, rules.usual_units, self.places[digit]);
            found[digit] = singles & self.open;
            self.is_dead |= is_dead | filled.meets(found[digit]);
            filled |= found[digit];
        }
        if filled.is_empty() {
            return false;
        }
        self.open -= filled;
        for (digit, &found) in found[..rules.size].iter().enumerate() {
            self.remove(
                digit,
                found.iter().fold(filled - found, |seen, cell| seen | rules.peers[cell]),
            );
        }
        true
    }
}
