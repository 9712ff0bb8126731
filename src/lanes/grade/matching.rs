//! Rungs 5 to 13 at once, for a state that still holds its known solution.
//!
//! Together those rungs remove just the entries of a table that lie in no perfect matching. The solution
//! is one such matching, and another entry lies in one exactly when it is on a cycle of swaps. So one
//! transitive closure on nine nodes does the work of listing 492 subsets.

use super::tables::{self, Rows, read_table};
use crate::lanes::candidates::Candidates;
use crate::lanes::plane::{Plane, kernel};

/// `solution` has one candidate in each cell.
pub fn sweep<P: Plane>(candidates: &mut Candidates<P>, solution: &Candidates<P>) {
    kernel!({
        let [mut entries, mut matched, mut reaches]: [Rows<P>; 3] = [[[P::NONE; 9]; 9]; 3];
        for table in tables::distinct() {
            read_table(candidates, table, &mut entries);
            read_table(solution, table, &mut matched);
            // A row reaches another if it could take that row's column.
            for (reaches, entries) in reaches.iter_mut().zip(entries) {
                for (reaches, matched) in reaches.iter_mut().zip(&matched) {
                    *reaches = P::NONE;
                    for (&entry, &matched) in entries.iter().zip(matched) {
                        *reaches |= entry & matched;
                    }
                }
            }
            for through in 0..9 {
                let onward = reaches[through];
                for reaches in &mut reaches {
                    let via = reaches[through];
                    for (reaches, onward) in reaches.iter_mut().zip(onward) {
                        *reaches |= via & onward;
                    }
                }
            }
            // A row may take a column if that column's own row leads back to it.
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
