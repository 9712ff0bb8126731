//! The columns of JSON objects, and the grids in their values.

use std::borrow::Cow;
use std::collections::HashSet;

use serde_json::Value;

use super::sniff::{Content, Look, sniff, whole_grid};
use super::{InputOptions, of_records};
use crate::files::read::nested::{Nested, Path};
use crate::files::read::objects::Object;
use crate::files::read::records::Records;
use crate::files::read::split::push_value;
use crate::files::table::{Heading, Kind};

/// The records, and the items of each list, that are searched for nested grids.
const SEARCHED_RECORDS: usize = 100;
const SEARCHED_ITEMS: usize = 8;
const MOST_NESTED: usize = 32;

/// A column for each key, in the order in which they first appear.
pub fn headings_of(objects: &[Object]) -> Vec<Heading> {
    let mut seen = HashSet::new();
    let keys = objects.iter().flat_map(Object::keys).filter(|&key| seen.insert(key));
    let heading = |key: &String| {
        let values =
            || objects.iter().filter_map(|object| object.get(key)).filter(|value| !value.is_null());
        let is_short_number =
            |value: &Value| value.as_number().is_some_and(|number| number.as_str().len() < 30);
        // A real has room for fifteen digits.
        let is_long_integer = |value: &Value| {
            value.as_number().is_some_and(|it| it.as_str().len() > 15 && !it.is_f64())
        };
        let kind = match values().next() {
            Some(_) if values().all(Value::is_i64) => Kind::Integer,
            Some(_) if values().all(is_short_number) && values().any(is_long_integer) => Kind::Json,
            Some(_) if values().all(is_short_number) => Kind::Real,
            Some(_) if values().all(|value| !value.is_string() && !value.is_number()) => Kind::Json,
            _ => Kind::Text,
        };
        Heading::new(key, kind)
    };
    keys.map(heading).collect()
}

/// The values inside some columns that hold grids or were asked for, and their names.
pub fn find_nested(
    records: &Records,
    columns: &[Heading],
    options: &InputOptions,
) -> (Nested, Vec<Heading>) {
    let (mut paths, mut headings) = (Vec::new(), Vec::new());
    for (parent, column) in columns.iter().enumerate() {
        for record in records.iter().take(SEARCHED_RECORDS) {
            let Ok(value) = serde_json::from_slice::<Value>(record.field(parent)) else { continue };
            for_each_leaf(&value, "", options, &mut |pointer, leaf| {
                let path = Path::new(parent, &value, pointer);
                if pointer.is_empty() || paths.contains(&path) {
                    return;
                }
                let start = if column.name.is_empty() { "item" } else { &column.name };
                let name = format!("{start}{}", pointer.replace('/', "."));
                let is_asked = [&options.column, &options.answers]
                    .into_iter()
                    .flatten()
                    .any(|asked| asked.eq_ignore_ascii_case(&name));
                let holds_grid = || sniff(&text_of(leaf), Look::Within, options) != Content::Other;
                if is_asked || (paths.len() < MOST_NESTED && holds_grid()) {
                    paths.push(path);
                    headings.push(Heading::new(name, Kind::Text));
                }
            });
        }
    }
    (Nested { first: columns.len(), paths }, headings)
}

/// The first grid in a value or, with none, whether anything was meant as one.
pub fn content_of(value: &Value, options: &InputOptions) -> Content {
    let mut found = Content::Other;
    for_each_leaf(value, "", options, &mut |_, leaf| {
        if !matches!(found, Content::Grid { .. }) {
            let content = sniff(&text_of(leaf), Look::Within, options);
            found = if content == Content::Other { found } else { content };
        }
    });
    found
}

/// Whether the items of a list are the rows or cells of one grid.
pub fn is_one_grid(items: &[Value], options: &InputOptions) -> bool {
    let grid = |text: &str| whole_grid(text, options);
    // A row of a 16x16 grid can pass for a 4x4 one, and four 4x4 grids for an 8x8 one.
    let are_grids = || items.iter().any(|item| grid(&text_of(item)).is_some());
    grid(&serde_json::to_string(items).unwrap_or_default()).is_some_and(|whole| {
        !are_grids() || (items.len() == whole.shape().size() && whole.clash().is_none())
    })
}

/// Whether a document that is one object is one record too, and does not wrap a list of them.
pub fn is_one_record(object: &Object, options: &InputOptions) -> bool {
    let (headings, mut records) = (headings_of(std::slice::from_ref(object)), Records::default());
    object.values().for_each(|value| push_value(value, &mut records));
    records.end_record(1);
    of_records(&records, headings, options).is_ok_and(|layout| {
        let Some(path) = layout.nested.path_of(layout.puzzle.start) else {
            return match object.values().nth(layout.puzzle.start) {
                Some(Value::Array(items)) => is_one_grid(items, options),
                value => value.is_some_and(|value| !value.is_object()),
            };
        };
        // The messages of a chat are a list, but only one holds the puzzle.
        layout.is_in_text || !path.is_in_list()
    }) && object.values().any(|value| content_of(value, options) != Content::Other)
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
        Value::Object(members) => {
            for (key, member) in members {
                let key = key.replace('~', "~0").replace('/', "~1");
                for_each_leaf(member, &format!("{pointer}/{key}"), options, visit);
            }
        }
        Value::Array(items) if items.iter().any(is_large) && !is_one_grid(items, options) => {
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

fn text_of(value: &Value) -> Cow<'_, str> {
    value.as_str().map_or_else(|| value.to_string().into(), Cow::from)
}
