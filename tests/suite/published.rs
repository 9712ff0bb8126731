//! Puzzles as they are published: among prose, in documents and in arrays.

use crate::common::*;
use crate::reading::{assert_reads, fill, grids, spread};

fn sample(name: &str) -> Vec<u8> {
    std::fs::read(data(name)).unwrap()
}

/// A line for each puzzle, in which `{p}` is the puzzle and `{s}` its solution.
fn each(template: &str) -> String {
    let line =
        |n| template.replace("{p}", &format!("{{z{n}}}")).replace("{s}", &format!("{{s{n}}}"));
    fill(&(0..3).map(|n| line(n) + "\n").collect::<String>())
}

/// The rows of a grid, each as `row` writes it from its number and its cells.
fn drawn(grid: &str, row: impl Fn(usize, &str) -> String) -> String {
    (0..9).map(|at| row(at + 1, &grid[9 * at..][..9])).collect()
}

fn statuses(contents: impl Into<Vec<u8>>) -> String {
    column(&Sandbox::new().pipe("solve", contents).out, "status").join(" ")
}

#[track_caller]
fn assert_refuses(contents: impl Into<Vec<u8>>, saying: &str) {
    Sandbox::new().pipe("grade --strict", contents).exits(2, saying);
}

#[test]
fn solutions_are_not_graded_in_place_of_unreadable_puzzles() {
    let clues =
        "r1c1=5 r1c2=3 r1c5=7 r2c1=6 r2c4=1 r2c5=9 r2c6=5 r3c2=9 r3c3=8 r3c8=6 r4c1=8 r4c5=6";
    let triples = format!("[{}]", ["[1, 2, 3]"; 27].join(", "));
    for text in [
        each(&format!("{{\"input\": \"Clues: {clues}\", \"output\": \"{{s}}\"}}")),
        each(&format!("{{\"clues\": {triples}, \"grid\": \"{{s}}\"}}")),
        each("{\"input\": \"Like {0}, solve x{p}x\", \"output\": \"{s}\"}"),
        format!("question,answer\n{}", each("one.png,{s}")),
        format!("grid,start\n{}", each("{s},{p}")),
    ] {
        assert_refuses(text.clone(), "holds full grids, and the puzzles may be in");
        assert_refuses(text, "name the puzzle's column with --column");
    }
    assert_refuses(sample("numpy/one-hot.npz"), "810 cells where a 9x9 puzzle has 81");
}

