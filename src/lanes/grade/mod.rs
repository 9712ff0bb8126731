//! The ladder on lanes: the first climb, which is exact about each rung, and the Bingos after it.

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

pub use bingo::count_bingos;
pub use first_climb::{Climbed, Stall, first_climbs};
pub use trials::{Reach, Trial, climb_trials};
