//! Equivalent copies of rows. Every field that depends on the grid is transformed with it, or the run stops.

mod cells;
mod field;
mod json;
mod meaning;
mod prose;
mod row;
mod steps;
mod template;

pub use row::Templates;
pub use template::Template;

use self::row::RowTemplates;
use super::ids::Ids;
use super::{Curated, Curator};
use crate::board::{Grids, Transform};
use crate::files::error::Error;
use crate::files::output_columns::OutputColumns;
use crate::files::read::{BadRows, Batch, Reader};
use crate::files::table::{Facts, Verb};
use crate::files::write::{Encoded, Writer};
use crate::support::pipeline::LARGEST_BATCH;
use crate::support::progress::{Cancelled, Progress, Uncounted};

/// About the most that is made before it is written. Many copies of a wide row would fill the memory.
const MOST_BYTES: usize = 8 << 20;

struct Run<'a> {
    curator: &'a Curator,
    columns: OutputColumns,
    /// One for each input.
    templates: Vec<RowTemplates>,
    copies: u64,
    seed: u64,
}

/// Copies that wait to be written, and the row and copy that come after them.
struct Work {
    output: Encoded,
    row: usize,
    copy: u64,
}

impl Curator {
    /// Writes `copies` [equivalent copies](crate::augment) of each row, and finishes the writer.
    ///
    /// Every grid, mask and step in a row is transformed too. A field that depends on the grid in another
    /// way is an [`Error::Untransformable`].
    pub fn augment(
        &self,
        mut reader: Reader,
        mut writer: Writer,
        copies: u64,
        seed: u64,
        progress: &dyn Progress,
    ) -> Result<Curated, Error> {
        reader.guard_inputs(writer.path(), BadRows::Lost, |_| {
            Some(("its own rows, since only their copies are written", None))
        })?;
        let mut columns =
            self.output_columns(&mut reader, writer.format(), Verb::Augment, progress)?;
        let templates = Vec::from_iter(
            (0..reader.names().len()).map(|input| RowTemplates::new(&mut columns, input)),
        );
        let output = writer.begin(columns.headings())?;
        let run = Run { curator: self, columns, templates, copies, seed };

        let start = |batch: &Batch, work: &mut Work, _: &dyn Progress| {
            work.row = 0;
            run.copy_some(batch, work, progress)
        };
        let (mut counts, mut ids) = (Curated::default(), Ids::new(&run.columns));
        let write = |batch: &Batch, work: &mut Work| {
            for row in batch.rows() {
                match row::puzzle_to_copy(row) {
                    Ok(_) => {
                        ids.add(row);
                        counts.kept += 1;
                    }
                    Err(note) => {
                        progress.warn(&row.left_out(note));
                        counts.bad += 1;
                    }
                }
            }
            writer.write_encoded(&work.output)?;
            while work.row < batch.rows().len() {
                Cancelled::check(progress)?;
                run.copy_some(batch, work, progress)?;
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
        ids.report(progress);
        counts.guarded_fields = writer.guarded_fields();
        writer.finish()?;
        Ok(counts)
    }
}

impl Run<'_> {
    /// Makes some of a batch's copies, from the row and copy that are next.
    fn copy_some(
        &self,
        batch: &Batch,
        work: &mut Work,
        progress: &dyn Progress,
    ) -> Result<(), Error> {
        let (values, computed) = (&mut work.output.table.columns, self.columns.computed());
        let (mut puzzles, mut lines, mut numbers, mut bytes) =
            (Grids::new(batch.puzzles().shape()), Vec::new(), Vec::new(), 0);
        OutputColumns::check_format(batch, work.output.format)?;
        self.columns.clear(batch.input, values);
        for row in batch.rows().skip(work.row) {
            if let Ok(puzzle) = row::puzzle_to_copy(row) {
                self.columns.check_width(row)?;
                let fields = self.templates[batch.input].of(row, &puzzle)?;
                while work.copy < self.copies && bytes < MOST_BYTES {
                    let transform = Transform::of_copy(&puzzle, self.seed, work.copy);
                    let copy = (!computed.is_empty()
                        || puzzle.variant().is_some()
                        || batch.layout.adds_rules())
                    .then(|| transform.apply(&puzzle));
                    self.columns.push_row(row, copy.as_ref(), values, |column, text| {
                        fields.write(column, &transform, text)
                    });
                    (work.copy, bytes) = (work.copy + 1, bytes + row.record().size());
                    if let Some(copy) = copy.filter(|_| !computed.is_empty()) {
                        puzzles.push(&copy);
                        lines.push(row.line());
                        numbers.push(work.copy);
                    }
                }
                if work.copy < self.copies {
                    break;
                }
            }
            (work.row, work.copy) = (work.row + 1, 0);
        }
        let verdicts = self.curator.verdicts(&computed, (batch, &puzzles), &Uncounted(progress))?;
        let positions = Vec::from_iter((0..puzzles.len() as u32).map(Some));
        let facts = Facts {
            copies: &numbers,
            verdicts: verdicts.as_ref(),
            ..Facts::new(batch.file(), &lines, &positions, &puzzles)
        };
        self.columns.compute(&facts, values);
        work.output.encode();
        Ok(())
    }
}
