//! Rungs 5 to 13 at once, for a state that still holds its known solution.
//!
//! A perfect matching of a [table](super::tables) gives each row a column of its own. Together,
//! these rungs remove exactly the entries that are in no perfect matching. The solution is one such
//! matching, and any other entry is in one exactly if it lies on a cycle of rows that each take the
//! next row's column. So one transitive closure on nine rows does the work of trying 492 subsets.

use super::tables::{self, TablePlanes, read_table};
use crate::lanes::candidates::CandidatePlanes;
use crate::lanes::plane::{Plane, kernel};

/// Removes the candidates that are in no perfect matching of some table. `solution` has one
/// candidate in each cell. A table sees what earlier tables removed, but not what later ones do, so
/// another call may remove more.
pub fn sweep<P: Plane>(candidates: &mut CandidatePlanes<P>, solution: &CandidatePlanes<P>) {
    kernel!({
        let [mut entries, mut matched, mut reaches]: [TablePlanes<P>; 3] = [[[P::NONE; 9]; 9]; 3];
        for table in tables::distinct() {
            read_table(candidates, table, &mut entries);
            read_table(solution, table, &mut matched);
            // One row reaches another if it could take the column that the other has in the
            // solution.
            for (reaches, entries) in reaches.iter_mut().zip(entries) {
                for (reaches, matched) in reaches.iter_mut().zip(&matched) {
                    *reaches = P::NONE;
                    for (&entry, &matched) in entries.iter().zip(matched) {
                        *reaches |= entry & matched;
                    }
                }
            }
            // Warshall's algorithm extends this to paths of any length.
            for through in 0..9 {
                let onward = reaches[through];
                for reaches in &mut reaches {
                    let via = reaches[through];
                    for (reaches, onward) in reaches.iter_mut().zip(onward) {
                        *reaches |= via & onward;
                    }
                }
            }
            // A row keeps a column if the row that has it in the solution reaches back to this one.
            for (row, indices) in table.iter().enumerate() {
                let mut keep = [P::NONE; 9];
                for (reaches, matched) in reaches.iter().zip(&matched) {
                    for (keep, &matched) in keep.iter_mut().zip(matched) {
                        *keep |= reaches[row] & matched;
                    }
                }
                for (&index, keep) in indices.iter().zip(keep) {
                    candidates.planes_mut()[usize::from(index)] &= keep;
                }
            }
        }
    })
}
