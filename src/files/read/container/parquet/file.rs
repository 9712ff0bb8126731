//! A Parquet file that several threads read at once.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::sync::Arc;

use arrow_schema::ArrowError;
use bytes::Bytes;
use parquet::errors::{ParquetError, Result};
use parquet::file::reader::{ChunkReader, Length};

use crate::files::error::Fault;
use crate::files::read::container::shared::Shared;

#[derive(Clone)]
pub struct SharedFile {
    file: Arc<Shared<File>>,
    length: u64,
}

impl SharedFile {
    pub fn new(file: File) -> io::Result<SharedFile> {
        Ok(SharedFile { length: file.metadata()?.len(), file: Arc::new(Shared::new(file)) })
    }
}

impl Length for SharedFile {
    fn len(&self) -> u64 {
        self.length
    }
}

impl ChunkReader for SharedFile {
    type T = BufReader<Shared<File>>;

    fn get_read(&self, position: u64) -> Result<Self::T> {
        Ok(BufReader::new(self.file.at(position)))
    }

    fn get_bytes(&self, position: u64, length: usize) -> Result<Bytes> {
        if position.saturating_add(length as u64) > self.length {
            return Err(ParquetError::EOF("the file is cut short".to_owned()));
        }
        let mut bytes = vec![0; length];
        self.file.at(position).read_exact(&mut bytes)?;
        Ok(bytes.into())
    }
}

/// The parquet crate panics on some damaged files.
pub fn guarded<T>(read: impl FnOnce() -> Result<T, Fault>) -> Result<T, Fault> {
    let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(read));
    outcome.unwrap_or_else(|_| Err(Fault::new("the Parquet file is damaged")))
}

impl From<ParquetError> for Fault {
    fn from(error: ParquetError) -> Fault {
        Fault::new(error)
    }
}

impl From<ArrowError> for Fault {
    fn from(error: ArrowError) -> Fault {
        match error {
            ArrowError::ParquetError(cause) => Fault::new(cause),
            error => Fault::new(error),
        }
    }
}
