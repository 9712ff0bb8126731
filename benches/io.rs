//! The reader and the writer, without the engine.

#![allow(missing_docs)] // Criterion's macros make a public function.

use std::hint::black_box;

use criterion::{BatchSize, Criterion, Throughput, criterion_group, criterion_main};
use sudokumill::{Engine, Generated, Generator, Grid, Recipe, internals};

const ROWS: u64 = 32_768;

fn io(criterion: &mut Criterion) {
    let made = Generator::new(Engine::new())
        .generate(&Recipe::new(1), 0..ROWS)
        .expect("any puzzle will do");
    type Line = fn(&Generated) -> String;
    let layouts: [(&str, Line); 4] = [
        ("lines", |made| format!("{}\n", made.puzzle())),
        ("csv", |made| format!("{},{},{}\n", made.index(), made.puzzle(), made.solution())),
        ("jsonl", |made| format!("{{\"puzzle\": \"{}\"}}\n", made.puzzle())),
        ("grids", |made| {
            (0..9).map(|row| format!("{}\n", &made.puzzle().to_string()[9 * row..][..9])).collect()
        }),
    ];
    let mut group = criterion.benchmark_group("read");
    group.throughput(Throughput::Elements(ROWS)).sample_size(20);
    for (name, line) in layouts {
        let contents = made.iter().map(line).collect::<String>().into_bytes();
        let read = |contents| {
            internals::read(contents, 8192, false, |_, puzzle| assert!(black_box(puzzle).is_some()))
        };
        group.bench_function(name, |bencher| {
            bencher.iter_batched(|| contents.clone(), read, BatchSize::LargeInput)
        });
    }
    group.finish();

    let puzzles: Vec<Grid> = made.iter().map(|made| made.puzzle().clone()).collect();
    let verdicts = Engine::new().grade(&puzzles);
    let mut group = criterion.benchmark_group("write");
    group.throughput(Throughput::Elements(ROWS)).sample_size(20);
    for file in ["rows.csv", "rows.jsonl"] {
        group.bench_function(file, |bencher| {
            bencher.iter(|| internals::write(file, &puzzles, &verdicts))
        });
    }
}

criterion_group!(benches, io);
criterion_main!(benches);
