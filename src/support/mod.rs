//! What the rest builds on, and that knows nothing of Sudoku's rules.

#[cfg(feature = "files")]
pub mod buffer;
#[cfg(feature = "files")]
pub mod jobs;
pub mod list;
pub mod named;
pub mod note;
pub mod pipeline;
pub mod progress;
pub mod random;
pub mod remedy;
pub mod table;
#[cfg(feature = "files")]
pub mod words;
