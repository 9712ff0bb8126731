//! Puzzles as people keep them.

use std::io::Write;

use crate::common::*;

/// `{0}` to `{2}` are puzzles, `{z0}`... the same with zeros, and `{s0}`... their solutions.
pub fn fill(template: &str) -> String {
    (0..3).fold(template.to_owned(), |text, n| {
        let text = text
            .replace(&format!("{{{n}}}"), PUZZLES[n])
            .replace(&format!("{{s{n}}}"), SOLUTIONS[n]);
        text.replace(&format!("{{z{n}}}"), &PUZZLES[n].replace('.', "0"))
    })
}

/// The puzzles as grids, with `cell` between cells and `gap` between grids.
pub fn grids(blank: &str, cell: &str, gap: &str) -> String {
    let row = |row: &[u8]| {
        row.iter()
            .map(|&symbol| char::from(symbol).to_string().replace('.', blank))
            .collect::<Vec<_>>()
            .join(cell)
            + "\n"
    };
    PUZZLES.map(|puzzle| puzzle.as_bytes().chunks(9).map(row).collect::<String>()).join(gap)
}

pub fn spread(puzzle: &str, between: &str) -> String {
    puzzle.replace('.', "0").chars().map(String::from).collect::<Vec<_>>().join(between)
}

#[track_caller]
pub fn assert_reads(contents: impl AsRef<[u8]>, options: &str) {
    let run = Sandbox::new().write("in", &contents).run(&format!("solve in --strict {options}"));
    assert_eq!(
        (run.code, column(&run.out, "puzzle")),
        (0, PUZZLES.map(String::from).to_vec()),
        "{}\n{}",
        String::from_utf8_lossy(contents.as_ref()),
        run.err
    );
}

#[test]
fn every_sample_layout_gives_the_same_puzzles() {
    let files: Vec<_> = ["layouts", "qqwing"]
        .into_iter()
        .flat_map(|name| std::fs::read_dir(data(name)).unwrap())
        .collect();
    assert_eq!(files.len(), 45);
    for file in files {
        let contents = std::fs::read(file.unwrap().path()).unwrap();
        assert_reads(&contents, "--keep");
        assert_eq!(column(&Sandbox::new().pipe("solve", contents).out, "puzzle"), PUZZLES);
    }
}

#[test]
fn tables_are_read_in_any_dress() {
    for template in [
        "{0}\r{1}\r{2}\r",
        "PUZZLE\n{0}\n\n\n{1}\n{2}",
        "\"puzzle\"\n\"{0}\"\n\"{1}\"\n\"{2}\"\n",
        "My book, 2nd edition\n\nNr|Answer|Grid\n1|{s0}|{0}\n||\n2|{s1}|{1}\n3|{s2}|{2}\n",
        "sep=;\nid;Rätsel\n1;'{z0}\n2;\"=\"\"{z1}\"\"\"\n3; {z2} \n",
        "Puzzle,Sudoku\n1,{0}\n2,{1}\n3,{2}\n",
        "#,puzzle\n#1,{0}\n#2,{1}\n#3,{2}\n",
        "name,puzzle\n\"two\nlines, \"\"quoted\"\"\",{0}\n5\" tall,{1}\n,{2}\n",
        "puzzle,solution\n{0},{s0}\npuzzle,solution\n{1},{s1}\n{2},\n",
        "puzzle solution\n{0} {s0}\n{1}  {s1}\n{2} {s2}\n",
        "# {1}\n{0} a remark, with a comma\n// more\n{1}\n{2}#12\n",
        "Golden Nugget {0}\nRed Dwarf II {1}\n{2} unnamed\n",
        "```json\n[\n{\"puzzle\": \"{0}\"},\n{\"puzzle\": \"{1}\"},\n{\"puzzle\": \"{2}\"}\n]\n```\n",
        "| n | puzzle |\n|---|---|\n| 1 | {0} |\n| 2 | {1} |\n| 3 | {2} |\n",
        "canonical,puzzle\n{2},{0}\n{2},{1}\n{2},{2}\n",
        "{\"solution\": \"{s0}\", \"quiz\": \"{0}\"}\n\n{\"quiz\": \"{1}\"}\n{\"x\": [1], \"quiz\": \"{z2}\"}\n",
    ] {
        assert_reads(fill(template), "");
    }
    assert_reads(PUZZLES.join("\n").replace('.', "*"), "");
}

