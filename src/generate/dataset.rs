//! A directory of generated puzzles, which a killed run can go on with. Its manifest is written first,
//! marked incomplete, and again at the end.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::bucket::Bucket;
use super::manifest::{FORMAT_VERSION, FileEntry, Manifest};
use super::{Generator, Plan, Shortfall};
use crate::columns::Column;
use crate::io::write::{create_directory, write_whole};
use crate::io::{Fault, FileError};
use crate::pipeline::Progress;

const MANIFEST: &str = "manifest.json";

pub struct Dataset {
    directory: PathBuf,
    manifest: Manifest,
    columns: Vec<Column>,
    /// The files that an earlier run ended, if this one resumes it.
    earlier: Option<Vec<FileEntry>>,
}

impl Dataset {
    /// The manifest that a directory holds.
    pub fn manifest_in(directory: &Path) -> Result<Option<Manifest>, FileError> {
        let path = directory.join(MANIFEST);
        let read = || match fs::read(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            bytes => {
                let foreign = |error| {
                    Fault::new(format!(
                        "this is not a manifest of format {FORMAT_VERSION}: {error}"
                    ))
                };
                match serde_json::from_slice::<Manifest>(&bytes?).map_err(foreign)? {
                    manifest if manifest.format_version == FORMAT_VERSION => Ok(Some(manifest)),
                    _ => Err(Fault::new("this manifest is from a later version of sudokumill")),
                }
            }
        };
        read().map_err(|fault| fault.in_file(path.display()))
    }

    /// Claims a directory, unless it holds another dataset.
    pub fn open(
        directory: &Path,
        manifest: Manifest,
        columns: &[Column],
        resume: bool,
    ) -> Result<Dataset, FileError> {
        let refuse = |cause: String| Err(Fault::new(cause).in_file(directory.display()));
        let earlier = Dataset::manifest_in(directory)?;
        match &earlier {
            Some(earlier) => {
                if let Some(difference) = earlier.difference(&manifest) {
                    return refuse(format!(
                        "it holds another dataset: {difference}. Choose another directory"
                    ));
                }
                if !earlier.complete && !resume {
                    return refuse(
                        "it holds part of this dataset; add --resume to go on".to_owned(),
                    );
                }
            }
            None => {
                if let Some(name) = Plan::names()
                    .map(|name| format!("{name}.csv"))
                    .find(|name| directory.join(name).exists())
                {
                    return refuse(format!(
                        "it holds {name} but no manifest. Choose another directory"
                    ));
                }
            }
        }
        create_directory(directory)?;
        let is_new = earlier.is_none();
        let earlier = earlier.filter(|_| resume).map(|earlier| earlier.files);
        let dataset = Dataset {
            directory: directory.to_owned(),
            manifest,
            columns: columns.to_vec(),
            earlier,
        };
        if is_new {
            dataset.write_manifest()?;
        }
        Ok(dataset)
    }

    /// Makes one bucket's file, or the rest of it.
    pub fn fill(
        &mut self,
        generator: &mut Generator,
        plan: &Plan,
        indices: Range<u64>,
        progress: &dyn Progress,
    ) -> Result<Option<Shortfall>, FileError> {
        let name = format!("{}.csv", plan.name());
        let mut bucket = Bucket::new(self.directory.join(&name), plan, &self.columns);
        let mut fill = || -> Result<Option<Shortfall>, Fault> {
            if let Some(earlier) = &self.earlier {
                let ended = earlier
                    .iter()
                    .find(|entry| entry.name == name && entry.count == self.manifest.options.count);
                bucket.read_back(&mut generator.made, ended.map(|entry| entry.sha256.as_str()))?;
                progress.advance(bucket.count, 0);
            }
            let mut file = bucket.reopen()?;
            let rest = indices.start + bucket.count..indices.end;
            let shortfall = generator
                .stream(plan, rest, progress, |puzzles| bucket.append(&mut file, puzzles))?;
            bucket.close(file)?;
            Ok(shortfall)
        };
        let shortfall =
            fill().map_err(|fault| fault.in_file(self.directory.join(&name).display()))?;
        let (difficulty, count, sha256) = (plan.name().to_owned(), bucket.count, bucket.sha256());
        self.manifest.files.push(FileEntry { name, difficulty, count, sha256 });
        Ok(shortfall)
    }

    /// Writes the manifest with the counts and sums of the files.
    pub fn finish(mut self) -> Result<(), FileError> {
        self.manifest.complete =
            self.manifest.files.iter().all(|entry| entry.count == self.manifest.options.count);
        self.write_manifest()
    }

    fn write_manifest(&self) -> Result<(), FileError> {
        write_whole(
            &self.directory.join(MANIFEST),
            format!("{:#}\n", serde_json::json!(self.manifest)).as_bytes(),
        )
    }
}
