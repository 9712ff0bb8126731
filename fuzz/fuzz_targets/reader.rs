//! No bytes may panic the reader, or make its rows go backwards. The files of `tests/data/layouts` lead
//! it into every format but Parquet, whose crate panics on damage and is guarded against that.

#![no_main]

use sudokumill::{Engine, Error, InputOptions, Job, Labeller, Reader, Source, Value};

libfuzzer_sys::fuzz_target!(|contents: &[u8]| {
    let reader = Reader::new([Source::bytes(contents)], InputOptions::default()).unwrap();
    let labeller =
        Labeller::new(Engine::new(), Job::solve()).columns(["line", "puzzle"]).unwrap().keep(true);
    let mut last_line = 0;
    _ = labeller.for_each(reader.largest_batch(1 + contents.len() % 7), &(), |table| {
        for value in table.column("line").unwrap().iter() {
            let Value::Integer(line) = value else { panic!("a row has no line") };
            assert!(line > std::mem::replace(&mut last_line, line));
        }
        Ok::<(), Error>(())
    });
});
