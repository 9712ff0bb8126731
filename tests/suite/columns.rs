//! A column's role comes from its name first, and columns may change late in a file.

use crate::common::*;
use crate::reading::fill;

/// Enough lines to pass the sample, and then a last one.
fn late(early: &str, last: &str) -> String {
    fill(early).repeat(2000) + &fill(last)
}

#[test]
fn a_solution_is_checked_however_late_it_comes() {
    for text in [
        "puzzle,solution\n".to_owned() + &late("{0},\n", "{1},{s2}\n"),
        "quiz,answer,by,day\n".to_owned() + &late("{0},NA,,\n", "{1},{s2},Ann,1\n"),
        late(
            "{\"puzzle\": \"{0}\", \"solution\": null}\n",
            "{\"puzzle\": \"{1}\", \"solution\": \"{s2}\"}\n",
        ),
        late("{\"puzzle\": \"{0}\"}\n", "{\"puzzle\": \"{1}\", \"solution\": \"{s2}\"}\n"),
        format!("<a>{}</a>", late("<g puzzle='{0}'/>", "<g puzzle='{1}' solution='{s2}'/>")),
    ] {
        Sandbox::new().pipe("solve --strict", text).exits(1, "1 wrong supplied solution");
    }
    let sandbox = Sandbox::new();
    sandbox.write("in", "puzzle,solution\n".to_owned() + &late("{0},\n", "{1},{s1}\n"));
    sandbox.out("augment in --seed 1 -o copies.csv");
    sandbox.run("solve copies.csv --strict").exits(0, "Checked 1 supplied solution: 0 wrong");
}

#[test]
fn a_count_or_a_flag_is_no_solution() {
    let text = fill("puzzle,solutions,solved\n{0},1,yes\n{1},1,no\n");
    assert!(!Sandbox::new().pipe("solve --strict", text).exits(0, "").err.contains("supplied"));
}

#[test]
fn columns_of_one_role_are_one_column() {
    let sandbox = Sandbox::new();
    sandbox
        .write("a", fill("quiz,answer\n{0},{s0}\n"))
        .write("b", fill("solution,puzzle\n{s1},{1}\n"));
    sandbox.write("c", fill("quiz,grid\n7,{2}\n"));
    assert_eq!(
        sandbox.out("dedup a b c"),
        fill("quiz,answer,quiz_1\n{0},{s0},\n{1},{s1},\n{2},,7\n")
    );
    assert_eq!(column(&sandbox.out("solve a b --keep"), "input_answer"), SOLUTIONS[..2]);
    sandbox
        .write("d", fill("{\"in\": {\"puzzle\": \"{2}\"}}\n"))
        .run("dedup a d")
        .exits(2, "can't share a column");
}

#[test]
fn a_key_may_first_appear_in_the_last_record() {
    let (early, last) =
        ("{\"puzzle\": \"{0}\"},\n", "{\"by\": \"Ann\", \"puzzle\": \"{1}\", \"n\": 3}\n");
    for text in [late(early, last), format!("[{}]", late(early, last))] {
        let sandbox = Sandbox::new();
        sandbox.write("in", &text).out("dedup in -o out.jsonl");
        let expected = "{\"puzzle\":\"{0}\",\"by\":null,\"n\":null}\n{\"puzzle\":\"{1}\",\"by\":\"Ann\",\"n\":3}\n";
        assert_eq!(sandbox.read("out.jsonl"), fill(expected));
        sandbox.pipe("dedup", text.clone()).exits(2, "Give it in the first record too");
        let advised = text.replacen("\"}", "\", \"by\": null, \"n\": null}", 1);
        assert_eq!(column(&sandbox.pipe("dedup", advised).exits(0, "").out, "by"), ["", "Ann"]);
    }
}

#[cfg(feature = "parquet")]
#[test]
fn a_type_may_change_late() {
    let sandbox = Sandbox::new();
    for (text, values) in [
        (
            late(
                "{\"puzzle\": \"{0}\", \"effort\": 1}\n",
                "{\"puzzle\": \"{1}\", \"effort\": 2.5}\n",
            ),
            ["1.0", "2.5"],
        ),
        (
            late(
                "{\"puzzle\": \"{0}\", \"effort\": 1}\n",
                "{\"puzzle\": \"{1}\", \"effort\": \"?\"}\n",
            ),
            ["1", "?"],
        ),
        ("puzzle,effort\n".to_owned() + &late("{0},1\n", "{1},2.5\n"), ["1.0", "2.5"]),
    ] {
        sandbox.write("in", text).out("dedup in -o out.npz");
        sandbox.out("dedup in -o out.parquet");
        assert_eq!(column(&sandbox.out("dedup out.parquet"), "effort"), values);
    }
}
