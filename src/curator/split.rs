use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use serde_json::json;

use super::dealer::Classifier;
use super::split_directory::SplitDirectory;
use super::{Curated, Curator};
use crate::curate::Split;
use crate::error::{Error, FileError};
use crate::io::read::{Batch, Reader, Row};
use crate::io::write::Writer;
use crate::kept::Added;
use crate::progress::Progress;
use crate::table::Heading;

const REJECTED: &str = "rejected";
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
    /// Writes each row to `NAME.csv` in a directory, by the name of its part, and bad rows to `rejected.csv`.
    ///
    /// The files appear together, with `split-manifest.json`. They replace an earlier split as a whole. The
    /// run is refused if that would lose rows, or if it would change a file that no split has written.
    pub fn split(
        &self,
        mut reader: Reader,
        split: &Split,
        names: &[&str],
        directory: impl AsRef<Path>,
        progress: &dyn Progress,
    ) -> Result<Curated, Error> {
        let path = directory.as_ref();
        check_names(names, split)
            .map_err(|cause| FileError::invalid(path.display(), None, cause))?;
        let files = names.iter().chain(&[REJECTED]).map(|name| format!("{name}.csv")).collect();
        let inputs = reader.paths();
        // An input that can't be read leaves no directory behind.
        reader.layouts()?;
        let directory = SplitDirectory::claim(path, files, &inputs, self.columns.is_empty())?;

        let counts = self.deal(reader, split, directory.writers()?, progress)?;
        let parts = serde_json::Map::from_iter(
            names.iter().zip(&split.weights).map(|(&name, &weight)| (name.into(), weight.into())),
        );
        let options = json!({ "seed": split.seed, "parts": parts, "by": self.by });
        directory.commit(counts.parts.iter().map(|part| part.rows).chain([counts.bad]), options)?;
        Ok(counts)
    }

    /// The lines of the rows that [`Curator::split`] would write to each part, and last those of the bad rows.
    pub fn split_lines(
        &self,
        reader: Reader,
        split: &Split,
        progress: &dyn Progress,
    ) -> Result<Vec<Vec<u64>>, Error> {
        let classifier = Classifier::new(self);
        let mut dealer = classifier.dealer(split, progress);
        let mut lines = vec![Vec::new(); split.part_count() + 1];
        let take = |batch: &Batch, classes| {
            for (lines, rows) in lines.iter_mut().zip(dealer.deal(batch, classes)) {
                lines.extend(rows.iter().map(|&row| batch.lines[row]));
            }
            Ok(())
        };
        reader.map_batches(progress, |batch, _| classifier.classify(batch), take)?;
        dealer.finish();
        Ok(lines)
    }

    /// The last of the writers is for bad rows, and is finished only if there are any.
    fn deal(
        &self,
        mut reader: Reader,
        split: &Split,
        mut writers: Vec<Writer>,
        progress: &dyn Progress,
    ) -> Result<Curated, Error> {
        let mut rejected = writers.pop().expect("there is a writer for bad rows");
        let columns = self.kept_columns(&mut reader, rejected.format(), Added::FOR_ROWS)?;
        let headings: Arc<[Heading]> = columns.headings().into();
        let output = rejected.begin(Arc::clone(&headings))?;
        for writer in &mut writers {
            writer.begin(Arc::clone(&headings))?;
        }
        let mut counts =
            Curated { parts: vec![Part::default(); writers.len()], ..Curated::default() };
        let mut difficulties = Difficulties::default();

        let classifier = Classifier::new(self);
        let mut dealer = classifier.dealer(split, progress);

        self.for_each_batch(
            reader,
            (&columns, &output),
            progress,
            |batch, _| classifier.classify(batch),
            |batch, classes, output| {
                let mut rows_by_part = dealer.deal(batch, classes);
                let bad_rows = rows_by_part.pop().unwrap_or_default();
                counts.bad += bad_rows.len() as u64;
                rejected.write_rows(output, &bad_rows)?;
                for (part, rows) in rows_by_part.iter().enumerate() {
                    difficulties.count(batch, rows, &mut counts.parts[part]);
                    writers[part].write_rows(output, rows)?;
                }
                Ok(())
            },
        )?;
        dealer.finish();
        counts.kept = counts.parts.iter().map(|part| part.rows).sum();
        writers
            .into_iter()
            .chain((counts.bad > 0).then_some(rejected))
            .try_for_each(Writer::finish)?;
        Ok(counts)
    }
}

fn check_names(names: &[&str], split: &Split) -> Result<(), String> {
    if names.len() != split.part_count() {
        return Err("a split needs one name for each weight".to_owned());
    }
    for (index, name) in names.iter().enumerate() {
        if name.is_empty()
            || !name.chars().all(|symbol| symbol.is_alphanumeric() || "-_".contains(symbol))
        {
            return Err(format!(
                "'{name}' can't name a part, which takes only letters, digits, - and _"
            ));
        }
        if name.eq_ignore_ascii_case(REJECTED) {
            return Err("rejected.csv is for bad rows, so no part can have that name".to_owned());
        }
        if names[..index].iter().any(|other| other.eq_ignore_ascii_case(name)) {
            return Err(format!("the part '{name}' is given twice"));
        }
    }
    Ok(())
}

/// The first few values of the `difficulty` column.
#[derive(Default)]
struct Difficulties(Vec<String>);

impl Difficulties {
    /// Adds the rows at some places in a batch to a part's counts.
    fn count(&mut self, batch: &Batch, rows: &[usize], part: &mut Part) {
        part.rows += rows.len() as u64;
        let mut names = batch.layout.columns.iter().map(|column| &column.name);
        if let Some(column) = names.position(|name| name.eq_ignore_ascii_case("difficulty")) {
            for &index in rows {
                *part.difficulties.entry(self.name_in(batch.row(index), column)).or_default() += 1;
            }
        }
    }

    /// A row's value, or `other` if that is not among the first few.
    fn name_in(&mut self, row: Row, column: usize) -> String {
        let value = row.record().text(column).into_owned();
        if self.0.len() < MOST_DIFFICULTIES && !self.0.contains(&value) {
            self.0.push(value.clone());
        }
        if self.0.contains(&value) { value } else { "other".to_owned() }
    }
}
