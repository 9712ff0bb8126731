//! Lays a document's collections out as the rows of one table.

use std::io::{self, BufRead, BufReader, Read};
use std::iter::Peekable;
use std::sync::Arc;

use serde_json::Value;
use tempfile::SpooledTempFile;

use super::collection::{Collection, Part, Spool};
use super::node::{are_related, insert_new, is_full, is_puzzle};
use crate::board::Shape;
use crate::files::error::Fault;
use crate::files::read::InputOptions;
use crate::files::read::container::NextRecord;
use crate::files::read::container::shared::Shared;
use crate::files::read::grid::{FEWEST_CELLS, is_one_grid};
use crate::files::read::names::{PUZZLE_NAMES, has_role, holds_rules, is_solution_name, name_rank};
use crate::files::read::records::{Object, text_of};
use crate::support::remedy::Remedy;

/// The names of lists that say nothing about their records.
const PLAIN_NAMES: [&str; 7] = ["", "data", "rows", "records", "items", "results", "games"];

/// An item's line, key and value.
type Item = (u64, String, Value);
type Items = Box<dyn Iterator<Item = io::Result<Item>> + Send>;
/// The names and items of the lists that stand beside another as its columns.
type Beside = Vec<(String, Items)>;

/// Consecutive rows that come from one list, and from the lists that stand beside it.
struct Run {
    /// The fields that all its rows have.
    shared: Object,
    items: Peekable<Items>,
    has_ids: bool,
    /// The names for an item that is not an object: one for all of it, or one for each of its parts.
    names: Vec<String>,
    beside: Beside,
}

struct Planner<'a> {
    spool: Shared<SpooledTempFile>,
    is_xml: bool,
    asked: Vec<&'a str>,
    runs: Vec<Run>,
    left_behind: &'a mut Vec<String>,
}

pub fn lay_out(
    all: Collection,
    spool: Spool,
    options: &InputOptions,
    left_behind: &mut Vec<String>,
) -> Result<NextRecord, Fault> {
    let (is_xml, file) = (spool.is_xml, spool.file.into_inner().map_err(io::Error::from)?);
    let asked = options.column.iter().flat_map(|name| name.split('.')).collect();
    let mut planner =
        Planner { spool: Shared::new(file), is_xml, asked, runs: Vec::new(), left_behind };
    match &all.parts[..] {
        [Part::Inner(only)] => planner.plan(only, &Object::new(), true, "", Vec::new())?,
        _ => planner.plan(&all, &Object::new(), true, "", Vec::new())?,
    }
    let options = Arc::new(options.clone());
    let mut rows = planner.runs.into_iter().flat_map(move |mut run| {
        let options = Arc::clone(&options);
        std::iter::from_fn(move || run.next_row(&options).transpose())
    });
    let mut last_line = 0;
    Ok(Box::new(move |records| {
        let Some((line, row)) = rows.next().transpose()? else { return Ok(false) };
        // Records that share a line are numbered on from it, so that each has a number of its own.
        last_line = line.max(last_line + 1);
        records.add_object(last_line, row);
        Ok(true)
    }))
}

