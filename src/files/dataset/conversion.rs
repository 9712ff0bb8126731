//! A bucket's file in another format. It grows as CSV, which can be resumed, and is converted at the end.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;

use super::Dataset;
use crate::board::{Alphabet, Notation};
use crate::files::error::{Error, FileError};
use crate::files::read::{InputOptions, Reader, Source};
use crate::files::table::Heading;
use crate::files::write::Writer;
use crate::support::pipeline::LARGEST_BATCH;
use crate::support::progress::{Cancelled, Progress};

impl Dataset {
    /// Writes the rows of a CSV file that this dataset made, in which no field is quoted, to another file.
    pub(super) fn convert(
        &self,
        csv: &Path,
        path: &Path,
        progress: &dyn Progress,
    ) -> Result<(), Error> {
        let notation = Notation::of(self.plans[0].recipe.shape);
        let of_board =
            |heading: Heading| Heading { grids: heading.grids.and(Some(notation)), ..heading };
        let mut writer = Writer::create(path)?;
        let mut output = writer.begin(self.columns.headings().map(of_board).collect())?;

        let unreadable = |error| FileError::io(csv.display(), error);
        let mut lines =
            BufReader::new(File::open(csv).map_err(unreadable)?).lines().skip(1).peekable();
        while lines.peek().is_some() {
            Cancelled::check(progress)?;
            let columns = output.table.columns.iter_mut().map(|values| values.clear_for_texts());
            let mut columns = Vec::from_iter(columns);
            for line in lines.by_ref().take(LARGEST_BATCH) {
                let line = line.map_err(unreadable)?;
                let mut fields = line.split(',');
                for column in &mut columns {
                    column.push_with(|text| {
                        text.extend_from_slice(fields.next().unwrap_or("").as_bytes())
                    });
                }
            }
            output.encode();
            writer.write_encoded(&output)?;
        }
        Ok(writer.finish()?)
    }

    /// The reader of one of this dataset's finished files.
    pub(super) fn reader_of(&self, path: &Path) -> Result<Reader, FileError> {
        let options = InputOptions::default().column("puzzle").shape(self.plans[0].recipe.shape);
        Reader::new([Source::file(path)], options.alphabet(Alphabet::FromOne))
    }
}
