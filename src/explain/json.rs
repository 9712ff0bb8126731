//! An explanation for a program: one JSON object on a line.

use serde::Serialize;

use super::{Explanation, Step};
use crate::board::Grid;
use crate::verdict::Status;

#[derive(Serialize)]
struct Trace<'a> {
    puzzle: Option<String>,
    status: &'static str,
    solution: Option<String>,
    steps: Vec<JsonStep>,
    #[serde(skip_serializing_if = "str::is_empty")]
    note: &'a str,
}

#[derive(Serialize)]
struct JsonStep {
    technique: &'static str,
    place: Vec<[usize; 3]>,
    remove: Vec<[usize; 3]>,
    cells: Vec<[usize; 2]>,
    digits: Vec<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<Vec<JsonStep>>,
}

fn json_steps(steps: &[Step]) -> Vec<JsonStep> {
    let json = |step: &Step| JsonStep {
        technique: step.technique().name(),
        place: step.placements(),
        remove: step.removals(),
        cells: step.cells(),
        digits: step.digits(),
        steps: step.trial().map(json_steps),
    };
    steps.iter().map(json).collect()
}

/// Appends the line of an explanation, or of a record that is not a puzzle.
pub fn write_json(explained: Result<&Explanation, &str>, out: &mut Vec<u8>) {
    let trace = match explained {
        Ok(Explanation { puzzle, verdict, steps, note }) => Trace {
            puzzle: Some(puzzle.to_string()),
            status: verdict.status().name(),
            solution: verdict.solution().map(Grid::to_string),
            steps: json_steps(steps),
            note,
        },
        Err(note) => Trace {
            puzzle: None,
            status: Status::Malformed.name(),
            solution: None,
            steps: Vec::new(),
            note,
        },
    };
    serde_json::to_writer(&mut *out, &trace).expect("writing to memory cannot fail");
    out.push(b'\n');
}
