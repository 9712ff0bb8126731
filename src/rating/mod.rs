//! The rating on the Sudoku Explainer scale.

mod canonical;
pub(crate) mod fast;
pub(crate) mod plain;
mod range;
mod rated;
mod rule;
mod scale;

pub use plain::{Cause, Chain, Link, Part, Role, Step, Steps, Unit};
pub use range::RatingRange;
pub(crate) use rated::Outcome;
pub use rated::Rated;
pub use rule::Rule;
pub(crate) use rule::RuleSet;
pub use scale::{ParseRatingError, Rating};
