//! Dataset hygiene: no puzzle twice, none on both sides of a split, and fair marks.
//!
//! These are the rules for single grids. `curator` applies them to the rows of files.

mod augment;
mod check;
mod dedup;
#[cfg(feature = "files")]
mod score;
mod split;

pub use augment::augment;
#[cfg(feature = "files")]
pub(crate) use augment::transform_of_copy;
pub use check::{Mark, check};
pub use dedup::dedup;
#[cfg(feature = "files")]
pub(crate) use score::Score;
pub use split::Split;
