//! The lines of a grid that is written a row on each line: cells, rules and labels.

use crate::board::{is_decoration, is_one_cell, split_cells};

/// Whether a line is only strokes, as in a drawing or under the header of a Markdown table.
pub fn is_rule(line: &str) -> bool {
    let is_drawn = |symbol| is_decoration(symbol) || "-–—+.:*".contains(symbol);
    line.chars().all(is_drawn)
        && ["--", "- - -", "––", "——", "==", ":-", "──", "━━", "══"]
            .iter()
            .any(|stroke| line.contains(stroke))
}

/// The cells of one row. Between delimiters, they may be empty.
pub fn row_cells(line: &str, size: usize) -> Vec<&str> {
    if line.contains('|') {
        return cells_between_bars(line).unwrap_or_else(|| split_cells(line));
    }
    let delimiter =
        [';', '\t', ','].into_iter().find(|&delimiter| line.matches(delimiter).count() >= 3);
    let Some(delimiter) = delimiter else { return split_cells(line) };
    let mut cells: Vec<&str> =
        line.split(delimiter).map(|cell| cell.trim_matches(is_decoration)).collect();
    while cells.len() > size && cells.last() == Some(&"") {
        cells.pop();
    }
    cells
}

/// A row of a Markdown table, which has a bar on both sides of each cell. The first may be a label.
fn cells_between_bars(line: &str) -> Option<Vec<&str>> {
    let inner = line.trim().strip_prefix('|')?.strip_suffix('|')?;
    // Among padded cells or written blanks, a double bar is the side of a box.
    let has_double_bars = inner.contains([' ', '.', '0', '_']);
    let cells = inner.split('|').filter(|cell| !(cell.is_empty() && has_double_bars));
    let cells = Vec::from_iter(cells.map(|cell| {
        let cell = cell.trim();
        cell.strip_prefix("**").and_then(|bold| bold.strip_suffix("**")).unwrap_or(cell)
    }));
    let is_single = |cell: &&str| is_one_cell(cell) && !cell.contains(' ');
    let is_label = |cell: &&str| is_single(cell) || label_number(cell).is_some();
    (cells.len() >= 4 && is_label(&cells[0]) && cells[1..].iter().all(is_label)).then_some(cells)
}

/// Whether the cells are 0, 1, 2, ... or 1, 2, 3, ..., as a row of column numbers is.
pub fn counts_up(cells: &[impl AsRef<str>]) -> bool {
    (0..=1).any(|first: usize| {
        (first..).zip(cells).all(|(count, cell)| cell.as_ref().parse() == Ok(count))
    })
}

/// The number that the label of a row or column stands for: 3 for `3`, `C`, `r3` or `Row 3`.
pub fn label_number(label: &str) -> Option<usize> {
    let label = label.to_ascii_lowercase();
    let number = ["row", "column", "col", "r", "c"].iter().find_map(|it| label.strip_prefix(it));
    match (label.as_bytes(), number.unwrap_or(&label).trim()) {
        (&[letter @ b'a'..=b'z'], _) => Some(usize::from(letter - b'a') + 1),
        (_, number) if number.len() <= 2 => number.parse().ok(),
        _ => None,
    }
}

/// Whether some labels count up from 0 or 1.
pub fn labels_count_up<'a>(labels: impl Iterator<Item = &'a str> + Clone) -> bool {
    let counts_from = |first: usize| {
        (first..).zip(labels.clone()).all(|(count, label)| label_number(label) == Some(count))
    };
    counts_from(0) || counts_from(1)
}

/// Whether a line labels the `size` columns of a grid whose rows have labels too.
pub fn is_column_labels(cells: &[&str], size: usize) -> bool {
    let labels = match cells {
        [corner, labels @ ..] if labels.len() == size && label_number(corner).is_none() => labels,
        labels => labels,
    };
    labels.len() == size && labels_count_up(labels.iter().copied())
}
