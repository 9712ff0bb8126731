//! Grids inside a column's objects or lists, such as `details.puzzle`. Each becomes a column of its own.

use std::ops::Range;

use serde_json::Value;

use super::records::Records;
use super::split::push_value;

/// The columns that are taken out of others.
#[derive(Clone, Debug, Default)]
pub struct Nested {
    /// They follow the file's own columns, of which there are so many.
    pub first: usize,
    pub paths: Vec<Path>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Path {
    /// The column that holds the value.
    pub parent: usize,
    /// Where it is in there, as a JSON pointer.
    pub pointer: String,
}

impl Nested {
    pub fn columns(&self) -> Range<usize> {
        self.first..self.first + self.paths.len()
    }

    pub fn path_of(&self, column: usize) -> Option<&Path> {
        self.paths.get(column.checked_sub(self.first)?)
    }

    /// The file's own column that holds a column's values.
    pub fn holder_of(&self, column: usize) -> usize {
        self.path_of(column).map_or(column, |path| path.parent)
    }

    /// The records with a field for each of these columns.
    pub fn add_to(&self, records: &Records) -> Records {
        let mut wider = Records::default();
        for record in records.iter() {
            (0..self.first).for_each(|column| wider.push_field(record.field(column)));
            for paths in self.paths.chunk_by(|a, b| a.parent == b.parent) {
                let parent: Value =
                    serde_json::from_slice(record.field(paths[0].parent)).unwrap_or_default();
                for path in paths {
                    push_value(parent.pointer(&path.pointer).unwrap_or(&Value::Null), &mut wider);
                }
            }
            (self.first..record.width()).for_each(|column| wider.push_field(record.field(column)));
            match record.fault() {
                Some(note) => wider.end_faulty_record(record.line(), note.to_owned()),
                None => wider.end_record(record.line()),
            }
        }
        wider
    }
}
