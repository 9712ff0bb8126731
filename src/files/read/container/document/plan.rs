//! Chooses the collections of a document that give rows, and those that stand beside them as columns.

use std::sync::Arc;

use super::collection::{Collection, Part};
use super::contents::{are_related, is_full, is_puzzle};
use super::node::{Body, Node};
use super::run::{Beside, Run};
use super::spool::{Spool, Stored};
use crate::files::error::Fault;
use crate::files::read::InputOptions;
use crate::files::read::container::NextRecord;
use crate::files::read::grid::FEWEST_CELLS;
use crate::files::read::names::{PUZZLE_NAMES, has_role, holds_rules, name_rank};
use crate::support::remedy::Remedy;

/// The names of lists that say nothing about their records.
const PLAIN_NAMES: [&str; 7] = ["", "data", "rows", "records", "items", "results", "games"];

struct Planner<'a> {
    spool: Stored,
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
    let spool = spool.finish()?;
    let asked = options.column.iter().flat_map(|name| name.split('.')).collect();
    let mut planner = Planner { spool, asked, runs: Vec::new(), left_behind };
    match &all.parts[..] {
        [Part::Inner(only)] => planner.plan(only, &[], true, "", Vec::new())?,
        _ => planner.plan(&all, &[], true, "", Vec::new())?,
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
        records.add_members(last_line, row.iter().map(|leaf| (&*leaf.key, leaf.field())));
        Ok(true)
    }))
}

impl Planner<'_> {
    /// Adds the runs of a collection. `name` is for its items that are not objects, and `beside` has the
    /// columns that stand beside its items.
    fn plan(
        &mut self,
        collection: &Collection,
        shared: &[Node],
        is_top: bool,
        name: &str,
        mut beside: Beside,
    ) -> Result<(), Fault> {
        let mut others = collection.others.clone();
        let mut lists = self.choose_lists(collection, &mut others)?;
        let mut shared = shared.to_vec();
        if collection.parts.is_empty() && others.len() >= FEWEST_CELLS {
            self.plan_columns(&mut others, &shared);
        }
        let name = collection.first_key.as_deref().filter(|key| has_role(key)).unwrap_or(name);
        // pandas' `orient="split"` names the parts of each item.
        let is_names = |node: &mut Node| {
            node.key == "columns" && node.text().starts_with('[') && lists.len() == 1
        };
        let names = others.extract_if(.., is_names).next().and_then(|list| {
            Some(Vec::from_iter(list.parts()?.iter().map(|it| it.text().into_owned())))
        });
        for other in others {
            // What stands at the top describes the whole document, but its rules are each record's too.
            match (is_top || other.text().len() >= 80) && !has_rules(&other) {
                true => self.leave_behind(&other.key),
                false => {
                    let column = if has_rules(&other) {
                        other.key.clone()
                    } else {
                        self.spool.column_of_member(&collection.key, &other.key)
                    };
                    shared.push(Node::of(column, other.into_leaf().body));
                }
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
                        .filter(|_| self.spool.is_xml && !collection.has_ids);
                    let (items, names) = (
                        self.spool.items_at(bytes).peekable(),
                        vec![tag.unwrap_or(name).to_owned()],
                    );
                    let (shared, beside) = (shared.clone(), std::mem::take(&mut beside));
                    self.runs.push(Run {
                        shared,
                        items,
                        id_column: collection.has_ids.then(|| self.spool.free_name("key")),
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
                    let is_alone = are_keys_alike && (collection.items == 0 || self.spool.is_xml);
                    let is_column = is_alone && !inner.has_records && inner.items > 0;
                    let is_plain = self.spool.is_xml
                        || is_column
                        || has_role(&inner.key)
                        || PLAIN_NAMES.contains(&&*inner.key);
                    let mut shared = shared.clone();
                    if !(are_keys_alike && is_plain) {
                        shared.push(Node::of(
                            self.spool.free_name("group"),
                            Body::of_text(&inner.key),
                        ));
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
    fn plan_columns(&mut self, members: &mut Vec<Node>, shared: &[Node]) {
        let Some(length) = members.first().and_then(Node::parts).map(|it| it.len()) else { return };
        let columns = take_columns(members, length);
        let mut beside = columns.into_iter();
        if let Some((name, items)) = beside.next() {
            let (shared, items, beside) = (shared.to_vec(), items.peekable(), beside.collect());
            self.runs.push(Run {
                shared,
                items,
                id_column: Some("key".to_owned()),
                names: vec![name],
                beside,
            });
        }
    }

    /// The inner collections that give rows, in order, each with the lists that are its other columns.
    /// Such columns are taken out of `others`.
    fn choose_lists<'c>(
        &mut self,
        collection: &'c Collection,
        others: &mut Vec<Node>,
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
                && !self.spool.is_xml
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
                    beside.push((name.to_owned(), self.spool.items_at(bytes)));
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

    fn leave_behind(&mut self, key: &str) {
        let name = format!("'{}'", key.escape_debug());
        if self.left_behind.len() < 20 && !self.left_behind.contains(&name) {
            self.left_behind.push(name);
        }
    }
}

fn has_rules(node: &Node) -> bool {
    holds_rules(&node.key)
        || matches!(&node.body, Body::Keyed(members) if members.iter().any(has_rules))
}

/// Takes out the members that have `length` items.
fn take_columns(members: &mut Vec<Node>, length: usize) -> Beside {
    let mut columns = Beside::new();
    members.retain(|column| {
        let Some(items) = column.parts().filter(|it| it.len() == length && column.key != "columns")
        else {
            return true;
        };
        let items = items.into_owned().into_iter().map(|item| Ok(item.into_leaf()));
        columns.push((column.key.clone(), Box::new(items)));
        false
    });
    columns
}
