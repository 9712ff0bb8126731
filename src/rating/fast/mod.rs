//! The rating in bulk.
