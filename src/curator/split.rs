use std::collections::BTreeMap;
use std::sync::Arc;

use super::classify::Inexact;
use super::{Curated, Curator};
use crate::curate::Split;
use crate::error::Error;
use crate::io::read::{Reader, Row};
use crate::io::write::Writer;
use crate::progress::Progress;
use crate::table::Heading;

/// Beyond this many values, a `difficulty` column holds ratings and not buckets.
const MOST_DIFFICULTIES: usize = 12;

/// The rows that went to one part of a split.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Part {
    /// Their number.
    pub rows: u64,
    /// Their number for each value of the input's `difficulty` column, if it has one. Values after the
    /// first twelve are counted as `other`.
    pub difficulties: BTreeMap<String, u64>,
}

impl Curator {
    /// Writes each row to the writer of its part, and finishes those. Bad rows go to `rejected`, which
    /// is finished only if there are any.
    ///
    /// # Panics
    /// Unless there is one writer for each of the split's parts, and all have one format.
    pub fn split(
        &self,
        mut reader: Reader,
        split: &Split,
        mut writers: Vec<Writer>,
        mut rejected: Writer,
        progress: &dyn Progress,
    ) -> Result<Curated, Error> {
        assert_eq!(writers.len(), split.part_count(), "each part needs one writer");
        assert!(
            writers.iter().all(|writer| writer.format() == rejected.format()),
            "the formats differ"
        );
        let columns = self.kept_columns(&mut reader)?;
        let headings: Arc<[Heading]> = columns.headings().into();
        let output = rejected.begin(Arc::clone(&headings))?;
        for writer in &mut writers {
            writer.begin(Arc::clone(&headings))?;
        }
        let mut counts =
            Curated { parts: vec![Part::default(); writers.len()], ..Curated::default() };
        let mut difficulties = Difficulties::default();

        self.for_each_batch(
            reader,
            Inexact::Accept,
            (&columns, &output),
            progress,
            |batch, classes, output| {
                let (mut rows_by_part, mut bad_rows) =
                    (vec![Vec::new(); writers.len()], Vec::new());
                let column = batch
                    .layout
                    .columns
                    .iter()
                    .position(|column| column.name.eq_ignore_ascii_case("difficulty"));
                for (index, (row, class)) in batch.rows().zip(classes).enumerate() {
                    match class.map(|class| split.part_of(class)) {
                        Ok(part) => {
                            rows_by_part[part].push(index);
                            counts.parts[part]
                                .add(column.map(|column| difficulties.name_in(row, column)));
                        }
                        Err(note) => {
                            progress.warn(&row.left_out(note));
                            bad_rows.push(index);
                        }
                    }
                }
                counts.bad += bad_rows.len() as u64;
                rejected.write_rows(output, &bad_rows)?;
                for (writer, rows) in writers.iter_mut().zip(&rows_by_part) {
                    writer.write_rows(output, rows)?;
                }
                Ok(())
            },
        )?;
        counts.kept = counts.parts.iter().map(|part| part.rows).sum();
        writers
            .into_iter()
            .chain((counts.bad > 0).then_some(rejected))
            .try_for_each(Writer::finish)?;
        Ok(counts)
    }
}

impl Part {
    fn add(&mut self, difficulty: Option<String>) {
        self.rows += 1;
        if let Some(name) = difficulty {
            *self.difficulties.entry(name).or_default() += 1;
        }
    }
}

/// The first few values of the `difficulty` column.
#[derive(Default)]
struct Difficulties(Vec<String>);

impl Difficulties {
    /// A row's value, or `other` if that is not among the first few.
    fn name_in(&mut self, row: Row, column: usize) -> String {
        let value = row.record().text(column).into_owned();
        if self.0.len() < MOST_DIFFICULTIES && !self.0.contains(&value) {
            self.0.push(value.clone());
        }
        if self.0.contains(&value) { value } else { "other".to_owned() }
    }
}
