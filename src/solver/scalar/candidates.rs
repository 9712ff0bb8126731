//! The state that the one-puzzle engine works on.

use std::ops::Index;

use smallvec::SmallVec;

use crate::board::{CellIndex, Digit, DigitSet, Geometry, Grid, Member, PlaceSet, Shape, Unit};

/// An array with room for one entry for each digit, or each cell of a unit, on the largest board. A
/// smaller board uses only the first entries.
pub type UnitArray<T> = [T; Shape::MAX_SIZE];

/// The state of a puzzle: a set of candidates for each cell.
///
/// A cell is *open* until it is *filled*, which leaves it one candidate and removes that digit from
/// its peers.
#[derive(Debug)]
pub struct Candidates {
    geometry: &'static Geometry,
    sets: SmallVec<[DigitSet; 81]>,
    open: SmallVec<[bool; 81]>,
}

impl Candidates {
    /// A clue starts with one candidate, and a blank with all. Every cell is still open.
    pub fn of_clues(puzzle: &Grid) -> Candidates {
        let geometry = puzzle.geometry();
        let start = |cell| puzzle.get(cell).map_or(geometry.all_digits(), DigitSet::only);
        let sets: SmallVec<_> = geometry.cells().map(start).collect();
        Candidates { geometry, open: SmallVec::from_elem(true, sets.len()), sets }
    }

    /// The state once every clue is filled.
    pub fn with_clues_filled(puzzle: &Grid) -> Candidates {
        let mut state = Candidates::of_clues(puzzle);
        puzzle.clues().for_each(|(cell, digit)| _ = state.fill(cell, digit));
        state
    }

    pub fn geometry(&self) -> &'static Geometry {
        self.geometry
    }

    pub fn is_open(&self, cell: CellIndex) -> bool {
        self.open[cell.index()]
    }

    pub fn open_cells(&self) -> impl Iterator<Item = CellIndex> {
        self.geometry.cells().filter(|&cell| self.is_open(cell))
    }

    /// Removes candidates from a cell, and says whether it had any of them.
    pub fn remove(&mut self, cell: CellIndex, digits: DigitSet) -> bool {
        let set = &mut self.sets[cell.index()];
        let changed = set.meets(digits);
        *set -= digits;
        changed
    }

    /// Removes all of a cell's other candidates, and says whether it had any.
    pub fn keep_only(&mut self, cell: CellIndex, digit: Digit) -> bool {
        self.remove(cell, self[cell] - DigitSet::only(digit))
    }

    /// Fills a cell, and says whether that removed any candidate.
    pub fn fill(&mut self, cell: CellIndex, digit: Digit) -> bool {
        self.open[cell.index()] = false;
        let mut changed = self.keep_only(cell, digit);
        let (sets, digit) = (self.sets.as_mut_slice(), DigitSet::only(digit));
        for peer in self.geometry.peers(cell) {
            changed |= sets[peer.index()].meets(digit);
            sets[peer.index()] -= digit;
        }
        changed
    }

    /// The digits that have a place in the unit, and those that have more than one.
    #[inline]
    pub fn once_and_twice(&self, unit: Unit) -> (DigitSet, DigitSet) {
        let all = self.sets.as_slice();
        let sets = self.geometry.cells_of(unit).iter().map(|cell| all[cell.index()]);
        sets.fold(Default::default(), |(once, twice), set| (once | set, twice | (once & set)))
    }

    /// For each digit, its places among the unit's open cells.
    pub fn places(&self, unit: Unit) -> UnitArray<PlaceSet> {
        let mut places = UnitArray::default();
        for (place, &cell) in self.geometry.cells_of(unit).iter().enumerate() {
            if self.is_open(cell) {
                self[cell]
                    .iter()
                    .for_each(|digit| PlaceSet::insert(&mut places[digit.index()], place));
            }
        }
        places
    }

    /// Whether a cell has no candidate, or a unit has no place for a digit.
    pub fn is_contradictory(&self) -> bool {
        let lacks_a_digit = |unit| self.once_and_twice(unit).0 != self.geometry.all_digits();
        self.sets.iter().any(|set| set.is_empty()) || self.geometry.units().any(lacks_a_digit)
    }

    /// Whether every cell has one candidate.
    pub fn is_settled(&self) -> bool {
        self.sets.iter().all(|set| set.single().is_some())
    }

    /// The digits of the cells that have one candidate.
    pub fn to_grid(&self) -> Grid {
        let mut grid = Grid::blank(self.geometry.shape());
        self.geometry.cells().for_each(|cell| grid.set(cell, self[cell].single()));
        grid
    }
}

impl Clone for Candidates {
    /// The derived clone would copy a cell at a time.
    fn clone(&self) -> Candidates {
        let (sets, open) = (SmallVec::from_slice(&self.sets), SmallVec::from_slice(&self.open));
        Candidates { geometry: self.geometry, sets, open }
    }
}

impl Index<CellIndex> for Candidates {
    type Output = DigitSet;

    fn index(&self, cell: CellIndex) -> &DigitSet {
        &self.sets[cell.index()]
    }
}
