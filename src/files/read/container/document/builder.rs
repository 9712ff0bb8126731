//! Builds a document's tree from a parser's events.
//!
//! A node is held in memory until it ends. One that grows past the size of a record must be a collection,
//! so from then on each of its children is stored as soon as it ends.

use std::cell::Cell;
use std::io::{self, Read};
use std::rc::Rc;

use super::collection::Collection;
use super::node::{Body, Node};
use super::spool::Spool;
use crate::files::error::Fault;
use crate::files::read::InputOptions;
use crate::files::read::records::MAX_RECORD;

const MAX_DEPTH: usize = 100;
pub const TOO_LONG: &str = "the record is longer than 1 MiB";

pub struct Builder<'a> {
    pub options: &'a InputOptions,
    /// The nodes that have begun and not ended. The collections are outside the others.
    collections: Vec<(u64, Collection)>,
    open: Vec<Open>,
    spool: Spool,
    /// About how many bytes all the nodes so far have taken.
    size: usize,
    /// The bytes that the parser may read before its next event.
    ration: Rc<Cell<usize>>,
}

pub struct Open {
    pub line: u64,
    pub key: String,
    pub is_list: bool,
    pub children: Vec<Node>,
    size_before: usize,
}

/// Bytes that run out when one value is too long. That bounds a parser's memory.
pub struct Rationed<R>(R, Rc<Cell<usize>>);

impl<R: Read> Read for Rationed<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(buffer)?;
        let left = self.1.get().checked_sub(count);
        self.1.set(left.ok_or_else(|| io::Error::new(io::ErrorKind::InvalidData, TOO_LONG))?);
        Ok(count)
    }
}

impl<'a> Builder<'a> {
    pub fn new(is_xml: bool, options: &'a InputOptions) -> Builder<'a> {
        let builder = Builder {
            options,
            collections: vec![(1, Collection::new(String::new(), true))],
            open: Vec::new(),
            spool: Spool::new(is_xml),
            size: 0,
            ration: Rc::default(),
        };
        builder.renew_ration();
        builder
    }

    pub fn ration<R>(&self, bytes: R) -> Rationed<R> {
        Rationed(bytes, Rc::clone(&self.ration))
    }

    pub fn begin(&mut self, line: u64, key: String, is_list: bool) -> Result<(), Fault> {
        if self.collections.len() + self.open.len() > MAX_DEPTH {
            return Err(Fault::at(line, "the document is nested too deeply"));
        }
        self.open.push(Open { line, key, is_list, children: Vec::new(), size_before: self.size });
        self.grow(1)
    }

    pub fn add_leaf(&mut self, line: u64, key: String, leaf: Body) -> Result<(), Fault> {
        let node = Node::new(line, key, leaf, self.options);
        let size = node.key.len() + node.as_string().map_or(0, str::len) + 2;
        self.add(node)?;
        self.grow(size)
    }

    /// Ends the innermost node. Unless that has become a collection, `body_of` gives its key and body.
    pub fn end(&mut self, body_of: impl FnOnce(Open) -> (String, Body)) -> Result<(), Fault> {
        if let Some(open) = self.open.pop() {
            let (line, (key, body)) = (open.line, body_of(open));
            return self.add(Node::new(line, key, body, self.options));
        }
        let (line, mut inner) = self.collections.pop().expect("it has begun");
        let is_item = self.is_adding_items();
        let members = Node::new(
            line,
            String::new(),
            Body::Keyed(std::mem::take(&mut inner.waiting)),
            self.options,
        );
        let is_record = members.children().iter().any(Node::is_named_grid)
            || (!members.holds.is_other()
                && inner.inner().all(|it| it.holds.is_other())
                && !members.is_collection(is_item));
        if is_record {
            return Err(Fault::at(line, TOO_LONG));
        }
        if let Body::Keyed(waiting) = members.body {
            inner.waiting = waiting;
        }
        inner.finish(&mut self.spool)?;
        let (_, outer) = self.collections.last_mut().expect("the document holds it");
        Ok(outer.add_inner(inner, &mut self.spool)?)
    }

    /// The collection of the document's top values, and its items.
    pub fn finish(mut self) -> Result<(Collection, Spool), Fault> {
        let (_, mut all) = self.collections.swap_remove(0);
        all.finish(&mut self.spool)?;
        Ok((all, self.spool))
    }

    fn add(&mut self, node: Node) -> Result<(), Fault> {
        let (is_item, is_top) = (self.is_adding_items(), self.collections.len() == 1);
        match (self.open.last_mut(), self.collections.last_mut()) {
            (Some(open), _) => open.children.push(node),
            // A top list of objects or of texts is of records, even if none holds a grid.
            (None, Some((_, all)))
                if is_top
                    && matches!(node.body, Body::List(_))
                    && !node.is_chat()
                    && node.children().iter().all(|it| !it.is_leaf()) =>
            {
                all.add_all(node, &mut self.spool)?
            }
            (None, Some((_, collection))) => collection.add(node, is_item, &mut self.spool)?,
            (None, None) => unreachable!("the document is a collection"),
        }
        Ok(())
    }

    fn is_adding_items(&self) -> bool {
        matches!(&self.collections[..], [_, .., (_, inner)] if inner.is_list || self.spool.is_xml)
    }

    fn grow(&mut self, size: usize) -> Result<(), Fault> {
        self.size += size;
        self.renew_ration();
        while self.open.first().is_some_and(|it| self.size - it.size_before > MAX_RECORD) {
            let Open { line, key, is_list, children, .. } = self.open.remove(0);
            let (mut collection, are_items) =
                (Collection::new(key, is_list), is_list || self.spool.is_xml);
            children
                .into_iter()
                .try_for_each(|it| collection.add(it, are_items, &mut self.spool))?;
            self.collections.push((line, collection));
        }
        Ok(())
    }

    /// A parser also reads a little ahead.
    fn renew_ration(&self) {
        self.ration.set(MAX_RECORD + (64 << 10));
    }
}
