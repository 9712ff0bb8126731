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
    for (paper, size) in
        [("A4", "(A4)"), ("letter", "(letter)"), ("a5", "419.53 x 595.28"), ("6x9in", "432 x 648")]
    {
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

#[test]
#[ignore = "needs Poppler, which .ci/run installs"]
fn poppler_reads_named_levels_in_their_order_of_hardness() {
    let sandbox = Sandbox::new();
    sandbox.out("generate --rating Tough=4.2-4.4,Warm=1.2-1.5,Brisk=3.0-4.0 --clues minimal,36,26-28 --count 1 --seed 1 -o made.csv");
    let made = sandbox.read("made.csv");
    assert_eq!(column(&made, "level"), ["Warm", "Brisk", "Tough"]);
    assert_eq!(column(&made, "clues")[0], "36");
    let lines = Vec::from_iter(made.lines());
    sandbox.write("p.csv", [0, 3, 1, 2].map(|line| lines[line]).join("\n"));
    let pages = pages(&sandbox, "--per-page 1 --no-answers --sort --first-page 7");
    for (page, start) in pages.iter().zip(["Sudoku71Warm", "Sudoku82Brisk", "Sudoku93Tough"]) {
        assert!(page.starts_with(start), "{page}");
    }
}

#[test]
#[ignore = "needs Poppler, which .ci/run installs"]
fn poppler_reads_a_heading_for_each_kind_of_variant() {
    let sandbox = Sandbox::new();
    let variants = ["cage:3:r1c1-r1c2", "", "white:r1c1-r1c2 cage:7:r1c3-r1c4", "cage:7:r1c3-r1c4"];
    let rows = variants.map(|terms| format!("1234341221434..1,{terms}\n"));
    sandbox.write("p.csv", format!("puzzle,variant\n{}", rows.concat()));
    let pages = pages(&sandbox, "--no-answers --sort-by variant --heading variant");
    assert_eq!(pages.len(), 3);
    for (page, heading) in pages.iter().zip(["Classic", "Killer", "KillerKropki"]) {
        assert!(page.contains(heading), "{page}");
    }
}

#[test]
#[ignore = "needs Poppler, which .ci/run installs"]
fn poppler_finds_mirrored_margins_that_grow_with_the_book() {
    let sandbox = sandbox();
    let title_at = |first_page: u32| -> f32 {
        sandbox.out(&format!("print p.csv -o book.pdf --paper 6x9in --first-page {first_page}"));
        let words = poppler(&sandbox, "pdftotext", &["-bbox", "book.pdf", "-"]);
        let title = words.lines().find(|line| line.contains(">Sudoku</word>")).unwrap();
        title.split('"').nth(1).unwrap().parse().unwrap()
    };
    assert_eq!([1, 2, 201, 202, 701].map(title_at), [36.0, 34.56, 45.0, 34.56, 72.0]);
}

/// The operators of a PDF's pages.
fn operators(pdf: &[u8]) -> String {
    let starts = pdf.windows(8).enumerate().filter(|it| it.1 == b"\nstream\n").map(|it| it.0 + 8);
    let unpack =
        |start| std::io::read_to_string(flate2::read::ZlibDecoder::new(&pdf[start..])).ok();
    starts.filter_map(unpack).filter(|it| it.ends_with("ET")).map(|it| it + "\n").collect()
}

#[test]
fn a_book_keeps_to_a_printers_limits() {
    let sandbox = Sandbox::new();
    sandbox.out("generate --variant killer,arrow --difficulty easy --count 3 --seed 1 -o p.csv");
    sandbox.out("generate --size 16 --difficulty easy --seed 1 -o large.csv");
    for options in
        ["p.csv", "p.csv --paper 6x9in", "large.csv --paper a5", "large.csv --paper 5x8in"]
    {
        assert!(
            !sandbox
                .run(&format!("print {options} -o book.pdf"))
                .exits(0, "Wrote")
                .err
                .contains("warning")
        );
        let pdf = std::fs::read(sandbox.path("book.pdf")).unwrap();
        let operators = operators(&pdf);
        let least = |name: &str| {
            let sizes = operators
                .lines()
                .filter_map(|line| line.strip_suffix(name)?.rsplit(' ').next()?.parse().ok());
            sizes.reduce(f32::min).unwrap()
        };
        assert!(least(" w") >= 0.75 && least(" Tf") >= 7.0, "{options}");
        assert_eq!(String::from_utf8_lossy(&pdf).matches("/Length1").count(), 2);
    }
    sandbox.run("print p.csv -o book.pdf --paper a5 --per-page 6").exits(0, "printers ask for 7");
    sandbox.run("print p.csv -o book.pdf --paper 6x9").exits(2, "such as 6x9in");
}

/// An SVG's texts, each with its weight.
fn texts(svg: &str) -> Vec<(bool, &str)> {
    let parts = svg.lines().filter_map(|line| line.strip_suffix("</text>")?.rsplit_once('>'));
    parts.map(|(tag, text)| (tag.contains(r#"font-weight="600""#), text)).collect()
}

#[test]
fn each_picture_in_a_directory_has_its_own_answer() {
    let sandbox = sandbox();
    sandbox.run("print p.csv --out-dir year").exits(0, "Wrote 3 puzzles");
    for (number, puzzle) in [("001", 2), ("002", 0), ("003", 1)] {
        let digits = |part: &str, only_bold: bool| -> String {
            let svg = sandbox.read(&format!("year/{number}-{part}.svg"));
            texts(&svg).iter().filter(|it| it.0 || !only_bold).map(|it| it.1).collect()
        };
        assert_eq!(
            [digits("puzzle", false), digits("answer", true)],
            [clues(puzzle), clues(puzzle)]
        );
        assert_eq!(digits("answer", false), SOLUTIONS[puzzle]);
    }
    sandbox.run("print p.csv --out-dir year").exits(0, "Wrote 3 puzzles");
    sandbox.run("print p.csv --out-dir year --only 1").exits(2, "has a picture of another set");
}

#[test]
fn a_term_is_drawn_or_else_stated() {
    let sandbox = Sandbox::new();
    let words = |variant: &str| -> String {
        sandbox.out(&format!("print -n 1234341221434..1 --variant '{variant}' -o one.svg"));
        texts(&sandbox.read("one.svg")).iter().map(|it| it.1).collect()
    };
    let drawn = words("cage:3:r1c1-r1c2 thermo:r1c3-r1c4 sandwich:5:left1");
    for rule in ["dashed cage", "thermometer", "between the 1"] {
        assert!(
            drawn.starts_with("35") && drawn.contains(rule) && !drawn.contains("r1c"),
            "{drawn}"
        );
    }
    // These overlap, or join cells that do not touch.
    let stated = words("cage:3:r1c1-r1c2 cage:5:r1c2-r1c3 thermo:r1c1-r1c4 white:r1c1-r3c1");
    for term in ["cage:5:r1c2-r1c3", "thermo:r1c1-r1c4", "white:r1c1-r3c1", "counts as drawn"] {
        assert!(stated.contains(term), "{stated}");
    }
    // Lines may branch from one start, but not meet.
    assert!(!words("thermo:r1c1-r1c2-r1c3 thermo:r1c1-r1c2-r2c2").contains("thermo:"));
    assert!(words("thermo:r1c1-r1c2-r1c3 thermo:r2c4-r1c3").contains("thermo:r2c4-r1c3"));
    assert!(words("cage:7:r2c2-r3c2-r3c1 quad:14:r1c1").contains("quad:14:r1c1"));
    assert!(words("no-boxes region-sum:r1c1-r1c2-r1c3").contains("Digits may repeat in a box"));
}

#[test]
fn a_puzzle_is_graded_though_its_clues_lack_the_last_digit() {
    let sandbox = Sandbox::new();
    sandbox.out("generate --size 12 --difficulty easy --seed 1 --columns solution -o full.csv");
    sandbox.write("p.txt", column(&sandbox.read("full.csv"), "solution")[0].replace('C', "."));
    sandbox.run("print p.txt --first-symbol 1 -o book.pdf").exits(0, "Wrote 1 puzzle");
}
