//! No bytes may panic the reader, or make its rows go backwards. The files of `tests/data/layouts` and
//! `tests/data/kinds` lead it into every format but Parquet, whose crate panics on damage and is guarded
//! against that.

#![no_main]

use sudokumill::{Answers, Engine, Error, InputOptions, Job, Labeller, Reader, Source, Value};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const PUZZLE: &str =
    ".............812537.......1.4..9.3..3.8.6.5.....2.7.8..54.........62.....37......";

libfuzzer_sys::fuzz_target!(init: stay_on_this_thread(), |contents: &[u8]| {
    // The length chooses the way, so that a sample file needs no byte in front of it.
    _ = match contents.len() % 4 {
        0 => check_replies(contents),
        1 => check_answers_file(contents),
        _ => read_puzzles(contents),
    };
});

fn stay_on_this_thread() {
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global().unwrap();
}

fn read_puzzles(contents: &[u8]) -> Result<(), Error> {
    let reader = Reader::new([Source::bytes(contents)], InputOptions::default())?;
    let labeller = Labeller::new(Engine::new(), Job::solve()).columns(["line", "puzzle"])?;
    run(labeller.keep(true), reader.largest_batch(1 + contents.len() % 7))
}

/// As `check --extract` does, with the bytes as a model's reply.
fn check_replies(contents: &[u8]) -> Result<(), Error> {
    let answers = Answers::open(Source::texts([contents.to_vec()]), InputOptions::default())?;
    check(answers, 1)
}

/// As `check --answers-file --extract` does.
fn check_answers_file(contents: &[u8]) -> Result<(), Error> {
    check(Answers::open(Source::bytes(contents), InputOptions::default())?, 3)
}

fn check(answers: Answers, puzzles: usize) -> Result<(), Error> {
    let reader = Reader::new([Source::texts(vec![PUZZLE; puzzles])], InputOptions::default())?;
    run(Labeller::checker(Engine::new()).answers(answers).extract(true), reader)
}

fn run(labeller: Labeller, reader: Reader) -> Result<(), Error> {
    let mut last_line = 0;
    let summary = labeller.detailed(false).for_each(reader, &(), |table| {
        for value in table.column("line").unwrap().iter() {
            let Value::Integer(line) = value else { panic!("a row has no line") };
            assert!(line > std::mem::replace(&mut last_line, line));
        }
        Ok(())
    });
    summary.map(drop)
}
