//! A dataset in a directory, which a killed run can go on with. Its manifest is written first, marked
//! incomplete, and again at the end.

use std::path::Path;

use super::description::file_entry;
use super::file::BucketFile;
use super::rows::BucketRows;
use super::{Dataset, Manifest};
use crate::board::Grid;
use crate::engine::Job;
use crate::error::{Error, Fault};
use crate::generate::{Bucket, Shortfall};
use crate::io::write::{Encoded, Format, create_directory};
use crate::progress::Progress;
use crate::remedy::Remedy;
use crate::table::ColumnError;

impl Dataset {
    /// Writes a CSV file for each bucket to a directory, with `manifest.json`.
    ///
    /// It refuses a directory that holds another dataset, or part of this one.
    pub fn write_directory(
        &self,
        directory: impl AsRef<Path>,
        progress: &dyn Progress,
    ) -> Result<Vec<Shortfall>, Error> {
        if self.claim(directory.as_ref())?.is_some_and(|earlier| !earlier.is_complete()) {
            let fault =
                Fault::occupied("it holds part of this dataset").with_remedy(Remedy::Resume);
            return Err(fault.in_file(directory.as_ref().display()).into());
        }
        self.fill_directory(directory.as_ref(), None, progress)
    }

    /// The same, but it keeps the puzzles that an interrupted run has left in the directory.
    pub fn resume_directory(
        &self,
        directory: impl AsRef<Path>,
        progress: &dyn Progress,
    ) -> Result<Vec<Shortfall>, Error> {
        let earlier = self.claim(directory.as_ref())?;
        self.fill_directory(directory.as_ref(), earlier.as_ref(), progress)
    }

    /// Marks a directory as this dataset's. If it was so already, this returns its manifest.
    fn claim(&self, directory: &Path) -> Result<Option<Manifest>, Error> {
        self.columns.position("puzzle").ok_or(ColumnError::PuzzleMissing)?;
        let manifest = self.manifest();
        let earlier = manifest.check_directory(
            directory,
            Bucket::by_difficulty().chain(self.buckets()).map(file_name),
        )?;
        if earlier.is_none() {
            create_directory(directory)?;
            manifest.write(directory)?;
        }
        Ok(earlier)
    }

    fn fill_directory(
        &self,
        directory: &Path,
        resumed: Option<&Manifest>,
        progress: &dyn Progress,
    ) -> Result<Vec<Shortfall>, Error> {
        let mut output = Encoded::new(Some(Format::Csv), self.columns.headings().collect());
        let (mut generator, mut files, mut shortfalls) =
            (self.generator.clone(), Vec::new(), Vec::new());
        for (position, plan) in self.plans.iter().enumerate() {
            progress.begin_bucket(position);
            let name = file_name(plan.bucket());
            let mut file = BucketFile::new(directory.join(&name));
            let indices = self.indices(position);
            if let Some(earlier) = resumed {
                let solve = |puzzle: &Grid| {
                    generator
                        .engine
                        .run_one(Job::solve(), puzzle)
                        .solution()
                        .unwrap_or(puzzle)
                        .clone()
                };
                let remember = |puzzle: Grid| {
                    _ = generator.made.insert(plan.class_of(&puzzle, || solve(&puzzle)))
                };
                let puzzles = (plan.recipe.shape, self.columns.position("puzzle").unwrap_or(0));
                file.read_back(puzzles, remember, earlier.sha256_of(&name, self.counts[position]))?;
                progress.advance(file.count, 0);
            }
            let mut open = file.open(&output.header())?;
            let rest = indices.start + file.count..indices.end;
            let append = |output: &Encoded| file.append(&mut open, output).map_err(Error::from);
            let rows = BucketRows { dataset: self, plan, progress };
            shortfalls.extend(rows.stream(&mut generator, rest, &mut output, append)?);
            file.close(open)?;
            files.push(file_entry(&name, plan.bucket(), file.count, &file.sha256()));
        }
        let mut manifest = self.manifest();
        manifest.set("complete", shortfalls.is_empty());
        manifest.set("files", files);
        manifest.write(directory)?;
        Ok(shortfalls)
    }
}

fn file_name(bucket: Bucket) -> String {
    format!("{bucket}.csv")
}
