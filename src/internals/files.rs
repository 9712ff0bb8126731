//! The reader and the writer, for the benchmarks, the fuzzer and the property tests.

use crate::board::Grid;
use crate::columns::{Column, Facts};
use crate::io::read::{Batch, InputOptions, Kept, Reader, Source};
use crate::io::write::{Format, Rows, Values};
use crate::verdict::Verdict;

/// Reads a file's contents in batches of about `records`, and calls `visit` with each row's line and
/// puzzle. With `keep`, its other columns are encoded as well.
pub fn read(
    contents: Vec<u8>,
    records: usize,
    keep: bool,
    mut visit: impl FnMut(u64, Option<&Grid>),
) -> anyhow::Result<()> {
    let mut reader = Reader::new(vec![Source::Memory(contents)], InputOptions::default())?;
    let kept = Kept::all(&reader.layouts()?);
    let (mut batch, mut rows) = (Batch::default(), Rows::new(Format::JsonLines, kept.headings()));
    while reader.fill(&mut batch, records)? {
        batch.parse();
        for row in batch.rows() {
            visit(row.line(), row.puzzle().ok());
            if keep {
                rows.clear();
                row.supplied_solution();
                kept.write(row, &mut rows)?;
            }
        }
    }
    Ok(())
}

/// Encodes the usual rows of `grade` in the format of a file's name, and returns their size.
pub fn write(file: &str, puzzles: &[Grid], verdicts: &[Verdict]) -> anyhow::Result<usize> {
    let headings = Column::headings(&Column::OF_GRADE);
    let mut rows = Rows::new(Format::of(Some(file.as_ref()))?, &headings);
    for (line, (puzzle, verdict)) in (1..).zip(puzzles.iter().zip(verdicts)) {
        let facts =
            Facts { line, puzzle: Some(puzzle), verdict: Some(verdict), ..Facts::default() };
        Column::OF_GRADE.iter().for_each(|column| column.write(&facts, &mut rows));
        rows.end_row();
    }
    Ok(rows.bytes().len())
}
