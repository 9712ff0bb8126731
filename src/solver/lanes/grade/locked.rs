//! Rungs 3 and 4, pointing and claiming, which together are called locked candidates.

use crate::solver::grading::Technique;
use crate::solver::lanes::candidates::{
    CandidatePlanes, ThreeByThree, any_in_rows, cell_at, others, read_box, transposed,
};
use crate::solver::lanes::plane::{Plane, kernel};

/// Sweeps pointing or claiming in `lanes`, and returns those in which it changed something.
///
/// This is exactly the rung's sweep if no single is left and the state has no contradiction.
/// Otherwise it may remove more, since it also acts on a digit with one place or none.
pub fn sweep<P: Plane>(candidates: &mut CandidatePlanes<P>, rung: Technique, lanes: P) -> P {
    kernel!({
        let mut changed = P::NONE;
        // Whether each triad holds the digit. A chute is a band or a stack: the three bands come
        // first, and each chute is indexed by box, then line.
        let mut chutes = [[[P::NONE; 3]; 3]; 6];
        for places in candidates.digits_mut() {
            for band in 0..3 {
                for stack in 0..3 {
                    let cells = read_box(places, band, stack);
                    chutes[band][stack] = any_in_rows(cells);
                    chutes[3 + stack][band] = any_in_rows(transposed(cells));
                }
            }
            for triads in &mut chutes {
                *triads = match rung {
                    Technique::Pointing => ruled_out(*triads, lanes, &mut changed),
                    _ => transposed(ruled_out(transposed(*triads), lanes, &mut changed)),
                };
            }
            for band in 0..3 {
                for stack in 0..3 {
                    for row in 0..3 {
                        for column in 0..3 {
                            let cleared =
                                chutes[band][stack][row] | chutes[3 + stack][band][column];
                            places[cell_at(band, stack, row, column)] &= !cleared;
                        }
                    }
                }
            }
        }
        changed
    })
}

/// The entries of a 3 x 3 table that are ruled out because another row has no entry outside their
/// column. Only `lanes` get any, and those that do are added to `changed`.
#[inline(always)]
fn ruled_out<P: Plane>(triads: ThreeByThree<P>, lanes: P, changed: &mut P) -> ThreeByThree<P> {
    let mut elsewhere = triads;
    for (elsewhere, row) in elsewhere.iter_mut().zip(triads) {
        *elsewhere = [row[1] | row[2], row[0] | row[2], row[0] | row[1]];
    }
    let mut cleared = triads;
    for (row, cleared) in cleared.iter_mut().enumerate() {
        let (a, b) = others(row);
        for (column, cleared) in cleared.iter_mut().enumerate() {
            *cleared &= lanes & !(elsewhere[a][column] & elsewhere[b][column]);
            *changed |= *cleared;
        }
    }
    cleared
}
