//! Naked pairs and triples at once, for a state that still holds its known solution.
//!
//! Each wrong candidate of a cell is the solution of another cell in the same unit. So some cells are a
//! naked subset exactly if each of their wrong candidates is the solution of one of them. A cell of a pair
//! or triple has one or two wrong candidates, so this compares numbers where [`subsets`](super::subsets)
//! has to count digits. It takes half as long.

use super::tables::{TablePlanes, cell_of_unit};
use crate::solver::lanes::candidates::{CandidatePlanes, GridPlanes};
use crate::solver::lanes::counting::MoreThan;
use crate::solver::lanes::plane::{Plane, kernel};

/// A digit's number, lowest bit first, or 0 for none.
type Number<P> = [P; 4];

/// Each cell's lowest and highest wrong candidates. A cell that has more than two is given none.
pub struct WrongCandidates<P>([[Number<P>; 2]; 81]);

impl<P: Plane> WrongCandidates<P> {
    pub const EMPTY: Self = WrongCandidates([[[P::NONE; 4]; 2]; 81]);
}

/// Applies naked pairs and triples in `lanes`, and returns those in which they removed a candidate. With no
/// singles left, that is exactly the lanes that one of the two rungs would change.
pub fn sweep<P: Plane>(
    candidates: &mut CandidatePlanes<P>,
    solutions: &GridPlanes<P>,
    wrong: &mut WrongCandidates<P>,
    lanes: P,
) -> P {
    kernel!({
        for (cell, wrong) in wrong.0.iter_mut().enumerate() {
            *wrong = wrong_in(cell, candidates, solutions, lanes);
        }
        let (mut changed, mut differs) = (P::NONE, [[[P::NONE; 9]; 9]; 2]);
        for unit in 0..27 {
            let cells: [usize; 9] = std::array::from_fn(|place| cell_of_unit(unit, place));
            for (other, &other_cell) in cells.iter().enumerate() {
                let solution = solutions.bits_of(other_cell);
                for (place, &cell) in cells.iter().enumerate() {
                    for (differs, wrong) in differs.iter_mut().zip(&wrong.0[cell]) {
                        differs[place][other] = (wrong[0] ^ solution[0])
                            | (wrong[1] ^ solution[1])
                            | (wrong[2] ^ solution[2])
                            | (wrong[3] ^ solution[3]);
                    }
                }
            }
            let is_outside = outside_subsets(&mut differs);
            for places in candidates.digits_mut() {
                let mut is_covered = P::NONE;
                for (&cell, is_outside) in cells.iter().zip(is_outside) {
                    is_covered |= places[cell] & !is_outside;
                }
                for (&cell, is_outside) in cells.iter().zip(is_outside) {
                    let removed = places[cell] & is_covered & is_outside;
                    places[cell] = places[cell] ^ removed;
                    changed |= removed;
                }
            }
        }
        changed
    })
}

#[inline(always)]
fn wrong_in<P: Plane>(
    cell: usize,
    candidates: &CandidatePlanes<P>,
    solutions: &GridPlanes<P>,
    lanes: P,
) -> [Number<P>; 2] {
    let (mut count, [mut first, mut later]) = (MoreThan::<P, 3>::NOTHING, [[P::NONE; 4]; 2]);
    for (digit, is_right) in solutions.digits_in(cell).into_iter().enumerate() {
        let is_wrong = candidates.digits()[digit][cell] & !is_right;
        for bit in 0..4 {
            if (digit + 1) >> bit & 1 == 1 {
                first[bit] |= is_wrong & !count.0[0];
                later[bit] |= is_wrong & count.0[0];
            }
        }
        count.add(is_wrong);
    }
    let [_, has_two, has_more] = count.0;
    for bit in 0..4 {
        first[bit] &= lanes & !has_more;
        later[bit] |= first[bit] & !has_two;
    }
    [first, later]
}

/// For each cell of a unit, the lanes in which it is in no pair, and in no triple that is without a pair. The
/// tables say whether each of a cell's two wrong candidates differs from another cell's solution.
#[inline(always)]
fn outside_subsets<P: Plane>([lowest, highest]: &mut [TablePlanes<P>; 2]) -> [P; 9] {
    let mut is_outside = [P::ALL; 9];
    for b in 1..9 {
        for a in 0..b {
            let is_no_pair = lowest[a][b] | highest[a][b] | lowest[b][a] | highest[b][a];
            is_outside[a] &= is_no_pair;
            is_outside[b] &= is_no_pair;
        }
    }
    // The third cell of a triple that holds a pair must lose the pair's digits.
    for (lowest, is_outside) in lowest.iter_mut().zip(is_outside) {
        for differs in lowest {
            *differs |= !is_outside;
        }
    }
    for c in 2..9 {
        for b in 1..c {
            let mut are_outside = P::ALL;
            for a in 0..b {
                let mut is_no_triple = P::NONE;
                for [own, one, other] in [[a, b, c], [b, a, c], [c, a, b]] {
                    is_no_triple |= (lowest[own][one] & lowest[own][other])
                        | (highest[own][one] & highest[own][other]);
                }
                is_outside[a] &= is_no_triple;
                are_outside &= is_no_triple;
            }
            is_outside[b] &= are_outside;
            is_outside[c] &= are_outside;
        }
    }
    is_outside
}
