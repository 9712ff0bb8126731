//! The records of a JSON or XML document.
//!
//! A parser turns the document into a [tree](node) of values. A node is one record, or it is a
//! [collection] of records and of other collections. The items of the collections wait in a temporary
//! file, so memory does not grow. At the end a [plan] lays them out as rows: lists that stand side by side
//! become columns, and the keys and lists that hold a record become its fields.

mod builder;
mod collection;
mod contents;
mod json;
mod node;
mod plan;
mod run;
mod spool;
mod xml;

pub use json::IPUZ;

use std::io::Read;

use self::builder::Builder;
use super::NextRecord;
use crate::files::error::Fault;
use crate::files::read::{InputLayout, InputOptions};

/// Reads a whole document, and returns its records. What is no part of any record is named in `left_behind`.
pub fn read(
    text: impl Read,
    format: InputLayout,
    options: &InputOptions,
    left_behind: &mut Vec<String>,
) -> Result<NextRecord, Fault> {
    let mut builder = Builder::new(format == InputLayout::Xml, options);
    match format {
        InputLayout::Xml => xml::parse(text, &mut builder)?,
        _ => json::parse(text, &mut builder)?,
    }
    let (all, spool) = builder.finish()?;
    plan::lay_out(all, spool, options, left_behind)
}

/// Whether a line of JSON holds a list of different puzzles, and so is a document and not a record.
pub fn is_document(line: &[u8], options: &InputOptions) -> bool {
    let mut builder = Builder::new(false, options);
    json::parse(line, &mut builder).is_ok()
        && builder.finish().is_ok_and(|(all, _)| all.has_several_puzzles())
}
