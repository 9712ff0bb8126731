//! Everything that needs the `files` feature: reading, writing, and the runs between them.

pub mod curate;
pub mod dataset;
pub mod error;
pub mod formula;
pub mod label;
mod notations;
mod output_columns;
mod packaging;
pub mod read;
pub mod report;
pub mod table;
pub mod write;
