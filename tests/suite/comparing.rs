//! Several answers for each puzzle, their accuracy, and replies that deny a solution.

use serde_json::json;

use crate::common::*;

/// Of four samples for each of three puzzles, `weak` has none, one and two right, and `strong` has all.
fn two_players() -> Sandbox {
    let sandbox = Sandbox::new();
    let row = |place: usize| {
        let samples = |right| {
            Vec::from_iter(
                (0..4).map(|it| if it < right { SOLUTIONS[place] } else { PUZZLES[place] }),
            )
        };
        let set = if place == 0 { "x" } else { "y" };
        format!(
            "{}\n",
            json!({"set": set, "puzzle": PUZZLES[place], "weak": samples(place), "strong": samples(4)})
        )
    };
    sandbox.write("in.jsonl", String::from_iter((0..3).map(row)));
    sandbox
}

#[test]
fn each_sample_of_each_column_has_a_row() {
    let made =
        rows(&two_players().out("check in.jsonl --answers weak,strong --samples 4 --add set"));
    let said = |row: &Row| {
        ["line", "answers", "sample", "verdict", "set"].map(|name| &*row[name]).join(" ")
    };
    assert_eq!(made.len(), 24);
    assert_eq!(
        [0, 4, 8, 9, 23].map(|at| said(&made[at])),
        [
            "1 weak 1 incomplete x",
            "1 strong 1 correct x",
            "2 weak 1 correct y",
            "2 weak 2 incomplete y",
            "3 strong 4 correct y"
        ]
    );
}

#[test]
fn the_report_has_accuracies_intervals_and_passes() {
    let sandbox = two_players();
    let summary = sandbox
        .run("check in.jsonl --answers weak,strong --samples 4 --by set --report report")
        .exits(0, "pass@4")
        .err;
    assert!(summary.contains("Answers in 'strong'"), "{summary}");
    let report = rows(&sandbox.read("report/accuracy.csv"));
    let said = |row: &Row| {
        ["answers", "group", "puzzles", "accuracy", "pass@1", "pass@2", "pass@4"]
            .map(|name| &*row[name])
            .join(" ")
    };
    // Two of four samples miss one right one half of the time, and two right ones a sixth of the time.
    assert_eq!(said(&report[1]), "weak y 2 0.375000 0.375000 0.666667 1.000000");
    assert_eq!(said(&report[2]), "weak all 3 0.250000 0.250000 0.444444 0.666667");
    // Samples that all agree are worth no more than their three puzzles, for which Wilson's bound is 3 / (3 + 1.96^2).
    assert_eq!(["low", "high"].map(|name| &*report[5][name]), ["0.438503", "1.000000"]);
}

#[test]
fn with_one_answer_for_each_puzzle_the_interval_is_wilsons() {
    let sandbox = Sandbox::new();
    let made = rows(&sandbox.out("generate --seed 1 --count 100 --difficulty easy"));
    let row = |(place, row): (usize, &Row)| {
        format!("{},{}\n", row["puzzle"], row[if place < 80 { "solution" } else { "puzzle" }])
    };
    sandbox.write(
        "in.csv",
        "puzzle,reply\n".to_owned() + &String::from_iter(made.iter().enumerate().map(row)),
    );
    sandbox.run("check in.csv --answers reply").exits(0, "71.1% to 86.7%");
}

#[test]
fn one_grid_among_empty_samples_is_one_sample() {
    let (sandbox, grid) = (Sandbox::new(), SOLUTIONS[0]);
    let lists = [json!([grid, "", ""]), json!(["", " ", grid]), json!([grid])];
    let record = |list| format!("{}\n", json!({"puzzle": PUZZLES[0], "replies": list}));
    sandbox.write("in.jsonl", String::from_iter(lists.iter().map(record)));
    let marks = column(&sandbox.run("check in.jsonl --answers replies --samples 3").out, "verdict");
    let are_right = Vec::from_iter(marks.iter().map(|mark| mark == "correct"));
    assert_eq!(are_right, [true, false, false, false, false, true, true, false, false]);
}

#[test]
fn named_columns_are_found_though_spaces_would_cut_out_more_grids() {
    let row = |place: usize| {
        let puzzle = &PUZZLES[place % 3][usize::from(place == 1)..];
        format!("{puzzle},\"It is \"\"{}\"\"\"\n", SOLUTIONS[place % 3])
    };
    let sandbox = Sandbox::new();
    sandbox.write("in.csv", format!("puzzle,reply\n{}", String::from_iter((0..5).map(row))));
    let statuses = column(&sandbox.run("solve in.csv --column puzzle").out, "status");
    assert_eq!(statuses, ["unique", "malformed", "unique", "unique", "unique"]);
    let marks = column(&sandbox.run("check in.csv --answers reply --extract").out, "verdict");
    assert_eq!(marks.iter().filter(|mark| *mark == "correct").count(), 4);
}

