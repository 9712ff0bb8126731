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
const MOST_OWNED_KEYS: usize = 4096;

/// Each item is a leaf, or has only leaves as its members.
pub type Items = Box<dyn Iterator<Item = io::Result<Node>> + Send>;

pub struct Spool {
    file: BufWriter<SpooledTempFile>,
    pub length: u64,
    pub is_xml: bool,
    /// For each key in XML, the element that first had it.
    owners: HashMap<String, String>,
}

/// A spool that is ready to be read.
pub struct Stored(Shared<SpooledTempFile>);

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
            Body::Keyed(members) => Node {
                body: Body::Keyed(members.into_iter().map(Node::into_leaf).collect()),
                ..node
            },
            _ => node.into_leaf(),
        };
        let bytes =
            postcard::to_extend(&item, Vec::with_capacity(256)).map_err(io::Error::other)?;
        let length = bytes.len().to_le_bytes();
        self.length += (length.len() + bytes.len()) as u64;
        self.file.write_all(&length).and_then(|()| self.file.write_all(&bytes))
    }

    pub fn finish(self) -> io::Result<Stored> {
        Ok(Stored(Shared::new(self.file.into_inner()?)))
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
            match self.owners.get(&child.key) {
                Some(owner) if owner != tag => child.key = format!("{tag}.{}", child.key),
                None if self.owners.len() < MOST_OWNED_KEYS => {
                    _ = self.owners.insert(child.key.clone(), tag.to_owned())
                }
                _ => {}
            }
            fields.push(child.into_leaf());
        }
    }
}

impl Stored {
    pub fn items_at(&self, bytes: &Range<u64>) -> Items {
        let bytes = self.0.at(bytes.start).take(bytes.end - bytes.start);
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
