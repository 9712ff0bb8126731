//! Writes a dataset to a directory, and shows its progress. Run it again to go on after an interruption.
//!
//! `cargo run --release --example dataset my-dataset`

use std::sync::atomic::{AtomicU64, Ordering};

use sudokumill::{Dataset, Difficulty, Progress, Recipe, Symmetry};

#[derive(Default)]
struct Counter(AtomicU64);

impl Progress for Counter {
    fn advance(&self, puzzles: u64, _bytes: u64) {
        eprint!("\r{} puzzles", self.0.fetch_add(puzzles, Ordering::Relaxed) + puzzles);
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let directory = std::env::args().nth(1).ok_or("give the directory's name")?;
    let recipe = Recipe::new(1).symmetry(Symmetry::Rotate180);
    let buckets = [Difficulty::Easy.into(), Difficulty::Hard.into()];
    let dataset = Dataset::new(&recipe, &buckets, 0..1000)?;

    let shortfalls = dataset.resume_directory(directory, &Counter::default())?;
    eprintln!();
    shortfalls.iter().for_each(|shortfall| eprintln!("{shortfall}"));
    Ok(())
}
