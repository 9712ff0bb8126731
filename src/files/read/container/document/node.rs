//! A value of a document. A plain value is kept as it was written, with its type.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::files::read::grid::Content;
use crate::files::read::records::{Field, Type, text_of, with_distinct_keys};

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Node {
    pub line: u64,
    /// The node's key or tag. An item of a list has none.
    pub key: String,
    pub body: Body,
    /// The first puzzle in it or, with none, the first full grid, or else an attempt at a grid.
    #[serde(skip)]
    pub holds: Content,
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Body {
    /// A plain value, or a list that has no records in it.
    Leaf(Type, String),
    List(Vec<Node>),
    /// In XML, several children may have one key.
    Keyed(Vec<Node>),
}

impl Default for Body {
    fn default() -> Body {
        Body::Leaf(Type::Text, String::new())
    }
}

impl Body {
    pub fn of_text(text: impl Into<String>) -> Body {
        let text = text.into();
        Body::Leaf(if text.is_empty() { Type::EmptyText } else { Type::Text }, text)
    }
}

impl Node {
    /// A node that is not searched for grids.
    pub fn of(key: impl Into<String>, body: Body) -> Node {
        Node { key: key.into(), body, ..Node::default() }
    }

    pub fn children(&self) -> &[Node] {
        if let Body::List(children) | Body::Keyed(children) = &self.body { children } else { &[] }
    }

    pub fn is_leaf(&self) -> bool {
        matches!(self.body, Body::Leaf(..))
    }

    pub fn is_null(&self) -> bool {
        matches!(&self.body, Body::Leaf(Type::Text, text) if text.is_empty())
    }

    /// Its text, if it is a string that is not empty.
    pub fn as_string(&self) -> Option<&str> {
        if let Body::Leaf(Type::Text, text) = &self.body {
            Some(&**text).filter(|it| !it.is_empty())
        } else {
            None
        }
    }

    /// Its children, or the items of a list that is a leaf. A plain value has none.
    pub fn parts(&self) -> Option<Cow<'_, [Node]>> {
        let Body::Leaf(of_type, text) = &self.body else { return Some(self.children().into()) };
        let items: Vec<Value> =
            (*of_type == Type::Json).then(|| serde_json::from_str(text).ok())??;
        let leaf = |item| Node::of("", Body::Leaf(Type::of(item), text_of(item).into_owned()));
        Some(items.iter().map(leaf).collect())
    }

    /// The text of the field that it would be.
    pub fn text(&self) -> Cow<'_, str> {
        match &self.body {
            Body::Leaf(_, text) => text.into(),
            Body::List(items) => list_as_json(items).into(),
            Body::Keyed(members) => {
                let member = |(key, member): (Cow<str>, &Node)| {
                    format!("{}:{}", Value::from(key), member.json())
                };
                format!(
                    "{{{}}}",
                    Vec::from_iter(
                        with_distinct_keys(members.iter().map(|it| (&*it.key, it))).map(member)
                    )
                    .join(",")
                )
                .into()
            }
        }
    }

    fn json(&self) -> Cow<'_, str> {
        match &self.body {
            _ if self.is_null() => "null".into(),
            Body::Leaf(Type::Text | Type::EmptyText, text) => {
                Value::from(&**text).to_string().into()
            }
            _ => self.text(),
        }
    }

    /// The same node, with any children as JSON.
    pub fn into_leaf(self) -> Node {
        if self.is_leaf() {
            self
        } else {
            Node { body: Body::Leaf(Type::Json, self.text().into_owned()), ..self }
        }
    }

    /// The value of a leaf.
    pub fn field(&self) -> Field<'_> {
        let Body::Leaf(of_type, text) = &self.body else { unreachable!("rows are made of leaves") };
        Field { of_type: *of_type, bytes: text.as_bytes() }
    }
}

pub fn list_as_json(items: &[Node]) -> String {
    format!("[{}]", Vec::from_iter(items.iter().map(Node::json)).join(","))
}
