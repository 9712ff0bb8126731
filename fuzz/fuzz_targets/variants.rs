//! No text may panic the parsers of variants, or the solvers after them. What is read survives a round trip, and a
//! solution obeys the rules.

#![no_main]

use sudokumill::{Engine, Error, Grid, InputOptions, Job, Labeller, Mark, Reader, Source, check};

libfuzzer_sys::fuzz_target!(init: stay_on_this_thread(), |text: &str| {
    let engine = Engine::new().max_steps(2);
    for size in [4, 7, 9] {
        let Ok(puzzle) = Grid::parse_variant(&".".repeat(size * size), text) else { continue };
        assert_eq!(Grid::parse_variant(&puzzle.to_string(), &puzzle.variant_text()).unwrap(), puzzle);
        let verdict = engine.run_one(Job::solve().any_solution(), &puzzle);
        assert!(verdict.solution().is_none_or(|it| check(&puzzle, it) == Mark::Correct));
    }
    let labeller = Labeller::new(engine, Job::solve()).columns(["variant", "status", "link"]).unwrap();
    if let Ok(reader) = Reader::new([Source::texts([text.to_owned()])], InputOptions::default()) {
        _ = labeller.detailed(false).for_each(reader, &(), |_| Ok::<(), Error>(()));
    }
});

fn stay_on_this_thread() {
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global().unwrap();
}
