//! A page to play, watch and print puzzles. All Sudoku logic is here; the page only draws.

mod game;
mod pencilmarks;
mod puzzle;
mod server;

pub use puzzle::Collection;
pub use server::serve;
