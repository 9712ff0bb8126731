use std::path::Path;

use crate::board::{Grid, Transform};
use crate::io::FileError;
use crate::io::read::{Batch, Kept, Reader, Row};
use crate::io::write::{Rows, Values, Writer};
use crate::pipeline::{Progress, stream_rows};
use crate::random::{Random, mix};

/// Equivalent copy number `copy` of a puzzle, with its solution transformed the same way.
///
/// The transform is drawn from the seed, the puzzle and `copy`, and all transforms are equally likely.
///
/// # Panics
/// If the solution has another shape than the puzzle.
///
/// ```
/// let [puzzle, solution] = ["..343412.14..3..", "1234341221434321"].map(|text| text.parse().unwrap());
/// let (transformed, transformed_solution) = sudokumill::augment(&puzzle, Some(&solution), 1, 0);
/// assert_eq!(sudokumill::check(&transformed, &transformed_solution.unwrap()), sudokumill::Mark::Correct);
/// ```
pub fn augment(
    puzzle: &Grid,
    solution: Option<&Grid>,
    seed: u64,
    copy: u64,
) -> (Grid, Option<Grid>) {
    assert!(
        solution.is_none_or(|solution| solution.shape() == puzzle.shape()),
        "the solution is of another board"
    );
    let word =
        |numbers: &[u8]| numbers.iter().fold(0, |word, &number| word << 8 | u64::from(number));
    let identity = puzzle.numbers().chunks(8).fold(0, |hash, numbers| mix(hash ^ word(numbers)));
    let transform = Transform::random(puzzle.shape(), &mut Random::new(seed, [identity, copy, 1]));
    (transform.apply(puzzle), solution.map(|solution| transform.apply(solution)))
}

/// Writes `copies` equivalent copies of each row, and returns the numbers of good and of bad rows.
pub fn augment_rows(
    mut reader: Reader,
    kept: &Kept,
    (copies, seed): (u64, u64),
    output: Option<&Path>,
    progress: &dyn Progress,
) -> Result<(u64, u64), FileError> {
    let (mut writer, rows) = Writer::table(output, kept.headings())?;
    let (mut good, mut bad) = (0, 0);
    let work = |batch: &Batch, rows: &mut Rows| {
        rows.clear();
        for (row, (puzzle, solution)) in
            batch.rows().filter_map(|row| Some((row, grids(row).ok()?)))
        {
            for copy in 0..copies {
                let (puzzle, solution) = augment(puzzle, solution.as_ref(), seed, copy);
                kept.write_with(row, Some(&puzzle), solution.as_ref(), rows)?;
                rows.end_row();
            }
        }
        Ok(())
    };
    reader.shrink_batches(copies as usize);
    stream_rows(
        reader,
        progress,
        || rows.clone(),
        work,
        |batch, rows| {
            for row in batch.rows() {
                match grids(row) {
                    Ok(_) => good += 1,
                    Err(reason) => {
                        progress.left_out(batch, row, &reason);
                        bad += 1;
                    }
                }
            }
            writer.write(rows.bytes())
        },
    )?;
    writer.finish().map(|()| (good, bad))
}

/// A solution that can't be read can't be transformed, and would be false beside a transformed puzzle.
fn grids(row: Row<'_>) -> Result<(&Grid, Option<Grid>), String> {
    Ok((
        row.puzzle()?,
        row.supplied_solution().transpose().map_err(|note| format!("in the solution: {note}"))?,
    ))
}
