//! Rungs 3 and 4 as exact sweeps.

use crate::lanes::candidates::{
    Candidates, Square, any_in_rows, cell_at, others, read_box, transposed,
};
use crate::lanes::plane::{Plane, kernel};
use crate::verdict::Technique;

/// Sweeps pointing or claiming in `lanes`, and returns those in which it changed something.
pub fn sweep<P: Plane>(candidates: &mut Candidates<P>, rung: Technique, lanes: P) -> P {
    kernel!({
        let mut changed = P::NONE;
        // The three bands and then the three stacks, each by box, then line.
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

/// Where a row of the table has only one entry, the other entries of that column are ruled out.
#[inline(always)]
fn ruled_out<P: Plane>(triads: Square<P>, lanes: P, changed: &mut P) -> Square<P> {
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
