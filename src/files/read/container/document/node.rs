//! A value of a document, and whether it is a record or a collection of records.

use std::collections::HashMap;

use serde_json::Value;

use crate::board::Shape;
use crate::files::read::InputOptions;
use crate::files::read::grid::chat::ROLE_KEYS;
use crate::files::read::grid::{Content, FEWEST_CELLS, Look, is_one_grid, sniff, whole_grid};
use crate::files::read::names::{has_role, holds_rules};
use crate::files::read::records::{Field, Object, text_of};

/// A list that is longer than this is not the fields of one record.
const MOST_FIELDS: usize = 256;
/// A list with more puzzles than this is not the examples that go with one puzzle.
const MOST_EXAMPLES: usize = 16;

/// It bounds the memory for a document whose tags are all different.
const MOST_OWNED_KEYS: usize = 4096;

#[derive(Default)]
pub struct Node {
    pub line: u64,
    /// The node's key or tag. An item of a list has none.
    pub key: String,
    pub body: Body,
    /// The first puzzle in it or, with none, the first full grid, or else an attempt at a grid.
    pub holds: Content,
}

pub enum Body {
    /// A plain value, or a list that has no records in it.
    Leaf(Value),
    List(Vec<Node>),
    /// In XML, several children may have one key.
    Keyed(Vec<Node>),
}

impl Default for Body {
    fn default() -> Body {
        Body::Leaf(Value::Null)
    }
}

impl Node {
    pub fn new(line: u64, key: String, body: Body, options: &InputOptions) -> Node {
        let body = match body {
            Body::List(items) => as_leaf(items, options),
            body => body,
        };
        let holds = match &body {
            Body::Keyed(members) if is_row_of_cells(&key, members, options) => Content::Attempt,
            Body::Leaf(value) => sniff(Field::of_text(&*text_of(value)), Look::Within, options),
            Body::List(children) | Body::Keyed(children) => children
                .iter()
                .map(|child| &child.holds)
                .rev()
                .max_by_key(|it| rank(it))
                .cloned()
                .unwrap_or_default(),
        };
        // A puzzle may be the key of its solution or its label.
        let in_key = (is_id(&key) && !is_puzzle(&holds))
            .then(|| sniff(Field::of_text(&*key), Look::Whole, options));
        Node { line, holds: in_key.filter(is_puzzle).unwrap_or(holds), key, body }
    }

    pub fn children(&self) -> &[Node] {
        if let Body::List(children) | Body::Keyed(children) = &self.body { children } else { &[] }
    }

    pub fn is_leaf(&self) -> bool {
        matches!(self.body, Body::Leaf(_))
    }

    fn is_cell(&self) -> bool {
        match &self.body {
            Body::Leaf(Value::Number(number)) => number.as_str().len() <= "25.0".len(),
            Body::Leaf(Value::String(text)) => text.len() <= 2,
            body => matches!(body, Body::Leaf(Value::Null)),
        }
    }

    /// Whether it is a grid under a key such as `puzzle` or `solution`.
    pub fn is_named_grid(&self) -> bool {
        self.is_leaf() && !self.holds.is_other() && has_role(&self.key)
    }

    /// Whether it is a list of messages.
    pub fn is_chat(&self) -> bool {
        let is_message =
            |item: &Node| item.children().iter().any(|it| ROLE_KEYS.contains(&&*it.key));
        best_holders(self.children()).first().is_some_and(|first| is_message(first))
    }

    /// Whether its children are records or collections. An item of a list is likelier to be a record itself.
    pub fn is_collection(&self, is_item: bool) -> bool {
        let children = self.children();
        let holders = best_holders(children);
        let is_column = |it: &&Node| {
            it.children().first().is_some_and(|cell| is_id(&cell.key) && cell.is_cell())
        };
        let Some(first) = holders.first() else {
            return children.iter().filter(is_column).count() >= FEWEST_CELLS;
        };
        let has_solution = || {
            let solves = |it: &Node| is_full(&it.holds) && are_related(&it.holds, &first.holds);
            holders.len() == 1 && is_puzzle(&first.holds) && children.iter().any(solves)
        };
        if let Body::List(_) = self.body {
            let is_lone = holders.len() == 1
                && !has_role(&self.key)
                && children.iter().all(|it| it.is_leaf() && !matches!(it.holds, Content::Attempt));
            let is_tuple =
                (is_item || is_lone) && first.is_leaf() && holders.len() < children.len();
            return !(self.is_chat() || is_tuple || has_solution()) || children.len() > MOST_FIELDS;
        }
        if children.iter().filter(|child| child.key == first.key).nth(1).is_some() {
            return !has_solution();
        }
        let named_grid = children.iter().find(|it| it.is_named_grid());
        let gives_rows = |list: &Node| {
            let is_long =
                !is_item && list.children().len() > MOST_EXAMPLES && is_puzzle(&list.holds);
            let has_others =
                is_long && named_grid.is_some_and(|it| !are_related(&it.holds, &list.holds));
            (has_role(&list.key) || has_others) && list.is_collection(false)
        };
        if named_grid.is_some() && !children.iter().any(gives_rows) {
            return false;
        }
        // A collection beside the record's own puzzle holds its steps or its replies.
        let (lists, own): (Vec<&Node>, Vec<&Node>) =
            holders.iter().partition(|it| it.is_collection(false));
        match own[..] {
            [] => !(is_item && named_grid.is_some()),
            _ if is_item => false,
            [only] => {
                let is_under_id = is_id(&only.key) && !has_solution();
                is_under_id || lists.iter().any(|list| !are_related(&only.holds, &list.holds))
            }
            [first, second, ..] => {
                let [one, other] = [first, second].map(|it| it.holds.grid().map(|it| &it.grid));
                let is_repeat = one == other && first.has_keys_of(second);
                is_repeat
                    || stem(&first.key) == stem(&second.key)
                    || !are_related(&first.holds, &second.holds)
            }
        }
    }