impl Planner<'_> {
    /// Adds the runs of a collection. `name` is for its items that are not objects, and `beside` has the
    /// columns that stand beside its items.
    fn plan(
        &mut self,
        collection: &Collection,
        shared: &Object,
        is_top: bool,
        name: &str,
        mut beside: Beside,
    ) -> Result<(), Fault> {
        let mut others = collection.others.clone();
        let mut lists = self.choose_lists(collection, &mut others)?;
        let mut shared = shared.clone();
        if collection.parts.is_empty() && others.len() >= FEWEST_CELLS {
            self.plan_columns(&mut others, &shared);
        }
        let name = collection.first_key.as_deref().filter(|key| has_role(key)).unwrap_or(name);
        // pandas' `orient="split"` names the parts of each item.
        let columns = others.get("columns").and_then(Value::as_array).filter(|_| lists.len() == 1);
        let names =
            columns.map(|names| Vec::from_iter(names.iter().map(|it| text_of(it).into_owned())));
        for (key, value) in
            others.into_iter().filter(|(key, _)| names.is_none() || key != "columns")
        {
            // What stands at the top describes the whole document, but its rules are each record's too.
            match (is_top || text_of(&value).len() >= 80) && !has_rules(&key, &value) {
                true => self.leave_behind(&key),
                false => insert_new(&mut shared, &key, value),
            }
        }
        let are_keys_alike = lists.iter().all(|(list, _)| list.key == lists[0].0.key);
        let (mut lists, first_run) = (lists.drain(..).peekable(), self.runs.len());
        for part in &collection.parts {
            match part {
                Part::Items(bytes) => {
                    let tag = collection
                        .first_key
                        .as_deref()
                        .filter(|_| self.is_xml && !collection.has_ids);
                    let (items, names) =
                        (self.items_at(bytes).peekable(), vec![tag.unwrap_or(name).to_owned()]);
                    let (shared, beside) = (shared.clone(), std::mem::take(&mut beside));
                    self.runs.push(Run {
                        shared,
                        items,
                        has_ids: collection.has_ids,
                        names,
                        beside,
                    });
                }
                Part::Inner(inner) => {
                    let Some((_, beside)) =
                        lists.next_if(|(list, _)| std::ptr::eq(*list, &**inner))
                    else {
                        continue;
                    };
                    let is_alone = are_keys_alike && (collection.items == 0 || self.is_xml);
                    let is_column = is_alone && !inner.has_records && inner.items > 0;
                    let is_plain = self.is_xml
                        || is_column
                        || has_role(&inner.key)
                        || PLAIN_NAMES.contains(&&*inner.key);
                    let mut shared = shared.clone();
                    if !(are_keys_alike && is_plain) {
                        insert_new(&mut shared, "group", inner.key.as_str().into());
                    }
                    let name = match &*inner.key {
                        key if is_column && !key.is_empty() => key,
                        _ if are_keys_alike || collection.items > 0 => name,
                        _ => "puzzle",
                    };
                    self.plan(inner, &shared, false, name, beside)?;
                }
            }
        }
        if let Some(names) = names {
            self.runs[first_run..].iter_mut().for_each(|run| run.names.clone_from(&names));
        }
        Ok(())
    }

    /// Adds a run if the members of an object are columns, with one for each cell. They are taken out of it.
    fn plan_columns(&mut self, members: &mut Object, shared: &Object) {
        let Some(first) = members.values().next().and_then(items_in) else { return };
        let columns = take_columns(members, first.len());
        let mut beside = columns.into_iter();
        if let Some((name, items)) = beside.next() {
            let (shared, items, beside) = (shared.clone(), items.peekable(), beside.collect());
            self.runs.push(Run { shared, items, has_ids: true, names: vec![name], beside });
        }
    }

    /// The inner collections that give rows, in order, each with the lists that are its other columns.
    /// Such columns are taken out of `others`.
    fn choose_lists<'c>(
        &mut self,
        collection: &'c Collection,
        others: &mut Object,
    ) -> Result<Vec<(&'c Collection, Beside)>, Fault> {
        let all = Vec::from_iter(collection.inner());
        let is_asked =
            |list: &Collection| self.asked.iter().any(|key| key.eq_ignore_ascii_case(&list.key));
        let is_other_puzzles = |list: &Collection, other: &Collection| {
            let size = |it: &Collection| it.holds.grid().map(|it| it.grid.shape().size());
            is_puzzle(&other.holds)
                && !are_related(&list.holds, &other.holds)
                && (list.key.ends_with('s') || size(list) != size(other))
        };
        let is_named = |list: &Collection| {
            is_puzzle(&list.holds)
                && !list.has_records
                && !self.is_xml
                && name_rank(&list.key, &PUZZLE_NAMES) == 2
                // A column has a singular name. Beside "puzzles", another list of puzzles holds more of them.
                && !all.iter().any(|it| is_other_puzzles(list, it))
        };
        let are_alike = collection.is_list || all.iter().all(|list| list.key == all[0].key);
        let has_puzzles = all.iter().any(|list| is_puzzle(&list.holds));
        let is_as_long_as_all = |list: &Collection| {
            all.iter().all(|other| other.items == list.items || other.holds.is_other())
        };
        let may_be_puzzles = |list: &Collection| {
            let is_attempt = !list.holds.is_other() && !is_full(&list.holds);
            is_puzzle(&list.holds) || (is_attempt && (list.has_records || !has_puzzles))
        };
        // The first of these tests that any list passes chooses the lists.
        let tests: [&dyn Fn(&Collection) -> bool; 6] = [
            &|_| are_alike,
            &is_asked,
            &|list| is_named(list) && is_as_long_as_all(list),
            &may_be_puzzles,
            &|list| !list.holds.is_other(),
            // Each cell has a column.
            &|list| {
                all.len() >= FEWEST_CELLS
                    && list.key == all[0].key
                    && all.iter().all(|it| it.items == list.items)
            },
        ];
        let gives_rows =
            tests.into_iter().find(|test| all.iter().any(|list| test(list))).unwrap_or(&|_| true);
        let (lists, rest): (Vec<&Collection>, Vec<&Collection>) =
            all.iter().partition(|list| gives_rows(list));
        let was_asked = lists.iter().any(|list| is_asked(list));
        let mut lists = Vec::from_iter(lists.into_iter().map(|list| (list, Vec::new())));

        let is_only = lists.len() == 1;
        let has_length = |list: &Collection, length| {
            matches!(list.parts[..], [Part::Items(_)]) && list.items == length
        };
        for column in rest {
            let fits = |(list, _): &&mut (&Collection, _)| {
                let is_passed_over = was_asked && is_puzzle(&column.holds) && !has_role(&list.key);
                let takes_any_column = is_only && !list.has_records && !is_passed_over;
                has_length(list, column.items)
                    && (takes_any_column || are_related(&list.holds, &column.holds))
            };
            match (lists.iter_mut().find(fits), &column.parts[..]) {
                (Some((_, beside)), [Part::Items(bytes)]) => {
                    let name = if is_only { &column.key } else { "solution" };
                    beside.push((name.to_owned(), self.items_at(bytes)));
                }
                _ if column.holds.grid().is_some() && !was_asked => {
                    let (puzzles, solutions) = (&lists[0].0.key, &column.key);
                    let cause = format!(
                        "'{puzzles}' and '{solutions}' are separate lists of puzzles and solutions that do not match"
                    );
                    return Err(Fault::new(cause).with_remedy(Remedy::NameColumn));
                }
                _ => self.leave_behind(&column.key),
            }
        }
        if let [(list, beside)] = &mut lists[..]
            && !list.has_records
            && has_length(list, list.items)
        {
            beside.extend(take_columns(others, list.items));
        }
        Ok(lists)
    }

    fn items_at(&self, bytes: &std::ops::Range<u64>) -> Items {
        let bytes = self.spool.at(bytes.start).take(bytes.end - bytes.start);
        // The buffer is made only when the run's turn comes, since there may be very many runs.
        let lines = std::iter::once(bytes).flat_map(|bytes| BufReader::new(bytes).lines());
        Box::new(lines.map(|line| Ok(serde_json::from_str(&line?)?)))
    }

    fn leave_behind(&mut self, key: &str) {
        let name = format!("'{}'", key.escape_debug());
        if self.left_behind.len() < 20 && !self.left_behind.contains(&name) {
            self.left_behind.push(name);
        }
    }
}

