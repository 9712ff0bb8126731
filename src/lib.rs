//! Solves, grades and generates Sudoku in bulk.
//!
//! ```
//! use sudokumill::{Difficulty, Engine, Grid, Status, Technique};
//!
//! let puzzle: Grid =
//!     ".............812537.......1.4..9.3..3.8.6.5.....2.7.8..54.........62.....37......".parse()?;
//! let verdicts = Engine::new().grade(&[puzzle]);
//!
//! assert_eq!(verdicts[0].status(), Status::Unique);
//! let grade = verdicts[0].grade().expect("a unique puzzle has a grade");
//! assert_eq!(grade.difficulty(), Difficulty::Medium);
//! assert_eq!(grade.hardest(), Some(Technique::Pointing));
//! assert_eq!(grade.effort(), 929);
//! # Ok::<(), sudokumill::ParseGridError>(())
//! ```

mod bench;
mod board;
mod class;
#[doc(hidden)]
pub mod cli;
mod colour;
mod columns;
mod curate;
mod engine;
mod explain;
mod generate;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals;
mod io;
mod label;
mod lanes;
mod named;
mod pipeline;
#[cfg(feature = "play")]
mod play;
mod random;
pub mod rating;
mod report;
mod restart;
mod single;
mod verdict;
mod words;

pub use board::{Candidate, Cell, Digit, Grid, ParseGridError, Shape};
pub use class::BoardTooLarge;
pub use curate::{Mark, Split, augment, check, dedup};
pub use engine::{Engine, UnsupportedBackend};
pub use explain::{Explanation, Step};
pub use generate::{Clues, GenerateError, Generated, Generator, Recipe, Symmetry};
pub use lanes::Backend;
pub use named::UnknownName;
pub use rating::{ParseRatingError, Rated, Rating, Rule};
pub use verdict::{Difficulty, Grade, Status, Technique, Verdict};

/// The README's example is tested too.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
