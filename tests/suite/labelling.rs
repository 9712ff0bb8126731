//! `grade` and `solve` as commands.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use hdrhistogram::serialization::interval_log::{IntervalLogIterator, LogEntry};
use sudokumill::Backend;

use crate::common::*;

const EXPECTED_COLUMNS: &str = "puzzle,status,solution,difficulty,hardest,techniques,bingos,effort";

#[test]
fn output_bytes_do_not_depend_on_threads_or_back_end() {
    let sandbox = Sandbox::new();
    let expected = sandbox.read("ladder.csv").replace('\r', "");
    let settings = Backend::available().map(|backend| format!("--backend {backend}"));
    for setting in settings.chain(["--timing alone".to_owned()]) {
        for threads in [1, 5] {
            assert!(
                sandbox.out(&format!(
                    "grade ladder.csv --columns {EXPECTED_COLUMNS} {setting} --threads {threads}"
                )) == expected
            );
        }
    }
}

#[test]
fn a_bad_row_gets_a_note_and_the_run_goes_on() {
    let clash = format!(".7.5.......5......7{}", ".".repeat(62));
    let input = [
        PUZZLES[0],
        "hello",
        &clash,
        &PUZZLES[1].replacen('.', "x", 1),
        &PUZZLES[1][1..],
        PUZZLES[2],
    ]
    .join("\n");
    let run = Sandbox::new()
        .pipe("grade --layout lines --columns line,status,note", input.clone())
        .exits(0, "First note: standard input, line 2");
    assert_eq!(
        run.out,
        "line,status,note\n1,unique,\n2,malformed,5 cells where a 9x9 puzzle has 81\n\
         3,conflict,digit 7 is in both r1c2 and r3c1\n\
         4,malformed,r1c1 holds 'x' which is neither a digit nor a blank\n\
         5,malformed,80 cells where a 9x9 puzzle has 81\n6,unique,\n"
    );
    let strict = Sandbox::new().pipe("solve --layout lines --strict", input);
    strict.exits(1, "--strict: 1 conflict, 3 malformed");
}

#[test]
fn the_rows_of_a_long_batch_keep_their_own_values() {
    // Some stretches of rows are all alike, and others have a bad row or a field to guard.
    let puzzle = |row: usize| if row % 701 == 700 { "bad" } else { PUZZLES[row % 3] };
    let name = |row: usize| if row % 450 == 449 { format!("={row}") } else { format!("n{row}") };
    let input = String::from_iter((0..3000).map(|row| format!("{},{}\n", name(row), puzzle(row))));
    let solve = |input: String| {
        let arguments = "solve --threads 1 --columns line,name,status,solution,note";
        rows(&Sandbox::new().pipe(arguments, format!("name,puzzle\n{input}")).out)
    };
    let alone = solve(String::from_iter(PUZZLES[..3].iter().map(|it| format!("n,{it}\n"))));
    let all = solve(input);
    assert_eq!(all.len(), 3000);
    for (row, written) in all.iter().enumerate() {
        assert_eq!(written["line"], (row + 2).to_string());
        assert_eq!(written["name"], name(row).replace('=', "'="));
        let (status, solution) = match puzzle(row) {
            "bad" => ("malformed", ""),
            _ => ("unique", &*alone[row % 3]["solution"]),
        };
        assert_eq!((&*written["status"], &*written["solution"]), (status, solution));
        assert_eq!(written["note"].is_empty(), status == "unique");
    }
}

#[test]
fn the_usual_columns_are_those_of_the_contract() {
    let sandbox = Sandbox::new();
    let header = |arguments| sandbox.out(arguments).lines().next().unwrap().to_owned();
    assert_eq!(
        header("grade"),
        "line,puzzle,status,solution,clues,difficulty,hardest,techniques,bingos,effort,note"
    );
    assert_eq!(header("solve"), "line,puzzle,status,solution,note");
    assert_eq!(
        header("solve --count 5 awkward.csv awkward.csv"),
        "file,line,puzzle,status,solution,solutions,note"
    );
    sandbox.run("solve --columns verdict").exits(2, "'verdict' is not one of line, puzzle");
}

#[test]
fn each_column_alone_is_what_it_is_among_the_others() {
    let sandbox = Sandbox::new();
    let all = sandbox.out("grade awkward.csv");
    for name in all.lines().next().unwrap().split(',') {
        assert_eq!(
            column(&sandbox.out(&format!("grade awkward.csv --columns {name}")), name),
            column(&all, name),
            "{name}"
        );
    }
}

