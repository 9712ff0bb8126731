use std::path::Path;
use std::sync::PoisonError;

use super::classify::{Class, Inexact};
use super::matches::Matches;
use super::{By, Curated, Curator};
use crate::board::equivalence::ClassSet;
use crate::files::error::Error;
use crate::files::read::{Batch, Layout, Reader, would_lose};
use crate::files::table::Verb;
use crate::files::write::Writer;
use crate::support::progress::Progress;

impl Curator {
    /// Has the next [`Curator::dedup`] also write a row for each that it drops as equivalent to another:
    /// `file`, `line`, `match_file`, `match_line` and `reason`. Call it before [`Curator::against`].
    pub fn matches(self, writer: Writer) -> Result<Curator, Error> {
        Ok(Curator { matches: Some(Matches::new(writer)?).into(), ..self })
    }

    /// Reads rows that [`Curator::dedup`] must not repeat, such as a training set.
    pub fn against(&mut self, reader: Reader, progress: &dyn Progress) -> Result<(), Error> {
        let (mut classes, mut matches) =
            (self.against.take().unwrap_or_default(), self.take_matches());
        let read =
            self.for_each_class(reader, (self.by, Inexact::Refuse), progress, |row, class| {
                classes.insert(class);
                matches.iter_mut().for_each(|matches| matches.remember(row, class));
            });
        (self.against, self.matches) = (Some(classes), matches.into());
        self.unread_against += read?;
        Ok(())
    }

    /// Writes the first row of each class of equivalent rows, and finishes the writer.
    pub fn dedup(
        &self,
        mut reader: Reader,
        mut writer: Writer,
        progress: &dyn Progress,
    ) -> Result<Curated, Error> {
        let columns = self.kept_columns(&mut reader, writer.format(), &[Verb::Curate], progress)?;
        let keeps_all = |layout: &Layout| {
            let is_bare = layout.columns.len() == layout.puzzle.len() && !layout.is_in_text;
            self.columns.is_empty() && (is_bare || !writer.holds_only_grids())
        };
        reader.guard_input(writer.path(), |it| (!keeps_all(it)).then_some("its other columns"))?;
        let overwritten = writer.path().filter(|_| reader.reads(writer.path())).map(Path::to_owned);
        let output = writer.begin(columns.headings().into())?;
        let mut filter = Filter::new(self, progress);
        self.for_each_batch(
            reader,
            (&columns, &output),
            progress,
            |batch, _| self.classes_to_compare(batch),
            |batch, classes, output| {
                Ok(writer.write_rows(output, &filter.first_rows(batch, classes)?)?)
            },
        )?;
        if let Some(path) = overwritten.filter(|_| filter.counts.bad > 0) {
            return Err(would_lose(path.display(), None, "its bad rows").into());
        }
        writer.finish()?;
        filter.finish()
    }

    /// The lines of the rows that [`Curator::dedup`] would write.
    pub fn distinct_lines(
        &self,
        reader: Reader,
        progress: &dyn Progress,
    ) -> Result<Vec<u64>, Error> {
        let (mut filter, mut lines) = (Filter::new(self, progress), Vec::new());
        let take = |batch: &Batch, classes| {
            lines.extend(filter.first_rows(batch, classes)?.iter().map(|&row| batch.lines[row]));
            Ok::<(), Error>(())
        };
        reader.map_batches(progress, |batch, _| self.classes_to_compare(batch), take)?;
        filter.finish().map(|_| lines)
    }

    fn classes_to_compare(&self, batch: &Batch) -> Result<Classes, Error> {
        let classify = |by| self.classify(batch, by, Inexact::Refuse);
        let differ = self.by.is_none() && self.against.is_some() && self.small_in(batch) == 0;
        let for_against = differ.then(|| classify(None)).transpose()?;
        Ok(Classes { for_repeats: classify(self.by.or(Some(By::Puzzle)))?, for_against })
    }

    fn take_matches(&self) -> Option<Matches> {
        self.matches.lock().unwrap_or_else(PoisonError::into_inner).take()
    }
}

/// The class of each row of a batch.
#[derive(Default)]
struct Classes {
    for_repeats: Vec<Class>,
    /// Those that are compared with the rows of `against`, if they are others.
    for_against: Option<Vec<Class>>,
}

/// Decides which rows are kept, in order.
struct Filter<'a> {
    curator: &'a Curator,
    seen: ClassSet,
    matches: Option<Matches>,
    counts: Curated,
    progress: &'a dyn Progress,
}

impl<'a> Filter<'a> {
    fn new(curator: &'a Curator, progress: &'a dyn Progress) -> Filter<'a> {
        let counts = Curated { unread_against: curator.unread_against, ..Curated::default() };
        Filter {
            curator,
            seen: ClassSet::default(),
            matches: curator.take_matches(),
            counts,
            progress,
        }
    }

    /// The places in a batch of the rows that are the first of their class.
    fn first_rows(&mut self, batch: &Batch, classes: Classes) -> Result<Vec<usize>, Error> {
        let Filter { curator, seen, matches, counts, progress } = self;
        let (against, mut first_rows) = (curator.against.as_ref(), Vec::new());
        counts.small += against.map_or(0, |_| curator.small_in(batch));
        for (index, (row, class)) in batch.rows().zip(classes.for_repeats).enumerate() {
            if let Ok(class) = *classes.for_against.as_ref().map_or(&class, |all| &all[index])
                && against.is_some_and(|against| against.contains(class))
            {
                counts.leaked += 1;
                matches.iter_mut().for_each(|matches| matches.add(row, class, "against"));
                continue;
            }
            match class {
                Ok(class) if !seen.insert(class) => {
                    counts.repeated += 1;
                    matches.iter_mut().for_each(|matches| matches.add(row, class, "repeated"));
                }
                Ok(class) => {
                    first_rows.push(index);
                    matches.iter_mut().for_each(|matches| matches.remember(row, class));
                }
                Err(note) => {
                    progress.warn(&row.left_out(note));
                    counts.bad += 1;
                }
            }
        }
        counts.kept += first_rows.len() as u64;
        matches.iter_mut().try_for_each(|matches| matches.write(batch.file()))?;
        Ok(first_rows)
    }

    fn finish(self) -> Result<Curated, Error> {
        self.matches.map(Matches::finish).transpose()?;
        Ok(self.counts)
    }
}
