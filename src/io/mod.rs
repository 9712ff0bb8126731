//! Files: records in, and tables out.

pub mod read;
pub mod write;