#[test]
fn counting_and_the_smallest_solution_agree_between_the_engines() {
    let sandbox = Sandbox::new();
    let loosened: Vec<String> = puzzles("ladder.csv")[..40]
        .iter()
        .map(|puzzle| format!("....{}", &puzzle.to_string()[4..]))
        .collect();
    sandbox.write("loose.txt", loosened.join("\n"));
    let lanes = sandbox.out("solve loose.txt --any --count 300");
    assert_eq!(lanes, sandbox.out("solve loose.txt --any --count 300 --timing alone"));
    assert!(
        column(&lanes, "solutions").iter().any(|count| (3..300).contains(&count.parse().unwrap()))
    );

    let empty =
        rows(&sandbox.out(&format!("solve --any --count 1 -n {}", ".".repeat(81)))).remove(0);
    assert_eq!([&empty["status"], &empty["solutions"]], ["multiple", "1"]);
    assert_eq!(
        empty["solution"],
        "123456789456789123789123456214365897365897214897214365531642978642978531978531642"
    );
}

#[test]
fn the_report_adds_up() {
    let sandbox = Sandbox::new();
    let graded = rows(&sandbox.out("grade ladder.csv awkward.csv --report report"));
    let count = |name: &str, value: &str| {
        graded
            .iter()
            .filter(|row| row[name].split(' ').any(|word| word == value))
            .count()
            .to_string()
    };
    let summary = rows(&sandbox.read("report/summary.csv"));
    let total: usize = summary.iter().map(|row| row["count"].parse::<usize>().unwrap()).sum();
    assert_eq!((total, graded.len()), (1081, 1081));
    for row in summary {
        let name = if row["status"] == "unique" { "difficulty" } else { "status" };
        assert_eq!(row["count"], count(name, &row[name]));
    }
    let techniques = rows(&sandbox.read("report/techniques.csv"));
    assert_eq!(techniques.len(), 15);
    for row in techniques {
        assert_eq!(
            [&row["used"], &row["hardest"]],
            [&count("techniques", &row["technique"]), &count("hardest", &row["technique"])]
        );
    }
    let timing = rows(&sandbox.read("report/timing.csv"));
    assert_eq!(
        [&timing[5]["difficulty"], &timing[5]["count"], &timing[5]["clock"]],
        ["all", "1081", "share"]
    );

    let slowest = sandbox.read("report/slowest.csv");
    assert!(slowest.starts_with("line,puzzle,nanos,file\n") && slowest.lines().count() == 101);
    assert_eq!(rows(&slowest)[0]["nanos"], timing[5]["max_ns"]);
    let log = sandbox.read("report/timing.hlog");
    let tags = IntervalLogIterator::new(log.as_bytes()).filter_map(|entry| match entry.unwrap() {
        LogEntry::Interval(interval) => Some(interval.tag().unwrap().to_string()),
        _ => None,
    });
    assert_eq!(tags.collect::<Vec<_>>(), ["easy", "medium", "hard", "expert", "extreme", "all"]);

    sandbox.out("solve awkward.csv --report report --timing alone");
    assert_eq!(column(&sandbox.read("report/timing.csv"), "clock"), ["alone"]);
    assert!(!sandbox.path("report/techniques.csv").exists());
}

#[cfg(unix)]
#[test]
fn a_file_name_stays_text_in_the_page() {
    let sandbox = Sandbox::new();
    sandbox.write("<script>.txt", PUZZLES[0]).out("grade '<script>.txt' --report report");
    let page = sandbox.read("report/report.html");
    assert!(
        page.contains("<svg")
            && page.contains("script")
            && !page.contains("<script")
            && !page.contains("http")
    );
}

#[test]
fn rows_are_answered_while_the_input_pauses() {
    let sandbox = Sandbox::new();
    let mut child = sandbox
        .command("solve -q --columns solution")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut input, mut output) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for (puzzle, solution) in PUZZLES.iter().zip(SOLUTIONS) {
        writeln!(input, "{puzzle}").unwrap();
        assert_eq!(
            output.by_ref().map(Result::unwrap).find(|line| line != "solution").unwrap(),
            solution
        );
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let sandbox = Sandbox::new();
    let mut child = sandbox
        .command("grade ladder.csv")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
}

#[test]
fn a_missing_back_end_is_a_clear_error() {
    let missing = Backend::ALL
        .iter()
        .find(|&&backend| Backend::available().all(|other| other != backend))
        .unwrap();
    Sandbox::new()
        .run(&format!("solve --backend {missing}"))
        .exits(2, &format!("cannot run the {missing} back end"));
}
