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
    /// If that is a chat, the role that speaks the message, and how many of its messages come before.
    /// A position in the list would not do, since only some chats start with a system message.
    message: Option<(String, usize)>,
    /// Where it is in the column or the message, as a JSON pointer.
    pointer: String,
}

impl Path {
    /// The path to what a pointer leads to in one of a column's values.
    pub fn new(parent: usize, value: &Value, pointer: &str) -> Path {
        let in_chat = || {
            let (index, _) = pointer.strip_prefix('/')?.split_once('/')?;
            let (last, earlier) = value.as_array()?.get(..=index.parse().ok()?)?.split_last()?;
            let role = role_of(last)?;
            let before = earlier.iter().filter(|message| role_of(message) == Some(role)).count();
            Some((Some((role.to_owned(), before)), &pointer[1 + index.len()..]))
        };
        let (message, pointer) = in_chat().unwrap_or((None, pointer));
        Path { parent, message, pointer: pointer.to_owned() }
    }

    /// Its JSON pointer in one of the column's values.
    pub fn pointer_in(&self, value: &Value) -> Option<String> {
        let Some((role, before)) = &self.message else { return Some(self.pointer.clone()) };
        let messages = value.as_array()?.iter().enumerate();
        let (index, _) = messages.filter(|(_, it)| role_of(it) == Some(role)).nth(*before)?;
        Some(format!("/{index}{}", self.pointer))
    }

    /// Whether it leads into an item of a list.
    pub fn is_in_list(&self) -> bool {
        self.message.is_some() || self.pointer.split('/').any(|step| step.parse::<u64>().is_ok())
    }
}

fn role_of(message: &Value) -> Option<&str> {
    message.get("role").or(message.get("from"))?.as_str()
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
                    let value = path.pointer_in(&parent).and_then(|it| parent.pointer(&it));
                    push_value(value.unwrap_or(&Value::Null), &mut wider);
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
