//! Solves, grades, rates and generates Sudoku in bulk.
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
//!
//! | To | Use |
//! |---|---|
//! | solve, grade, rate or explain puzzles in memory | [`Engine`], with [`Grid`] or a batch of [`Grids`] |
//! | make puzzles | [`Generator`], with a [`Recipe`] |
//! | label the rows of files | `Labeller`, with a `Reader` and a `Writer` |
//! | write generated puzzles to a file or a directory | `Dataset` |
//! | dedup, split or augment files | `Curator` |
//! | follow or cancel a run | [`Progress`] |
//!
//! The third to fifth need the `files` feature, which is on by default. With no features, the crate is
//! only the engine and the generator.

mod board;
mod class;
mod curate;
mod engine;
mod explain;
mod generate;
mod grading;
mod lanes;
mod named;
mod note;
mod pipeline;
mod progress;
mod random;
pub mod rating;
mod remedy;
mod restart;
mod single;

pub use board::{
    Alphabet, Candidate, Cell, Digit, Flaw, Grid, Grids, ParseGridError, Shape, ShapeError,
};
pub use class::{BoardTooLarge, Fingerprint};
pub use curate::{Mark, Split, augment, check, dedup};
pub use engine::{Engine, Job, Status, UnsupportedBackend, Verdict, Verdicts};
pub use explain::{Explanation, Step};
pub use generate::{
    Bucket, Clues, GenerateError, Generated, Generator, Recipe, Redraws, Settled, Shortfall,
    Symmetry,
};
pub use grading::{Difficulty, Grade, Technique};
pub use lanes::Backend;
pub use named::UnknownName;
pub use note::{Note, NoteKind};
pub use progress::{Cancelled, Progress, Warning};
pub use random::fresh_seed;
pub use rating::{ParseRatingError, Rated, Rating, RatingRange, Rule};
pub use remedy::Remedy;

#[cfg(feature = "files")]
pub mod colour;
#[cfg(feature = "files")]
mod curator;
#[cfg(feature = "files")]
mod dataset;
#[cfg(feature = "files")]
mod error;
#[cfg(feature = "files")]
mod io;
#[cfg(feature = "files")]
mod kept;
#[cfg(feature = "files")]
mod label;
#[cfg(feature = "files")]
mod packaging;
#[cfg(feature = "files")]
pub mod report;
#[cfg(feature = "files")]
mod table;
#[cfg(feature = "files")]
mod words;

#[cfg(feature = "files")]
pub use {
    curator::{By, Curated, Curator, Part},
    dataset::{Dataset, Draws, Manifest},
    error::{Error, FileError, FileErrorKind},
    io::read::{Answers, Batch, InputLayout, InputOptions, Reader, Row, Shard, Source},
    io::write::{DirectoryLock, Format, TextWriter, Writer, escape_formula, write_whole},
    label::Labeller,
    report::Summary,
    table::{ColumnError, Table, Value, Values},
};

/// The README's example is tested too.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

/// So are those of the page on Rust.
#[cfg(all(doctest, feature = "parquet"))]
#[doc = include_str!("../docs/rust.md")]
struct RustPage;
