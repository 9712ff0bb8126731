//! The lines of a text that were never meant to be puzzles.

use crate::files::read::InputOptions;
use crate::files::read::container::assembler::is_comment;
use crate::files::read::grid::{Content, Look, sniff};
use crate::files::read::records::Record;

/// What qqwing prints between its puzzles.
const QQWING_REMARKS: [&str; 7] = [
    "Time: ",
    "Number of ",
    "Difficulty: ",
    "The solution to the puzzle is unique",
    "There are ",
    "Puzzle has no solution",
    "Puzzle is not possible",
];

/// These start as a comment does, but stand where a puzzle was.
const SPREADSHEET_ERRORS: [&str; 10] = [
    "#N/A", "#VALUE!", "#REF!", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!", "#ERROR!", "#SPILL!",
    "#CALC!",
];

/// Whether a record that holds no puzzle was never meant to: an empty row, a comment, or a program's
/// remark on its own output.
pub fn is_remark(record: Record, puzzle_column: usize) -> bool {
    let line = record.texts().filter(|text| !text.is_empty()).collect::<Vec<_>>().join(" ");
    let after_count = line.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
    let is_total = after_count.strip_prefix(" puzzle").is_some_and(|rest| {
        [" generated in ", " solved in "]
            .iter()
            .any(|it| rest.trim_start_matches('s').starts_with(it))
    });
    let is_comment = is_comment(&line) || line.starts_with("```") || line == "[" || line == "]";
    let is_rule = line.contains("--") && line.chars().all(|symbol| "-|:+ ".contains(symbol));
    let is_spreadsheet_error = SPREADSHEET_ERRORS.iter().any(|error| line.starts_with(error));
    // A row's first field may be a label such as `#12`.
    let is_labelled_row = puzzle_column > 0
        && !record.field(0).is_empty()
        && matches!(
            sniff(record.field(puzzle_column), Look::Whole, &InputOptions::default()),
            Content::Attempt
        );
    let is_prose =
        is_comment || is_total || QQWING_REMARKS.iter().any(|remark| line.starts_with(remark));
    line.is_empty() || is_rule || (is_prose && !is_labelled_row && !is_spreadsheet_error)
}
