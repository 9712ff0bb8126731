//! Dataset hygiene: no puzzle twice, none on both sides of a split, and fair marks.
//!
//! Each file has the rule for one grid, which is public, and the stream that the verb runs.

mod augment;
mod check;
mod dedup;
mod rows;
mod split;

pub use augment::augment;
pub(crate) use augment::augment_rows;
pub(crate) use check::mark_with_note;
pub use check::{Mark, check};
pub use dedup::dedup;
pub(crate) use dedup::{Dedup, dedup_rows};
pub(crate) use rows::{By, Classifier, read_classes};
pub use split::Split;
pub(crate) use split::{Part, split_rows};