fn has_rules(key: &str, value: &Value) -> bool {
    holds_rules(key)
        || value.as_object().into_iter().flatten().any(|(key, value)| has_rules(key, value))
}

/// Takes out the members that have `length` items.
fn take_columns(members: &mut Object, length: usize) -> Beside {
    let mut columns = Beside::new();
    members.retain(|name, column| {
        let items = items_in(column).filter(|it| it.len() == length && name != "columns");
        items
            .map(|items| columns.push((name.clone(), Box::new(items.into_iter().map(Ok)))))
            .is_none()
    });
    columns
}

/// The items of a list or an object that is in memory.
fn items_in(column: &Value) -> Option<Vec<Item>> {
    match column {
        Value::Array(items) => {
            Some(items.iter().map(|it| (0, String::new(), it.clone())).collect())
        }
        Value::Object(members) => {
            Some(members.iter().map(|(key, it)| (0, key.clone(), it.clone())).collect())
        }
        _ => None,
    }
}

/// Whether a list has the fields of a row, one of which is a grid or several of which are its cells.
fn is_tuple(parts: &[Value], options: &InputOptions) -> bool {
    let may_be_grid = |part: &Value| match part {
        Value::String(text) => text.len() >= FEWEST_CELLS,
        Value::Array(items) => items.len() >= FEWEST_CELLS || items.iter().any(Value::is_array),
        _ => false,
    };
    let has_cells = parts.len() > FEWEST_CELLS && Shape::of_cell_count(parts.len() - 1).is_some();
    (has_cells || parts.iter().any(may_be_grid))
        && parts.len() > 1
        && !parts.iter().any(Value::is_object)
        && !is_one_grid(parts, options)
}

