//! The file that the racing programs read.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::bench::Corpus;

pub enum PuzzleFile {
    /// The corpus as the user has it.
    AsGiven(PathBuf),
    /// A copy that has a puzzle on each line, with `.` for a blank, and nothing else.
    Plain(NamedTempFile),
}

impl PuzzleFile {
    pub fn plain_copy_of(corpus: &Corpus) -> io::Result<PuzzleFile> {
        let mut file = BufWriter::new(NamedTempFile::with_suffix(".txt")?);
        corpus.iter().try_for_each(|puzzle| writeln!(file, "{puzzle}"))?;
        Ok(PuzzleFile::Plain(file.into_inner()?))
    }

    pub(super) fn path(&self) -> &Path {
        match self {
            PuzzleFile::AsGiven(path) => path,
            PuzzleFile::Plain(file) => file.path(),
        }
    }

    /// What to add to the news that a rival has failed on this file.
    pub(super) fn advice(&self, corpus: &Corpus) -> &'static str {
        let plain_length = corpus.count * (corpus.shape().cell_count() + 1);
        match self.path().metadata() {
            Ok(file) if file.len() == plain_length as u64 => "",
            _ => "; if it reads only a puzzle on each line, add --plain",
        }
    }
}
