//! The rows of one list.

use std::io;
use std::iter::Peekable;

use super::contents::are_one_grid;
use super::node::{Body, Node};
use super::spool::Items;
use crate::board::Shape;
use crate::files::error::Fault;
use crate::files::read::InputOptions;
use crate::files::read::grid::FEWEST_CELLS;
use crate::files::read::names::{PUZZLE_NAMES, is_solution_name, name_rank};
use crate::files::read::records::{Field, Type};

/// The names and items of the lists that stand beside another as its columns.
pub type Beside = Vec<(String, Items)>;

/// Consecutive rows that come from one list, and from the lists that stand beside it.
pub struct Run {
    /// The fields that all its rows have.
    pub shared: Vec<Node>,
    pub items: Peekable<Items>,
    /// The column for the items' keys, if those tell them apart.
    pub id_column: Option<String>,
    /// The names for an item that is not an object: one for all of it, or one for each of its parts.
    pub names: Vec<String>,
    pub beside: Beside,
}

impl Run {
    /// The next row's line and its fields, which are leaves.
    pub fn next_row(&mut self, options: &InputOptions) -> Result<Option<(u64, Vec<Node>)>, Fault> {
        let (item, parts) = loop {
            let Some(item) = self.items.next().transpose()? else { return Ok(None) };
            match item.is_leaf().then(|| item.parts().map(Vec::from)).flatten() {
                Some(names) if self.beside.is_empty() && is_header(&names) => {
                    self.names = names.iter().map(|it| it.text().into_owned()).collect()
                }
                parts => break (item, parts),
            }
        };
        let (Node { line, key, body, .. }, has_names) = (item, self.names.len() > 1);
        let mut row = match (body, parts) {
            (Body::Keyed(fields), _) => fields,
            (_, Some(parts)) if has_names || is_tuple(&parts, options) => {
                let name = |place: usize| {
                    self.names
                        .get(place)
                        .filter(|_| has_names)
                        .cloned()
                        .unwrap_or_else(|| (place + 1).to_string())
                };
                parts
                    .into_iter()
                    .enumerate()
                    .map(|(place, part)| Node::of(name(place), part.body))
                    .collect()
            }
            (Body::Leaf(Type::Text, null), _)
                if null.is_empty() && self.id_column.is_some() && self.beside.is_empty() =>
            {
                Vec::new()
            }
            (body, _) => vec![Node::of(self.names.first().cloned().unwrap_or_default(), body)],
        };
        // A solution may follow its puzzle as an item of its own.
        let is_solution = |next: &io::Result<Node>| {
            next.as_ref().is_ok_and(|it| is_solution_name(&it.key) && !is_solution_name(&key))
        };
        match self.items.next_if(is_solution).transpose()?.map(|it| it.body) {
            Some(Body::Keyed(fields)) => row.extend(fields),
            solution => row.extend(solution.map(|body| Node::of("solution", body))),
        }
        for (name, items) in &mut self.beside {
            let other = items.next().transpose()?.unwrap_or_default().into_leaf();
            if self.id_column.is_some() && other.key != key {
                let cause = format!(
                    "the puzzles have the key '{key}' where '{name}' has '{}'; put both in one order",
                    other.key
                );
                return Err(Fault::at(line, cause));
            }
            row.push(Node::of(&*name, other.body));
        }
        row.extend(self.id_column.as_ref().map(|name| Node::of(name, Body::of_text(key))));
        row.extend_from_slice(&self.shared);
        Ok(Some((line, row)))
    }
}

/// Whether a list has the fields of a row, one of which is a grid or several of which are its cells.
fn is_tuple(parts: &[Node], options: &InputOptions) -> bool {
    let starts_with = |part: &Node, bracket| {
        part.field().of_type == Type::Json && part.text().starts_with(bracket)
    };
    let may_be_grid = |part: &Node| {
        part.as_string().is_some_and(|text| text.len() >= FEWEST_CELLS)
            || part.parts().is_some_and(|items| {
                items.len() >= FEWEST_CELLS || items.iter().any(|it| starts_with(it, '['))
            })
    };
    let has_cells = parts.len() > FEWEST_CELLS && Shape::of_cell_count(parts.len() - 1).is_some();
    (has_cells || parts.iter().any(may_be_grid))
        && parts.len() > 1
        && !parts.iter().any(|part| starts_with(part, '{'))
        && !are_one_grid(parts, options)
}

/// Whether a list is a spreadsheet's first row, which names the columns.
fn is_header(parts: &[Node]) -> bool {
    let is_name = |part: &Node| {
        let Field { of_type, bytes } = part.field();
        matches!(of_type, Type::Text | Type::EmptyText)
            && !part.is_null()
            && bytes.len() < 36
            && part.text().parse::<f64>().is_err()
    };
    parts.len() > 1
        && parts.iter().all(is_name)
        && parts.iter().any(|it| name_rank(&it.text(), &PUZZLE_NAMES) == 2)
}
