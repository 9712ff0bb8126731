//! A round of propagation, which applies singles and locked candidates together in whatever order
//! is fastest. Searches and Bingo trials use it, since they don't record which rung did what.
//!
//! Singles are looked for only in boxes, because locked candidates do the rest. A naked single
//! clears the rest of its box, and locked candidates then clear its row and column. A hidden single
//! in a line locks the digit into one triad, which makes it a hidden single in the box. The digits
//! are handled one after another, so each benefits from the hidden singles of those before it.
//!
//! A settled cell never loses its candidate, even in a lane that has a contradiction. Backtracking
//! relies on this, since it rebuilds a state from the settled cells.

use super::candidates::{
    CandidatePlanes, CellPlanes, GridPlanes, ThreeByThree, any_in_rows, cell_at, others, read_box,
    transposed,
};
use super::counting::{MoreThan, any_of, majority, more_than_each};
use super::plane::{Plane, kernel};

/// The candidates of each lane, with the singles that earlier rounds have found in them.
pub struct Propagator<P> {
    pub candidates: CandidatePlanes<P>,
    /// The cells with exactly one candidate.
    pub settled: CellPlanes<P>,
    /// The cells that are not known to be hidden singles in their boxes. A cell that is not free
    /// will lose its other digits.
    pub free: CellPlanes<P>,
    /// For each digit, the boxes in which it has only one place.
    placed: [ThreeByThree<P>; 9],
    bands: BandFindings<P>,
}

/// The cells with more than two candidates, and those with more than three.
pub type Crowded<P> = [CellPlanes<P>; 2];

/// What [`propagate`] finds for one digit in the bands, and then uses in the stacks. Both fields
/// are indexed by band, then stack.
struct BandFindings<P> {
    /// Whether the digit is settled in some cell of the box.
    is_settled: ThreeByThree<P>,
    /// For each of the box's three triads across, whether it may keep the digit.
    keep_across: ThreeByThree<[P; 3]>,
}

/// The lanes in which each of these holds after a round.
#[derive(Clone, Copy)]
pub struct Round<P> {
    /// The state is contradictory. A later round may not report this again, so the caller must
    /// remember it.
    pub dead: P,
    /// Every cell is settled. Unless the lane is dead, that is a solution.
    pub full: P,
    /// A single was found, so the next round has work to do.
    pub moving: P,
    /// At least three singles were found.
    pub found_many: P,
}

impl<P: Plane> Propagator<P> {
    pub const EMPTY: Self = Propagator {
        candidates: CandidatePlanes::EMPTY,
        settled: [P::NONE; 81],
        free: [P::ALL; 81],
        placed: [[[P::NONE; 3]; 3]; 9],
        bands: BandFindings { is_settled: [[P::NONE; 3]; 3], keep_across: [[[P::NONE; 3]; 3]; 3] },
    };

    /// Forgets the hidden singles found in `lanes`. Call it whenever those lanes get new
    /// candidates.
    #[inline(always)]
    pub fn forget_singles(&mut self, lanes: P) {
        for free in &mut self.free {
            *free |= lanes;
        }
        for placed in self.placed.as_flattened_mut().as_flattened_mut() {
            *placed &= !lanes;
        }
    }

    /// Gives the `fresh` lanes every candidate. Then, in any lane, the cells of `clues` are settled to the digit
    /// that `grids` have there, and the `banned` cells lose that digit.
    pub fn give(
        &mut self,
        fresh: P,
        grids: &GridPlanes<P>,
        clues: &CellPlanes<P>,
        banned: &CellPlanes<P>,
    ) {
        kernel!({
            for (cell, &clue) in clues.iter().enumerate() {
                let decided = clue | banned[cell];
                for (places, is_digit) in
                    self.candidates.digits_mut().iter_mut().zip(grids.digits_in(cell))
                {
                    places[cell] = (places[cell] | fresh) & !(clue ^ (is_digit & decided));
                }
                self.settled[cell] = (self.settled[cell] & !fresh) | clue;
            }
            self.forget_singles(fresh);
        })
    }

    /// Runs one round in every lane.
    #[inline(always)]
    pub fn round(&mut self) -> Round<P> {
        let dead = self.eliminate();
        let counted = self.count();
        Round { dead: dead | counted.dead, ..counted }
    }

    /// Runs one round, and sets `crowded` for the choice of a guess.
    #[inline(always)]
    pub fn round_before_guess(&mut self, crowded: &mut Crowded<P>) -> Round<P> {
        let dead = self.eliminate();
        let counted = self.count_crowded(crowded);
        Round { dead: dead | counted.dead, ..counted }
    }

    /// The first part of a round. Returns the lanes in which it meets a contradiction.
    fn eliminate(&mut self) -> P {
        kernel!({
            let mut dead = P::NONE;
            for (places, placed) in self.candidates.digits_mut().iter_mut().zip(&mut self.placed) {
                dead |= propagate(places, placed, &self.settled, &mut self.free, &mut self.bands);
            }
            dead
        })
    }

    /// Updates `settled` from each cell's number of candidates, and counts the new singles of both
    /// kinds.
    pub fn count(&mut self) -> Round<P> {
        kernel!({
            self.count_with(
                #[inline(always)]
                |candidates, cell| candidates.count_in(cell),
            )
        })
    }

