//! The temporary file in which a document's items wait until all of it has been seen.

use std::collections::HashMap;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::ops::Range;

use tempfile::SpooledTempFile;

use super::node::{Body, Node};
use crate::files::read::container::shared::Shared;
use crate::files::read::names::holds_rules;
use crate::files::read::records::MAX_RECORD;

/// It bounds the memory for a document whose tags are all different.
pub const MOST_NAMES: usize = 4096;

/// Each item is a leaf, or has only leaves as its members.
pub type Items = Box<dyn Iterator<Item = io::Result<Node>> + Send>;

pub struct Spool {
    file: BufWriter<SpooledTempFile>,
    pub length: u64,
    pub is_xml: bool,
    /// The keys of the records, each with the element that first had it in XML.
    owners: HashMap<String, String>,
}

/// A spool that is ready to be read.
pub struct Stored {
    file: Shared<SpooledTempFile>,
    pub is_xml: bool,
    owners: HashMap<String, String>,
}

impl Spool {
    pub fn new(is_xml: bool) -> Spool {
        let file = BufWriter::new(tempfile::spooled_tempfile(MAX_RECORD));
        Spool { file, length: 0, is_xml, owners: HashMap::new() }
    }

    pub fn push(&mut self, node: Node) -> io::Result<()> {
        let item = match node.body {
            Body::Keyed(members) if self.is_xml => {
                let mut fields = Vec::with_capacity(members.len());
                self.flatten(&node.key, members, &mut fields);
                Node { body: Body::Keyed(fields), ..node }
            }
            Body::Keyed(members) => {
                members.iter().for_each(|member| _ = self.owns("", &member.key));
                Node {
                    body: Body::Keyed(members.into_iter().map(Node::into_leaf).collect()),
                    ..node
                }
            }
            _ => node.into_leaf(),
        };
        let bytes =
            postcard::to_extend(&item, Vec::with_capacity(256)).map_err(io::Error::other)?;
        let length = bytes.len().to_le_bytes();
        self.length += (length.len() + bytes.len()) as u64;
        self.file.write_all(&length).and_then(|()| self.file.write_all(&bytes))
    }

    pub fn finish(self) -> io::Result<Stored> {
        Ok(Stored {
            file: Shared::new(self.file.into_inner()?),
            is_xml: self.is_xml,
            owners: self.owners,
        })
    }

    /// Takes note of a key, and says whether no other element had it first.
    fn owns(&mut self, tag: &str, key: &str) -> bool {
        if let Some(owner) = self.owners.get(key) {
            return owner == tag;
        } else if self.owners.len() < MOST_NAMES {
            self.owners.insert(key.to_owned(), tag.to_owned());
        }
        true
    }

    /// Makes a field of every value below an element. If another element had its key first, the tag comes before
    /// the key. Rules stay whole.
    fn flatten(&mut self, tag: &str, children: Vec<Node>, fields: &mut Vec<Node>) {
        for mut child in children {
            match &mut child.body {
                Body::Keyed(inner) if !holds_rules(&child.key) => {
                    self.flatten(&child.key, std::mem::take(inner), fields);
                    continue;
                }
                Body::Keyed(inner) if inner.len() == 1 && inner[0].as_string().is_some() => {
                    child.body = inner.remove(0).body
                }
                _ => {}
            }
            if !self.owns(tag, &child.key) {
                child.key = format!("{tag}.{}", child.key);
            }
            fields.push(child.into_leaf());
        }
    }
}

impl Stored {
    /// A name that no record has a field of, so that the column is the same in every row.
    pub fn free_name(&self, name: &str) -> String {
        let mut names =
            [name.to_owned()].into_iter().chain((2..).map(|number| format!("{name}_{number}")));
        names.find(|name| !self.owners.contains_key(name)).unwrap_or_default()
    }

    /// The column for a member of a collection that has `tag`. In XML it is the one that a record with that tag would use.
    pub fn column_of_member(&self, tag: &str, key: &str) -> String {
        match self.owners.get(key) {
            _ if !self.is_xml => self.free_name(key),
            Some(owner) if owner != tag => format!("{tag}.{key}"),
            _ => key.to_owned(),
        }
    }

    pub fn items_at(&self, bytes: &Range<u64>) -> Items {
        let bytes = self.file.at(bytes.start).take(bytes.end - bytes.start);
        // The buffer is made only when the first item is wanted, since there may be very many lists.
        let files = std::iter::once(bytes).map(BufReader::new);
        Box::new(
            files.flat_map(|mut file| std::iter::from_fn(move || next_item(&mut file).transpose())),
        )
    }
}

fn next_item(file: &mut impl BufRead) -> io::Result<Option<Node>> {
    if file.fill_buf()?.is_empty() {
        return Ok(None);
    }
    let mut length = [0; size_of::<usize>()];
    file.read_exact(&mut length)?;
    let mut bytes = vec![0; usize::from_le_bytes(length)];
    file.read_exact(&mut bytes)?;
    postcard::from_bytes(&bytes).map(Some).map_err(io::Error::other)
}
