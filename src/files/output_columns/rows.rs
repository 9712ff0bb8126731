//! Filling the copied columns, a row at a time.

use super::OutputColumns;
use crate::board::Grid;
use crate::files::error::FileError;
use crate::files::read::{Batch, Row, Type};
use crate::files::table::{Heading, Kind, Value, Values};

impl OutputColumns {
    /// Replaces with some rows of a batch the values of the copied columns among `columns`, which has one for each heading.
    pub fn copy<'a>(
        &self,
        (batch, rows): (&Batch, impl Iterator<Item = Row<'a>>),
        columns: &mut [Values],
    ) -> Result<(), FileError> {
        if self.layouts.is_empty() {
            return Ok(());
        }
        self.clear(batch.input, columns);
        for row in rows {
            self.check_width(row)?;
            let is_restated = self.variant.is_some()
                && (batch.layout.adds_rules()
                    || self.copied(batch.input).all(|(place, source)| {
                        Some(place) != self.variant || source != batch.layout.terms.first().copied()
                    }));
            self.push_row(
                row,
                is_restated.then(|| row.puzzle().ok()).flatten().as_ref(),
                columns,
                |_, _| false,
            );
        }
        Ok(())
    }

    /// Empties the copied columns.
    pub fn clear(&self, input: usize, columns: &mut [Values]) {
        self.copied(input).for_each(|(place, _)| _ = columns[place].clear_for_texts());
    }

    /// Fails if a row has a field that no column is known to hold.
    pub fn check_width(&self, row: Row) -> Result<(), FileError> {
        let Some(known) = self.layouts.get(row.batch.input).map(|it| it.columns.len()) else {
            return Ok(());
        };
        let width = row.record().used_width();
        if width <= known || row.position().is_err() {
            return Ok(());
        }
        Err(row.error(match row.batch.layout.columns.get(width - 1) {
            Some(Heading { name, .. }) => format!(
                "the key '{name}' first appears here, and the input can't be read twice to find such keys. \
                 Give it in the first record too, if only as null"
            ),
            None => format!(
                "the record has {width} fields where others have {known}, so the rest can't be kept. \
                 Quote any field that holds the delimiter, or name them all in a header"
            ),
        }))
    }

    /// Adds a row to the copied columns. `rewrite` may append another value for one of the input's
    /// columns, and says whether it did. With a `puzzle`, the column `variant` is given its variant.
    pub fn push_row(
        &self,
        row: Row,
        puzzle: Option<&Grid>,
        columns: &mut [Values],
        rewrite: impl Fn(usize, &mut Vec<u8>) -> bool,
    ) {
        let variant =
            self.variant.zip(puzzle).map(|(place, puzzle)| (place, puzzle.variant_text()));
        for (place, source) in self.copied(row.batch.input) {
            let (texts, mut is_own) = (columns[place].texts_mut(), false);
            texts.push_with(|text| match (&variant, source) {
                (Some((at, terms)), _) if *at == place && !terms.is_empty() => {
                    text.extend_from_slice(terms.as_bytes())
                }
                (_, Some(column)) if !rewrite(column, text) => {
                    self.write_field(row, column, text);
                    is_own = true;
                }
                _ => {}
            });
            let Some(column) = source.filter(|_| is_own) else { continue };
            if let Some((values, place)) = row.original(column) {
                texts.push_original(values, place);
            }
            if row.record().field(column).of_type == Type::EmptyText
                && self.headings[place].kind == Kind::Text
            {
                texts.keep_last();
            }
        }
    }

    fn write_field(&self, row: Row, column: usize, text: &mut Vec<u8>) {
        let (layout, record) = (&row.batch.layout, row.record());
        let known = self.layouts[row.batch.input].columns.len();
        if column + 1 == known && record.used_width() > known && layout.is_plain_text() {
            // What is too much in a malformed record stays with its last column.
            let rest = (column..record.used_width()).map(|at| record.field(at).bytes);
            text.extend(Vec::from_iter(rest).join(&b' '));
        } else if let Some(puzzle) =
            (column == layout.puzzle.start).then(|| row.spread_puzzle()).flatten()
        {
            Value::Grid(puzzle.numbers()).write(text);
        } else {
            text.extend_from_slice(&record.field(column).written());
        }
    }
}