#[test]
fn cells_may_be_spread_over_columns() {
    let lines = |line: &dyn Fn(usize) -> String| (0..3).map(line).collect::<Vec<_>>().join("\n");
    let numbers =
        |count: usize| (0..count).map(|column| column.to_string()).collect::<Vec<_>>().join(",");
    assert_reads(lines(&|n| spread(PUZZLES[n], " ")), "");
    assert_reads(
        lines(&|n| format!("{},{}", spread(PUZZLES[n], ","), spread(SOLUTIONS[n], ","))),
        "",
    );
    assert_reads(
        format!(",{}\n{}", numbers(81), lines(&|n| format!("{n},{}", spread(PUZZLES[n], ",")))),
        "",
    );
    assert_reads(lines(&|n| format!("{{\"board\": [{}]}}", spread(PUZZLES[n], ", "))), "");

    let rated = lines(&|n| format!("{},4", spread(PUZZLES[n], ";").replace(';', ",")));
    Sandbox::new()
        .pipe("solve", rated.clone())
        .exits(2, "columns 1 to 82 all look like cells; give the puzzle's first with --column");
    assert_reads(rated, "--column 1");
}

#[test]
fn grids_are_read_in_any_dress() {
    assert_reads(grids("0", "", ""), "");
    assert_reads(grids("*", " ", "\nNext one:\n"), "");
    assert_reads(grids("", "\t", "\n"), "");
    assert_reads(grids("", ",", ",,,,,,,,\n"), "");
    assert_reads(grids("0", ";", ";;;;;;;;\n"), "");
    assert_reads(format!("0,1,2,3,4,5,6,7,8\n{}", grids("0", ",", "")), "");
    assert_reads(grids(".", " ", "").replace('\n', "\n\n"), "");
    assert_reads(grids("0", ",", "\n").replacen('\n', "\n,,,,,,,,\n", 1), "");
    let labelled: String = grids("0", ",", "")
        .lines()
        .zip(0..)
        .map(|(row, label)| format!("{label},{row}\n"))
        .collect();
    assert_reads(format!(",0,1,2,3,4,5,6,7,8\n{labelled}"), "");
    assert_reads(grids(".", " │ ", "├───┼───┤\n"), "");
}

#[test]
fn a_broken_grid_does_not_shift_the_next() {
    let text =
        grids(".", "", "\n").replacen("....81253\n", "", 1).replacen("6......7.", "6......7", 1);
    let out = Sandbox::new().pipe("solve --columns line,status,note", text).out;
    assert_eq!(
        out,
        "line,status,note\n1,malformed,the grid ends after 8 of its 9 rows\n10,malformed,line 12 has 8 cells where a row has 9\n20,unique,\n"
    );
}

#[test]
fn no_bad_record_is_passed_over() {
    let odd_blanks = grids(".", "", "\n")
        .replace(&grids(".", "", "\n")[91..181], &grids("@", "", "\n")[91..181]);
    for (text, statuses) in [
        (odd_blanks, "unique malformed unique"),
        (fill("puzzle,id\n{0},1\n#N/A,2\n# a comment\n#VALUE!,3\n"), "unique malformed malformed"),
        (fill("id,puzzle,solution\n1,{0},{s0}\n{1},{s1}\n3,{2}\n"), "unique malformed unique"),
        (fill("{0}\n{1} {2}\n{0}\n"), "unique malformed unique"),
        (fill("{\"puzzle\": \"{0}\"}\n{\"puzzle\": null}\n"), "unique malformed"),
        (fill("1,,easy\n2,{1},easy\n"), "malformed unique"),
    ] {
        assert_eq!(
            column(&Sandbox::new().pipe("solve", text.clone()).out, "status").join(" "),
            statuses,
            "{text}"
        );
    }
}

