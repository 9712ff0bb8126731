//! Finds clues that must stay, since without them some digits of the solution could be swapped.
//!
//! Two rows of a band, two columns of a stack, or two digits make nine pairs of cells. Swapping one pair
//! forces the swap of some others, and the pairs that force one another are a *group*. A unique puzzle has a
//! clue in every group. So where all of a group's clues but one are implied, that one stays.

use crate::solver::lanes::candidates::{CellPlanes, GridPlanes};
use crate::solver::lanes::plane::{Plane, kernel};

/// One side of nine pairs: the cells of a line with their digits, or those of a digit with their columns.
#[derive(Clone, Copy)]
struct Side<P> {
    /// A column is two bits for its stack, and two for its place there.
    values: [[P; 4]; 9],
    clues: [P; 9],
    needed: [P; 9],
}

impl<P: Plane> Side<P> {
    const EMPTY: Self =
        Side { values: [[P::NONE; 4]; 9], clues: [P::NONE; 9], needed: [P::NONE; 9] };
}

/// Sets `needed` to those of the `clues` that are alone in a group.
pub fn find_needed<P: Plane>(
    solutions: &GridPlanes<P>,
    clues: &CellPlanes<P>,
    needed: &mut CellPlanes<P>,
) {
    let sides = &mut [Side::EMPTY; 9];
    kernel!({
        for cell in 0..81 {
            let (row, stack, place) = (cell / 9, cell % 9 / 3, cell % 3);
            for (side, is_here) in sides.iter_mut().zip(solutions.digits_in(cell)) {
                side.clues[row] |= is_here & clues[cell];
                if stack > 0 {
                    side.values[row][stack - 1] |= is_here;
                }
                if place > 0 {
                    side.values[row][place + 1] |= is_here;
                }
            }
        }
        mark_pairs::<P, true>(sides);
        for cell in 0..81 {
            needed[cell] = P::NONE;
            for (side, is_here) in sides.iter().zip(solutions.digits_in(cell)) {
                needed[cell] |= is_here & side.needed[cell / 9];
            }
        }

        for [line_step, step] in [[9, 1], [1, 9]] {
            for (line, side) in sides.iter_mut().enumerate() {
                for place in 0..9 {
                    let cell = line * line_step + place * step;
                    (side.values[place], side.clues[place]) =
                        (solutions.bits_of(cell), clues[cell]);
                }
                side.needed = [P::NONE; 9];
            }
            for lines in sides.chunks_mut(3) {
                mark_pairs::<P, false>(lines);
            }
            for (line, side) in sides.iter().enumerate() {
                for place in 0..9 {
                    needed[line * line_step + place * step] |= side.needed[place];
                }
            }
        }
    })
}

/// Marks the clues that any two of the sides need.
fn mark_pairs<P: Plane, const ARE_DIGITS: bool>(sides: &mut [Side<P>]) {
    // Only the entries above the diagonal are used.
    let linked = &mut [[P::NONE; 9]; 9];
    kernel!({
        for second in 1..sides.len() {
            for first in 0..second {
                link::<P, ARE_DIGITS>(&sides[first].values, &sides[second].values, linked);
                let mut has_clue = sides[first].clues;
                for (has_clue, &other) in has_clue.iter_mut().zip(&sides[second].clues) {
                    *has_clue |= other;
                }
                let shared = shared_groups(linked, has_clue);
                for place in 0..9 {
                    let (one, other) = (sides[first].clues[place], sides[second].clues[place]);
                    sides[first].needed[place] |= one & !(other | shared[place]);
                    sides[second].needed[place] |= other & !(one | shared[place]);
                }
            }
        }
    })
}

