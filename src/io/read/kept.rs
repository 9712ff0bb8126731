//! The input's own columns, for the verbs that write them again.

use std::sync::Arc;

use super::{Layout, Row};
use crate::board::Grid;
use crate::io::write::{Rows, Values};
use crate::io::{Fault, FileError, Heading, Kind};

/// The columns of all inputs, matched by name.
#[derive(Clone, Debug, Default)]
pub struct Kept {
    headings: Vec<Heading>,
    /// For each input, which of its columns goes under each heading.
    sources: Vec<Vec<Option<usize>>>,
    /// The heading under which the puzzle's minlex form goes.
    canonical: Option<usize>,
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

    /// Only the named columns, in that order, or all if none is named. `canonical` is always on offer.
    pub fn select(self, names: &[String]) -> Result<Kept, Fault> {
        if names.is_empty() {
            return Ok(self);
        }
        let find =
            |name: &String| match self.headings.iter().position(|heading| heading.name == *name) {
                None if name != "canonical" => {
                    Err(Fault::new(format!("the input has no column '{name}'")))
                }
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
        })
    }

    pub fn headings(&self) -> &[Heading] {
        &self.headings
    }

    /// Writes a row's own values, one for each heading.
    pub fn write(&self, row: Row, rows: &mut Rows) -> Result<(), FileError> {
        // A puzzle that stood on several lines, or spread over one, has no column to keep.
        let layout = row.batch.layout();
        let is_spread =
            layout.columns[layout.puzzle.start].name.is_empty() && layout.puzzle.len() == 1;
        let puzzle = row.puzzle().ok().filter(|puzzle| {
            is_spread && row.field(layout.puzzle.start).len() != puzzle.numbers().len()
        });
        self.write_with(row, puzzle, None, rows)
    }

    /// The same with other grids in the place of the row's puzzle and solution.
    pub fn write_with(
        &self,
        row: Row,
        puzzle: Option<&Grid>,
        solution: Option<&Grid>,
        rows: &mut Rows,
    ) -> Result<(), FileError> {
        let (layout, width) = (row.batch.layout(), row.record.used_width());
        let known = layout.columns.len();
        if width > known && row.puzzle().is_ok() {
            let cause = format!(
                "the record has {width} fields and the start of the file has {known}, so the rest can't be kept. \
                 Name them in a header"
            );
            return Err(row.batch.error_at(row.line(), cause));
        }
        let grids = [Some(&layout.puzzle).zip(puzzle), layout.solution.as_ref().zip(solution)];
        for (place, &source) in self.sources[row.batch.input].iter().enumerate() {
            let Some(column) = source else {
                match row.puzzle().ok().filter(|_| self.canonical == Some(place)) {
                    Some(puzzle) => {
                        rows.grid(&puzzle.canonical().map_err(|error| row.batch.error(error))?)
                    }
                    None => rows.empty(),
                }
                continue;
            };
            match grids.into_iter().flatten().find(|(span, _)| span.contains(&column)) {
                Some((span, grid)) if span.len() > 1 => {
                    rows.integer(grid.numbers()[column - span.start].into())
                }
                Some((_, grid)) if has_zeros_for_blanks(row.field(column), layout) => {
                    rows.text(grid.to_string().replace('.', "0").as_bytes())
                }
                Some((_, grid)) => rows.grid(grid),
                // What is too much in a malformed record stays with its last column.
                None if width > known && column + 1 == known => {
                    rows.text(
                        &(column..width)
                            .map(|column| row.field(column))
                            .collect::<Vec<_>>()
                            .join(&b' '),
                    );
                }
                None => rows.text(row.field(column)),
            }
        }
        Ok(())
    }
}

fn has_zeros_for_blanks(field: &[u8], layout: &Layout) -> bool {
    layout.notation.shape.size() <= 9
        && field.len() == layout.notation.shape.cell_count()
        && field.contains(&b'0')
}
