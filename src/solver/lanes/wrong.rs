//! Climbing on puzzles whose solutions are known, which takes less work than a [round](super::round).
//!
//! Only the wrong candidates are kept. A naked single is then a cell that has none, and a hidden single is a
//! unit in which a digit has none. No contradiction can arise. The rungs are applied in whatever order is
//! fastest, since the state at which they stall does not depend on that.

use super::candidates::{
    CandidatePlanes, CellPlanes, GridPlanes, ThreeByThree, any_in_rows, cell_at, others, read_box,
    transposed,
};
use super::counting::any_of;
use super::grade::{subsets, triples};
use super::plane::{Plane, kernel};
use super::round::completable;
use crate::solver::grading::Technique;

/// One plane for each triad of a digit. It is indexed by band or stack, then by box, then by line.
type Triads<P> = [ThreeByThree<P>; 3];

/// The state of one climb in each lane.
pub struct WrongCandidates<P> {
    wrong: CandidatePlanes<P>,
    /// The cells whose digit has been given or worked out. The next round takes their wrong candidates.
    pub known: CellPlanes<P>,
    /// For each digit, the triads across and the triads down that hold it in the solution.
    right: [[Triads<P>; 2]; 9],
    bands: BandFindings<P>,
}

/// What a round finds for one digit in the bands, and then uses in the stacks.
struct BandFindings<P> {
    /// By band, then stack: whether the digit's cell in the box is known.
    is_placed: ThreeByThree<P>,
    /// The triads across that keep their wrong candidates.
    keep: Triads<P>,
}

impl<P: Plane> WrongCandidates<P> {
    pub const EMPTY: Self = WrongCandidates {
        wrong: CandidatePlanes::EMPTY,
        known: [P::NONE; 81],
        right: [[[[[P::NONE; 3]; 3]; 3]; 2]; 9],
        bands: BandFindings { is_placed: [[P::NONE; 3]; 3], keep: [[[P::NONE; 3]; 3]; 3] },
    };

    /// Takes the solution of every lane. A lane whose solution has changed must start afresh.
    pub fn set_solutions(&mut self, solutions: &GridPlanes<P>) {
        kernel!({
            self.right = Self::EMPTY.right;
            for cell in 0..81 {
                let (band, row, stack, column) = (cell / 27, cell / 9 % 3, cell / 3 % 3, cell % 3);
                for ([across, down], is_here) in
                    self.right.iter_mut().zip(solutions.digits_in(cell))
                {
                    across[band][stack][row] |= is_here;
                    down[stack][band][column] |= is_here;
                }
            }
        })
    }

    /// Starts the `fresh` lanes from an empty grid. Then, in any lane, the cells of `clues` are known.
    pub fn give(&mut self, fresh: P, clues: &CellPlanes<P>) {
        kernel!({
            for (known, &clue) in self.known.iter_mut().zip(clues) {
                *known = (*known & !fresh) | clue;
            }
            if fresh.any() {
                self.update_each(
                    #[inline(always)]
                    |wrong, is_right| (wrong | fresh) & !is_right,
                );
            }
        })
    }

    /// `update` is given each candidate's plane, and the lanes in which it is part of the solution.
    #[inline(always)]
    fn update_each(&mut self, update: impl Fn(P, P) -> P) {
        for (places, [across, down]) in self.wrong.digits_mut().iter_mut().zip(&self.right) {
            for band in 0..3 {
                for stack in 0..3 {
                    for (row, in_row) in across[band][stack].into_iter().enumerate() {
                        for (column, in_column) in down[stack][band].into_iter().enumerate() {
                            let place = &mut places[cell_at(band, stack, row, column)];
                            *place = update(*place, in_row & in_column);
                        }
                    }
                }
            }
        }
    }

    /// Applies the singles and locked candidates up to `top` once. They have nothing more to find outside
    /// the lanes that it returns.
    pub fn round(&mut self, top: Technique) -> P {
        kernel!({
            let mut moving = P::NONE;
            for (places, right) in self.wrong.digits_mut().iter_mut().zip(&self.right) {
                moving |= narrow_bands(places, right, &self.known, &mut self.bands, top);
                moving |= narrow_stacks(places, right, &mut self.known, &self.bands, top);
            }
            for (cell, known) in self.known.iter_mut().enumerate() {
                let is_naked = !any_of(self.wrong.in_cell(cell));
                moving |= is_naked & !*known;
                *known |= is_naked;
            }
            moving
        })
    }

    /// Sweeps subsets and fish up to `top` in `lanes`, where rounds must have stalled. Returns the lanes in
    /// which any of those rungs changes something.
    pub fn sweep_subsets(&mut self, top: Technique, solutions: &GridPlanes<P>, lanes: P) -> P {
        kernel!({
            let (mut changed, mut swept) = (P::NONE, Technique::Claiming);
            if top >= Technique::NakedTriple {
                changed = triples::sweep(&mut self.wrong, solutions, lanes);
                swept = Technique::NakedTriple;
            }
            if top > swept {
                self.update_each(
                    #[inline(always)]
                    |wrong, is_right| wrong | is_right,
                );
                for rung in top.and_below().iter().filter(|&&rung| rung > swept) {
                    if let Some(subsets) = rung.as_subsets().filter(|_| (lanes & !changed).any()) {
                        changed |= subsets::sweep(&mut self.wrong, None, subsets, lanes).changed;
                    }
                }
                self.update_each(
                    #[inline(always)]
                    |candidate, is_right| candidate & !is_right,
                );
            }
            changed
        })
    }
}

