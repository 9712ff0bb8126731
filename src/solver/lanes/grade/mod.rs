//! Grading on lanes: the first climb, which records exactly which rungs it uses, and the count of
//! Bingos for the puzzles where it stalls.

mod bingo;
pub mod cascade;
mod climbers;
mod first_climb;
pub mod locked;
pub mod matching;
pub mod singles;
pub mod subsets;
pub mod tables;
mod trials;
pub mod triples;

pub use bingo::count_bingos;
pub use first_climb::{Climbed, Stall, first_climbs};
pub use trials::{Rungs, Trial, climb_trials};