    /// The same, and sets `crowded`. That costs less than counting again.
    pub fn count_crowded(&mut self, [over_two, over_three]: &mut Crowded<P>) -> Round<P> {
        kernel!({
            self.count_with(
                #[inline(always)]
                |candidates, cell| {
                    let (some, several);
                    [some, several, over_two[cell], over_three[cell]] =
                        more_than_each(candidates.in_cell(cell));
                    [some, several]
                },
            )
        })
    }

    /// `count` says whether a cell has any candidate, and whether it has several.
    #[inline(always)]
    fn count_with(
        &mut self,
        mut count: impl FnMut(&CandidatePlanes<P>, usize) -> [P; 2],
    ) -> Round<P> {
        let (mut alive, mut full, mut singles) = (P::ALL, P::ALL, MoreThan::NOTHING);
        for cell in 0..81 {
            let [some, several] = count(&self.candidates, cell);
            let settled = some & !several;
            alive &= some;
            full &= settled;
            singles.add(!(several & self.free[cell]) & !self.settled[cell]);
            self.settled[cell] = settled;
        }
        let [moving, _, found_many] = singles.0;
        Round { dead: !alive, full, moving, found_many }
    }
}

/// Applies singles and locked candidates to one digit. Returns the lanes in which some unit has no
/// place for it, or some box has it twice.
#[inline(always)]
fn propagate<P: Plane>(
    places: &mut CellPlanes<P>,
    placed: &mut ThreeByThree<P>,
    settled: &CellPlanes<P>,
    free: &mut CellPlanes<P>,
    BandFindings { is_settled, keep_across }: &mut BandFindings<P>,
) -> P {
    let mut alive = P::ALL;

    for band in 0..3 {
        let mut across = [[P::NONE; 3]; 3];
        for stack in 0..3 {
            (is_settled[band][stack], across[stack]) =
                apply_singles(places, settled, free, placed[band][stack], band, stack);
        }
        keep_across[band] = completable(across);
    }

    // By band, then row: whether the digit still has a place.
    let mut in_row = [[P::NONE; 3]; 3];
    for stack in 0..3 {
        let mut down = [[P::NONE; 3]; 3];
        for band in 0..3 {
            let (cells, keep) = (read_box(places, band, stack), keep_across[band][stack]);
            for (down, [a, b, c]) in down[band].iter_mut().zip(transposed(cells)) {
                *down = (a & keep[0]) | (b & keep[1]) | (c & keep[2]);
            }
        }
        let keep_down = completable(down);
        let ([a, b, c], keep) = (down[0], keep_down[0]);
        alive &= (a & keep[0]) | (b & keep[1]) | (c & keep[2]);

        for band in 0..3 {
            let mut cells = read_box(places, band, stack);
            // Where the digit is settled, the box has no other place left for it.
            let stays = is_settled[band][stack];
            for row in 0..3 {
                for column in 0..3 {
                    cells[row][column] &=
                        (keep_across[band][stack][row] | stays) & (keep_down[band][column] | stays);
                    places[cell_at(band, stack, row, column)] = cells[row][column];
                }
            }
            let across = any_in_rows(cells);
            let several = majority(across) | majority(any_in_rows(transposed(cells)));
            alive &= !(several & is_settled[band][stack]);
            placed[band][stack] = !several;
            for row in 0..3 {
                in_row[band][row] |= across[row];
                for column in 0..3 {
                    free[cell_at(band, stack, row, column)] &= several | !cells[row][column];
                }
            }
        }
    }
    for &in_row in in_row.as_flattened() {
        alive &= in_row;
    }
    !alive
}

/// Removes the digit from the cells of a box that are hidden singles of other digits. If the digit
/// is settled in the box, removes it from all the unsettled cells. Returns whether it is settled
/// there, and which triads across still hold it.
#[inline(always)]
fn apply_singles<P: Plane>(
    places: &mut CellPlanes<P>,
    settled: &CellPlanes<P>,
    free: &CellPlanes<P>,
    placed: P,
    band: usize,
    stack: usize,
) -> (P, [P; 3]) {
    let mut cells = read_box(places, band, stack);
    let mut own = read_box(settled, band, stack);
    for (own, &place) in own.as_flattened_mut().iter_mut().zip(cells.as_flattened()) {
        *own &= place;
    }
    let is_settled = any_of(any_in_rows(own));
    for row in 0..3 {
        for column in 0..3 {
            let cell = cell_at(band, stack, row, column);
            cells[row][column] &= settled[cell] | (!is_settled & (free[cell] | placed));
            places[cell] = cells[row][column];
        }
    }
    (is_settled, any_in_rows(cells))
}

/// Which triads of a band or stack may keep a digit. This is pointing and claiming at once.
///
/// The digit must take one triad in each of the three boxes and one in each of the three lines. So
/// a triad may keep it only if the other two boxes can be paired with the other two lines, which
/// means that both triads on one diagonal of their 2 x 2 table still hold the digit.
#[inline(always)]
pub(super) fn completable<P: Plane>(triads: ThreeByThree<P>) -> ThreeByThree<P> {
    let mut keep = triads;
    for (index, keep) in keep.iter_mut().enumerate() {
        let (first, second) = (triads[others(index).0], triads[others(index).1]);
        for (line, keep) in keep.iter_mut().enumerate() {
            let (a, b) = others(line);
            *keep = (first[a] & second[b]) | (first[b] & second[a]);
        }
    }
    keep
}
