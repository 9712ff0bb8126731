//! An explanation for a program: one JSON object on a line.

use serde::Serialize;
use sudokumill::{Explanation, Grid, Note, Status, Step};

use crate::cli::advice;

#[derive(Serialize)]
struct Trace<'a> {
    puzzle: Option<&'a Grid>,
    status: Status,
    solution: Option<&'a Grid>,
    steps: &'a [Step],
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<String>,
}

/// The object for an explanation, or for a record that is not a puzzle.
pub fn trace(explained: Result<&Explanation, &Note>) -> serde_json::Result<String> {
    let explanation = explained.ok();
    let verdict = explanation.map(Explanation::verdict);
    let note = explained.map_or_else(Some, Explanation::typed_note);
    serde_json::to_string(&Trace {
        puzzle: explanation.map(Explanation::puzzle),
        status: verdict.map_or(Status::Malformed, |verdict| verdict.status()),
        solution: verdict.and_then(|verdict| verdict.solution()),
        steps: explanation.map_or(&[], Explanation::steps),
        note: note.map(|note| note.with_advice(advice::on_remedy)),
    })
}
