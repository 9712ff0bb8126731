//! A list or an object whose children are records, or further collections.

use std::io;
use std::ops::Range;

use super::contents::{are_related, forget_grids_in_columns, is_id, is_puzzle, rank, stem};
use super::node::{Body, Node};
use super::spool::Spool;
use crate::files::read::grid::Content;
use crate::files::read::names::{has_role, is_solution_name};

/// An object with more members than this is a collection whatever they hold.
const MOST_MEMBERS: usize = 1024;

#[derive(Default)]
pub struct Collection {
    pub key: String,
    pub is_list: bool,
    /// The first puzzle in it, as in a [`Node`], and whether there is another that is not related to it.
    pub holds: Content,
    has_other_puzzle: bool,
    /// Its items and its inner collections, in order.
    pub parts: Vec<Part>,
    pub items: usize,
    pub has_records: bool,
    /// The key of the first item, and whether the items' keys tell them apart.
    pub first_key: Option<String>,
    pub has_ids: bool,
    /// The members that are not items, such as a licence or the level of all the puzzles.
    pub others: Vec<Node>,
    /// The members that are not yet known to be items or not.
    pub waiting: Vec<Node>,
}

pub enum Part {
    /// Bytes of the spool.
    Items(Range<u64>),
    Inner(Box<Collection>),
}

impl Collection {
    pub fn new(key: String, is_list: bool) -> Collection {
        Collection { key, is_list, ..Collection::default() }
    }

    pub fn add(&mut self, node: Node, is_item: bool, spool: &mut Spool) -> io::Result<()> {
        if node.is_collection(is_item) {
            return self.add_all(node, spool);
        }
        self.take_note_of(&node.holds);
        self.waiting.push(node);
        let has_many = self.is_list || self.items > 0 || self.waiting.len() > MOST_MEMBERS;
        if has_many { self.store_items(spool) } else { Ok(()) }
    }

    /// Adds a node as an inner collection.
    pub fn add_all(&mut self, node: Node, spool: &mut Spool) -> io::Result<()> {
        let mut inner = Collection::new(node.key, matches!(node.body, Body::List(_)));
        if let Body::List(children) | Body::Keyed(children) = node.body {
            let are_items = inner.is_list || spool.is_xml;
            children.into_iter().try_for_each(|child| inner.add(child, are_items, spool))?;
        }
        inner.finish(spool)?;
        self.add_inner(inner, spool)
    }

    pub fn add_inner(&mut self, inner: Collection, spool: &mut Spool) -> io::Result<()> {
        let is_item =
            |node: &Node| node.key == inner.key || (is_record(node) && is_puzzle(&inner.holds));
        if self.waiting.iter().any(is_item) {
            self.store_items(spool)?;
        }
        self.take_note_of(&inner.holds);
        self.has_other_puzzle |= inner.has_other_puzzle;
        self.parts.push(Part::Inner(Box::new(inner)));
        Ok(())
    }

    /// A lone grid beside a collection of puzzles is an example, and not an item.
    pub fn finish(&mut self, spool: &mut Spool) -> io::Result<()> {
        let lengths =
            Vec::from_iter(self.inner().filter(|it| is_puzzle(&it.holds)).map(|it| it.items));
        forget_grids_in_columns(&mut self.waiting, &lengths);
        let holders = Vec::from_iter(self.waiting.iter().filter(|node| !node.holds.is_other()));
        let has_inner = self.inner().any(|inner| !inner.holds.is_other());
        let is_item =
            |node: &&Node| is_record(node) || (is_puzzle(&node.holds) && holders.len() > 1);
        if !holders.is_empty() && (!has_inner || holders.iter().any(is_item)) {
            self.store_items(spool)?;
        }
        self.others.append(&mut self.waiting);
        Ok(())
    }

    pub fn inner(&self) -> impl Iterator<Item = &Collection> {
        self.parts
            .iter()
            .filter_map(|part| if let Part::Inner(inner) = part { Some(&**inner) } else { None })
    }

    /// Whether it has different puzzles as its items, or as the items of inner collections.
    pub fn has_several_puzzles(&self) -> bool {
        (self.has_other_puzzle && self.items > 2)
            || self
                .inner()
                .any(|it| it.has_several_puzzles() || (it.is_list && it.has_other_puzzle))
    }

    fn take_note_of(&mut self, holds: &Content) {
        if rank(holds) > rank(&self.holds) {
            self.holds = holds.clone();
        } else if is_puzzle(holds) {
            self.has_other_puzzle |= !are_related(&self.holds, holds);
        }
    }

    /// A member that holds no grid is a damaged item if its key is like the first item's, if it is null, or if it names a grid.
    fn store_items(&mut self, spool: &mut Spool) -> io::Result<()> {
        let waiting = std::mem::take(&mut self.waiting);
        let first = waiting.iter().find(|node| !node.holds.is_other()).or(waiting.first());
        let Some(first_key) = self.first_key.clone().or(first.map(|node| node.key.clone())) else {
            return Ok(());
        };
        let start = spool.length;
        for node in waiting {
            let is_alike = node.key == first_key
                || stem(&node.key) == stem(&first_key)
                || (node.key.len() == first_key.len() && first_key.len() >= 12)
                || node.is_null()
                || node.children().iter().any(|it| has_role(&it.key));
            if self.is_list || is_alike || !node.holds.is_other() || self.holds.is_other() {
                let is_other_tag = node.key != first_key && !is_solution_name(&node.key);
                self.has_ids |= is_other_tag || is_id(&node.key) || !(self.is_list || spool.is_xml);
                self.has_records |= matches!(node.body, Body::Keyed(_));
                self.items += 1;
                spool.push(node)?;
            } else {
                self.others.push(node);
            }
        }
        self.first_key = Some(first_key);
        match self.parts.last_mut() {
            Some(Part::Items(bytes)) if bytes.end == start => bytes.end = spool.length,
            _ => self.parts.push(Part::Items(start..spool.length)),
        }
        Ok(())
    }
}

/// Whether it is a puzzle with other fields, or one that is named as a puzzle.
fn is_record(node: &Node) -> bool {
    is_puzzle(&node.holds) && (!node.is_leaf() || node.is_named_grid())
}