/// Takes a digit out of the known cells, and finds which triads across may keep it. Returns the lanes in
/// which another round may find more.
#[inline(always)]
fn narrow_bands<P: Plane>(
    places: &mut CellPlanes<P>,
    [across, down]: &[Triads<P>; 2],
    known: &CellPlanes<P>,
    BandFindings { is_placed, keep }: &mut BandFindings<P>,
    top: Technique,
) -> P {
    let mut moving = P::NONE;
    for band in 0..3 {
        for stack in 0..3 {
            let (mut placed, mut holds) = (P::NONE, [P::NONE; 3]);
            for row in 0..3 {
                let mut is_known = P::NONE;
                for column in 0..3 {
                    let cell = cell_at(band, stack, row, column);
                    is_known |= known[cell] & down[stack][band][column];
                    places[cell] &= !known[cell];
                    holds[row] |= places[cell];
                }
                placed |= is_known & across[band][stack][row];
            }
            is_placed[band][stack] = placed;
            keep[band][stack] = [holds[0] & !placed, holds[1] & !placed, holds[2] & !placed];
        }
        moving |= narrow_triads(&mut keep[band], &across[band], is_placed[band], top);
    }
    moving
}

/// Takes a digit out of the triads that may not keep it, and marks its hidden singles as known. Returns the
/// lanes in which another round may find more.
#[inline(always)]
fn narrow_stacks<P: Plane>(
    places: &mut CellPlanes<P>,
    [across, down]: &[Triads<P>; 2],
    known: &mut CellPlanes<P>,
    BandFindings { is_placed, keep: keep_across }: &BandFindings<P>,
    top: Technique,
) -> P {
    let allows_hidden = if top >= Technique::HiddenSingle { P::ALL } else { P::NONE };
    let mut moving = P::NONE;
    for stack in 0..3 {
        let mut keep_down = [[P::NONE; 3]; 3];
        for band in 0..3 {
            let (cells, keep) = (read_box(places, band, stack), keep_across[band][stack]);
            for (holds, [a, b, c]) in keep_down[band].iter_mut().zip(transposed(cells)) {
                *holds = (a & keep[0]) | (b & keep[1]) | (c & keep[2]);
            }
        }
        moving |= narrow_triads(&mut keep_down, &down[stack], transposed(*is_placed)[stack], top);

        for band in 0..3 {
            let is_hidden = allows_hidden & !any_of(keep_down[band]);
            moving |= is_hidden & !is_placed[band][stack];
            for (row, keep_row) in keep_across[band][stack].into_iter().enumerate() {
                let (mut holds, is_in_row) = (P::NONE, is_hidden & across[band][stack][row]);
                for column in 0..3 {
                    let cell = cell_at(band, stack, row, column);
                    places[cell] &= keep_row & keep_down[band][column];
                    holds |= places[cell];
                    known[cell] |= is_in_row & down[stack][band][column];
                }
                // A band that has lost a whole triad may have more to give.
                moving |= keep_row & !holds;
            }
        }
    }
    moving
}

/// Clears the triads of a band or stack that lose their `wrong` candidates of a digit. Returns the lanes in
/// which doing so again may clear more.
#[inline(always)]
fn narrow_triads<P: Plane>(
    wrong: &mut ThreeByThree<P>,
    right: &ThreeByThree<P>,
    is_placed: [P; 3],
    top: Technique,
) -> P {
    let (mut keep, mut moving) = (*wrong, P::NONE);
    if top >= Technique::Claiming {
        for (holds, &right) in keep.as_flattened_mut().iter_mut().zip(right.as_flattened()) {
            *holds |= right;
        }
        for (wrong, &keep) in
            wrong.as_flattened_mut().iter_mut().zip(completable(keep).as_flattened())
        {
            *wrong &= keep;
        }
        return moving;
    }
    for index in 0..3 {
        for line in 0..3 {
            let is_confined = match top {
                Technique::Pointing => {
                    !(wrong[index][others(line).0] | wrong[index][others(line).1])
                }
                _ => is_placed[index],
            };
            for other in <[usize; 2]>::from(others(index)) {
                keep[other][line] &= !(is_confined & right[index][line]);
            }
        }
    }
    // A hidden single in a line clears its box, and so is found there.
    let in_line =
        if top >= Technique::HiddenSingle { any_in_rows(transposed(keep)) } else { [P::ALL; 3] };
    for ((wrong, keep), [a, b, c]) in wrong.iter_mut().zip(keep).zip(*right) {
        let is_hidden = (a & !in_line[0]) | (b & !in_line[1]) | (c & !in_line[2]);
        for (wrong, keep) in wrong.iter_mut().zip(keep) {
            moving |= *wrong & (is_hidden | !keep);
            *wrong &= keep & !is_hidden;
        }
    }
    moving
}
