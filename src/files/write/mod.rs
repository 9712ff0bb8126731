//! Tables out. Workers encode their own batches, and one [`Writer`] puts them in order in a file.

mod compression;
mod delimited;
mod destination;
mod durable;
mod encode;
mod files;
mod format;
mod lock;
mod misfit;
mod numpy;
#[cfg(feature = "parquet")]
mod parquet;
mod row_text;
mod text;
mod whole;
mod writer;

pub(crate) use durable::sync;
pub(crate) use encode::Encoded;
pub use files::write_whole;
pub(crate) use files::{create_directory, remove_stale, sha256, write_csv};
pub use format::Format;
pub use lock::DirectoryLock;
pub use text::TextWriter;
pub use writer::Writer;
