use super::classify::Inexact;
use super::{Curated, Curator};
use crate::class::ClassSet;
use crate::error::Error;
use crate::io::read::Reader;
use crate::io::write::Writer;
use crate::kept::Added;
use crate::progress::Progress;

impl Curator {
    /// Reads rows that [`Curator::dedup`] must not repeat, such as those of a training set.
    pub fn against(&mut self, reader: Reader, progress: &dyn Progress) -> Result<(), Error> {
        let mut classes = self.against.take().unwrap_or_default();
        let read = self
            .for_each_class(reader, Inexact::Refuse, progress, |class| _ = classes.insert(class));
        self.against = Some(classes);
        read
    }

    /// Writes the first row of each class of equivalent rows, and finishes the writer.
    pub fn dedup(
        &self,
        mut reader: Reader,
        mut writer: Writer,
        progress: &dyn Progress,
    ) -> Result<Curated, Error> {
        let columns = self.kept_columns(&mut reader, writer.format(), Added::FOR_ROWS)?;
        let output = writer.begin(columns.headings().into())?;
        let (mut seen, mut counts) = (ClassSet::default(), Curated::default());
        let is_leaked =
            |class| self.against.as_ref().is_some_and(|against| against.contains(class));

        self.for_each_batch(
            reader,
            Inexact::Refuse,
            (&columns, &output),
            progress,
            |batch, classes, output| {
                let mut first_rows = Vec::new();
                for (index, (row, class)) in batch.rows().zip(classes).enumerate() {
                    match class {
                        Ok(class) if is_leaked(class) => counts.leaked += 1,
                        Ok(class) if !seen.insert(class) => counts.repeated += 1,
                        Ok(_) => first_rows.push(index),
                        Err(note) => {
                            progress.warn(&row.left_out(note));
                            counts.bad += 1;
                        }
                    }
                }
                counts.kept += first_rows.len() as u64;
                Ok(writer.write_rows(output, &first_rows)?)
            },
        )?;
        writer.finish()?;
        Ok(counts)
    }
}
