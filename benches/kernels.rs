//! The engine's kernels, each through the call that it dominates, on every back end.

#![allow(missing_docs)] // Criterion's macros make a public function.

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use sudokumill::{Backend, Clues, Difficulty, Engine, Generator, Grid, Recipe, augment};

const BATCH: usize = 4096;

/// Turned copies of some generated puzzles.
fn puzzles(recipe: Recipe) -> Vec<Grid> {
    let made =
        Generator::new(Engine::new()).generate(&recipe, 0..128).expect("the recipe is common");
    made.iter()
        .cycle()
        .zip(0..BATCH as u64)
        .map(|(made, copy)| augment(made.puzzle(), None, 1, copy).0)
        .collect()
}

fn kernels(criterion: &mut Criterion) {
    rayon::ThreadPoolBuilder::new()
        .num_threads(1)
        .use_current_thread()
        .build_global()
        .expect("no pool exists yet");
    let of = |difficulty| puzzles(Recipe::new(1).difficulty(difficulty));
    let (easy, hard, expert, extreme) = (
        of(Difficulty::Easy),
        of(Difficulty::Hard),
        of(Difficulty::Expert),
        of(Difficulty::Extreme),
    );
    // With two clues in three gone, they have many solutions and take many guesses each.
    let thinned = |(turn, puzzle): (usize, &Grid)| {
        let kept = |(cell, &number): (usize, &u8)| if (cell + turn) % 3 == 0 { number } else { 0 };
        let numbers = Vec::from_iter(puzzle.numbers().iter().enumerate().map(kept));
        Grid::from_numbers(puzzle.shape(), &numbers).expect("they are the puzzle's own")
    };
    let sparse = Vec::from_iter(easy.iter().enumerate().map(thinned));
    for backend in Backend::available() {
        let engine = Engine::with_backend(backend).expect("it is available");
        let mut group = criterion.benchmark_group(backend.name());
        group.throughput(Throughput::Elements(BATCH as u64)).sample_size(20);
        group.bench_function("rounds", |bencher| bencher.iter(|| engine.solve(&easy)));
        group.bench_function("search", |bencher| bencher.iter(|| engine.solve(&extreme)));
        group.bench_function("sparse", |bencher| bencher.iter(|| engine.solve(&sparse)));
        group.bench_function("singles", |bencher| bencher.iter(|| engine.grade(&easy)));
        group.bench_function("subsets", |bencher| bencher.iter(|| engine.grade(&hard)));
        group.bench_function("bingos", |bencher| bencher.iter(|| engine.grade(&expert)));
        let minimal = Recipe::new(1).clues(Clues::Minimal);
        group.bench_function("digging", |bencher| {
            bencher.iter(|| Generator::new(engine).generate(&minimal, 0..BATCH as u64))
        });
    }
    let mut group = criterion.benchmark_group("one puzzle");
    group.bench_function("search", |bencher| {
        bencher.iter(|| Engine::one_at_a_time().solve(&extreme[..1]))
    });
    group.bench_function("minlex", |bencher| bencher.iter(|| expert[0].canonical()));
}

criterion_group!(benches, kernels);
criterion_main!(benches);
