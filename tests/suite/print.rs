//! `print`. The PDFs are read back by Poppler, which shares no code with their writer.

use std::process::Command;

use crate::common::*;

/// Its puzzles are medium, medium and expert, in sections that are not in order.
fn sandbox() -> Sandbox {
    let [first, second, third] = PUZZLES;
    let rows =
        format!("part,stars,puzzle\nÉté,10,{third}\nÉté,9,{first}\nx,1,oops\nЗима,2,{second}\n");
    let sandbox = Sandbox::new();
    sandbox.write("p.csv", rows);
    sandbox
}

fn poppler(sandbox: &Sandbox, tool: &str, arguments: &[&str]) -> String {
    let output = Command::new(tool).args(arguments).current_dir(sandbox.path("")).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

/// The text of each page, in the order in which it is drawn and without spaces.
fn pages(sandbox: &Sandbox, options: &str) -> Vec<String> {
    sandbox.out(&format!("print p.csv -o book.pdf {options}"));
    let text = poppler(sandbox, "pdftotext", &["-raw", "book.pdf", "-"]);
    text.split_terminator('\x0c').map(|page| page.split_whitespace().collect()).collect()
}

fn clues(puzzle: usize) -> String {
    PUZZLES[puzzle].replace('.', "")
}

#[test]
#[ignore = "needs Poppler, which .ci/run installs"]
fn poppler_reads_the_puzzles_in_order_and_the_answers_at_the_back() {
    let sandbox = sandbox();
    let expected = [
        format!("A(b)\\Été11expert{}2medium{}", clues(2), clues(0)),
        format!("A(b)\\Зима23medium{}", clues(1)),
        format!("A(b)\\Answers31{}2{}3{}", SOLUTIONS[2], SOLUTIONS[0], SOLUTIONS[1]),
    ];
    assert_eq!(pages(&sandbox, r"--title 'A (b) \' --heading part"), expected);

    let fonts = poppler(&sandbox, "pdffonts", &["book.pdf"]);
    assert_eq!(fonts.matches("yes yes yes").count(), 2, "embedded, subset and searchable: {fonts}");
    assert_eq!(poppler(&sandbox, "pdfimages", &["-list", "book.pdf"]).lines().count(), 2);
}

#[test]
#[ignore = "needs Poppler, which .ci/run installs"]
fn poppler_reads_each_order_and_paper() {
    let sandbox = sandbox();
    let order = |options: &str| -> Vec<usize> {
        let pages = pages(&sandbox, &format!("--per-page 1 --no-answers {options}"));
        pages.iter().map(|page| (0..3).find(|&it| page.ends_with(&clues(it))).unwrap()).collect()
    };
    assert_eq!(order(""), [2, 0, 1]);
    assert_eq!(order("--sort-by stars"), [1, 0, 2]);
    assert_eq!(order("--sort")[2], 2);
    assert!(pages(&sandbox, "--level rating --only 2")[0].starts_with("Sudoku122.6"));
    for (paper, size) in [("A4", "(A4)"), ("letter", "(letter)"), ("a5", "419.53 x 595.28")] {
        sandbox.out(&format!("print p.csv -o book.pdf --paper {paper}"));
        assert!(poppler(&sandbox, "pdfinfo", &["book.pdf"]).contains(size));
    }
}

#[test]
fn rows_that_are_left_out_are_reported() {
    let sandbox = sandbox();
    let run = sandbox.run("print p.csv -o book.pdf --per-page 2");
    let run = run.exits(0, "Wrote 3 puzzles on 3 pages to book.pdf. Left out: 1 row.");
    assert!(run.err.starts_with("p.csv, line 4: "));
    sandbox
        .run("print awkward.csv -o book.pdf -q --strict")
        .exits(1, "more than one solution; left out");
}

#[test]
fn an_svg_shows_one_puzzle() {
    let sandbox = sandbox();
    sandbox.run("print p.csv -o one.svg").exits(2, "there are 3 puzzles; choose one with --only");
    sandbox.run("print p.csv -o one.svg --only 4").exits(2, "the book has 3 puzzles");
    sandbox.out("print p.csv -o one.svg --only 2");
    let svg = sandbox.read("one.svg");
    let digits = svg.split("</text>").filter_map(|part| part.chars().last());
    assert_eq!(String::from_iter(digits).trim(), clues(0));
}

#[test]
fn what_cannot_be_printed_is_refused_and_nothing_is_written() {
    let sandbox = sandbox();
    sandbox.write("wide.csv", format!("part,puzzle\n数独,{}\n", PUZZLES[0]));
    sandbox.write("many.txt", format!("{}\n", PUZZLES[0]).repeat(20_001));
    for (arguments, cause) in [
        ("p.csv --title 数独", "--title: the font has no '数'"),
        ("wide.csv --heading part", "wide.csv, line 2: in `part`, the font has no"),
        ("p.csv --heading chapter", "the input's columns (part, stars)"),
        ("-n 1...............", "no puzzle with one solution"),
        ("many.txt", "at most 20,000 puzzles"),
    ] {
        sandbox.run(&format!("print -o book.pdf {arguments}")).exits(2, cause);
    }
    sandbox.run("print p.csv -o book.png").exits(2, "it writes .pdf or .svg");
    assert!(!sandbox.path("book.pdf").exists());
    sandbox
        .write("p.svg", PUZZLES[0])
        .run("print p.svg -o p.svg")
        .exits(2, "both read and written");
}
