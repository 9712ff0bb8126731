//! `bench` as a command. The verdict's own logic is tested beside it, with a fake clock.

use crate::common::*;

/// A baseline of three puzzles whose cost is then set by hand, so that no outcome depends on speed.
fn with_baseline(cost: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox
        .write("corpus.txt", PUZZLES.join("\n"))
        .out("bench corpus.txt --job solve --runs 1 -o run.csv");
    let run = sandbox.read("run.csv");
    let measured = format!(",{},", rows(&run)[0]["cost"]);
    sandbox.write("run.csv", run.replace(&measured, &format!(",{cost},")));
    sandbox
}

#[test]
fn a_run_says_what_it_was_measured_on() {
    let sandbox = Sandbox::new();
    let printed = sandbox.out("bench awkward.csv --job grade,generate --runs 1 --threads 2 --backend portable -o run.csv --report report");
    assert!(
        printed.contains("Slowest")
            && sandbox.read("report/report.html").contains("grade awkward.csv")
    );
    let run = rows(&sandbox.read("run.csv"));
    let values = ["format_version", "backend", "threads", "job", "puzzles"]
        .map(|name| run[0][name].as_str());
    assert_eq!(
        (values, run[0]["corpus_sha256"].len(), &run[1]["job"][..]),
        (["2", "portable", "2", "grade", "15"], 64, "generate")
    );
}

#[test]
fn a_slowdown_fails_and_a_speed_up_passes() {
    with_baseline("0.001")
        .run("bench corpus.txt --runs 1 --baseline run.csv")
        .exits(1, "slower than the baseline");
    let run = with_baseline("1e15")
        .run("bench corpus.txt --runs 1 --baseline run.csv --threads 7")
        .exits(0, "warning: the baseline's number of threads");
    assert!(run.out.contains("faster"));
}

#[test]
fn fewer_threads_are_no_slowdown() {
    let sandbox = Sandbox::new();
    sandbox.out("bench awkward.csv --job solve --runs 1 --threads 32 -o run.csv");
    let again = "bench awkward.csv --runs 1 --threads 1 --baseline run.csv --tolerance 400";
    sandbox.run(again).exits(0, "number of threads was 32");
}

#[test]
fn another_corpus_is_an_error_and_another_layout_is_not() {
    let sandbox = with_baseline("1e15");
    sandbox.run("bench awkward.csv --baseline run.csv").exits(2, "different corpus");
    sandbox
        .run("bench corpus.txt --baseline ladder.csv")
        .exits(2, "ladder.csv, line 2: this is not a run");
    sandbox
        .pipe(
            "bench --runs 1 --baseline run.csv",
            std::fs::read(data("layouts/quizzes.csv")).unwrap(),
        )
        .exits(0, "");
}

#[test]
fn a_wrong_answer_fails_the_run() {
    let corpus = format!("{},{}\n{},{}\n", PUZZLES[0], SOLUTIONS[0], PUZZLES[1], SOLUTIONS[2]);
    Sandbox::new().pipe("bench", corpus).exits(1, "wrong answer: standard input, line 2");
}

#[test]
fn every_verb_has_an_example_and_completes() {
    let sandbox = Sandbox::new();
    let (help, completions) = (sandbox.out("--help"), sandbox.out("completions bash"));
    let listed = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .take_while(|line| !line.is_empty());
    let verbs: Vec<&str> = listed
        .filter(|line| !line.starts_with("   "))
        .filter_map(|line| line.split_whitespace().next())
        .filter(|&verb| verb != "help")
        .collect();
    assert!(verbs.len() >= 10);
    for verb in verbs {
        assert!(
            sandbox.out(&format!("{verb} --help")).contains(&format!("\n  sudokumill {verb} "))
                && completions.contains(verb),
            "{verb}"
        );
    }
}

#[test]
fn a_stored_baseline_of_format_1_opens() {
    let sandbox = Sandbox::new();
    std::fs::copy(data("baseline-format-1.csv"), sandbox.path("old.csv")).unwrap();
    let printed = sandbox.out("bench awkward.csv --runs 1 --baseline old.csv --tolerance 1e12");
    assert!(printed.contains("Against the baseline") && printed.contains("grade awkward.csv"));
}

#[test]
#[cfg(unix)]
fn a_stored_baseline_of_format_2_opens_with_its_rival() {
    let sandbox = Sandbox::new();
    std::fs::copy(data("baseline-format-2.csv"), sandbox.path("old.csv")).unwrap();
    let bench = "bench awkward.csv --runs 1 --baseline old.csv --tolerance 1e12";
    let printed = sandbox.out(&format!("{bench} --against 'silent=true {{}}'"));
    let (_, compared) = printed.split_once("Against the baseline").unwrap();
    for old_cost in ["63,598", "61,523"] {
        assert!(compared.contains(old_cost), "{compared}");
    }
}
