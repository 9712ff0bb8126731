//! The one reader that every verb shares.
//!
//! ```text
//! stream     bytes: opened, unpacked, decoded
//! chunks     text, cut between records                 on whichever thread holds the reader
//! objects    or the records of JSON, XML or NumPy
//! parquet    or those of Parquet
//! ─────────────────────────────────────────────────────────────────────────────────────────
//! split      records: fields and a line number         on the workers
//! batch      rows: a puzzle, or a note on why not
//! ```
//!
//! How a file is split, and where its puzzles are, is its `Layout`. That is decided once, from the
//! start of the file.

mod answer;
mod answers;
mod batch;
mod chunks;
mod find;
mod grids;
mod input;
mod layout;
mod nested;
mod objects;
mod options;
mod parallel;
#[cfg(feature = "parquet")]
mod parquet;
mod prompt;
mod reader;
mod records;
mod reply;
mod rows;
mod shard;
mod source;
mod split;
mod stream;

pub(crate) use answer::Answer;
pub use answers::Answers;
pub use batch::{Batch, Row};
pub(crate) use find::Wanted;
pub(crate) use layout::{Layout, Origin};
pub use options::{InputLayout, InputOptions};
pub use reader::Reader;
pub use shard::Shard;
pub use source::Source;
