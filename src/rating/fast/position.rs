//! A puzzle part way through its rating.
//!
//! The solution is known, and every step agrees with it. So a step names only the cell that it fills,
//! and most finders use the solution to skip patterns that could not remove anything.

use super::bits::{Bits, ByUnit};
use super::candidates::{Candidate, Candidates};
use crate::board::classic::{CellSet, PEERS, compute_cell_at};
use crate::board::{Cell, Digit, Grid, Member, Shape, Transform};
use crate::solver::lanes::plane::{Plane, kernel};
use crate::support::table::table;

pub struct Position {
    /// A filled cell has none.
    pub candidates: Candidates,
    /// The places of each unit's empty cells.
    pub empty_places: ByUnit,
    pub empty: CellSet,
    /// The digit of each cell, from 0.
    solution: [u8; 81],
}

impl Position {
    #[inline(always)]
    pub fn new<P: Plane>(clues: &[u8; 81], solution: &[u8; 81]) -> Position {
        let mut position = Position {
            candidates: Candidates::ALL,
            empty_places: Candidates::ALL.places()[0],
            empty: CellSet::ALL,
            solution: solution.map(|number| number - 1),
        };
        let mut filled = 0;
        for (row, numbers) in clues.as_chunks::<9>().0.iter().enumerate() {
            let places = (0..9).fold(0, |places, at| places | u16::from(numbers[at] != 0) << at);
            filled |= u128::from(places) << (9 * row);
        }
        position.fill::<P>(CellSet::from_bits(filled));
        position
    }

    #[inline(always)]
    pub fn solution(&self, cell: usize) -> usize {
        self.solution[cell].into()
    }

    #[inline(always)]
    pub fn is_true(&self, candidate: Candidate) -> bool {
        self.solution(candidate.cell()) == candidate.digit()
    }

    /// The number of empty cells in a unit.
    #[inline(always)]
    pub fn empty_count(&self, unit: usize) -> usize {
        self.empty_places[unit].len()
    }

    /// Fills cells with their digits, and removes those from their peers.
    pub fn fill<P: Plane>(&mut self, cells: CellSet) {
        kernel!({
            let (places, digits) = self.candidates.masks_mut();
            let (mut empty_places, mut new_digits) = (self.empty_places, *digits);
            for cell in cells.indices() {
                let (masks, digit) = (&FILL_MASKS[cell], usize::from(self.solution[cell]));
                for unit in 0..32 {
                    empty_places[unit] &= !masks.own_places[unit];
                    places[digit][unit] &= !masks.peer_places[unit];
                }
                for (digits, &is_peer) in new_digits.iter_mut().zip(&masks.is_peer) {
                    *digits &= !(is_peer as u16 & 1 << digit);
                }
            }
            for places in places {
                for unit in 0..32 {
                    places[unit] &= empty_places[unit];
                }
            }
            (self.empty_places, *digits) = (empty_places, new_digits);
            cells.indices().for_each(|cell| digits[cell] = 0);
            self.empty -= cells;
        })
    }

    /// The same position in an equivalent puzzle.
    pub fn transformed<P: Plane>(&self, transform: &Transform) -> Position {
        let solution = transform.apply(&Grid::classic(self.solution.map(|digit| digit + 1)));
        let mut new_names = [0; 9];
        for name in 0..9 {
            new_names[transform.original_digit(Digit::from_index(name)).index()] = name;
        }
        let (mut candidates, mut filled) = (Candidates::NONE, [1; 81]);
        for (cell, is_filled) in filled.iter_mut().enumerate() {
            let original = transform.original_cell(Cell::at(cell, Shape::CLASSIC));
            for digit in self.candidates.digits()[original.index(Shape::CLASSIC)].ones() {
                candidates.insert(Candidate::new(cell, new_names[digit]));
                *is_filled = 0;
            }
        }
        let solution = solution.as_classic().expect("a transform keeps the shape");
        Position { candidates, ..Position::new::<P>(&filled, solution) }
    }
}

/// What filling one cell touches, laid out as the candidates are.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct FillMasks {
    own_places: ByUnit,
    peer_places: ByUnit,
    /// All ones for each peer.
    is_peer: [i8; 96],
}

static FILL_MASKS: [FillMasks; 81] = {
    const fn places_in_units(cells: CellSet) -> ByUnit {
        let (mut places, mut index) = ([0; 32], 0);
        while index < 27 * 9 {
            let (unit, place) = (index / 9, index % 9);
            places[unit] |= (cells.contains_index(compute_cell_at(unit, place)) as u16) << place;
            index += 1;
        }
        places
    }
    let blank = FillMasks { own_places: [0; 32], peer_places: [0; 32], is_peer: [0; 96] };
    table!(blank; 81; |cell| FillMasks {
        own_places: places_in_units(CellSet::only_index(cell)),
        peer_places: places_in_units(PEERS[cell]),
        is_peer: table!(0; 96; |other| -(PEERS[cell].contains_index(other) as i8)),
    })
};
