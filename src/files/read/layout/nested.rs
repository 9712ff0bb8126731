//! Grids inside a column's objects or lists, such as `details.puzzle`. Each becomes a column of its own.

use std::ops::Range;

use serde_json::Value;

use crate::files::read::InputOptions;
use crate::files::read::grid::chat::role_of;
use crate::files::read::grid::{Look, is_one_grid, sniff};
use crate::files::read::names::{SOLUTION_NAMES, holds_rules, name_rank};
use crate::files::read::records::{Field, Records, text_of};
use crate::files::table::{Heading, Kind};

/// The records, and the items of each list, that are searched for nested grids.
const SEARCHED_RECORDS: usize = 100;
const SEARCHED_ITEMS: usize = 8;
const MOST_NESTED: usize = 32;

/// The columns that are taken out of others.
#[derive(Clone, Debug, Default)]
pub struct Nested {
    /// The number of columns before them.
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
    fn new(parent: usize, value: &Value, pointer: &str) -> Path {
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

    /// The values inside `columns` that hold rules, or were asked for, or hold the solution, or with `seeks_grids` any grid.
    /// Their headings are appended.
    pub fn find(
        records: &Records,
        columns: &mut Vec<Heading>,
        seeks_grids: bool,
        options: &InputOptions,
    ) -> Nested {
        let mut nested = Nested { first: columns.len(), paths: Vec::new() };
        let asked = || options.column.iter().chain(&options.answers);
        for parent in 0..nested.first {
            let fields = records.iter().take(SEARCHED_RECORDS).map(|it| it.field(parent).bytes);
            let fields = fields.filter(|bytes| matches!(bytes.first(), Some(b'[' | b'{')));
            let fields = fields.filter(|bytes| seeks_grids || bytes.contains(&b'{'));
            for value in fields.filter_map(|bytes| serde_json::from_slice(bytes).ok()) {
                for_each_leaf(&value, "", options, &mut |pointer, leaf| {
                    let path = Path::new(parent, &value, pointer);
                    if pointer.is_empty() || nested.paths.contains(&path) {
                        return;
                    }
                    let start =
                        Some(&*columns[parent].name).filter(|it| !it.is_empty()).unwrap_or("item");
                    let name = format!("{start}{}", pointer.replace('/', "."));
                    let is_asked = asked().any(|it| it.eq_ignore_ascii_case(&name));
                    let holds_grid = || {
                        !sniff(Field::of_text(&*text_of(leaf)), Look::Within, options).is_other()
                    };
                    if is_asked
                        || (nested.paths.len() < MOST_NESTED
                            && (holds_rules(&name)
                                || ((seeks_grids || name_rank(&name, &SOLUTION_NAMES) == 2)
                                    && holds_grid())))
                    {
                        nested.paths.push(path);
                        columns.push(Heading::new(name, Kind::Text));
                    }
                });
            }
        }
        nested
    }

    /// The records with a field for each of these columns.
    pub fn add_to(&self, mut records: Records) -> Records {
        if self.paths.is_empty() {
            return records;
        }
        let mut wider = Records::default();
        (wider.keys, wider.originals) =
            (std::mem::take(&mut records.keys), std::mem::take(&mut records.originals));
        for record in records.iter() {
            (0..self.first).for_each(|column| wider.push(record.field(column)));
            for paths in self.paths.chunk_by(|a, b| a.parent == b.parent) {
                let parent: Value =
                    serde_json::from_slice(record.field(paths[0].parent).bytes).unwrap_or_default();
                for path in paths {
                    let value = path.pointer_in(&parent).and_then(|it| parent.pointer(&it));
                    wider.push_value(value.unwrap_or(&Value::Null));
                }
            }
            record.fields().skip(self.first).for_each(|field| wider.push(field));
            wider.end_record(record.line(), record.fault());
        }
        wider
    }
}

/// Visits the values that are not objects, nor lists of records or grids, with their JSON pointers.
fn for_each_leaf(
    value: &Value,
    pointer: &str,
    options: &InputOptions,
    visit: &mut impl FnMut(&str, &Value),
) {
    let is_large = |item: &Value| item.is_object() || text_of(item).len() >= 16;
    match value {
        _ if holds_rules(&pointer.replace('/', ".")) => visit(pointer, value),
        Value::Object(members) => {
            for (key, member) in members {
                let key = key.replace('~', "~0").replace('/', "~1");
                for_each_leaf(member, &format!("{pointer}/{key}"), options, visit);
            }
        }
        Value::Array(items)
            if items.iter().any(is_large)
                && !is_one_grid(items.iter().map(text_of), || value.to_string(), options) =>
        {
            for (index, item) in items.iter().enumerate().take(SEARCHED_ITEMS) {
                for_each_leaf(item, &format!("{pointer}/{index}"), options, visit);
            }
            // Short lists may be the rows of a damaged grid.
            if items.iter().all(|item| item.is_array() && text_of(item).len() < 81) {
                visit(pointer, value);
            }
        }
        _ => visit(pointer, value),
    }
}
