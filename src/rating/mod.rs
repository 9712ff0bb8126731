//! The rating on the Sudoku Explainer scale.

mod canonical;
pub(crate) mod fast;
mod rated;
mod rule;
mod scale;

pub(crate) use rated::Outcome;
pub use rated::Rated;
pub use rule::Rule;
pub(crate) use rule::RuleSet;
pub use scale::{ParseRatingError, Rating};
