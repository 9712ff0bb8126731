//! The input's own columns, for the verbs that write them again.

use std::ops::Range;
use std::sync::Arc;

use crate::board::Grid;
use crate::error::FileError;
use crate::io::read::{Layout, Origin, Reader, Row, Wanted};
use crate::table::{ColumnError, Heading, Kind, Texts, Value, Values};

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
            let spans = [Some(&layout.puzzle), layout.solution.as_ref()].into_iter().flatten();
            for (heading, source) in self.headings.iter_mut().zip(sources) {
                let Some(column) = *source else { continue };
                let holds = |span: &&Range<usize>| {
                    span.contains(&column) || layout.nested.holder_of(span.start) == column
                };
                let Some(span) = spans.clone().find(holds) else { continue };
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

pub struct KeptRows<'a> {
    kept: &'a Kept,
    columns: Vec<&'a mut Texts>,
}

impl KeptRows<'_> {
    /// Adds a row's own values.
    pub fn push(&mut self, row: Row) -> Result<(), FileError> {
        // A puzzle that stood on several lines, or spread over one, has no column to keep.
        let layout = &row.batch.layout;
        let is_unnamed =
            layout.columns[layout.puzzle.start].name.is_empty() && layout.puzzle.len() == 1;
        let is_spread = is_unnamed
            && row.record().field(layout.puzzle.start).len() != layout.notation.shape.cell_count()
            && row.place_in_text(layout.puzzle.start, Wanted::Puzzle).is_none();
        let is_rewritten = is_spread || layout.origin == Origin::Numbers;
        self.push_with_grids(row, is_rewritten.then(|| row.puzzle().ok()).flatten().as_ref(), None)
    }

    /// The same with other grids in the place of the row's puzzle and solution.
    pub fn push_with_grids(
        &mut self,
        row: Row,
        puzzle: Option<&Grid>,
        solution: Option<&Grid>,
    ) -> Result<(), FileError> {
        if self.kept.is_only_puzzle {
            let puzzle = puzzle.cloned().or_else(|| row.puzzle().ok());
            self.columns[0].push_with(|text| {
                puzzle.iter().for_each(|it| Value::Grid(it.numbers()).write(text))
            });
            return Ok(());
        }
        let (layout, record) = (&row.batch.layout, row.record());
        let (width, known) = (record.used_width(), layout.columns.len());
        if width > known && row.position().is_ok() {
            return Err(row.error(format!(
                "the record has {width} fields and the start of the file has {known}, so the rest can't be kept. \
                 Name them in a header"
            )));
        }
        let canonical = self.kept.canonical.and_then(|_| row.puzzle().ok());
        let canonical = canonical
            .map(|puzzle| puzzle.canonical())
            .transpose()
            .map_err(|error| row.error(error))?;

        let new_grids = [
            puzzle.map(|grid| NewGrid { row, span: &layout.puzzle, grid, role: Wanted::Puzzle }),
            layout.solution.as_ref().zip(solution).map(|(span, grid)| NewGrid {
                row,
                span,
                grid,
                role: Wanted::Answer,
            }),
        ];
        let new_grids = new_grids.iter().flatten();
        let write = |column: usize, text: &mut Vec<u8>| {
            let is_inside = |new: &&NewGrid| layout.nested.holder_of(new.span.start) == column;
            match new_grids.clone().find(|new| new.span.contains(&column)) {
                Some(new) => new.write(column, text),
                None if new_grids.clone().any(|new| is_inside(&new)) => {
                    write_nested(record.field(column), new_grids.clone().filter(is_inside), text)
                }
                // What is too much in a malformed record stays with its last column.
                None if width > known && column + 1 == known => text
                    .extend(Vec::from_iter((column..width).map(|at| record.field(at))).join(&b' ')),
                None => text.extend_from_slice(record.field(column)),
            }
        };
        for (place, (texts, source)) in
            self.columns.iter_mut().zip(&self.kept.sources[row.batch.input]).enumerate()
        {
            texts.push_with(|text| match (source, &canonical) {
                (&Some(column), _) => write(column, text),
                (None, Some(form)) if self.kept.canonical == Some(place) => {
                    Value::Grid(form.numbers()).write(text)
                }
                (None, _) => {}
            });
            if let Some((values, place)) = source.and_then(|column| row.original(column)) {
                texts.push_original(values, place);
            }
        }
        Ok(())
    }
}

/// A grid that takes the place of a row's own.
struct NewGrid<'a> {
    row: Row<'a>,
    span: &'a Range<usize>,
    grid: &'a Grid,
    role: Wanted,
}

impl NewGrid<'_> {
    /// Appends what now stands in one of its columns. Text round the old grid stays.
    fn write(&self, column: usize, text: &mut Vec<u8>) {
        let (numbers, old) = (self.grid.numbers(), self.row.record().field(column));
        if self.span.len() > 1 {
            return Value::Integer(numbers[column - self.span.start].into()).write(text);
        }
        let place = self.row.place_in_text(column, self.role).unwrap_or(0..old.len());
        text.extend_from_slice(&old[..place.start]);
        let has_zeros_for_blanks = self.grid.shape().size() <= 9
            && place.len() == numbers.len()
            && old[place.clone()].contains(&b'0');
        if has_zeros_for_blanks {
            text.extend(numbers.iter().map(|number| b'0' + number));
        } else {
            Value::Grid(numbers).write(text);
        }
        text.extend_from_slice(&old[place.end..]);
    }
}

/// Appends a JSON value with new grids inside it.
fn write_nested<'a>(old: &[u8], grids: impl Iterator<Item = &'a NewGrid<'a>>, text: &mut Vec<u8>) {
    let mut value: serde_json::Value = serde_json::from_slice(old).unwrap_or_default();
    for new in grids {
        let path = new.row.batch.layout.nested.path_of(new.span.start);
        let pointer = path.and_then(|path| path.pointer_in(&value));
        if let Some(place) = pointer.and_then(|pointer| value.pointer_mut(&pointer)) {
            let mut field = Vec::new();
            new.write(new.span.start, &mut field);
            *place = String::from_utf8_lossy(&field).into();
        }
    }
    text.extend_from_slice(value.to_string().as_bytes());
}
