//! What a node holds: a grid, one record, or a collection of records.

use super::node::{Body, Node, list_as_json};
use crate::board::{Shape, is_one_cell};
use crate::files::read::InputOptions;
use crate::files::read::grid::chat::ROLE_KEYS;
use crate::files::read::grid::{Content, FEWEST_CELLS, Look, is_one_grid, sniff, whole_grid};
use crate::files::read::names::has_role;
use crate::files::read::records::{Field, Type};

/// A list that is longer than this is not the fields of one record.
const MOST_FIELDS: usize = 256;
/// A list with more puzzles than this is not the examples that go with one puzzle.
const MOST_EXAMPLES: usize = 16;

impl Node {
    /// A node that knows what it holds.
    pub fn new(line: u64, key: String, body: Body, options: &InputOptions) -> Node {
        let body = match body {
            Body::List(items) => as_leaf(items, options),
            Body::Keyed(mut members) => {
                let lists = members
                    .iter()
                    .filter(|it| matches!(it.body, Body::List(_)) && is_puzzle(&it.holds));
                let lengths = Vec::from_iter(lists.map(|it| it.children().len()));
                forget_grids_in_columns(&mut members, &lengths);
                Body::Keyed(members)
            }
            body => body,
        };
        let holds = match &body {
            Body::Keyed(members) if is_row_of_cells(&key, members, options) => Content::Attempt,
            Body::Leaf(_, text) => sniff(Field::of_text(text), Look::Within, options),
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

    fn is_cell(&self) -> bool {
        matches!(&self.body, Body::Leaf(of_type, text) if *of_type != Type::Json && is_one_cell(text))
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
}

/// Whether an object has a member for each cell of a board. pandas may write a column in the same way, with the numbers of the rows
/// as its keys, so such an object must make a sound grid.
fn is_row_of_cells(key: &str, members: &[Node], options: &InputOptions) -> bool {
    let cells = members.iter().filter(|it| it.is_cell());
    match members.first().is_some_and(|first| is_id(&first.key)) {
        true if is_id(key) && Shape::of_cell_count(members.len()).is_some() => {
            cells.count() == members.len()
                && whole_grid(&list_as_json(members), options)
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

    let has_only_small_grids =
        || items.iter().all(|item| item.holds.grid().is_none_or(|it| it.grid.shape().size() < 9));
    if is_plain || (has_only_small_grids() && are_one_grid(&items, options)) {
        return Body::Leaf(Type::Json, list_as_json(&items));
    }
    Body::List(items)
}

/// A list of numbers that is as long as a list of puzzles beside it is another column, though it may pass for a grid.
pub fn forget_grids_in_columns(members: &mut [Node], lengths: &[usize]) {
    for member in
        members.iter_mut().filter(|it| !lengths.is_empty() && it.is_leaf() && !it.holds.is_other())
    {
        if !has_role(&member.key)
            && member.parts().is_some_and(|items| lengths.contains(&items.len()))
        {
            member.holds = Content::Other;
        }
    }
}

/// Whether some nodes are the rows or the cells of one grid.
pub fn are_one_grid(items: &[Node], options: &InputOptions) -> bool {
    is_one_grid(items.iter().map(Node::text), || list_as_json(items), options)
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
