//! What a run met, and the ways of showing it: a summary, CSV files and a page of charts.

mod files;
pub mod html;
mod stored;
mod summary;
mod tally;
mod timing;

pub use files::write_report;
pub use summary::Summary;
pub use tally::Tally;
pub use timing::{Clock, Slowest, Timing};
