//! No bytes may panic the reader, or make its rows go backwards.

#![no_main]

libfuzzer_sys::fuzz_target!(|contents: &[u8]| {
    let mut last_line = 0;
    _ = sudokumill::internals::read(contents.to_vec(), 1 + contents.len() % 7, true, |line, _| {
        assert!(line > std::mem::replace(&mut last_line, line));
    });
});
