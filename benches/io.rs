//! The reader and the writer, without the engine, on one thread.

#![allow(missing_docs)] // Criterion's macros make a public function.

use std::hint::black_box;

use criterion::{BatchSize, Criterion, Throughput, criterion_group, criterion_main};
use sudokumill::{
    Engine, Error, Format, Generated, Generator, InputOptions, Job, Labeller, Reader, Recipe,
    Source, Writer,
};

const ROWS: u64 = 32_768;

fn reader(source: Source) -> Reader {
    Reader::new([source], InputOptions::default()).expect("it is in memory")
}

fn io(criterion: &mut Criterion) {
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global().unwrap();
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
        let read = |contents: Vec<u8>| {
            let rows = reader(Source::bytes(contents));
            rows.map_batches(
                &(),
                |batch, _| Ok::<_, Error>(black_box(batch.puzzles().len())),
                |_, _| Ok(()),
            )
            .unwrap()
        };
        group.bench_function(name, |bencher| {
            bencher.iter_batched(|| contents.clone(), read, BatchSize::LargeInput)
        });
    }
    group.finish();

    let puzzles = Vec::from_iter(made.iter().map(|made| made.puzzle().to_string()));
    let mut tables = Vec::new();
    let keep_table = |table: &sudokumill::Table| -> Result<(), Error> {
        tables.push(table.clone());
        Ok(())
    };
    Labeller::new(Engine::new(), Job::grade())
        .for_each(reader(Source::texts(puzzles)), &(), keep_table)
        .unwrap();
    let mut group = criterion.benchmark_group("write");
    group.throughput(Throughput::Elements(ROWS)).sample_size(20);
    for (name, format) in [("csv", Format::Csv), ("jsonl", Format::JsonLines)] {
        let write = || {
            let mut writer = Writer::stream(std::io::sink(), format);
            tables
                .iter()
                .try_for_each(|table| writer.write(table))
                .and_then(|()| writer.finish())
                .unwrap()
        };
        group.bench_function(name, |bencher| bencher.iter(write));
    }
}

criterion_group!(benches, io);
criterion_main!(benches);
