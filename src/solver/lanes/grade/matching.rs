//! Rungs 5 to 13 at once, for a state that still holds its known solution.
//!
//! A perfect matching of a [table](super::tables) gives each row a column of its own. Together,
//! these rungs remove exactly the entries that are in no perfect matching. The solution is one such
//! matching, and any other entry is in one exactly if it lies on a cycle of rows that each take the
//! next row's column. So one transitive closure on nine rows does the work of trying 492 subsets.

use super::tables::{self, TablePlanes};
use crate::solver::lanes::candidates::CandidatePlanes;
use crate::solver::lanes::plane::{Plane, kernel};

/// In `lanes`, removes the candidates that are in no perfect matching of some table. `solution` has one
/// candidate in each cell. A table does not see all that others remove, so another call may remove more.
pub fn sweep<P: Plane>(
    candidates: &mut CandidatePlanes<P>,
    solution: &CandidatePlanes<P>,
    lanes: P,
) {
    kernel!({
        let [mut entries, mut matched, mut reaches]: [TablePlanes<P>; 3] = [[[P::NONE; 9]; 9]; 3];
        for tables in tables::distinct() {
            for group in tables::groups(tables, lanes) {
                group.read(candidates, &mut entries);
                group.read(solution, &mut matched);
                find_paths(&entries, &matched, &mut reaches);
                if keep_unmatchable(&mut entries, &matched, &reaches, group.spread(lanes)).any() {
                    group.remove(candidates, &entries);
                }
            }
        }
    })
}

/// Finds the rows that each row reaches. It reaches another in one step if it could take the column that
/// the other has in the solution.
#[inline(always)]
fn find_paths<P: Plane>(
    entries: &TablePlanes<P>,
    matched: &TablePlanes<P>,
    reaches: &mut TablePlanes<P>,
) {
    for (reaches, &entries) in reaches.iter_mut().zip(entries) {
        for (reaches, matched) in reaches.iter_mut().zip(matched) {
            let mut takes = P::NONE;
            for (&entry, &matched) in entries.iter().zip(matched) {
                takes |= entry & matched;
            }
            *reaches = takes;
        }
    }
    // Warshall's algorithm extends this to paths of any length.
    for through in 0..9 {
        let onward = reaches[through];
        for reaches in reaches.iter_mut() {
            let via = reaches[through];
            for (reaches, &onward) in reaches.iter_mut().zip(&onward) {
                *reaches |= via & onward;
            }
        }
    }
}

/// Leaves only the entries that are in no perfect matching, and returns the lanes that have any. A row
/// can have a column if the row that has it in the solution reaches back to this one.
#[inline(always)]
fn keep_unmatchable<P: Plane>(
    entries: &mut TablePlanes<P>,
    matched: &TablePlanes<P>,
    reaches: &TablePlanes<P>,
    lanes: P,
) -> P {
    let mut any = P::NONE;
    for (row, entries) in entries.iter_mut().enumerate() {
        let mut is_possible = [!lanes; 9];
        for (reaches, matched) in reaches.iter().zip(matched) {
            for (is_possible, &matched) in is_possible.iter_mut().zip(matched) {
                *is_possible |= reaches[row] & matched;
            }
        }
        for (entry, &is_possible) in entries.iter_mut().zip(&is_possible) {
            *entry &= !is_possible;
            any |= *entry;
        }
    }
    any
}
