//! Files: records in, and tables out.

mod jobs;
pub mod read;
pub mod write;
