use super::{Curated, Curator};
use crate::board::Grid;
use crate::curate::augment;
use crate::error::Error;
use crate::io::read::{Batch, Reader, Row};
use crate::io::write::{Encoded, Writer};
use crate::note::{Note, NoteKind};
use crate::pipeline::LARGEST_BATCH;
use crate::progress::Progress;

impl Curator {
    /// Writes so many [equivalent copies](augment) of each row, and finishes the writer.
    pub fn augment(
        &self,
        mut reader: Reader,
        mut writer: Writer,
        copies: u64,
        seed: u64,
        progress: &dyn Progress,
    ) -> Result<Curated, Error> {
        let columns = self.kept_columns(&mut reader)?.with_new_grids(&reader.layouts()?);
        let output = writer.begin(columns.headings().into())?;
        let copy_rows = |batch: &Batch, output: &mut Encoded, _: &dyn Progress| {
            let mut rows = columns.refill(&mut output.table.columns);
            for row in batch.rows() {
                let Ok((puzzle, solution)) = grids(row) else { continue };
                for copy in 0..copies {
                    let (puzzle, solution) = augment(&puzzle, solution.as_ref(), seed, copy);
                    rows.push_with_grids(row, Some(&puzzle), solution.as_ref())?;
                }
            }
            output.encode();
            Ok(())
        };
        let mut counts = Curated::default();
        let write = |batch: &Batch, output: &mut Encoded| {
            for row in batch.rows() {
                match grids(row) {
                    Ok(_) => counts.kept += 1,
                    Err(note) => {
                        progress.warn(&row.left_out(note));
                        counts.bad += 1;
                    }
                }
            }
            writer.write_encoded(output).map_err(Error::from)
        };
        let reader = reader.largest_batch(LARGEST_BATCH / copies.max(1) as usize);
        reader.stream(progress, || output.clone(), copy_rows, write)?;
        writer.finish()?;
        Ok(counts)
    }
}

/// A solution that can't be read can't be transformed, and would be false beside a transformed puzzle.
fn grids(row: Row) -> Result<(Grid, Option<Grid>), Note> {
    let puzzle = row.puzzle().map_err(Note::clone)?;
    let in_solution = |note| Note::new(NoteKind::Malformed, format!("in the solution: {note}"));
    Ok((puzzle, row.supplied_solution().transpose().map_err(in_solution)?))
}
