//! What the Python package, the benchmarks and the fuzzer need of the crate's insides. It is no part of
//! the interface, and may change in any release.

mod files;
mod generating;
mod grading;
mod memory;

pub use files::{read, write};
pub use generating::{Made, Request, class_digest, fresh_seed};
pub use grading::{Grading, Report};
pub use memory::{EXPLAIN_SHRINK, Labeller, Parser, Verb, explain, in_batches, write_symbols};

pub use crate::io::FileError;
pub use crate::io::read::SAMPLE_FIELDS;
pub use crate::io::write::{Values, write_names, write_whole};

use anyhow::Result;

use crate::board::Shape;
use crate::io::read::InputOptions;

/// What the user has said about some puzzles.
#[derive(Clone, Debug, Default)]
pub struct Said {
    /// `--column`
    pub column: Option<String>,
    /// `--size` or `--box`
    pub shape: Option<Shape>,
    /// `--first-symbol`
    pub first_symbol: Option<String>,
}

impl Said {
    fn hints(&self) -> Result<InputOptions> {
        let alphabet = self.first_symbol.as_deref().map(str::parse).transpose()?;
        Ok(InputOptions { column: self.column.clone(), answers: None, shape: self.shape, alphabet })
    }
}

/// The board that `--size` and `--box` name.
pub fn shape(size: Option<&str>, boxes: Option<&str>) -> Result<Option<Shape>> {
    let (size, boxes) = (size.map(Shape::parse_size), boxes.map(Shape::parse_box));
    Ok(Shape::agreed(size.transpose()?, boxes.transpose()?)?)
}
