//! However input and output are cut up, into small files, shards, blocks or row groups, the rows are the
//! same.

use sudokumill::{Engine, Error, Job, Labeller, Reader};

use crate::common::*;

/// A line for each of so many puzzles, of which no two neighbours are alike.
fn many_lines(count: usize, line: impl Fn(usize, &str) -> String) -> String {
    (0..count).map(|index| line(index, PUZZLES[index % 3])).collect()
}

#[test]
fn small_files_give_the_rows_that_each_gives_alone() {
    let sandbox = Sandbox::new();
    let contents = |index: usize| match index % 5 {
        0 => format!("{}\n", PUZZLES[index % 3]),
        1 => format!("id,puzzle\n1,{}\n2,oops\n", PUZZLES[index % 3]),
        2 => "..343412.14..3..\n..343412..4.....\n".to_owned(),
        3 => format!("{}\n{}\n", PUZZLES[index % 3], ".".repeat(81)),
        _ => format!("{{\"puzzle\": \"{}\"}}\n", PUZZLES[index % 3]),
    };
    let names = Vec::from_iter((0..15).map(|index| format!("f{index}")));
    let grade =
        "grade --columns file,line,puzzle,status,solution,hardest,bingos,effort,rating,note";
    let mut alone = Vec::new();
    for (index, name) in names.iter().enumerate() {
        sandbox.write(name, contents(index));
        alone.extend(rows(&sandbox.out(&format!("{grade} {name}"))));
    }
    // More files than one group holds.
    let together = rows(&sandbox.out(&format!("{grade} {}", vec![names.join(" "); 20].join(" "))));
    assert_eq!(together, vec![alone; 20].concat());
}

#[test]
fn the_files_before_a_bad_one_are_answered() {
    let sandbox = Sandbox::new();
    sandbox.write("good", PUZZLES[0]).write("bad", format!("a,b\n{},{}\n", PUZZLES[0], PUZZLES[1]));
    let run = sandbox.run("solve good good bad good").exits(2, "bad");
    assert_eq!(column(&run.out, "solution"), [SOLUTIONS[0]; 2]);
}

#[test]
fn shards_join_up_to_the_whole_file() {
    let sandbox = Sandbox::new();
    let table = |index, puzzle: &str| match index % 1000 {
        7 => format!("\"two\r\nlines\",{puzzle}\r\n"),
        8 => "\r\n".to_owned(),
        _ => format!("{index},{puzzle}\r\n"),
    };
    sandbox.write("lines", many_lines(30_000, |_, puzzle| format!("{puzzle}\n")));
    sandbox.write("table", format!("\u{feff}id,puzzle\r\n{}", many_lines(30_000, table)));
    let packed =
        ["csv.zst", "jsonl"].into_iter().chain(cfg!(feature = "parquet").then_some("parquet"));
    let packed = Vec::from_iter(packed.map(|ending| format!("packed.{ending}")));
    for name in &packed {
        sandbox.out(&format!("solve lines lines lines --columns puzzle -o {name}"));
    }

    let labeller = Labeller::new(Engine::new(), Job::solve()).columns(["line", "puzzle"]).unwrap();
    let read = |reader: Reader| {
        let mut values = Vec::new();
        let take = |table: &sudokumill::Table| {
            for row in 0..table.len() {
                values.extend(table.columns().map(|(_, column)| column.value(row).to_string()));
            }
            Ok::<(), Error>(())
        };
        labeller.for_each(reader, &(), take).unwrap();
        values
    };
    for name in ["lines", "table"].into_iter().chain(packed.iter().map(String::as_str)) {
        let open = || Reader::open(sandbox.path(name)).unwrap();
        let shards = open().shards(9_001).unwrap();
        assert!(shards.len() >= 4, "{name}");
        let joined = Vec::from_iter(shards.iter().flat_map(|shard| read(open().within(0, shard))));
        assert!(joined == read(open()), "{name}");
    }
}

#[test]
fn a_file_of_many_blocks_does_not_depend_on_threads() {
    let sandbox = Sandbox::new();
    sandbox.write("in", many_lines(70_000, |_, puzzle| format!("{puzzle}\n")));
    let expected = sandbox.out("solve in --columns puzzle,solution");
    for ending in
        ["csv.gz", "csv.zst"].into_iter().chain(cfg!(feature = "parquet").then_some("parquet"))
    {
        let [one, three] = [1, 3].map(|threads| {
            sandbox.out(&format!("solve in --threads {threads} -o out.{ending}"));
            std::fs::read(sandbox.path(&format!("out.{ending}"))).unwrap()
        });
        assert!(one == three, "{ending}");
        let back =
            sandbox.out(&format!("solve out.{ending} --threads 3 --columns puzzle,solution"));
        assert!(back == expected, "{ending}");
    }
}

#[test]
fn a_flipped_bit_among_the_puzzles_is_noticed() {
    let sandbox = Sandbox::new();
    for ending in
        ["csv.gz", "csv.zst"].into_iter().chain(cfg!(feature = "parquet").then_some("parquet"))
    {
        sandbox.out(&format!("solve ladder.csv --columns puzzle -o whole.{ending}"));
        let whole = std::fs::read(sandbox.path(&format!("whole.{ending}"))).unwrap();
        for tenth in 1..9 {
            let mut damaged = whole.clone();
            damaged[whole.len() * tenth / 10] ^= 4;
            sandbox.write("damaged", damaged).run("solve damaged").exits(2, "error: damaged");
        }
    }
}
