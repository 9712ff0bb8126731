//! Each kind of file gives its puzzles, or is refused with the cause.

use serde_json::{Value, json};

use super::{kind, numbers_of};
use crate::common::*;
use crate::reading::{assert_reads, fill};

#[test]
fn each_kind_of_file_gives_its_puzzles_however_it_was_saved() {
    for (name, count) in [
        ("cell-objects.json", 1),
        ("declared-latin-1.xml", 3),
        ("en-dash-rules.txt", 3),
        ("frame-by-columns.json", 3),
        ("labelled-parameter.dat", 1),
        ("letters-only.jsonl", 3),
        ("list-under-number.json", 3),
        ("named-fields.xml", 3),
        ("not-a-number.json", 3),
        ("not-a-number.jsonl", 3),
        ("question-marks.jsonl", 3),
        ("saved-version-4.opensudoku", 3),
        ("saved-version-5.opensudoku", 3),
        ("sections.sdk", 1),
        ("spaced-rules.jsonl", 3),
        ("spaced-rules.txt", 3),
        ("strings-under-ids.json", 3),
        ("wrapped.ipuz", 1),
    ] {
        let mut forms = vec![kind(name)];
        if let Ok(text) = String::from_utf8(kind(name)) {
            let text = format!("\u{feff}{}", text.replace('\n', "\r\n"));
            forms.extend([text.encode_utf16().flat_map(u16::to_le_bytes).collect(), text.into()]);
        }
        for contents in forms {
            let run = Sandbox::new().pipe("solve --strict --keep", contents).exits(0, "");
            assert_eq!(column(&run.out, "puzzle"), PUZZLES[..count], "{name}");
        }
    }
    assert_reads(kind("letters-only.jsonl"), "--first-symbol A");
    for name in ["percent-comment.dzn", "percent-comment-above-rows.dzn"] {
        let puzzles =
            column(&Sandbox::new().pipe("solve --columns puzzle", kind(name)).out, "puzzle");
        assert!(
            matches!(&puzzles[..], [only] if only.len() == 256 && only.starts_with("F7..5..A"))
        );
    }
}

#[test]
fn a_form_that_is_not_read_is_refused_with_its_cause() {
    for (name, cause) in [
        ("cell-children.xml", "listed with its position"),
        ("positions.json", "listed with its position"),
        ("letters-from-b.xml", "letters from b"),
    ] {
        Sandbox::new().pipe("grade", kind(name)).exits(2, cause);
    }
}

#[test]
fn game_ids_and_positions_are_read() {
    let solved =
        |name: &str, wanted: &str| column(&Sandbox::new().pipe("solve", kind(name)).out, wanted);
    assert_eq!(solved("game-ids.txt", "solution"), SOLUTIONS);
    assert_eq!(solved("placed-digits.txt", "solution"), SOLUTIONS);
    assert_eq!(solved("cage-game-id.txt", "status"), ["unique"]);
}

#[test]
fn replies_may_use_letters_or_wrap_their_rows() {
    for name in ["letters-in-prompt.jsonl", "three-rows-a-line.jsonl"] {
        let run = Sandbox::new().pipe("check --answers reply --extract", kind(name));
        assert_eq!(column(&run.out, "verdict"), ["correct"; 3], "{name}");
    }
}

#[test]
fn a_digit_that_a_player_entered_is_no_clue() {
    let cell =
        |(clue, digit): (char, char)| json!({"value": digit.to_digit(10), "isGiven": clue != '.'});
    let board = |n: usize| json!({"board": Vec::from_iter(PUZZLES[n].chars().zip(SOLUTIONS[n].chars()).map(cell))});
    assert_reads(Value::from_iter((0..3).map(board)).to_string(), "");
}

