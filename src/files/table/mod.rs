//! Results as columns, on their way to a file or to another language.

mod columns;
mod facts;
mod fill;
mod original;
mod selection;
mod values;
mod verb;

pub(crate) use columns::Column;
pub(crate) use facts::{Advice, Facts, Lesson, RowFacts};
pub(crate) use original::{OriginalType, OriginalValues};
pub use selection::ColumnError;
pub(crate) use selection::Selection;
pub(crate) use values::{Kind, Storage, Texts};
pub use values::{Value, Values};
pub use verb::Verb;

use std::sync::Arc;

use crate::board::Notation;

/// The name and type of a column.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Heading {
    pub name: String,
    pub kind: Kind,
    pub original: Option<OriginalType>,
    /// In a column of grids, how those that are kept as text are written.
    pub grids: Option<Notation>,
    /// Whether JSON leaves its key out where it has no value.
    pub is_optional: bool,
    /// Whether the library makes its values, so that they need no check.
    pub is_computed: bool,
}

impl Heading {
    pub fn new(name: impl Into<String>, kind: Kind) -> Heading {
        Heading {
            name: name.into(),
            kind,
            original: None,
            grids: None,
            is_optional: false,
            is_computed: false,
        }
    }

    pub fn of_grids(name: impl Into<String>, notation: Notation) -> Heading {
        Heading { grids: Some(notation), ..Heading::new(name, Kind::Text) }
    }

    #[cfg_attr(not(feature = "parquet"), expect(unused_mut))]
    pub fn renamed(&self, name: &str) -> Heading {
        let mut renamed = Heading { name: name.to_owned(), ..self.clone() };
        #[cfg(feature = "parquet")]
        if let Some(field) = &mut renamed.original {
            *field = Arc::new(field.as_ref().clone().with_name(name));
        }
        renamed
    }

    /// The type of the library's own column of this name, which may have been kept as `input_NAME`.
    pub fn own_kind(&self) -> Option<Kind> {
        let column = Column::named(self.name.trim_start_matches("input_"));
        // Users' own columns often have these names, or that of our traces.
        let kind = column
            .filter(|it| !["sample", "level", "answers", "prompt"].contains(&it.name))
            .map(|column| column.heading().kind);
        kind.filter(|&kind| kind != Kind::Json)
    }

    /// Lets the column be missing from some inputs.
    pub fn allow_nulls(&mut self) {
        #[cfg(feature = "parquet")]
        if let Some(field) = &mut self.original {
            Arc::make_mut(field).set_nullable(true);
        }
    }

    /// Takes in the column of the same name from another input. Integers give way to reals, and
    /// other types that differ to text.
    pub fn merge(&mut self, other: &Heading) {
        let mut other = other.clone();
        if self.original != other.original {
            self.allow_nulls();
            other.allow_nulls();
        }
        if self.original != other.original {
            self.original = None;
        }
        if self.grids != other.grids {
            self.grids = None;
        }
        self.kind = match (self.kind, other.kind) {
            (own, other) if own == other => own,
            (Kind::Integer | Kind::Real, Kind::Integer | Kind::Real) => Kind::Real,
            (Kind::Integer | Kind::LargeInteger, Kind::Integer | Kind::LargeInteger) => {
                Kind::LargeInteger
            }
            _ => Kind::Text,
        };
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

    /// Whether the library's own column of this name holds grids.
    pub fn is_column_of_grids(name: &str) -> bool {
        Column::names_of_grids().any(|known| known == name)
    }

    /// The number of rows.
    pub fn len(&self) -> usize {
        self.columns.first().map_or(0, Values::len)
    }

    /// Whether there are no rows.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// About how many bytes the rows take.
    #[cfg(feature = "parquet")]
    pub(crate) fn size(&self) -> usize {
        self.columns.iter().map(Values::size).sum()
    }

    /// One row's part of that.
    #[cfg(feature = "parquet")]
    pub(crate) fn size_of_row(&self, row: usize) -> usize {
        self.columns.iter().map(|values| values.size_of_row(row)).sum()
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
