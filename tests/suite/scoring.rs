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
    let one_slip = SOLUTIONS[0].replacen('5', "2", 1);
    assert_eq!(checked(&".".repeat(81), &[&one_slip], "--columns wrong_cells"), ["1"]);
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

#[test]
fn answers_in_another_file_are_paired_by_order() {
    let sandbox = Sandbox::new();
    sandbox.write("puzzles.txt", PUZZLES.join("\n"));
    let [a, b, c] = SOLUTIONS;
    let in_rows =
        |grid: &str| String::from_iter((0..9).map(|row| format!("{}\n", &grid[9 * row..][..9])));
    let (all, last_two) = ("correct correct correct", "malformed correct correct");
    for (answers, options, verdicts) in [
        (format!("{a}\r\n{b}\r\n{c}\r\n\r\n"), "", all),
        (format!("prediction\n{a}\n{c}\n{b}\n"), "", "correct wrong wrong"),
        (format!("I can't solve this one\n{b}\n{c}\n"), "", last_two),
        (format!("\n{b}\n{c}\n"), "", last_two),
        (format!("{a}\n\n{c}\n"), "", "correct malformed correct"),
        (format!("{a}\nWell, it is {b}.\n{c}\n"), "--extract", all),
        (format!("It is {a}.\nWell, I get {b} here.\nAnswer: {c}\n"), "--extract", all),
        (format!("answer\n\"So:\n{}\"\n{b}\n{c}\n", in_rows(a)), "--extract", all),
        (
            format!("response\nI give up.\n\"So:\n{}\"\nIt is {c}\n", in_rows(b)),
            "--extract",
            last_two,
        ),
        (
            format!(",response\n0,I give up.\n1,\"So:\n{}\"\n2,{c}\n", in_rows(b)),
            "--extract",
            last_two,
        ),
        (
            SOLUTIONS.map(|it| format!("{:?}\n", "So:\n".to_owned() + &in_rows(it))).concat(),
            "--extract",
            all,
        ),
        (SOLUTIONS.map(in_rows).join("\n"), "", all),
        (format!("solution,mine\n{a},\n{b},{b}\n{c},{c}\n"), "--answers mine", last_two),
        (
            ["Pass", b, c].map(|it| format!("{{\"reply\": \"So: {it}\"}}\n")).concat(),
            "--extract",
            last_two,
        ),
    ] {
        sandbox.write("answers", &answers);
        let out = sandbox.out(&format!("check puzzles.txt --answers-file answers {options}"));
        assert_eq!(column(&out, "verdict").join(" "), verdicts, "{answers}");
    }
}

#[test]
fn answers_stay_with_their_puzzles_over_many_batches() {
    let sandbox = Sandbox::new();
    let solutions = column(&sandbox.read("ladder.csv"), "solution").join("\n");
    sandbox.write("answers.csv", format!("mine\n{solutions}\n{solutions}\n"));
    let apart = sandbox.out("check ladder.csv ladder.csv --answers-file answers.csv");
    assert_eq!(apart, sandbox.out("check ladder.csv ladder.csv --answers solution"));
}

#[test]
fn answers_that_can_not_be_paired_are_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("puzzles.txt", PUZZLES.join("\n"));
    let verb = "check puzzles.txt --answers-file answers -o out.csv";
    for (answers, cause) in [
        (SOLUTIONS[..2].join("\n"), "answers: 2 answers for more puzzles"),
        (SOLUTIONS.repeat(2).join("\n"), "answers: 6 answers for 3 puzzles"),
        (format!("{0},{0}\n", SOLUTIONS[0]), "column with --answers"),
        (
            format!("solution,mine\n{},I can't\n", SOLUTIONS[0]),
            "any of the columns solution, mine;",
        ),
    ] {
        sandbox.write("answers", answers).run(verb).exits(2, cause);
        assert!(!sandbox.path("out.csv").exists());
    }
    sandbox.run("check puzzles.txt --answers-file answers -o answers").exits(2, "read and written");
}

#[test]
fn a_grid_is_found_as_models_write_it() {
    let (puzzle, solution) = (PUZZLES[0], SOLUTIONS[0]);
    let rows = |write: &dyn Fn(usize, String) -> String| {
        let spaced = |row: usize| {
            Vec::from_iter(solution[9 * row..][..9].split_inclusive(|_| true)).join(" ")
        };
        Vec::from_iter((0..9).map(|row| write(row + 1, spaced(row)))).join("\n")
    };
    let plain = rows(&|_, row| row);
    let replies = [
        rows(&|_, row| format!("| {} |", row.replace(' ', " | ").replace('5', "**5**"))),
        rows(&|_, row| row.replace(' ', " & ").replace('5', "\\mathbf{5}") + " \\\\"),
        rows(&|number, row| format!("{number}. {row}")),
        rows(&|_, row| format!("- {row}")),
        rows(&|number, row| format!("**Row {number}:** {row}")),
        format!("Solved:\n**{plain}**"),
        format!("Solved:\n{}.", plain.replace(' ', "")),
        format!("Solved:\n{plain}").replace('\n', "\\n"),
        format!(
            "{plain}\n\nCheck:\n{}",
            rows(&|number, _| format!("Row {number}: 1,2,3,4,5,6,7,8,9 ✓"))
        ),
        format!(
            "{plain}\n\nCheck:\n{}",
            rows(&|number, row| format!("Box {number}: {}", row.replace('1', "2")))
        ),
        format!("I must use <answer></answer> tags.\n{plain}"),
        format!("<answer>{solution}</answer> It is in <answer> tags."),
        format!("Let me think...{solution}..."),
        format!("**Answer:**_{solution}_"),
        format!("#### {solution}"),
    ];
    let replies = replies.each_ref().map(String::as_str);
    for (verdict, reply) in
        checked(puzzle, &replies, "--extract --columns verdict").iter().zip(replies)
    {
        assert_eq!(verdict, "correct", "{reply}");
    }
    let starred = format!("So far:\n{}", plain.replace(' ', "").replace(['1', '2', '3'], "*"));
    assert_eq!(checked(puzzle, &[&starred], "--extract --columns verdict"), ["incomplete"]);
}