#[test]
fn samples_may_be_rows_or_records_of_a_file_of_answers() {
    let sandbox = two_players();
    let replies = Vec::from_iter(
        [2, 0, 1, 1, 2, 0]
            .into_iter()
            .enumerate()
            .map(|(at, id)| (id, if at < 2 { SOLUTIONS[id] } else { "no idea" })),
    );
    let lines = |line: &dyn Fn(&(usize, &str)) -> serde_json::Value| {
        String::from_iter(replies.iter().map(|it| format!("{}\n", line(it))))
    };
    sandbox
        .write("long.jsonl", lines(&|(id, reply)| json!({"puzzle": PUZZLES[*id], "reply": reply})));
    sandbox.write("apart.jsonl", lines(&|(id, reply)| json!({"id": id, "reply": reply})));
    sandbox.write(
        "puzzles.csv",
        format!("id,puzzle\n0,{}\n1,{}\n2,{}\n", PUZZLES[0], PUZZLES[1], PUZZLES[2]),
    );
    for input in
        ["long.jsonl --answers reply", "puzzles.csv --answers-file apart.jsonl --samples 2"]
    {
        sandbox.out(&format!("check {input} -q --report report"));
        assert_eq!(
            column(&sandbox.read("report/accuracy.csv"), "pass@2").last().unwrap(),
            "0.666667",
            "{input}"
        );
    }
    sandbox.run("check puzzles.csv --answers-file apart.jsonl").exits(2, "how many samples");
    sandbox
        .run("check in.jsonl --answers weak --samples 3")
        .exits(2, "line 1: the answer is not a JSON list of up to 3");
    sandbox.run("check in.jsonl --answers weak").exits(2, "samples");
}

#[test]
fn ratings_are_grouped_in_bands_and_variants_by_kind() {
    let sandbox = Sandbox::new();
    sandbox.out("generate --seed 1 --count 2 --rating 1.2-1.5,7.0-7.9 --add variant -o a.csv");
    sandbox.out("generate --seed 1 --count 2 --variant killer,diagonal --difficulty easy -o b.csv");
    for (by, groups) in [
        ("rating", &["1.0-1.9", "7.0-7.9", "none", "all"][..]),
        ("variant", &["classic", "diagonal cage", "all"]),
    ] {
        sandbox.out(&format!("check a.csv b.csv --answers solution --by {by} --report report"));
        assert_eq!(column(&sandbox.read("report/accuracy.csv"), "group"), groups);
    }
}

#[test]
fn a_reply_that_denies_a_solution_is_correct_only_if_there_is_none() {
    let puzzles = ["12.....3.4.3....", "12.....34.......", "..343412.14..3.."];
    for (reply, is_claim) in [
        ("No solution.", true),
        ("<think>1234341221434321</think>This puzzle is unsolvable", true),
        ("r2c2 has no candidate, so there is **no valid solution**.", true),
        ("1234341221434321 fails. <answer>no solution</answer>", true),
        ("Because r1c3 cannot be 4 or 5, there is no solution.", true),
        ("Even if we try 4, it fails, so the puzzle has no solution.", true),
        ("Final answer: \\boxed{\\text{No valid completion exists}}", true),
        ("If r1c3 is 4, there is no solution.", false),
        ("It probably has no solution.", false),
        ("So this branch has no solution.", false),
        ("The claim \"no solution\" is false.", false),
        ("I found no solution.", false),
        ("It is not unsolvable.", false),
        ("Is there no solution?", false),
        ("There is no solution so far. I give up.", false),
    ] {
        let input = String::from_iter(
            puzzles.map(|puzzle| format!("{}\n", json!({"puzzle": puzzle, "reply": reply}))),
        );
        let made = Sandbox::new().pipe("check --answers reply --extract --add score", input).out;
        let expected = if is_claim { ["correct", "correct", "wrong"] } else { ["malformed"; 3] };
        assert_eq!(column(&made, "verdict"), expected, "{reply}");
        assert_eq!(
            column(&made, "score")[1..],
            [if is_claim { "1.000000" } else { "" }, "0.000000"]
        );
    }
}
