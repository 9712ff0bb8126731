//! Puzzles as they are published: among prose, in documents and in arrays.

mod documents;
mod layouts;
mod prose;

use crate::common::*;
use crate::reading::{assert_reads, fill, grids, spread};

fn sample(name: &str) -> Vec<u8> {
    std::fs::read(data(name)).unwrap()
}

/// A line for each puzzle, in which `{p}` is the puzzle and `{s}` its solution.
fn each(template: &str) -> String {
    let line =
        |n| template.replace("{p}", &format!("{{z{n}}}")).replace("{s}", &format!("{{s{n}}}"));
    fill(&(0..3).map(|n| line(n) + "\n").collect::<String>())
}

/// The rows of a grid, each as `row` writes it from its number and its cells.
fn drawn(grid: &str, row: impl Fn(usize, &str) -> String) -> String {
    (0..9).map(|at| row(at + 1, &grid[9 * at..][..9])).collect()
}

fn statuses(contents: impl Into<Vec<u8>>) -> String {
    column(&Sandbox::new().pipe("solve", contents).out, "status").join(" ")
}

#[track_caller]
fn assert_refuses(contents: impl Into<Vec<u8>>, saying: &str) {
    Sandbox::new().pipe("grade --strict", contents).exits(2, saying);
}