#[test]
fn grids_in_quoted_fields_leave_a_table_a_table() {
    let all = grids(".", " ", "\0");
    let rows = |row: &dyn Fn(usize, &str) -> String| {
        all.split('\0').enumerate().map(|(n, grid)| row(n, grid)).collect::<String>()
    };
    assert_reads(
        format!(
            "puzzle,reply\n{}",
            rows(&|n, grid| format!("{},\"Here:\n{grid}Done.\"\n", PUZZLES[n]))
        ),
        "",
    );
    assert_reads(rows(&|n, grid| format!("{n},\"{grid}\"\n")), "");
}

#[test]
fn lines_are_counted_through_quotes_and_chunks() {
    let text = format!("name,puzzle\r\n{}", fill("\"a\r\nb\",{0}\r\n\r\n").repeat(3000));
    let lines =
        column(&Sandbox::new().write("in.csv", text).out("solve in.csv --columns line"), "line");
    assert_eq!(lines, (0..3000).map(|row| (2 + 3 * row).to_string()).collect::<Vec<_>>());
}

#[test]
fn a_wrong_supplied_solution_is_noted_and_fails_strict() {
    let input = fill("puzzle,solution\n{0},{s0}\n{1},{s2}\n{2},{2}\n");
    let run = Sandbox::new()
        .pipe("solve --strict", input)
        .exits(1, "Checked 3 supplied solutions: 2 wrong");
    let wrong = "the supplied solution is wrong: ";
    assert_eq!(
        column(&run.out, "note"),
        [
            "",
            &format!("{wrong}r2c2 holds 2 where the clue is 8"),
            &format!("{wrong}57 cells are blank")
        ]
    );
}

#[test]
fn two_plausible_columns_are_not_guessed_between() {
    let input = fill("first,second\n{1},{0}\n{1},{1}\n{1},{2}\n");
    Sandbox::new().pipe("solve", input.clone()).exits(
        2,
        "line 2: columns 'first' and 'second' both hold puzzles; choose one with --column",
    );
    Sandbox::new()
        .pipe("solve --column third", input.clone())
        .exits(2, "which are 'first', 'second'");
    assert_reads(&input, "--column SECOND");
    assert_reads(&input, "--column 2");
}

#[test]
fn what_a_spreadsheet_did_is_named() {
    let stripped = PUZZLES[1].replace('.', "0").trim_start_matches('0').to_owned();
    let out = Sandbox::new()
        .pipe("solve", fill(&format!("5.3E+80,{{s0}}\n{stripped},{{s1}}\n{{z2}},{{s2}}\n")))
        .out;
    assert_eq!(column(&out, "status"), ["malformed", "malformed", "unique"]);
    let notes = column(&out, "note");
    assert!(notes[0].contains("scientific notation") && notes[1].contains("leading zeros"));
    Sandbox::new()
        .pipe("solve", "quizzes;solutions\n4,3E+78;8,6E+80\n")
        .exits(2, "line 2: a spreadsheet has rounded");
}

#[test]
fn a_file_without_puzzles_is_an_error() {
    let sandbox = Sandbox::new();
    sandbox.pipe("grade", "hello\nworld\n").exits(
        2,
        "standard input, line 1: 5 cells where a 9x9 puzzle has 81. No record is a puzzle",
    );
    sandbox
        .write("book.xlsx", b"PK\x03\x04....")
        .run("grade book.xlsx")
        .exits(2, "save a workbook's sheet as CSV");
    sandbox.run("grade ladder.csv missing.csv").exits(2, "missing.csv: No such file");
    assert_eq!(
        sandbox.pipe("solve", "puzzle,solution\n").exits(0, "no records").out.lines().count(),
        1
    );
}

