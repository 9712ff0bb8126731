use super::{Curated, Curator};
use crate::board::Grid;
use crate::board::equivalence::transform_of_copy;
use crate::files::error::Error;
use crate::files::read::{Batch, Reader, Row};
use crate::files::table::Verb;
use crate::files::write::{Encoded, Writer};
use crate::support::note::{Note, NoteKind};
use crate::support::pipeline::LARGEST_BATCH;
use crate::support::progress::{Cancelled, Progress};

/// About the most that is made before it is written. Many copies of a wide row would fill the memory.
const MOST_BYTES: usize = 8 << 20;

/// Copies that wait to be written, and the row and copy that come after them.
struct Work {
    output: Encoded,
    row: usize,
    copy: u64,
}

impl Curator {
    /// Writes `copies` [equivalent copies](crate::augment) of each row, and finishes the writer.
    pub fn augment(
        &self,
        mut reader: Reader,
        mut writer: Writer,
        copies: u64,
        seed: u64,
        progress: &dyn Progress,
    ) -> Result<Curated, Error> {
        reader.guard_input(writer.path(), |_| Some("the rows that are copied"))?;
        let columns = self.kept_columns(
            &mut reader,
            writer.format(),
            &[Verb::Curate, Verb::Augment],
            progress,
        )?;
        let output = writer.begin(columns.headings().into())?;
        // Makes some of a batch's copies, from the row and copy that are next.
        let copy_some = |batch: &Batch, work: &mut Work| -> Result<(), Error> {
            let (mut rows, mut bytes) = (columns.refill(batch, &mut work.output.table.columns), 0);
            for row in batch.rows().skip(work.row) {
                if let Ok((puzzle, solution)) = grids(row) {
                    while work.copy < copies && bytes < MOST_BYTES {
                        let transform = transform_of_copy(&puzzle, seed, work.copy);
                        rows.push_transformed(
                            row,
                            &puzzle,
                            solution.as_ref(),
                            (work.copy + 1, &transform),
                        )?;
                        bytes += row.record().size();
                        work.copy += 1;
                    }
                    if work.copy < copies {
                        break;
                    }
                }
                (work.row, work.copy) = (work.row + 1, 0);
            }
            rows.finish();
            work.output.encode();
            Ok(())
        };
        let start = |batch: &Batch, work: &mut Work, _: &dyn Progress| {
            work.row = 0;
            copy_some(batch, work)
        };
        let mut counts = Curated::default();
        let write = |batch: &Batch, work: &mut Work| {
            for row in batch.rows() {
                match grids(row) {
                    Ok(_) => counts.kept += 1,
                    Err(note) => {
                        progress.warn(&row.left_out(note));
                        counts.bad += 1;
                    }
                }
            }
            writer.write_encoded(&work.output)?;
            while work.row < batch.rows().len() {
                Cancelled::check(progress)?;
                copy_some(batch, work)?;
                writer.write_encoded(&work.output)?;
            }
            Ok(())
        };
        let reader = reader.largest_batch(LARGEST_BATCH / copies.max(1) as usize);
        reader.stream(
            progress,
            || Work { output: output.clone(), row: 0, copy: 0 },
            start,
            write,
        )?;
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