/// Two pairs are linked if a swap of one would repeat a digit of the other. For two digits in one
/// band, sharing a stack is enough.
#[inline(always)]
fn link<P: Plane, const ARE_DIGITS: bool>(
    first: &[[P; 4]; 9],
    second: &[[P; 4]; 9],
    linked: &mut [[P; 9]; 9],
) {
    for a in 0..9 {
        for b in a + 1..9 {
            let (mut one_way, mut other_way) = (P::NONE, P::NONE);
            for bit in 0..4 {
                if bit < 2 || !ARE_DIGITS || a / 3 != b / 3 {
                    one_way |= first[a][bit] ^ second[b][bit];
                    other_way |= first[b][bit] ^ second[a][bit];
                }
            }
            linked[a][b] = !(one_way & other_way);
        }
    }
}

/// For each pair, whether several pairs of its group have a clue.
///
/// Each pair in turn hands its links and its clues on to the first of its later neighbours. The last of a
/// group then has the total, which is handed back.
#[inline(always)]
fn shared_groups<P: Plane>(linked: &mut [[P; 9]; 9], has_clue: [P; 9]) -> [P; 9] {
    let (mut some, mut several) = (has_clue, [P::NONE; 9]);
    for a in 0..8 {
        let mut earlier = P::NONE;
        for b in a + 1..9 {
            let is_next = linked[a][b] & !earlier;
            earlier |= is_next;
            for c in b + 1..9 {
                linked[b][c] |= is_next & linked[a][c];
            }
            linked[a][b] = is_next;
            several[b] |= is_next & (several[a] | (some[a] & some[b]));
            some[b] |= is_next & some[a];
        }
    }
    for a in (0..8).rev() {
        for b in a + 1..9 {
            several[a] |= linked[a][b] & several[b];
        }
    }
    several
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::lanes::PackedGrid;
    use crate::solver::lanes::tests::samples::UNIQUE;
    use crate::solver::scalar;

    /// Whether a puzzle has a second solution without one clue, once the cells that are not `among` some are filled.
    fn is_swappable(lane: usize, without: usize, among: impl Fn(usize) -> bool) -> bool {
        let (mut grid, puzzle) = (UNIQUE[lane].solution.clone(), UNIQUE[lane].puzzle.numbers());
        let blanks = (0..81).filter(|&cell| among(cell) && (puzzle[cell] == 0 || cell == without));
        blanks.for_each(|cell| grid.numbers_mut()[cell] = 0);
        scalar::search(&grid, 2, u64::MAX).count == 2
    }

    #[test]
    fn a_clue_is_needed_if_two_lines_or_digits_can_be_swapped_without_it() {
        let solutions = Vec::from_iter(
            UNIQUE[..24].iter().map(|it| PackedGrid::new(it.solution.as_classic().unwrap()).0),
        );
        let (mut planes, mut needed) = (GridPlanes::<u64>::EMPTY, [0; 81]);
        planes.load(solutions.iter());
        let has_clue = |lane: usize, cell: usize| UNIQUE[lane].puzzle.numbers()[cell] != 0;
        let clues = std::array::from_fn(|cell| {
            (0..24).map(|lane| u64::from(has_clue(lane, cell)) << lane).sum()
        });
        find_needed(&planes, &clues, &mut needed);
        for (lane, cell) in (0..24).flat_map(|lane| (0..81).map(move |cell| (lane, cell))) {
            let numbers = UNIQUE[lane].solution.numbers();
            let by_digits = |other| {
                is_swappable(lane, cell, |at| [numbers[cell], other].contains(&numbers[at]))
            };
            let by_lines = |line_of: fn(usize) -> usize| {
                let (own, first) = (line_of(cell), line_of(cell) / 3 * 3);
                (first..first + 3)
                    .any(|other| is_swappable(lane, cell, |at| [own, other].contains(&line_of(at))))
            };
            let expected = has_clue(lane, cell)
                && ((1..=9).any(by_digits) || by_lines(|at| at / 9) || by_lines(|at| at % 9));
            assert_eq!(needed[cell].has(lane), expected, "cell {cell} of puzzle {lane}");
        }
        assert!(needed.iter().map(|lanes| lanes.count()).sum::<usize>() > 24);
    }
}
