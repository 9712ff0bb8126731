//! `check` as a reward.

use crate::common::*;

const PUZZLE: &str = "..343412.14..3..";
const SOLUTION: &str = "1234341221434321";

/// The chosen columns of each answer to a puzzle.
fn checked(puzzle: &str, answers: &[&str], options: &str) -> Vec<String> {
    let record = |answer| serde_json::json!({"puzzle": puzzle, "reply": answer}).to_string();
    let input = Vec::from_iter(answers.iter().map(record)).join("\n");
    let run = Sandbox::new().pipe(&format!("check --answers reply {options}"), input);
    run.exits(0, "").out.lines().skip(1).map(String::from).collect()
}

#[test]
fn a_score_is_the_share_of_the_blanks_that_are_right() {
    let cases = [
        (SOLUTION, "correct,7,0,1.000000"),
        (PUZZLE, "incomplete,0,0,0.000000"),
        ("12343412.14..3..", "incomplete,2,0,0.285714"),
        ("2134341221434321", "wrong,5,2,0.714286"),
        ("1244341221434321", "wrong,7,0,0.000000"),
        ("12.4341221434321", "incomplete,7,0,0.000000"),
        ("no idea", "malformed,0,0,0.000000"),
        ("", "malformed,0,0,0.000000"),
    ];
    let columns = "--columns verdict,right_cells,wrong_cells,score";
    assert_eq!(checked(PUZZLE, &cases.map(|case| case.0), columns), cases.map(|case| case.1));
    assert_eq!(checked("11343412.14..3..", &[SOLUTION], columns), ["wrong,,,"]);
}

#[test]
fn any_solution_of_an_ambiguous_puzzle_scores_in_full() {
    let answers = [SOLUTION, "2134341212434321", "21343412..4.....", "1134341221434321"];
    let scores = checked("..343412..4.....", &answers, "--columns right_cells,wrong_cells,score");
    assert_eq!(scores, ["9,0,1.000000", "9,0,1.000000", "2,0,0.222222", "8,1,0.888889"]);
}

#[test]
fn an_answer_is_taken_out_of_its_text_only_on_request() {
    let ([puzzle, _, _], [solution, other, _]) = (PUZZLES, SOLUTIONS);
    let rows = Vec::from_iter((0..9).map(|row| &solution[9 * row..][..9])).join("\n");
    let replies = [
        format!("So the answer is {solution}."),
        format!("Not {other}, but:\n```\n{rows}\n```\nThat solves {puzzle} at last."),
        format!("<answer>{solution}</answer> and not {other}"),
        format!("You asked about {puzzle} just now"),
    ];
    let replies = replies.each_ref().map(String::as_str);
    let verdicts = checked(puzzle, &replies, "--extract --columns verdict");
    assert_eq!(verdicts, ["correct", "correct", "correct", "incomplete"]);
    let refusal = "malformed,in the answer: the grid has text round it; add --extract";
    assert_eq!(checked(puzzle, &replies, "--columns verdict,note"), [refusal; 4]);
}
