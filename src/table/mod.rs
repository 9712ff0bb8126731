//! Results as columns, on their way to a file or to another language.

mod columns;
mod facts;
mod selection;
mod values;

pub(crate) use columns::Verb;
pub(crate) use facts::{Advice, Facts, RowFacts};
pub use selection::ColumnError;
pub(crate) use selection::Selection;
pub(crate) use values::{Kind, Texts};
pub use values::{Value, Values};

use std::sync::Arc;

/// The name and type of a column.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Heading {
    pub name: String,
    pub kind: Kind,
}

impl Heading {
    pub fn new(name: impl Into<String>, kind: Kind) -> Heading {
        Heading { name: name.into(), kind }
    }
}

/// A batch of output rows, stored column by column.
#[derive(Clone, Debug)]
pub struct Table {
    pub(crate) headings: Arc<[Heading]>,
    pub(crate) columns: Vec<Values>,
}

impl Table {
    pub(crate) fn new(headings: Arc<[Heading]>) -> Table {
        Table { columns: vec![Values::default(); headings.len()], headings }
    }

    /// The number of rows.
    pub fn len(&self) -> usize {
        self.columns.first().map_or(0, Values::len)
    }

    /// Whether there are no rows.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Each column's name and values, in order.
    pub fn columns(&self) -> impl ExactSizeIterator<Item = (&str, &Values)> {
        self.headings.iter().map(|heading| heading.name.as_str()).zip(&self.columns)
    }

    /// The values of the column that has a name.
    pub fn column(&self, name: &str) -> Option<&Values> {
        self.columns().find_map(|(known, values)| (known == name).then_some(values))
    }
}
