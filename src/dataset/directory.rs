//! A dataset in a directory, which a killed run can go on with. Its manifest is written first, marked
//! incomplete, and again at the end.

use std::path::Path;

use serde_json::{Value, json};

use super::file::BucketFile;
use super::rows::BucketRows;
use super::{Dataset, Manifest};
use crate::error::{Error, Fault};
use crate::generate::{Bucket, Generator, Shortfall};
use crate::grading::Grade;
use crate::io::write::{Encoded, Format, create_directory};
use crate::progress::Progress;
use crate::rating::Rating;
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

    /// The manifest before any file is made.
    pub fn manifest(&self) -> Manifest {
        let (recipe, excluded) = (&self.plans[0].recipe, &self.generator.excluded);
        let exclude =
            json!({ "puzzles": excluded.puzzles, "digest": format!("{:032x}", excluded.sum) });
        // These are the options that decide the bytes. One that was not given is null.
        let options = json!({
            "count": self.count(),
            "start": self.indices.start,
            "difficulty": Vec::from_iter(self.buckets().iter().map(Bucket::to_string)),
            "box": format!("{}x{}", recipe.shape.box_rows(), recipe.shape.box_columns()),
            "clues": recipe.clues.map(|clues| clues.to_string()),
            "symmetry": recipe.symmetry,
            "hardest": recipe.hardest,
            "allow_equivalent": recipe.allow_equivalent,
            "exclude": excluded.classes.is_some().then_some(exclude),
            "columns": self.column_names(),
        });
        let mut manifest = Manifest::new();
        manifest.set("generator_version", Generator::VERSION);
        manifest.set("grade_version", Grade::VERSION);
        if self.columns.rating_column().is_some() {
            manifest.set("rating_version", Rating::VERSION);
        }
        manifest.set("seed", recipe.seed);
        manifest.set("options", options);
        manifest.set("complete", false);
        manifest.set("files", json!([]));
        manifest
    }

    fn count(&self) -> u64 {
        self.indices.end - self.indices.start
    }

    /// Marks a directory as this dataset's. If it was so already, this returns its manifest.
    fn claim(&self, directory: &Path) -> Result<Option<Manifest>, Error> {
        self.columns.position("puzzle").ok_or(ColumnError::PuzzleMissing)?;
        let manifest = self.manifest();
        let earlier =
            manifest.check_directory(directory, Bucket::by_difficulty().map(file_name))?;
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
            if let Some(earlier) = resumed {
                let puzzles = (plan.recipe.shape, self.columns.position("puzzle").unwrap_or(0));
                file.read_back(
                    puzzles,
                    &mut generator.made,
                    earlier.sha256_of(&name, self.count()),
                )?;
                progress.advance(file.count, 0);
            }
            let mut open = file.open(&output.header())?;
            let rest = self.indices.start + file.count..self.indices.end;
            let append = |output: &Encoded| file.append(&mut open, output).map_err(Error::from);
            let rows = BucketRows { dataset: self, plan, progress };
            shortfalls.extend(rows.stream(&mut generator, rest, &mut output, append)?);
            file.close(open)?;
            let difficulty = plan.bucket().to_string();
            files.push(json!({ "name": name, "difficulty": difficulty, "count": file.count, "sha256": file.sha256() }));
        }
        let mut manifest = self.manifest();
        manifest.set("complete", files.iter().all(|file| file["count"] == self.count()));
        manifest.set("files", Value::from(files));
        manifest.write(directory)?;
        Ok(shortfalls)
    }
}

fn file_name(bucket: Bucket) -> String {
    format!("{bucket}.csv")
}