/// The names of the columns, if an item is a spreadsheet's first row.
fn header_in(item: &Value) -> Option<Vec<String>> {
    let is_name = |name: &&str| name.len() < 36 && name.parse::<f64>().is_err();
    let names = item
        .as_array()
        .filter(|names| names.len() > 1)?
        .iter()
        .map(|it| it.as_str().filter(is_name));
    let names: Vec<&str> = names.collect::<Option<_>>()?;
    names
        .iter()
        .any(|name| name_rank(name, &PUZZLE_NAMES) == 2)
        .then(|| names.into_iter().map(String::from).collect())
}

impl Run {
    fn next_row(&mut self, options: &InputOptions) -> Result<Option<(u64, Object)>, Fault> {
        let (line, key, item) = loop {
            let Some(next) = self.items.next().transpose()? else { return Ok(None) };
            match header_in(&next.2).filter(|_| self.beside.is_empty()) {
                Some(names) => self.names = names,
                None => break next,
            }
        };
        let mut row = match (item, &self.names[..]) {
            (Value::Object(fields), _) => fields,
            (Value::Array(parts), names) if names.len() > 1 || is_tuple(&parts, options) => {
                let (names, mut fields) =
                    (if names.len() > 1 { names } else { &[] }, Object::new());
                for (place, part) in parts.into_iter().enumerate() {
                    let number = (place + 1).to_string();
                    insert_new(&mut fields, names.get(place).unwrap_or(&number), part);
                }
                fields
            }
            (item, names) => {
                Object::from_iter([(names.first().cloned().unwrap_or_default(), item)])
            }
        };
        // A solution may follow its puzzle as an item of its own.
        let is_solution = |next: &io::Result<Item>| {
            next.as_ref()
                .is_ok_and(|(_, next_key, _)| is_solution_name(next_key) && !is_solution_name(&key))
        };
        match self.items.next_if(is_solution).transpose()? {
            Some((_, _, Value::Object(fields))) => {
                fields.into_iter().for_each(|(name, value)| insert_new(&mut row, &name, value))
            }
            Some((_, _, solution)) => insert_new(&mut row, "solution", solution),
            None => {}
        }
        for (name, items) in &mut self.beside {
            let (_, other_key, value) = items.next().transpose()?.unwrap_or_default();
            if self.has_ids && other_key != key {
                return Err(Fault::at(
                    line,
                    format!(
                        "the puzzles have the key '{key}' where '{name}' has '{other_key}'; put both in one order"
                    ),
                ));
            }
            insert_new(&mut row, name, value);
        }
        if self.has_ids {
            insert_new(&mut row, "key", key.into());
        }
        self.shared.iter().for_each(|(name, value)| insert_new(&mut row, name, value.clone()));
        Ok(Some((line, row)))
    }
}
