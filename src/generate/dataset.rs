//! A directory of generated puzzles, which a killed run can go on with.
//!
//! The manifest is written first, marked incomplete. Rows are appended to `NAME.csv.partial`, which
//! becomes `NAME.csv` when its bucket ends. To resume, whole rows are kept and read back.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

pub use super::manifest::{Excluded, Manifest};
use super::manifest::{FORMAT_VERSION, FileEntry};
use super::{Generated, Generator, Plan, Shortfall};
use crate::board::{Alphabet, Notation};
use crate::class::Fingerprint;
use crate::columns::{Column, Facts};
use crate::io::write::{Format, Rows, create_directory, write_whole};
use crate::io::{Fault, FileError};
use crate::pipeline::Watcher;
use crate::verdict::Difficulty;

const MANIFEST: &str = "manifest.json";

/// Replaces `rows` with those of some puzzles.
pub fn encode(puzzles: &[Generated], plan: &Plan, columns: &[Column], rows: &mut Rows) {
    rows.clear();
    for made in puzzles {
        let id = format!("{}-{}-{}", plan.name(), plan.recipe.seed, made.index);
        let facts = Facts {
            id: &id,
            puzzle: Some(&made.puzzle),
            verdict: Some(&made.verdict),
            ..Facts::default()
        };
        columns.iter().for_each(|column| column.write(&facts, rows));
        rows.end_row();
    }
}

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
                let names =
                    Difficulty::ALL.iter().map(|difficulty| difficulty.name()).chain(["any"]);
                if let Some(name) = names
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
        watcher: &dyn Watcher,
    ) -> Result<Option<Shortfall>, FileError> {
        let name = format!("{}.csv", plan.name());
        let path = self.directory.join(&name);
        let mut bucket = Bucket {
            path: self.directory.join(format!("{name}.partial")),
            hash: Sha256::new(),
            count: 0,
            bytes: 0,
        };
        let mut fill = || -> Result<Option<Shortfall>, Fault> {
            let mut rows = Rows::new(
                Format::CSV,
                &self.columns.iter().map(|column| column.heading()).collect::<Vec<_>>(),
            );
            if let Some(earlier) = &self.earlier {
                let is_ended = path.exists() && !bucket.path.exists();
                let written = if is_ended { &path } else { &bucket.path }.clone();
                bucket.read_back(&written, generator, plan, &self.columns)?;
                watcher.advance(bucket.count, 0);
                let entry = earlier
                    .iter()
                    .find(|entry| entry.name == name && entry.count == indices.end - indices.start);
                if is_ended && entry.is_some_and(|entry| entry.sha256 != bucket.sha256()) {
                    return Err(Fault::new(
                        "the file has changed since it was made; delete it to have it made again",
                    ));
                }
                if is_ended && indices.start + bucket.count == indices.end {
                    return Ok(None);
                }
                if is_ended {
                    fs::rename(&path, &bucket.path)?;
                }
            }
            let mut file = File::options().append(true).create(true).open(&bucket.path)?;
            file.set_len(bucket.bytes)?;
            if bucket.bytes == 0 {
                bucket.append(&mut file, &rows.header(), 0)?;
            }
            let shortfall = generator.stream(
                plan,
                indices.start + bucket.count..indices.end,
                watcher,
                |puzzles| {
                    encode(puzzles, plan, &self.columns, &mut rows);
                    bucket.append(&mut file, rows.bytes(), puzzles.len())
                },
            )?;
            file.sync_all()?;
            fs::rename(&bucket.path, &path)?;
            Ok(shortfall)
        };
        let shortfall = fill().map_err(|fault| fault.in_file(path.display()))?;
        self.manifest.files.push(FileEntry {
            name,
            difficulty: plan.name().to_owned(),
            count: bucket.count,
            sha256: bucket.sha256(),
        });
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

/// The part of a file that is written.
struct Bucket {
    path: PathBuf,
    hash: Sha256,
    count: u64,
    bytes: u64,
}

impl Bucket {
    fn append(&mut self, file: &mut File, bytes: &[u8], rows: usize) -> io::Result<()> {
        self.add(bytes, rows);
        file.write_all(bytes)
    }

    fn add(&mut self, bytes: &[u8], rows: usize) {
        self.hash.update(bytes);
        self.bytes += bytes.len() as u64;
        self.count += rows as u64;
    }

    /// Takes in the whole lines of a file, if there is one, as if this run had made them.
    fn read_back(
        &mut self,
        path: &Path,
        generator: &mut Generator,
        plan: &Plan,
        columns: &[Column],
    ) -> Result<(), Fault> {
        if !path.exists() {
            return Ok(());
        }
        let notation = Notation { shape: plan.recipe.shape, alphabet: Alphabet::FromOne };
        let column = columns.iter().position(|&column| column == Column::Puzzle).unwrap_or(0);
        let (mut file, mut line) = (BufReader::new(File::open(path)?), Vec::new());
        while file.read_until(b'\n', &mut line)? > 0 && line.ends_with(b"\n") {
            let is_row = self.bytes > 0;
            if is_row {
                let puzzle =
                    notation.read(line.split(|&byte| byte == b',').nth(column).unwrap_or_default());
                let damaged = |error| {
                    Fault::at(
                        self.count + 2,
                        format!("{error}; delete the file to have it made again"),
                    )
                };
                generator.made.insert(Fingerprint::of(&puzzle.map_err(damaged)?));
            }
            self.add(&line, usize::from(is_row));
            line.clear();
        }
        Ok(())
    }

    fn sha256(&self) -> String {
        crate::io::hex(&self.hash.clone().finalize())
    }
}
