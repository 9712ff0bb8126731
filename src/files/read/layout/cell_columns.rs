//! Tables that have a column for each cell.

use std::borrow::Cow;

use crate::board::{Notation, Shape};
use crate::files::error::Fault;
use crate::files::read::InputOptions;
use crate::files::read::grid::rows::counts_up;
use crate::files::read::grid::{FEWEST_CELLS, Span};
use crate::files::read::records::Record;
use crate::files::table::Heading;
use crate::support::remedy::Remedy;

fn is_cell(text: &str) -> bool {
    let largest = Shape::with_boxes(5, 5).unwrap_or(Shape::CLASSIC);
    Notation::of(largest).number(text).is_some() || text.chars().count() == 1
}

/// pandas numbers the columns that have no names, and leaves the corner above its index empty.
pub fn is_numbering(names: &[Cow<str>]) -> bool {
    counts_up(&names[usize::from(names.first().is_some_and(|first| first.is_empty()))..])
}

/// Whether most of a wide record is single cells. A row of column numbers is not.
pub fn is_row_of_cells(record: Record) -> bool {
    if record.width() < FEWEST_CELLS || record.used_width() == 0 {
        return false;
    }
    let texts: Vec<_> = record.texts().collect();
    let cells = texts.iter().filter(|text| is_cell(text)).count();
    let has_digit = texts.iter().any(|text| !text.is_empty() && is_cell(text));
    cells >= FEWEST_CELLS && 2 * cells > texts.len() && has_digit && !is_numbering(&texts)
}

/// The runs of columns in which `rows` hold one grid each.
pub fn find(
    rows: &[Record],
    headings: &[Heading],
    first: Option<usize>,
    options: &InputOptions,
) -> Result<Vec<Span>, Fault> {
    let width = rows.iter().map(|row| row.width()).max().unwrap_or(0);
    let holds_cells = |column| {
        let cells =
            rows.iter().filter(|row| column < row.width() && is_cell(&row.text(column))).count();
        2 * cells > rows.len()
    };
    let columns: Vec<usize> = (0..width).filter(|&column| holds_cells(column)).collect();
    let runs = columns.chunk_by(|a, b| a + 1 == *b).map(|run| run[0]..run[run.len() - 1] + 1);
    let is_board = |cells| {
        options
            .shape
            .map_or(Shape::of_cell_count(cells).is_some(), |shape| shape.cell_count() == cells)
    };
    let as_grids = |run: Span| match run.len() {
        cells if is_board(cells) => Some(vec![run]),
        cells => {
            let each = (2..=3)
                .find(|grids| cells % grids == 0 && is_board(cells / grids))
                .map(|grids| cells / grids)?;
            Some(run.step_by(each).map(|first| first..first + each).collect())
        }
    };

    let stem = |column: usize| headings.get(column).map(|it| it.name.replace(char::is_numeric, ""));
    let mut spans = Vec::new();
    for run in runs.filter(|run| run.len() >= FEWEST_CELLS) {
        if let Some(first) = first.filter(|first| run.contains(first)) {
            let alike = (first..run.end).take_while(|&column| stem(column) == stem(first)).count();
            let cells = Some(alike)
                .filter(|&it| is_board(it))
                .or((FEWEST_CELLS..=run.end - first).rfind(|&cells| is_board(cells)));
            let grids = as_grids(first..run.end)
                .filter(|grids| !is_board(alike) || grids[0].len() == alike);
            let grids = grids.or(cells.map(|cells| Vec::from_iter(Some(first..first + cells))));
            spans.extend(grids.into_iter().flatten());
            continue;
        }
        // An id or a rating next to the cells looks like one more. Its name or its values may tell.
        let is_empty = |&column: &usize| rows.iter().all(|row| row.text(column).is_empty());
        let end = if is_empty(&(run.end - 1)) { run.end - 1 } else { run.end };
        let ids: Vec<_> = rows.iter().map(|row| row.text(run.start)).collect();
        let start = if rows.len() > 1 && counts_up(&ids) { run.start + 1 } else { run.start };

        let alike: Vec<usize> = run.clone().collect();
        let by_name = alike
            .chunk_by(|&a, &b| stem(a) == stem(b))
            .filter_map(|same| as_grids(same[0]..same[0] + same.len()));
        let by_name: Vec<Span> = by_name.flatten().collect();
        let by_values = [run.clone(), run.start..end, start..run.end, start..end]
            .into_iter()
            .find_map(as_grids);
        match by_values.filter(|_| by_name.is_empty()) {
            Some(grids) => spans.extend(grids),
            None if run.len() > 81 && by_name.is_empty() => {
                let (from, to) = (run.start + 1, run.end);
                let cause = format!("columns {from} to {to} all look like cells");
                return Err(Fault::at(rows[0].line(), cause).with_remedy(Remedy::NameFirstColumn));
            }
            None => spans.extend(by_name),
        }
    }
    let is_filled = |column| rows.iter().any(|row| !row.field(column).is_empty());
    spans.retain(|span| span.clone().any(is_filled));
    Ok(spans)
}
