//! The proofs of the rating.
