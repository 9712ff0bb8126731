//! The input's own columns, for the verbs that write them again.

use std::sync::Arc;

use super::{Layout, Row};
use crate::io::write::Rows;
use crate::io::{FileError, Heading, Kind};

/// The columns of all inputs, matched by name.
#[derive(Clone, Debug, Default)]
pub struct Kept {
    headings: Vec<Heading>,
    /// For each input, which of its columns goes under each heading.
    sources: Vec<Vec<Option<usize>>>,
}

impl Kept {
    /// Every column but the puzzle, as `input_NAME`.
    pub fn beside_puzzle(layouts: &[Arc<Layout>]) -> Kept {
        Kept::new(layouts, |layout, column| {
            (!layout.puzzle.contains(&column)).then(|| match layout.columns[column].name.as_str() {
                "" => format!("input_{}", column + 1),
                name => format!("input_{name}"),
            })
        })
    }

    /// Every column under its own name. One without gets a name that the reader knows again.
    pub fn all(layouts: &[Arc<Layout>]) -> Kept {
        Kept::new(layouts, |layout, column| {
            let role = [("puzzle", Some(&layout.puzzle)), ("solution", layout.solution.as_ref())]
                .into_iter()
                .find_map(|(role, span)| Some((role, span.filter(|span| span.contains(&column))?)));
            Some(match (layout.columns[column].name.as_str(), role) {
                ("", Some((role, span))) if span.len() == 1 => role.to_owned(),
                ("", Some((role, span))) => format!("{role}_{}", column - span.start + 1),
                ("", None) => format!("input_{}", column + 1),
                (name, _) => name.to_owned(),
            })
        })
    }

    fn new(layouts: &[Arc<Layout>], name: impl Fn(&Layout, usize) -> Option<String>) -> Kept {
        let mut kept = Kept::default();
        for layout in layouts {
            let mut sources: Vec<Option<usize>> = vec![None; kept.headings.len()];
            for (column, heading) in layout.columns.iter().enumerate() {
                let Some(mut name) = name(layout, column) else { continue };
                let place_of = |name: &str, kept: &Kept| {
                    kept.headings.iter().position(|heading| heading.name == name)
                };
                while place_of(&name, &kept).is_some_and(|place| sources[place].is_some()) {
                    name = format!("{name}_{}", column + 1);
                }
                match place_of(&name, &kept) {
                    Some(place) => {
                        sources[place] = Some(column);
                        if kept.headings[place].kind != heading.kind {
                            kept.headings[place].kind = Kind::Text;
                        }
                    }
                    None => {
                        sources.push(Some(column));
                        kept.headings.push(Heading::new(name, heading.kind));
                    }
                }
            }
            kept.sources.push(sources);
        }
        kept.sources.iter_mut().for_each(|sources| sources.resize(kept.headings.len(), None));
        kept
    }

    pub fn headings(&self) -> &[Heading] {
        &self.headings
    }

    /// Writes a row's own values, one for each heading.
    pub fn write(&self, row: Row, rows: &mut Rows) -> Result<(), FileError> {
        self.columns_of(row)?
            .iter()
            .for_each(|column| rows.text(column.map_or(b"", |column| row.field(column))));
        Ok(())
    }

    /// For each heading, the row's column that goes under it. Fails if the row has more than its file.
    pub fn columns_of(&self, row: Row) -> Result<&[Option<usize>], FileError> {
        let (width, known) = (row.record.used_width(), row.batch.layout().columns.len());
        if width > known {
            let cause = format!(
                "the record has {width} fields and the start of the file has {known}, so the rest can't be kept. \
                 Name them in the first row"
            );
            return Err(row.batch.error_at(row.line(), &cause));
        }
        Ok(&self.sources[row.batch.input])
    }
}