#[test]
fn an_answer_or_a_step_is_not_taken_for_the_puzzle() {
    let unfinished = format!("{}{}", &SOLUTIONS[0][..70], ".".repeat(11));
    let unreadable = |text: String| text.replace('0', "?");
    let beside_prompt = each(&format!(r#"{{"prompt": "Do {{p}}", "rejected": "{unfinished}"}}"#));
    assert_refuses(beside_prompt.clone(), "'rejected' and 'prompt' both hold puzzles");
    assert_reads(beside_prompt, "--column prompt");
    assert_refuses(
        unreadable(each(&format!(r#"{{"question": "Do {{p}}", "steps": "So {unfinished}"}}"#))),
        "the puzzles may be in 'question'",
    );
    assert_refuses(
        unreadable(each(r#"{"text": "Puzzle {p}, solution {s}"}"#)),
        "the text holds a full grid and no puzzle",
    );
    assert_refuses(
        unreadable(fill(r#"{"a": ["{s0}", "{s1}"], "b": ["{z0}", "{z1}"]}"#)),
        "separate lists of puzzles and solutions",
    );
    let from_zero = String::from_iter(SOLUTIONS[0].bytes().map(|digit| char::from(digit - 1)));
    let mask = ["true", "false", "false"].repeat(27).join(",");
    for (puzzle, solution, cause) in [
        (["-0.5"; 81].join(","), &*from_zero, "No record is a puzzle"),
        (mask, SOLUTIONS[0], "the puzzles may be in 'x'"),
    ] {
        let record = format!(r#"{{"x": [{puzzle}], "y": "{solution}"}}"#);
        assert_refuses(format!("{record}\n{record}\n"), cause);
    }
}

#[test]
fn a_file_of_solutions_is_read_and_said_to_be_one() {
    let sandbox = Sandbox::new();
    for text in [each("{s}"), format!("id,solution\n{}", each("2020-01-01T10:20:30,{s}"))] {
        sandbox.pipe("grade --strict", text).exits(0, "Every grid was full");
    }
    assert!(!sandbox.pipe("grade", fill("{s0}\n{1}\n")).err.contains("Every grid"));
}

#[test]
fn the_summary_names_the_layout_and_the_columns() {
    let sandbox = Sandbox::new();
    for (name, layout) in [
        ("lines.txt", "lines."),
        ("dashes.txt", "grids."),
        ("quizzes.csv", "table, puzzles in column 'quizzes', solutions in column 'solutions'."),
        ("nested-key.jsonl", "jsonl, puzzles in column 'details.puzzle', solutions in"),
        ("attributes.xml", "xml, puzzles in column 'data'."),
    ] {
        sandbox
            .pipe("solve", sample(&format!("layouts/{name}")))
            .exits(0, &format!("Layout: {layout}"));
    }
    sandbox
        .write("a", fill("{0}\n"))
        .run("solve a a ladder.csv")
        .exits(0, "of a and 1 more: lines.");
    sandbox.pipe("check --answers 2", each("{p},{s}")).exits(0, "column 1, answers in column 2.");
}

#[test]
fn a_grid_is_found_inside_text() {
    let table = |grid: &str| {
        let cells = |row: &str| spread(row, " | ").replace('0', " ");
        let rows = drawn(grid, |at, row| format!("| {at} | {} |\n", cells(row)));
        format!("| | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 |\n|:-:|---|\n{rows}")
    };
    let prompts: [&dyn Fn(&str) -> String; 12] = [
        &|grid| format!("Solve puzzle 12 {grid}. Use 1, 2, 3, 4, 5, 6, 7, 8, 9."),
        &|grid| format!("<puzzle>{grid}</puzzle>"),
        &|grid| format!("# Task\nA solved one is {}, and yours is **{grid}**", SOLUTIONS[0]),
        &|grid| format!("Puzzle 1\n```\n{}```", drawn(grid, |_, row| format!("{row}\n"))),
        &|grid| drawn(grid, |at, row| format!("Row {at}: {}\n", spread(row, ", "))),
        &|grid| format!("Go: [{}]", drawn(grid, |_, row| format!("[{}],\n", spread(row, ", ")))),
        &|grid| format!("Dashes:\n{}", drawn(grid, |_, row| row.replace('.', "-") + "\n")),
        &|grid| {
            format!(
                "Drawn:\n{}",
                drawn(grid, |_, row| format!("| {} |\n+---+\n", spread(row, " ")))
            )
        },
        &|grid| format!("Fill this 9x9 [{}]. Think.", spread(grid, ", ")),
        &|grid| format!("Indented: [\n {}\n]", spread(grid, ",\n ")),
        &|grid| format!("请解数独{grid}谢谢"),
        &table,
    ];
    for prompt in prompts {
        let line = |grid| serde_json::json!({"messages": [{"content": prompt(grid)}]}).to_string();
        assert_reads(PUZZLES.map(line).join("\n"), "");
        let row = |n: usize| format!("\"{}\",{n}\n", prompt(PUZZLES[n]));
        assert_reads(format!("text,id\n{}", (0..3).map(row).collect::<String>()), "");
    }
    let reply = |n: usize| {
        format!(
            "Go,\"Here, then:\n{}\",Done: {}\n",
            drawn(PUZZLES[n], |_, row| spread(row, " ") + "\n"),
            SOLUTIONS[n]
        )
    };
    assert_reads(format!("task,input,output\n{}", (0..3).map(reply).collect::<String>()), "");
    let several = fill("{\"q\": \"Do {0}\"}\n{\"q\": \"Do {1} or {2}\"}\n");
    let notes = column(&Sandbox::new().pipe("solve", several).out, "note");
    assert_eq!(notes, ["", "the text holds several different puzzles"]);
}

#[test]
fn only_some_chats_may_have_a_system_message() {
    let turns = r#"{"role": "user", "content": "Do {p}"}, {"role": "assistant", "content": "{s}"}"#;
    let chats = each(&format!(r#"{{"messages": [{turns}]}}"#));
    let system = r#"[{"role": "system", "content": "Be brief"}, "#;
    assert_reads(chats.replacen('[', system, 1), "");
    assert_reads(chats.replace('[', system).replacen(system, "[", 1), "");
}

#[test]
fn an_answer_is_the_last_grid_of_a_reply() {
    let rows = drawn(SOLUTIONS[0], |_, row| format!("{} \\\\\n\\hline\n", spread(row, " & ")));
    let replies = [
        fill("You gave {0}. I tried {s1}, but it is {s0}."),
        format!("\\begin{{array}}\n{rows}\\end{{array}}"),
        fill("<think>{s0}</think><answer>{s1}</answer>"),
        fill("<think>{s0}</think><answer>No idea</answer>"),
    ];
    let lines =
        replies.map(|reply| serde_json::json!({"puzzle": PUZZLES[0], "reply": reply}).to_string());
    let verdicts = column(
        &Sandbox::new().pipe("check --answers reply --extract", lines.join("\n")).out,
        "verdict",
    );
    assert_eq!(
        verdicts.iter().map(|it| it == "correct").collect::<Vec<_>>(),
        [true, true, false, false]
    );
    assert_eq!(verdicts[3], "malformed");
}

#[test]
fn copies_keep_the_text_and_the_objects_round_their_grids() {
    let sandbox = Sandbox::new();
    for (name, kept) in [
        ("prompt-round-a-line.jsonl", "{\"task\":\"Fill in the zeros of "),
        ("nested-key.jsonl", "\"details\":{\"level\":2,\"puzzle\":\""),
        ("links.txt", "play.html?level=3&board="),
    ] {
        sandbox.write("in", sample(&format!("layouts/{name}")));
        sandbox.out("augment in --copies 2 --seed 1 -o copies.jsonl");
        assert_eq!(sandbox.read("copies.jsonl").matches(kept).count(), 6);
        let puzzles = column(&sandbox.out("solve copies.jsonl --strict"), "puzzle");
        assert!(puzzles.len() == 6 && puzzles[0] != puzzles[1]);
        assert!(sandbox.out("dedup in").contains(if name == "links.txt" { kept } else { "," }));
    }
}

#[test]
fn a_copy_has_its_own_solution_inside_text() {
    let sandbox = Sandbox::new();
    for (record, answers) in [
        (r#"{"text": "Do {p}, which gives {s}."}"#, "text"),
        (r#"{"q": "{p}", "reply": "For {p} I get {s}."}"#, "reply"),
        (r#"{"m": [{"says": "Do {p}"}, {"says": "<answer>{s}</answer>"}]}"#, "m.1.says"),
    ] {
        sandbox.write("in", each(record)).out("augment in --seed 1 -o copies.jsonl");
        let copies = sandbox.read("copies.jsonl");
        assert!(!copies.contains(&fill("{z0}")) && !copies.contains(SOLUTIONS[0]));
        let puzzles = if answers == "text" { "--column text" } else { "" };
        let checked =
            sandbox.out(&format!("check copies.jsonl {puzzles} --answers {answers} --extract"));
        assert_eq!(column(&checked, "verdict"), ["correct"; 3]);
    }
}

#[test]
fn a_json_document_is_read_in_any_wrapping() {
    for template in [
        r#"["{0}", "{1}", "{2}"]"#,
        r#"[["{0}", "{s0}"], ["{1}", "{s1}"], ["{2}", "{s2}"]]"#,
        r#"{"tags": ["a"], "easy": [{"q": "{0}"}], "hard": [{"q": "{1}"}, {"q": "{2}"}], "n": 3}"#,
        r#"{"easy": ["{0}"], "hard": ["{1}", "{2}"]}"#,
        r#"{"a": {"puzzle": "{0}"}, "b": {"puzzle": "{1}"}, "c": {"puzzle": "{2}"}}"#,
        r#"{"puzzle": {"0": "{0}", "1": "{1}", "2": "{2}"}, "level": {"0": 1, "1": 1, "2": 2}}"#,
        "{\n\"puzzle\": \"{0}\"\n}\n{\n\"puzzle\": \"{1}\"\n}\n{\n\"puzzle\": \"{2}\"\n}\n",
    ] {
        assert_reads(fill(template), "");
    }
    let lists = PUZZLES.map(|puzzle| format!("[{}]", spread(puzzle, ",")));
    assert_reads(format!("[{}]", lists.join(",")), "");
    assert_reads(format!("[{}]", lists.join(",")).replace('0', "\"\""), "");
    assert_eq!(statuses(lists[0].clone()), "unique");
    assert_eq!(statuses(fill(r#"{"details": {"puzzle": "{0}"}, "solution": "{s0}"}"#)), "unique");
    assert_eq!(
        statuses(fill(r#"{"all": [{"q": "{0}"}, {"q": null}, 7]}"#)),
        "unique malformed malformed"
    );

    let apart = fill(r#"{"a": ["{s0}", "{s1}", "{s2}"], "b": ["{0}", "{1}", "{2}"]}"#);
    assert_refuses(apart.clone(), "'a' and 'b' are separate lists of puzzles and solutions");
    assert_reads(apart, "--column b");
    assert_refuses(
        fill("[\n{\"q\": \"{0}\"},\n{\"q\": \"{1}\"},\n"),
        "line 4: the JSON is cut short",
    );
}

#[test]
fn a_nested_key_can_be_named() {
    let text = each(r#"{"a": {"first": "{p}", "second": "{0}"}}"#);
    assert_refuses(text.clone(), "columns 'a.first' and 'a.second' both hold puzzles");
    assert_reads(text, "--column a.first");
}

#[test]
fn a_long_document_is_streamed_and_a_long_record_refused() {
    let sandbox = Sandbox::new();
    for (start, record, end) in
        [("{\"all\": [", "{\"q\": \"{0}\"},", "]}"), ("<a>", "<b>{0}</b>", "</a>")]
    {
        let text = format!("{start}{}{end}", fill(record).repeat(30_000));
        let lines = column(&sandbox.write("in", text).out("solve in --columns line"), "line");
        assert_eq!(lines, (1..=30_000).map(|line| line.to_string()).collect::<Vec<_>>());
        let text =
            format!("{start}{}{}{end}", fill(record), record.replace("{0}", &"a".repeat(1 << 21)));
        sandbox.write("in", text).run("solve in").exits(2, "longer than 1 MiB");
    }
}

#[test]
fn a_first_record_or_header_may_be_long() {
    let long = "word ".repeat(150_000);
    assert_reads(each(&format!("{{\"trace\": \"{long}\", \"puzzle\": \"{{p}}\"}}")), "");
    assert_reads(format!("{long},puzzle\n{}", each("a,{p}")), "");
    let lines = "line\n".repeat(30_000);
    assert_reads(format!("trace,puzzle\n{}", each(&format!("\"{lines}\",{{p}}"))), "");
}

#[test]
fn json_is_written_as_an_array() {
    let sandbox = Sandbox::new();
    sandbox.out("grade ladder.csv -o out.json");
    sandbox.out("grade ladder.csv -o out.jsonl");
    let array: Vec<serde_json::Value> = serde_json::from_str(&sandbox.read("out.json")).unwrap();
    assert!(array.iter().map(|row| row.to_string()).eq(sandbox.read("out.jsonl").lines()));
    sandbox.pipe("solve -o empty.json", "puzzle\n").exits(0, "no records");
    assert_eq!(sandbox.read("empty.json"), "[]\n");
}

#[test]
fn xml_may_hold_a_puzzle_in_an_attribute_or_an_element() {
    for record in [
        "<puzzle>{p}</puzzle>",
        "<game id='1 &amp; 2'><solution>{s}</solution>\n<start><![CDATA[{p}]]></start></game>",
        "<game><a kind='solved'>{s}</a><a kind='start'>{p}</a></game>",
        "<folder name='a'><game data='{p}'/></folder>",
    ] {
        assert_reads(format!("<all><title>A &lt; B</title>\n{}</all>", each(record)), "");
    }
    let rows = |grid| format!("<game>{}</game>", drawn(grid, |_, row| format!("<row>{row}</row>")));
    assert_reads(format!("<all>{}</all>", PUZZLES.map(rows).concat()), "");
    let cells = |row: &str| format!("<r><c>{}</c></r>", spread(row, "</c><c>").replace('0', ""));
    let cells = |grid| format!("<game>{}</game>", drawn(grid, |_, row| cells(row)));
    assert_reads(format!("<all>{}</all>", PUZZLES.map(cells).concat()), "");
    let lines = |grid| format!("<p>{}</p>", drawn(grid, |_, row| format!("{row}\n")).trim_end());
    assert_reads(format!("<all>{}</all>", PUZZLES.map(lines).concat()), "");
    let saved = |grid: &str| {
        let cell =
            |digit| if digit == '.' { "5|1,2,|1|".to_owned() } else { format!("{digit}|-|0|") };
        format!("<game data='version: 1&#10;{}'/>", String::from_iter(grid.chars().map(cell)))
    };
    assert_reads(format!("<opensudoku>{}</opensudoku>", PUZZLES.map(saved).concat()), "");
    assert_reads(fill("<a><f><g d='{0}'/></f><f><g d='{1}'/><g d='{2}'/></f></a>"), "");
    assert_eq!(
        statuses(fill("<a><g d=''/><g d='{0}'/><g d='12'/></a>")),
        "malformed unique malformed"
    );
    assert_refuses(fill("<a>\n<g d='{0}'/>\n<g d='{1}'/>"), "line 3: the XML ends inside <a>");
}

#[test]
fn an_array_that_is_not_plainly_puzzles_is_refused() {
    assert_refuses(sample("numpy/objects.npy"), "holds Python objects");
    assert_refuses(sample("numpy/square.npy"), "or sixteen 4x4 ones; say which with --size");
    assert_refuses(sample("numpy/two-lengths.npz"), "arrays 'train' and 'test' differ in length");
    assert_reads(sample("numpy/two-lengths.npz"), "--column train");
    assert_refuses(&sample("layouts/cells.npy")[..2000], "line 3: the array is cut short");
    let kept =
        Sandbox::new().pipe("solve --keep", sample("layouts/arrays.npz")).exits(0, "3 supplied");
    assert_eq!(column(&kept.out, "input_level"), ["1", "2", "3"]);
}

#[test]
fn rarer_blanks_are_read_and_others_can_be_named() {
    for blank in ["-", "+", "x", "X"] {
        assert_reads(PUZZLES.join("\n").replace('.', blank), "");
        assert_reads(grids(blank, " ", "\n"), "");
    }
    for blank in ["?", "#", "□"] {
        let named = format!("--blank '{blank}'");
        assert_reads(PUZZLES.join("\n").replace('.', blank), &named);
        assert_reads(grids(blank, ",", "\n"), &named);
        assert_refuses(PUZZLES.join("\n").replace('.', blank) + "\nx", "No record is a puzzle");
    }
    assert_eq!(statuses(fill("{0}\n") + &PUZZLES[1].replacen('.', "x", 1)), "unique malformed");
    Sandbox::new().pipe("solve --blank ,", fill("{0}")).exits(2, "',' stands between cells");
}

#[test]
fn rows_may_end_in_a_separator_and_follow_the_size() {
    for (blank, separator) in [("0", ","), ("", ","), ("-1", "\t"), (".", ";"), ("0.0", ",")] {
        let text = grids(blank, separator, "").replace('\n', &format!("{separator}\n"));
        assert_reads(&text, "");
        assert_reads(format!("3\n1\n{text}"), "");
    }
    assert_reads(format!("9,9,,,,,,,\n{}", grids("0", ",", "")), "");

    let sparse = format!("1{}2{}G", ".".repeat(100), ".".repeat(153));
    let rows = |grid: &str, separator: &str| {
        let row = |row: &[u8]| spread(str::from_utf8(row).unwrap(), separator) + separator + "\n";
        grid.as_bytes().chunks(16).map(row).collect::<String>().replace('G', "16")
    };
    for text in [rows(&sparse, "\t"), format!("4\n1\n{}", rows(&sparse, ",")), rows(&sparse, " ")] {
        assert_eq!(
            column(&Sandbox::new().pipe("solve --columns puzzle", text).out, "puzzle"),
            [&*sparse]
        );
    }
    assert_refuses(rows(&sparse.replace('G', "3"), ","), "say which with --size");
}

#[test]
fn a_spreadsheet_may_have_titles_and_its_margin_is_not_guessed_at() {
    let title = "Puzzle 1,,,,,,,,\n";
    assert_reads(format!("{title}{}", grids("", ",", &format!(",,,,,,,,\n{title}"))), "");
    let in_second_column = grids("", ",", ",,,,,,,,\n").replace('\n', "\n,");
    assert_refuses(format!(",{in_second_column}"), "could be a margin");
}

#[test]
fn the_layout_can_be_named() {
    let sandbox = Sandbox::new();
    assert_reads(format!("<!-- A book -->\n{}", each("<b> {p} </b>")), "--layout lines");
    assert_reads(grids("0", "", "\n"), "--layout grids");
    sandbox.pipe("solve --layout lines", grids("0", "", "\n")).exits(2, "No record is a puzzle");
    sandbox
        .pipe("solve --layout json", each("{0}"))
        .exits(2, "line 1: the JSON is cut short or damaged");
}

#[test]
fn zstd_may_have_a_long_window() {
    let mut encoder = zstd::Encoder::new(Vec::new(), 1).unwrap();
    encoder.window_log(28).unwrap();
    std::io::Write::write_all(&mut encoder, each("{p}").as_bytes()).unwrap();
    assert_reads(encoder.finish().unwrap(), "");
}

#[test]
fn what_is_not_read_is_named() {
    assert_refuses("123456789".repeat(81), "pencilmark grid");
    assert_refuses("| 12 3 456 | 7 89 1 | 23 4 5 |\n".repeat(9), "pencilmark grid");
    assert_refuses(format!("{{\"puzzle\": [{}]}}", ["[1, 2]"; 8].join(",")), "list of coordinates");
    assert_refuses(fill("```json\n[\n{\n\"q\": \"{0}\"\n},\n]\n```"), "a fence or a comment");
    assert_refuses("%PDF-1.7\n", "this is a PDF document");
    assert_refuses("<!DOCTYPE html>\n<html>", "this is a web page");
    assert_refuses("version https://git-lfs.github.com/spec/v1\n", "Git LFS pointer");
    assert_refuses("SQLite format 3\0", "an SQLite database");
}

#[test]
fn windows_changes_no_reading() {
    let names = [
        "array.json",
        "wrapped.json",
        "attributes.xml",
        "labelled-tables.md",
        "links.txt",
        "reals.txt",
        "dashes.txt",
    ];
    for name in names {
        let text = String::from_utf8(sample(&format!("layouts/{name}"))).unwrap();
        let text = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        assert_reads(&text, "");
        assert_reads(Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes)), "");
    }
}
