//! Naked pairs and triples at once, on the [wrong candidates](crate::solver::lanes::wrong) of puzzles whose
//! solutions are known.
//!
//! Each wrong candidate of a cell is the solution of another cell in the same unit. So some cells are a
//! naked subset exactly if each of their wrong candidates is the solution of one of them. A cell of a pair
//! or triple has one or two wrong candidates, so this compares numbers where [`subsets`](super::subsets)
//! has to count digits. It takes half as long.

use super::tables::TablePlanes;
use crate::board::classic::{UNITS, cell_at};
use crate::solver::lanes::candidates::{CandidatePlanes, GridPlanes};
use crate::solver::lanes::counting::MoreThan;
use crate::solver::lanes::plane::{Plane, kernel};

/// A digit's number, lowest bit first, or 0 for none.
type Number<P> = [P; 4];

/// Applies naked pairs and triples in `lanes`, and returns those in which they removed a candidate. With no
/// singles left, that is exactly the lanes that one of the two rungs would change.
pub fn sweep<P: Plane>(wrong: &mut CandidatePlanes<P>, solutions: &GridPlanes<P>, lanes: P) -> P {
    kernel!({
        let mut numbers = [[[P::NONE; 4]; 2]; 81];
        for (cell, numbers) in numbers.iter_mut().enumerate() {
            *numbers = lowest_and_highest(wrong.in_cell(cell), lanes);
        }
        let (mut changed, mut differs) = (P::NONE, [[[P::NONE; 9]; 9]; 2]);
        for unit in UNITS {
            let cells: [usize; 9] = std::array::from_fn(|place| cell_at(unit, place));
            for (other, &other_cell) in cells.iter().enumerate() {
                let solution = solutions.bits_of(other_cell);
                for (place, &cell) in cells.iter().enumerate() {
                    for (differs, number) in differs.iter_mut().zip(&numbers[cell]) {
                        differs[place][other] = (number[0] ^ solution[0])
                            | (number[1] ^ solution[1])
                            | (number[2] ^ solution[2])
                            | (number[3] ^ solution[3]);
                    }
                }
            }
            let is_outside = outside_subsets(&mut differs);
            // Each digit of a subset is wrong in one of its cells.
            for places in wrong.digits_mut() {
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

/// The lowest and the highest of a cell's wrong candidates, in those of `lanes` where it has one or two.
#[inline(always)]
fn lowest_and_highest<P: Plane>(wrong: [P; 9], lanes: P) -> [Number<P>; 2] {
    let (mut count, [mut first, mut later]) = (MoreThan::<P, 3>::NOTHING, [[P::NONE; 4]; 2]);
    for (digit, is_wrong) in wrong.into_iter().enumerate() {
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
