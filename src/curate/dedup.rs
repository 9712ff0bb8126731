use std::path::Path;

use rayon::prelude::*;

use super::rows::{Classifier, stream_sorted};
use crate::board::Grid;
use crate::class::{BoardTooLarge, ClassSet, Fingerprint};
use crate::io::FileError;
use crate::io::read::{Kept, Reader};
use crate::io::write::Writer;
use crate::pipeline::Progress;

/// The positions of the grids that are the first of their class, and equivalent to none in `against`.
///
/// Pass solutions to compare by solution. Above 12x12, a grid with much symmetry can't be classified.
///
/// ```
/// let grids = ["1...............", "...............3", "12.............."].map(|text| text.parse().unwrap());
/// assert_eq!(sudokumill::dedup(&grids, &[])?, [0, 2]);
/// assert_eq!(sudokumill::dedup(&grids, &grids[1..2])?, [2]);
/// # Ok::<(), sudokumill::BoardTooLarge>(())
/// ```
pub fn dedup(grids: &[Grid], against: &[Grid]) -> Result<Vec<usize>, BoardTooLarge> {
    let exact = |grid: &Grid| Fingerprint::of(grid).require_exact(grid.shape());
    let classes: Vec<Fingerprint> =
        against.par_iter().chain(grids).map(exact).collect::<Result<_, _>>()?;
    let mut seen = ClassSet::default();
    let new = classes.into_iter().enumerate().filter(|&(_, class)| seen.insert(class));
    Ok(new.filter_map(|(position, _)| position.checked_sub(against.len())).collect())
}

/// What became of the rows.
#[derive(Default)]
pub struct Dedup {
    pub kept: u64,
    pub repeated: u64,
    /// Those that are equivalent to a row of the other files.
    pub leaked: u64,
    pub bad: u64,
}

pub fn dedup_rows(
    reader: Reader,
    kept: &Kept,
    classifier: Classifier,
    against: &ClassSet,
    output: Option<&Path>,
    progress: &dyn Progress,
) -> Result<Dedup, FileError> {
    let (mut writer, rows) = Writer::table(output, kept.headings())?;
    let (mut seen, mut counts, mut first_rows) =
        (ClassSet::default(), Dedup::default(), Vec::new());
    stream_sorted(reader, (kept, &rows), classifier, progress, |batch, sorted| {
        first_rows.clear();
        for (row, (class, bytes)) in batch.rows().zip(sorted.iter()) {
            match class {
                Ok(class) if against.contains(*class) => counts.leaked += 1,
                Ok(class) if !seen.insert(*class) => counts.repeated += 1,
                Ok(_) => {
                    first_rows.extend_from_slice(bytes);
                    counts.kept += 1;
                }
                Err(reason) => {
                    progress.left_out(batch, row, reason);
                    counts.bad += 1;
                }
            }
        }
        writer.write(&first_rows)
    })?;
    writer.finish().map(|()| counts)
}
