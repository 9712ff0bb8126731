//! `augment`.

use pyo3::prelude::*;
use pyo3::types::PyBytes;
use sudokumill::{Answers, Batch, Grid, Row, Value};

use crate::curating::packed;
use crate::puzzles::Puzzles;
use crate::warnings::Warnings;

/// The copies that are made at a time, unless one row has more.
const COPIES_PER_BATCH: usize = 8192;

/// How `augment` makes its copies.
#[derive(FromPyObject)]
pub struct Copying {
    copies: u64,
    seed: u64,
    /// Whether the puzzles, and the solutions, come as lines of text and not as a byte for each cell.
    as_text: (bool, bool),
}

/// The copies of some rows.
#[derive(Default)]
struct Copies {
    lines: Vec<u64>,
    puzzles: Vec<u8>,
    solutions: Vec<u8>,
    left_out: Vec<(u64, String)>,
}

impl Copying {
    fn copy(&self, batch: &Batch, solutions: Option<&Answers>) -> Copies {
        let mut made = Copies::default();
        for row in batch.rows() {
            let (puzzle, solution) = match grids(row, solutions) {
                Ok(grids) => grids,
                Err(why) => {
                    made.left_out.push((row.line(), why));
                    continue;
                }
            };
            made.lines.push(row.line());
            for copy in 0..self.copies {
                let (puzzle, solution) =
                    sudokumill::augment(&puzzle, solution.as_ref(), self.seed, copy);
                let cells = puzzle.numbers().len();
                append(Some(&puzzle), cells, self.as_text.0, &mut made.puzzles);
                if solutions.is_some() {
                    append(solution.as_ref(), cells, self.as_text.1, &mut made.solutions);
                }
            }
        }
        made
    }
}

fn grids(row: Row, solutions: Option<&Answers>) -> Result<(Grid, Option<Grid>), String> {
    let puzzle = row.puzzle().map_err(ToString::to_string)?;
    let solution =
        solutions.and_then(|solutions| solutions.grid(row.line() as usize - 1, &puzzle, true));
    Ok((puzzle, solution.transpose().map_err(|note| format!("in the solution: {note}"))?))
}

/// A grid that is missing is an empty line, or all zeros.
fn append(grid: Option<&Grid>, cells: usize, as_text: bool, bytes: &mut Vec<u8>) {
    match grid {
        Some(grid) if as_text => Value::Grid(grid.numbers()).write(bytes),
        Some(grid) => bytes.extend_from_slice(grid.numbers()),
        None if as_text => {}
        None => bytes.resize(bytes.len() + cells, 0),
    }
    bytes.extend(as_text.then_some(b'\n'));
}

/// Calls `take` with each batch of copies: its puzzles, and its solutions. It returns the lines that were
/// copied, and the warnings.
#[pyfunction]
pub fn augment<'py>(
    puzzles: &Puzzles,
    solutions: Option<&Puzzles>,
    copying: Copying,
    threads: Option<usize>,
    take: &Bound<'py, PyAny>,
) -> PyResult<(Bound<'py, PyBytes>, Vec<String>)> {
    let py = take.py();
    let solutions = solutions.map(|it| it.to_answers(py, "solutions", threads)).transpose()?;
    let (mut lines, mut warnings) = (Vec::new(), Warnings::default());
    let is_little_work = (puzzles.count as u64).saturating_mul(copying.copies) <= 1024;
    puzzles.read(
        py,
        threads.or(is_little_work.then_some(1)),
        move |reader, progress, send| {
            reader.largest_batch(COPIES_PER_BATCH / copying.copies as usize).map_batches(
                progress,
                |batch, _| Ok(copying.copy(batch, solutions.as_ref())),
                |_, copies| send(copies),
            )
        },
        |copies: Copies| {
            lines.extend(copies.lines);
            copies.left_out.into_iter().for_each(|(line, why)| warnings.leave_out(line, why));
            take.call1((PyBytes::new(py, &copies.puzzles), PyBytes::new(py, &copies.solutions)))
                .map(drop)
        },
    )?;
    Ok((packed(py, &lines), warnings.messages()))
}
