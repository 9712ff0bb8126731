//! Grades a file of puzzles into Parquet.
//!
//! `cargo run --release --example grade_to_parquet datasets/sample/hard.csv graded.parquet`

use sudokumill::{Engine, Job, Labeller, Reader, Writer};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, input, output] = &Vec::from_iter(std::env::args())[..] else {
        return Err("give the input's name and the output's".into());
    };
    let labeller = Labeller::new(Engine::new(), Job::grade());
    let summary = labeller.run(Reader::open(input)?, Writer::create(output)?, &())?;
    print!("{summary}");
    Ok(())
}
