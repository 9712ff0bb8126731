//! The other fields of each kind of file are kept.

use serde_json::{Value, json};

use super::{kind, numbers_of};
use crate::common::*;
use crate::reading::{assert_reads, fill, grids, spread};

/// The rows that `dedup` writes, and what it says.
fn copied(contents: impl AsRef<[u8]>, options: &str) -> (Vec<Value>, String) {
    let sandbox = Sandbox::new();
    let run =
        sandbox.write("in", contents).run(&format!("dedup in -o out.jsonl {options}")).exits(0, "");
    (sandbox.read("out.jsonl").lines().map(|row| row.parse().unwrap()).collect(), run.err)
}

#[track_caller]
fn assert_has(contents: impl AsRef<[u8]>, name: &str, values: Value) {
    let (rows, _) = copied(contents, "");
    assert_eq!(Value::from_iter(rows.iter().map(|row| row[name].clone())), values, "{rows:?}");
}

#[test]
fn a_frame_keeps_its_columns_in_each_of_pandas_orientations() {
    for template in [
        r#"{"id":{"0":7,"1":8,"2":9},"q":{"0":"{0}","1":"{1}","2":"{2}"},"s":{"0":"{s0}","1":"{s1}","2":"{s2}"}}"#,
        r#"{"s":["{s0}","{s1}","{s2}"],"q":["{0}","{1}","{2}"],"id":[7,8,9]}"#,
        r#"{"a":{"id":7,"q":"{0}","s":"{s0}"},"b":{"id":8,"q":"{1}","s":"{s1}"},"c":{"id":9,"q":"{2}","s":"{s2}"}}"#,
        r#"{"columns":["id","q","s"],"index":[0,1,2],"data":[[7,"{0}","{s0}"],[8,"{1}","{s1}"],[9,"{2}","{s2}"]]}"#,
        r#"{"schema":{"fields":[]},"data":[{"id":7,"q":"{0}","s":"{s0}"},{"id":8,"q":"{1}","s":"{s1}"},{"id":9,"q":"{2}","s":"{s2}"}]}"#,
    ] {
        assert_reads(fill(template), "");
        for options in ["", "--column q"] {
            let (rows, _) = copied(fill(template), options);
            assert!(
                (0..3).all(|n| rows[n]["id"] == 7 + n && rows[n]["s"] == SOLUTIONS[n]),
                "{rows:?}"
            );
        }
    }
    assert_has(
        fill(r#"{"puzzle":{"0":"{0}"},"solution":{"0":"{s0}"},"id":{"0":7}}"#),
        "id",
        json!([7]),
    );
}

#[test]
fn documents_too_large_for_memory_are_laid_out_in_the_same_way() {
    const ROWS: usize = 14_000;
    let by_key = |value: &dyn Fn(usize) -> Value| {
        Value::from_iter((0..ROWS).map(|n| (n.to_string(), value(n))))
    };
    let (puzzles, solutions) =
        (by_key(&|n| PUZZLES[n % 3].into()), by_key(&|n| SOLUTIONS[n % 3].into()));
    for document in [
        json!({"id": by_key(&|n| n.into()), "puzzle": puzzles, "solution": solutions}),
        json!({"licence": "CC0", "all": by_key(&|n| json!({"id": n, "puzzle": PUZZLES[n % 3], "solution": SOLUTIONS[n % 3]}))}),
    ] {
        let run = Sandbox::new().write("in", document.to_string()).run("solve in --keep --strict");
        let out = run.exits(0, "Checked 14,000 supplied solutions: 0 wrong").out;
        let numbers = Vec::from_iter((0..ROWS).map(|n| n.to_string()));
        assert!(column(&out, "input_id") == numbers && column(&out, "input_key") == numbers);
    }
}

#[test]
fn what_identifies_or_groups_a_record_is_a_field() {
    assert_has(kind("by-id.json"), "key", json!(["p-001", "p-002"]));
    assert_has(kind("strings-under-ids.json"), "key", json!(["item_00", "item_01", "item_02"]));
    assert_has(kind("groups.json"), "group", json!(["easy", "hard"]));
    assert_has(kind("list-under-number.json"), "group", json!(["9", "9", "9"]));
    assert_has(kind("named-fields.xml"), "solution", json!(SOLUTIONS));
    assert_has(
        fill(r#"{"easy": ["{0}"], "hard": ["{1}", "{2}"]}"#),
        "group",
        json!(["easy", "hard", "hard"]),
    );
    assert_has(
        fill(r#"[{"puzzles": ["{0}", "{1}"], "level": 1}, {"puzzles": ["{2}"], "level": 2}]"#),
        "level",
        json!([1, 1, 2]),
    );
    assert_has(
        fill("<a><f name='x'><g d='{0}'/></f><f name='y'><g d='{1}'/><g d='{2}'/></f></a>"),
        "name",
        json!(["x", "y", "y"]),
    );
    assert_has(
        format!("First\n{}", grids("0", "", "Next one\n")),
        "title",
        json!(["First", "Next one", "Next one"]),
    );
    let batches = fill(
        "{\"day\": 1, \"puzzles\": [\"{0}\", \"{1}\"]}\n{\"day\": 2, \"puzzles\": [\"{2}\"]}\n",
    );
    assert_has(batches, "day", json!([1, 1, 2]));
}

#[cfg(feature = "parquet")]
#[test]
fn a_partition_is_a_field() {
    let sources =
        column(&Sandbox::new().out(&format!("dedup {}", data("kinds/hive").display())), "source");
    assert_eq!(sources, ["daily", "daily", "weekly", "weekly"]);
}

#[test]
fn a_run_that_copies_rows_says_what_it_left_behind() {
    for (contents, options, part) in [
        (kind("groups.json"), "", "'licence'"),
        (kind("meta.npz"), "", "the array 'meta'"),
        (kind("train-test.npz"), "--column x_train", "the array 'x_test'"),
        (kind("sections.sdk"), "", "[State]"),
        (fill(r#"{"example": "{2}", "puzzles": ["{0}", "{1}"]}"#).into(), "", "'example'"),
        (fill("# By Ann\n{0}\n").into(), "", "the comments"),
    ] {
        let (_, said) = copied(&contents, options);
        assert!(said.contains("in: left behind") && said.contains(part), "{said}");
        assert!(
            !Sandbox::new().pipe(&format!("solve {options}"), contents).err.contains("left behind")
        );
    }
    assert!(!copied(kind("frame-by-columns.json"), "").1.contains("left behind"));
}

#[test]
fn bytes_that_are_not_text_are_kept_or_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("in", kind("latin1.csv")).out("dedup in -o out.csv");
    assert_eq!(std::fs::read(sandbox.path("out.csv")).unwrap(), kind("latin1.csv"));
    for ending in
        ["jsonl", "json", "npz"].into_iter().chain(cfg!(feature = "parquet").then_some("parquet"))
    {
        sandbox
            .run(&format!("dedup in -o out.{ending}"))
            .exits(2, "column 'town' holds \"Z\u{fffd}rich\", which is not UTF-8");
        sandbox.out(&format!("dedup in --columns id,puzzle -o out.{ending}"));
    }
    let header = [b"puzzle,Gr\xf6sse\n", fill("{0},9\n").as_bytes()].concat();
    sandbox.pipe("dedup", header).exits(2, "the name of column 'Gr\u{fffd}sse' is not UTF-8");
    let declared = [
        b"<?xml version='1.0' encoding='ISO-8859-1'?><g by='Ren\xe9'>",
        fill("{0}</g>").as_bytes(),
    ]
    .concat();
    assert_has(declared, "by", json!(["René"]));
}

#[test]
fn what_python_writes_for_reals_that_are_not_finite_is_read() {
    let line = |n: usize, rest| {
        format!("{{\"puzzle\": [{}], {rest}}}", spread(PUZZLES[n], ", ").replace('0', "NaN"))
    };
    let lines = [
        line(0, r#""a": NaN"#),
        line(1, r#""a": "NaN \" Infinity""#),
        line(2, r#""b": -Infinity"#),
    ];
    for text in [lines.join("\n"), format!("[{}]", lines.join(","))] {
        assert_reads(&text, "");
        assert_has(text, "a", json!([null, "NaN \" Infinity", null]));
    }
    Sandbox::new().pipe("solve", format!("[{}]", line(0, r#""a": Nothing"#))).exits(2, "damaged");
}

#[test]
fn a_record_beside_a_list_is_a_row_with_its_key() {
    let text =
        fill(r#"{"today": {"puzzle": "{0}"}, "archive": [{"puzzle": "{1}"}, {"puzzle": "{2}"}]}"#);
    assert_has(&text, "puzzle", json!(PUZZLES));
    assert_has(&text, "key", json!(["today", null, null]));
    let twice = fill(r#"{"a": {"puzzle": "{0}"}, "b": {"puzzle": "{0}"}}"#);
    assert_eq!(column(&Sandbox::new().pipe("solve", twice).out, "puzzle"), [PUZZLES[0]; 2]);
}

#[test]
fn a_column_for_each_cell_is_read_in_each_way_that_pandas_writes_json() {
    let object =
        |members: &mut dyn Iterator<Item = (String, Value)>| Value::Object(members.collect());
    // The longest table is larger than a record may be.
    for (count, prefix) in [(3, "c"), (3, ""), (81, "c"), (81, ""), (100, ""), (2500, "cell_")] {
        let puzzles = Vec::from_iter(PUZZLES.iter().copied().cycle().take(count));
        let rows = Vec::from_iter(puzzles.iter().map(|it| numbers_of(it)));
        let record = |row: usize| {
            object(&mut (0..81).map(|cell| (format!("{prefix}{cell}"), rows[row][cell].into())))
        };
        let by_cell = |cell: usize| {
            object(&mut (0..count).map(|row| (row.to_string(), rows[row][cell].into())))
        };
        let mut documents = vec![
            object(&mut (0..81).map(|cell| (format!("{prefix}{cell}"), by_cell(cell)))),
            object(&mut (0..count).map(|row| (row.to_string(), record(row)))),
        ];
        let table = json!({"schema": {"pandas_version": "1.4.0"}, "data": Value::from_iter((0..count).map(record))});
        documents.extend((!prefix.is_empty()).then_some(table));
        for document in documents {
            let run = Sandbox::new().pipe("solve --strict", document.to_string()).exits(0, "");
            assert_eq!(
                column(&run.out, "puzzle"),
                puzzles,
                "{count} rows, {}",
                &document.to_string()[..60]
            );
        }
    }
}

#[test]
fn the_first_row_of_a_sheet_in_json_names_its_columns() {
    let rows = json!([
        ["id", "puzzle", "level"],
        [7, PUZZLES[0], "low"],
        [8, PUZZLES[1]],
        [9, PUZZLES[2], "high"]
    ]);
    for document in [json!({"range": "A1:C4", "values": rows}), rows] {
        assert_has(document.to_string(), "id", json!([7, 8, 9]));
        assert_has(document.to_string(), "level", json!(["low", null, "high"]));
    }
}

#[test]
fn a_header_may_lack_a_name_for_the_numbers_of_the_rows() {
    for delimiter in [" ", "\t", ","] {
        let rows =
            (0..3).map(|row| format!("{row}{delimiter}{}{delimiter}level{row}\n", PUZZLES[row]));
        let table = format!("puzzle{delimiter}level\n{}", String::from_iter(rows));
        assert_has(&table, "puzzle", json!(PUZZLES[..3]));
        assert_has(&table, "level", json!(["level0", "level1", "level2"]));
    }
}

#[test]
fn values_may_have_spaces_where_the_columns_are_lined_up() {
    let (names, days) = (["très dur", "easy", "one or two"], ["2024-01-02 03:04"; 3]);
    let on_right = |index: &str, [name, puzzle, day, clues]: [&str; 4]| {
        format!("{index}{name:>10} {puzzle:>81} {day:>16} {clues:>5}\n")
    };
    let on_left = |_: &str, [name, puzzle, day, clues]: [&str; 4]| {
        format!("{name:10}  {puzzle:81}  {day:16}  {clues}\n")
    };
    let lines = [on_right, on_left];
    for (line, has_index) in [(lines[0], false), (lines[0], true), (lines[1], false)] {
        let index = |text: &str| if has_index { format!("{text:3}") } else { String::new() };
        let rows = (0..3)
            .map(|row| line(&index(&row.to_string()), [names[row], PUZZLES[row], days[row], "25"]));
        let table = line(&index(""), ["name", "puzzle", "day", "count"]) + &String::from_iter(rows);
        assert_has(&table, "puzzle", json!(PUZZLES[..3]));
        assert_has(&table, "name", json!(names));
        assert_has(&table, "day", json!(days));
        assert_has(&table, "count", json!(vec!["25"; 3]));
    }
}

#[test]
fn quoted_fields_may_have_spaces_between_them() {
    let rows = (0..3).map(|row| format!("\"{}\" \"no. {row}\" \"{}\"\n", row + 1, PUZZLES[row]));
    assert_has(
        format!("\"id\" \"puzzle\"\n{}", String::from_iter(rows)),
        "id",
        json!(["no. 0", "no. 1", "no. 2"]),
    );
}

#[test]
fn the_items_of_a_row_that_is_a_list_are_its_columns() {
    let rows = Vec::from_iter((0..3).map(|row| json!([format!("id{row}"), PUZZLES[row], "low"])));
    let with_cells = (0..3).map(|row| {
        Value::from_iter(
            [json!(format!("id{row}"))]
                .into_iter()
                .chain(numbers_of(PUZZLES[row]).into_iter().map(Value::from)),
        )
    });
    for document in [
        json!(rows).to_string(),
        String::from_iter(rows.iter().map(|row| format!("{row}\n"))),
        json!({"a": rows[0], "b": rows[1], "c": rows[2]}).to_string(),
        Value::from_iter(with_cells).to_string(),
    ] {
        let run = Sandbox::new().pipe("solve --strict --keep", document.as_str()).exits(0, "");
        assert_eq!(column(&run.out, "puzzle"), PUZZLES[..3], "{document}");
        assert_eq!(column(&run.out, "input_1"), ["id0", "id1", "id2"], "{document}");
    }
}

#[test]
fn a_column_of_numbers_is_no_grid_however_many_rows_there_are() {
    for rows in [16, 25, 36, 64, 81, 100] {
        let column = |value: &dyn Fn(usize) -> Value| Value::from_iter((0..rows).map(value));
        let frame = json!({
            "bingos": column(&|row| (row % 3).into()),
            "puzzle": column(&|row| PUZZLES[row % 3].into()),
            "clues": column(&|row| (25 + row % 3).into()),
            "remark": column(&|_| Value::Null),
        });
        assert_has(frame.to_string(), "bingos", json!([0, 1, 2]));
        assert_has(frame.to_string(), "clues", json!([25, 26, 27]));
    }
}

#[test]
fn a_value_keeps_its_column_in_rows_that_lack_another_of_its_name() {
    let books = fill(
        r#"{"books": [{"title": "A", "puzzles": [{"puzzle": "{0}"}, {"title": "t", "puzzle": "{1}"}]}]}"#,
    );
    assert_has(&books, "title", json!([null, "t"]));
    assert_has(&books, "title_2", json!(["A", "A"]));
    let under_ids = fill(r#"{"a": {"key": "k", "puzzle": "{0}"}, "b": {"puzzle": "{1}"}}"#);
    assert_has(under_ids, "key_2", json!(["a", "b"]));
    let prefixed = "<r><g><dc:title>a</dc:title><b:title>b</b:title><data>{0}</data></g><g><b:title>c</b:title><data>{1}</data></g></r>";
    assert_has(fill(prefixed), "b:title", json!(["b", "c"]));
    let folders = r#"<r><book name="A"><game name="g" data="{0}"/><game name="h" data="{1}"/></book><book name="B"><game name="i" data="{2}"/></book></r>"#;
    assert_has(fill(folders), "book.name", json!(["A", "A", "B"]));
}

#[test]
fn a_repeated_key_keeps_all_its_values() {
    let tags = r#""tag": "a", "tag": "b", "tag": "c""#;
    let line = |n: usize| format!(r#"{{"puzzle": "{}", {tags}}}"#, PUZZLES[n]);
    for contents in [format!("{}\n{}\n", line(0), line(1)), format!("[{}, {}]", line(0), line(1))] {
        assert_has(&contents, "tag", json!(["a", "a"]));
        assert_has(&contents, "tag_2", json!(["b", "b"]));
        assert_has(&contents, "tag_3", json!(["c", "c"]));
    }
}

#[test]
fn a_key_that_comes_twice_at_any_depth_keeps_both_values() {
    let about = r#"{"by": "a", "by": {"x": "b"}, "runs": [{"ms": -1, "ms": 2.50}, 7, true, null]}"#;
    let kept = r#"{"by":"a","by_2":{"x":"b"},"runs":[{"ms":-1,"ms_2":2.50},7,true,null]}"#;
    let line = |n: usize| format!(r#"{{"puzzle": "{}", "about": {about}}}"#, PUZZLES[n]);
    for contents in [format!("{}\n{}\n", line(0), line(1)), format!("[{}, {}]", line(0), line(1))] {
        let kept: serde_json::Value = serde_json::from_str(kept).unwrap();
        assert_has(&contents, "about", json!([kept, kept]));
    }
}

#[test]
fn a_line_that_is_not_json_gets_a_note_of_the_cause() {
    let good = format!("{{\"puzzle\": \"{}\"}}\n", PUZZLES[0]);
    let deep = format!("{{\"about\": {}{}}}\n", "[".repeat(200), "]".repeat(200));
    let run = Sandbox::new().pipe("solve --columns note", good.repeat(1000) + &deep).exits(0, "");
    assert!(
        run.out.contains("not a JSON object: recursion limit exceeded at column "),
        "{}",
        run.out.trim()
    );
}

#[test]
fn a_record_under_an_id_is_a_row_though_its_puzzle_is_lost() {
    let document = fill(
        r#"{"a": {"puzzle": "{0}"}, "c": {"puzzle": "123"}, "d": {"puzzle": "{1}"}, "e": null}"#,
    );
    let run = Sandbox::new().pipe("solve --keep --columns status", document).exits(0, "");
    assert_eq!(run.out, "status,input_key\nunique,a\nmalformed,c\nunique,d\nmalformed,e\n");
}

#[test]
fn a_row_that_is_wider_than_the_header_stops_a_copy_wherever_it_is() {
    let table = fill("id,puzzle,name,level\n1,{0},Smith, J,easy\n2,{1},Lee,hard\n3,{2},Kim,easy\n");
    Sandbox::new().pipe("dedup", table.as_str()).exits(2, "line 2");
    Sandbox::new().pipe("solve", table).exits(0, "");
}
