//! `rate`, and the rating's columns in the other verbs.

use std::sync::atomic::AtomicBool;

use proptest::prelude::*;
use sudokumill::{Engine, Grids, Job, Verdicts};

use crate::common::*;

const COLUMNS: &str = "rating,pearl,diamond,rule,rules";

fn with_ratings() -> Sandbox {
    let sandbox = Sandbox::new();
    std::fs::copy(data("ratings.csv"), sandbox.path("ratings.csv")).unwrap();
    sandbox
}

fn number(text: &str) -> f64 {
    text.parse().unwrap()
}

#[test]
fn every_expected_rating_is_given() {
    let out = with_ratings().out("rate ratings.csv");
    assert!(out.starts_with("line,puzzle,status,rating,pearl,diamond,rule,rules,note\n"));
    let (rated, expected) = (rows(&out), expected("ratings.csv"));
    assert_eq!((rated.len(), expected.len()), (613, 613));
    for (row, expected) in rated.iter().zip(&expected) {
        assert!(expected.iter().all(|(name, value)| row[name] == *value), "{row:?}");
        assert!(row["rules"].split(' ').any(|rule| rule == row["rule"]) && row["note"].is_empty());
    }
}

#[test]
fn threads_back_ends_and_verbs_change_nothing() {
    let sandbox = with_ratings();
    let usual = sandbox.out(&format!("rate ratings.csv --columns {COLUMNS}"));
    let backends = sudokumill::Backend::available()
        .map(|backend| format!("rate --threads 1 --backend {backend}"));
    for verb in backends.chain(["rate --threads 5", "grade"].map(String::from)) {
        assert_eq!(
            sandbox.out(&format!("{verb} ratings.csv --columns {COLUMNS}")),
            usual,
            "{verb}"
        );
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn equivalent_puzzles_are_rated_alike_by_both_engines(row in 0..613_usize, seed: u64) {
        let puzzle = puzzles("ratings.csv").swap_remove(row);
        let rated = Engine::new().run_one(Job::rate(), &puzzle).rated();
        let copy = transformed(&puzzle, seed);
        prop_assert!(rated.is_some());
        prop_assert_eq!(Engine::new().run_one(Job::rate(), &copy).rated(), rated);
        prop_assert_eq!(Engine::one_at_a_time().run_one(Job::rate(), &copy).rated(), rated);
    }
}

#[test]
fn strict_fails_on_a_rating_that_was_not_given() {
    let small = "..343412.14..3..";
    for verb in ["rate", "rate -q", "grade --columns rating"] {
        Sandbox::new().pipe(&format!("{verb} --strict"), small).exits(1, "--strict: 1 not rated");
    }
    Sandbox::new().pipe("rate --strict --max-rating 1.2", PUZZLES[0]).exits(0, "");
    Sandbox::new().pipe("grade --strict", small).exits(0, "");
}

#[test]
fn a_row_with_no_rating_says_why() {
    let clashing = PUZZLES[0].replacen('.', "1", 2);
    let unsolvable = PUZZLES[0].replacen('.', "2", 1);
    let input =
        [PUZZLES[0], SOLUTIONS[0], &".".repeat(81), &unsolvable, &clashing, "oops"].join("\n");
    let sandbox = Sandbox::new();
    let out = sandbox.pipe("rate", input).exits(0, "Rated 1 of 6 puzzles").out;
    assert_eq!(column(&out, "rating"), ["2.6", "", "", "", "", ""]);
    assert_eq!(
        column(&out, "note")[..5],
        [
            "",
            "not rated: the grid is full",
            "not rated: the puzzle has more than one solution",
            "not rated: the puzzle has no solution",
            "digit 1 is in both r1c1 and r1c2",
        ]
    );
    assert_eq!(
        column(&sandbox.out("rate -n ..343412.14..3.."), "note"),
        ["not rated: only 9x9 puzzles have a rating"]
    );
}

#[test]
fn a_maximum_leaves_easier_rows_as_they_were() {
    let sandbox = with_ratings();
    let screened = sandbox.run("rate ratings.csv --max-rating 4.4").exits(0, "above");
    let whole = rows(&sandbox.out("rate ratings.csv"));
    assert!(whole.iter().any(|row| row["rating"] == "4.4"));
    for (row, whole) in rows(&screened.out).iter().zip(&whole) {
        if number(&whole["rating"]) <= 4.4 {
            assert_eq!(row, whole);
        } else {
            assert_eq!(row["note"], "above 4.4");
            assert!(
                COLUMNS.split(',').all(|name| row[name].is_empty()) && row["status"] == "unique"
            );
        }
    }
    sandbox.run("rate ratings.csv --max-rating 4.45").exits(2, "at most one decimal");
}

#[test]
fn a_rating_is_a_number_in_typed_formats() {
    let sandbox = Sandbox::new();
    sandbox.write("two.txt", format!("{}\n{}\n", PUZZLES[0], SOLUTIONS[0]));
    sandbox.out("rate two.txt --columns rating,rule -o out.jsonl");
    assert_eq!(
        sandbox.read("out.jsonl"),
        "{\"rating\":2.6,\"rule\":\"pointing\"}\n{\"rating\":null,\"rule\":null}\n"
    );
    if cfg!(feature = "parquet") {
        sandbox.out("rate two.txt --columns puzzle,rating -o out.parquet");
        sandbox.out("solve out.parquet --columns line --keep -o back.jsonl");
        assert!(sandbox.read("back.jsonl").starts_with("{\"line\":1,\"input_rating\":2.6}\n"));
    }
}

#[test]
fn generated_puzzles_are_rated_on_request() {
    let sandbox = Sandbox::new();
    sandbox.out(&format!(
        "generate --count 20 --seed 1 --difficulty expert --columns puzzle,{COLUMNS} --out-dir made"
    ));
    assert_eq!(
        sandbox.out(&format!("rate made/expert.csv --columns puzzle,{COLUMNS}")),
        sandbox.read("made/expert.csv")
    );
    assert!(sandbox.read("made/manifest.json").contains("\"rating_version\": 1,"));
    sandbox
        .run("generate --size 6 --columns puzzle,pearl")
        .exits(2, "'pearl' is only for 9x9 puzzles");
}

#[test]
fn the_report_on_ratings_adds_up() {
    let sandbox = with_ratings();
    let run = sandbox
        .run("rate ratings.csv --max-rating 7.9 --report report")
        .exits(0, "Up to the maximum, ratings run from 1.2 to 7.");
    let rated = rows(&run.out);
    let count =
        |test: &dyn Fn(&Row) -> bool| rated.iter().filter(|row| test(row)).count().to_string();
    let total =
        |file: &[Row]| file.iter().map(|row| number(&row["count"])).sum::<f64>().to_string();

    let spread = rows(&sandbox.read("report/ratings.csv"));
    assert_eq!(total(&spread), count(&|row| !row["rating"].is_empty()));
    for line in &spread {
        assert_eq!(line["count"], count(&|row| row["rating"] == line["rating"]));
    }
    let rules = rows(&sandbox.read("report/rules.csv"));
    assert_eq!(rules.len(), sudokumill::Rule::ALL.len());
    for line in &rules {
        assert_eq!(line["hardest"], count(&|row| row["rule"] == line["rule"]));
        assert_eq!(
            line["used"],
            count(&|row| row["rules"].split(' ').any(|rule| rule == line["rule"]))
        );
    }
    let timing = rows(&sandbox.read("report/timing-by-rating.csv"));
    assert_eq!((total(&timing).as_str(), timing[7]["rating"].as_str()), ("613", "above"));
    assert_eq!(timing[6]["count"], count(&|row| row["rating"].starts_with("7.")));
    assert!(
        ["Ratings", "Rules", "Time by rating"]
            .iter()
            .all(|title| sandbox.read("report/report.html").contains(title))
    );

    sandbox.out("solve ratings.csv --report report");
    assert!(!sandbox.path("report/ratings.csv").exists());
}

#[test]
fn rating_can_be_cancelled() {
    let mut batch = Grids::default();
    batch.extend(&puzzles("ratings.csv"));
    for engine in [Engine::new(), Engine::one_at_a_time()] {
        assert!(
            engine
                .run_into(Job::rate(), &batch, &mut Verdicts::default(), &AtomicBool::new(true))
                .is_err()
        );
    }
}

#[test]
fn rating_can_be_timed() {
    let sandbox = Sandbox::new();
    sandbox
        .write("three.txt", PUZZLES.join("\n"))
        .out("bench three.txt --job rate --runs 1 --threads 1 -o run.csv");
    let run = sandbox.read("run.csv");
    assert_eq!(
        (column(&run, "job"), column(&run, "puzzles")),
        (vec!["rate".to_owned()], vec!["3".to_owned()])
    );
}
