//! The input's own columns, for the verbs that write them again.

mod new_grids;
mod rows;

use std::ops::Range;
use std::sync::Arc;

use self::rows::KeptRows;
use crate::io::read::{Layout, Reader};
use crate::table::{ColumnError, Heading, Kind, Values};

/// The columns of all inputs, matched by name.
#[derive(Clone, Debug, Default)]
pub struct Kept {
    headings: Vec<Heading>,
    /// For each input, which of its columns goes under each heading.
    sources: Vec<Vec<Option<usize>>>,
    /// The heading under which the puzzle's minlex form goes.
    canonical: Option<usize>,
    /// Whether the one heading is for the puzzle as we write it, however the input had it.
    is_only_puzzle: bool,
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

    /// None of the input's columns, but the puzzle on one line.
    pub fn only_puzzle(layouts: &[Arc<Layout>]) -> Kept {
        let (headings, sources) =
            (vec![Heading::new("puzzle", Kind::Text)], vec![vec![None]; layouts.len()]);
        Kept { headings, sources, canonical: None, is_only_puzzle: true }
    }

    fn new(layouts: &[Arc<Layout>], name: impl Fn(&Layout, usize) -> Option<String>) -> Kept {
        let mut kept = Kept::default();
        for layout in layouts {
            let mut sources: Vec<Option<usize>> = vec![None; kept.headings.len()];
            for (column, heading) in layout.columns.iter().enumerate() {
                let heading = &Heading { grids: layout.notation_of(column), ..heading.clone() };
                let is_own = !layout.nested.columns().contains(&column);
                let Some(mut name) = name(layout, column).filter(|_| is_own) else { continue };
                let place_of = |name: &str, kept: &Kept| {
                    kept.headings.iter().position(|heading| heading.name == name)
                };
                while place_of(&name, &kept).is_some_and(|place| sources[place].is_some()) {
                    name = format!("{name}_{}", column + 1);
                }
                match place_of(&name, &kept) {
                    Some(place) => {
                        sources[place] = Some(column);
                        kept.headings[place].merge(heading);
                    }
                    None => {
                        sources.push(Some(column));
                        kept.headings.push(Heading { name, ..heading.clone() });
                    }
                }
            }
            kept.sources.push(sources);
        }
        for sources in &mut kept.sources {
            sources.resize(kept.headings.len(), None);
            let missing = kept.headings.iter_mut().zip(sources).filter(|(_, it)| it.is_none());
            missing.for_each(|(heading, _)| heading.allow_nulls());
        }
        kept
    }

    /// Only the named columns, in that order, or all if none is named. `canonical` is always on offer.
    pub fn select(self, names: &[String]) -> Result<Kept, ColumnError> {
        if names.is_empty() {
            return Ok(self);
        }
        let find =
            |name: &String| match self.headings.iter().position(|heading| heading.name == *name) {
                None if name != "canonical" => Err(ColumnError::NotInInput(name.clone())),
                place => Ok(place),
            };
        let places = names.iter().map(find).collect::<Result<Vec<_>, _>>()?;
        let heading = |place: &Option<usize>| {
            place
                .map_or(Heading::new("canonical", Kind::Text), |place| self.headings[place].clone())
        };
        let pick =
            |sources: &Vec<Option<usize>>| places.iter().map(|&place| sources[place?]).collect();
        let canonical = places.iter().position(Option::is_none);
        Ok(Kept {
            headings: places.iter().map(heading).collect(),
            sources: self.sources.iter().map(pick).collect(),
            canonical,
            is_only_puzzle: false,
        })
    }

    pub fn headings(&self) -> &[Heading] {
        &self.headings
    }

    /// Tells a reader that these columns are needed.
    pub fn ask_of(self, reader: &mut Reader) -> Kept {
        reader.keep(self.sources.iter().map(|it| it.iter().flatten().copied().collect()).collect());
        self
    }

    /// Marks the columns that hold grids, for a run that writes other grids in their place.
    pub fn with_new_grids(mut self, layouts: &[Arc<Layout>]) -> Kept {
        for (layout, sources) in layouts.iter().zip(&self.sources) {
            let texts = layout.texts_with_grids.iter().map(|&column| column..column + 1);
            let spans = [Some(&layout.puzzle), layout.solution.as_ref()].into_iter().flatten();
            let spans = Vec::from_iter(spans.cloned().chain(texts));
            for (heading, source) in self.headings.iter_mut().zip(sources) {
                let Some(column) = *source else { continue };
                let holds = |span: &&Range<usize>| {
                    span.contains(&column) || layout.nested.holder_of(span.start) == column
                };
                let Some(span) = spans.iter().find(holds) else { continue };
                heading.original = None;
                heading.kind = match heading.kind {
                    Kind::Text if span.len() > 1 => Kind::Cell,
                    Kind::Json if span.contains(&column) => Kind::Text,
                    kind => kind,
                };
            }
        }
        self
    }

    /// Empties some columns, one for each heading, and returns what fills them.
    pub fn refill<'a>(&'a self, columns: &'a mut [Values]) -> KeptRows<'a> {
        KeptRows { kept: self, columns: columns.iter_mut().map(Values::clear_for_texts).collect() }
    }
}