    fn has_keys_of(&self, other: &Node) -> bool {
        let keys = other.children().iter().map(|it| &it.key);
        matches!(self.body, Body::Keyed(_)) && self.children().iter().map(|it| &it.key).eq(keys)
    }

    /// The node as JSON.
    pub fn to_value(&self) -> Value {
        match &self.body {
            Body::Leaf(value) => value.clone(),
            Body::List(items) => items.iter().map(Node::to_value).collect(),
            Body::Keyed(members) => {
                let mut object = Object::new();
                members
                    .iter()
                    .for_each(|member| insert_new(&mut object, &member.key, member.to_value()));
                object.into()
            }
        }
    }

    /// Adds every value below it under its own key. `owners` has the element that first had each key in the
    /// document, and a value of any other element gets that element's name before its key. Rules stay whole.
    pub fn flatten_into(&self, fields: &mut Object, owners: &mut HashMap<String, String>) {
        for child in self.children() {
            let value = match (&child.body, child.children()) {
                (Body::Keyed(_), [only])
                    if holds_rules(&child.key)
                        && only.to_value().as_str().is_some_and(|it| !it.is_empty()) =>
                {
                    only.to_value()
                }
                (Body::Keyed(_), _) if !holds_rules(&child.key) => {
                    child.flatten_into(fields, owners);
                    continue;
                }
                _ => child.to_value(),
            };
            if !owners.contains_key(&child.key) && owners.len() < MOST_OWNED_KEYS {
                owners.insert(child.key.clone(), self.key.clone());
            }
            match owners.get(&child.key) {
                Some(owner) if *owner != self.key => {
                    insert_new(fields, &format!("{}.{}", self.key, child.key), value)
                }
                _ => insert_new(fields, &child.key, value),
            }
        }
    }
}

/// Whether an object has a member for each cell of a board. pandas may write a column in the same way, with the numbers of the rows
/// as its keys, so such an object must make a sound grid.
fn is_row_of_cells(key: &str, members: &[Node], options: &InputOptions) -> bool {
    let cells = members.iter().filter(|it| it.is_cell());
    match members.first().is_some_and(|first| is_id(&first.key)) {
        true if is_id(key) && Shape::of_cell_count(members.len()).is_some() => {
            let text = Value::from_iter(cells.map(Node::to_value)).to_string();
            whole_grid(&text, options)
                .is_some_and(|it| it.grid.clash().is_none() && it.grid.clue_count() > 0)
        }
        true => false,
        false => {
            members.len() >= FEWEST_CELLS
                && members.iter().all(|it| it.is_leaf() && !is_puzzle(&it.holds))
                && cells.filter(|it| it.key.contains(char::is_numeric)).count() >= FEWEST_CELLS
        }
    }
}

/// A list is a plain value if it is one grid, or if it has neither objects nor grids in it.
fn as_leaf(items: Vec<Node>, options: &InputOptions) -> Body {
    let is_plain = items.iter().all(|item| item.is_leaf() && item.holds.is_other());
    if is_plain
        || items.iter().all(|item| item.holds.grid().is_none_or(|it| it.grid.shape().size() < 9))
    {
        let values = Vec::from_iter(items.iter().map(Node::to_value));
        if is_plain || is_one_grid(&values, options) {
            return Body::Leaf(values.into());
        }
    }
    Body::List(items)
}

pub fn rank(holds: &Content) -> u8 {
    match holds {
        Content::Grid(grid) => 3 - u8::from(grid.is_full()),
        Content::Attempt => 1,
        Content::Other => 0,
    }
}

pub fn is_puzzle(holds: &Content) -> bool {
    holds.grid().is_some_and(|grid| !grid.is_full())
}

pub fn is_full(holds: &Content) -> bool {
    holds.grid().is_some_and(|grid| grid.is_full())
}

pub fn are_related(first: &Content, second: &Content) -> bool {
    first.grid().zip(second.grid()).is_some_and(|(first, second)| first.is_related_to(second))
}

/// The nodes that hold puzzles or, with none, the nodes that hold the next best thing.
fn best_holders(nodes: &[Node]) -> Vec<&Node> {
    let best = nodes.iter().map(|node| rank(&node.holds)).fold(1, u8::max);
    nodes.iter().filter(|node| rank(&node.holds) == best).collect()
}

/// A key without its digits. The ids of one collection tend to share it.
pub fn stem(key: &str) -> String {
    key.replace(char::is_numeric, "")
}

/// Whether a key is a number or a grid, and so is not the name of a field.
pub fn is_id(key: &str) -> bool {
    !key.is_empty() && key.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.')
}

/// Adds a field. If its name is taken, a number follows the name.
pub fn insert_new(fields: &mut Object, name: &str, value: Value) {
    let numbered =
        [2].into_iter().chain(fields.len() + 1..).map(|number| format!("{name}_{number}"));
    let free =
        [name.to_owned()].into_iter().chain(numbered).find(|name| !fields.contains_key(name));
    fields.extend(free.map(|name| (name, value)));
}