#[test]
fn a_skipped_title_is_announced() {
    Sandbox::new()
        .pipe("solve -q", fill("Spring book\n{0}\n"))
        .exits(0, "line 1 is read as a title");
}

#[test]
fn an_endless_record_is_refused() {
    let sandbox = Sandbox::new();
    sandbox
        .write("long", fill("{0}\n") + &"1".repeat(1 << 21))
        .run("solve long")
        .exits(2, "long, line 2: the record is longer than 1 MiB");
    let open_quote = fill("id,puzzle\n1,{0}\n\"2,{1}\n");
    sandbox
        .write("open", open_quote.clone() + &fill("3,{2}\n").repeat(20_000))
        .run("solve open")
        .exits(2, "line 3: the record is longer than 1 MiB: a quote");
    sandbox.write("open", open_quote).run("solve open").exits(2, "line 3: a quote is never closed");
}

#[test]
fn compression_is_told_from_the_bytes() {
    assert_reads(zstd::encode_all(PUZZLES.join("\n").as_bytes(), 1).unwrap(), "");
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(grids("0", "", "\n").as_bytes()).unwrap();
    assert_reads(gzip.finish().unwrap(), "");
}

#[test]
fn one_puzzle_comes_from_the_command_line() {
    let sandbox = Sandbox::new();
    for cells in [
        PUZZLES[0].to_owned(),
        spread(PUZZLES[0], " "),
        spread(PUZZLES[0], ","),
        spread(PUZZLES[0], " ").replace('0', "-1"),
    ] {
        assert_eq!(column(&sandbox.out(&format!("solve -n {cells}")), "solution"), [SOLUTIONS[0]]);
    }
    sandbox.run("solve -n 1 2 3 4 5").exits(2, "5 cells where a 9x9 puzzle has 81");
}

mod arbitrary_bytes {
    use proptest::prelude::*;
    use sudokumill::{Engine, Error, InputOptions, Job, Labeller, Reader, Source};

    use super::*;

    /// Noise alone seldom gets past the first test of a layout, so most pieces are parts of real files.
    fn contents() -> impl Strategy<Value = Vec<u8>> {
        let parts = [
            "{0}",
            "{z1}",
            "{s0}",
            "\n",
            "\n",
            "\r",
            ",",
            ";",
            "\t",
            " ",
            "\"",
            "#",
            "puzzle",
            "{\"a\":",
            "}",
            "1,,3,,5,,7,,9\n",
            "1.3.\n",
            "é",
            "[",
            "]",
            "<a>",
            "</a>",
            "Solve ",
        ];
        let part = prop::sample::select(parts.map(|part| fill(part).into_bytes()).to_vec());
        prop::collection::vec(
            prop_oneof![6 => part, 1 => prop::collection::vec(any::<u8>(), 0..6)],
            0..60,
        )
        .prop_map(|parts| parts.concat())
    }

    /// Every value of every row, with the input's own columns, unless the contents are refused.
    fn read(contents: &[u8], batch: usize) -> Option<Vec<String>> {
        let reader = Reader::new([Source::bytes(contents)], InputOptions::default()).unwrap();
        let labeller = Labeller::new(Engine::new(), Job::solve())
            .columns(["line", "puzzle"])
            .unwrap()
            .keep(true);
        let mut values = Vec::new();
        let outcome =
            labeller.for_each(reader.largest_batch(batch).allow_no_puzzles(), &(), |table| {
                for row in 0..table.len() {
                    values.extend(table.columns().map(|(_, column)| column.value(row).to_string()));
                }
                Ok::<(), Error>(())
            });
        outcome.ok().map(|_| values)
    }

    proptest! {
        #![proptest_config(seeded(1500))]

        #[test]
        fn never_panic_the_reader_and_read_the_same_in_any_batches(contents in contents()) {
            prop_assert_eq!(read(&contents, 1), read(&contents, 1000));
        }
    }
}