#[test]
fn a_puzzle_may_be_a_key() {
    for (text, count) in [
        (r#"{"{0}": "{s0}"}"#, 1),
        (r#"{"{0}": {"rating": 1.5, "solution": "{s0}"}}"#, 1),
        (r#"{"{0}": "easy", "{1}": "easy", "{2}": "hard"}"#, 3),
    ] {
        let run = Sandbox::new().pipe("solve --strict", fill(text)).exits(0, "");
        assert_eq!(column(&run.out, "puzzle"), PUZZLES[..count], "{text}");
    }
}

#[test]
fn a_solution_that_follows_its_puzzle_is_that_puzzles() {
    for text in [
        "<a><puzzle>{0}</puzzle>\n<solution>{s0}</solution>\n<puzzle>{1}</puzzle>\n<solution>{s1}</solution></a>",
        r#"<a><puzzle id="0">{0}</puzzle><solution id="0">{s0}</solution><puzzle id="1">{1}</puzzle><solution id="1">{s1}</solution></a>"#,
        r#"{"puzzle1": "{0}", "solution1": "{s0}", "puzzle2": "{1}", "solution2": "{s1}"}"#,
    ] {
        let run = Sandbox::new().pipe("solve --strict", fill(text));
        assert_eq!(column(&run.exits(0, "Checked 2 supplied").out, "puzzle"), PUZZLES[..2]);
    }
    let chat =
        r#"[{"role": "user", "content": "Do {0}"}, {"role": "assistant", "content": "{s0}"}]"#;
    assert_eq!(column(&Sandbox::new().pipe("solve", fill(chat)).out, "puzzle"), PUZZLES[..1]);
}

#[test]
fn solutions_that_start_late_are_checked_under_any_name_or_none() {
    let (puzzle, wrong) = (PUZZLES[0], "123456789".repeat(9));
    let rows = format!("{puzzle},\n").repeat(1000) + &format!("{puzzle},{wrong}\n");
    let objects = format!("{}\n", json!({"puzzle": puzzle})).repeat(1000)
        + &json!({"puzzle": puzzle, "target": wrong}).to_string();
    for table in [format!("puzzle,target\n{rows}"), rows, objects] {
        let run = Sandbox::new().pipe("solve --strict", table).exits(1, "");
        assert!(column(&run.out, "note")[1000].starts_with("the supplied solution is wrong"));
    }
}

#[test]
fn half_of_a_character_is_named_as_the_cause() {
    let record = format!(r#"{{"puzzle": "{}", "reply": "cut \ud83d"}}"#, PUZZLES[0]);
    Sandbox::new().pipe("solve", format!("[{record}]")).exits(2, "half of a character");
}

#[test]
fn a_small_board_may_have_numbered_columns_for_its_cells() {
    let names = String::from_iter((0..16).map(|cell| format!(",{cell}")));
    let cells =
        String::from_iter(numbers_of("..343412.14..3..").iter().map(|cell| format!(",{cell}")));
    let run = Sandbox::new()
        .pipe("solve --strict", format!("{names}\n0{cells}\n1{cells}\n"))
        .exits(0, "");
    assert_eq!(column(&run.out, "puzzle"), ["..343412.14..3.."; 2]);
}

#[test]
fn a_column_that_has_said_only_classic_may_give_terms_later() {
    let table = format!("puzzle,kind\n{}", format!("{},classic\n", PUZZLES[0]).repeat(1000));
    let table = format!("{table}{},diagonal\n", PUZZLES[0]);
    Sandbox::new().pipe("solve", table.as_str()).exits(2, "a variant first appears");
    let run = Sandbox::new().pipe("solve --add variant", table.as_str()).exits(0, "");
    assert_eq!(column(&run.out, "variant")[999..], ["", "diagonal"]);
}

#[test]
fn a_variant_above_9x9_counts_from_one_though_it_lacks_its_highest_digit() {
    let row = format!("1AB{},white:r1c2-r1c3\n", ".".repeat(141));
    for earlier in [String::new(), format!("{},\n", PUZZLES[0]).repeat(2)] {
        let run =
            Sandbox::new().pipe("solve", format!("puzzle,variant\n{earlier}{row}")).exits(0, "");
        assert!(column(&run.out, "puzzle").last().unwrap().starts_with("1AB."));
    }
}
