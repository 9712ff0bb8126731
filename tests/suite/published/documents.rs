//! Puzzles in JSON, XML and arrays.

use super::*;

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
    Sandbox::new().pipe("solve", apart.clone()).exits(0, "Checked 3 supplied solutions: 0 wrong");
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
