//! One bucket's file. Rows are appended to `NAME.csv.partial`, which becomes `NAME.csv` at the end.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Write};
use std::path::PathBuf;

use sha2::{Digest, Sha256};

use crate::board::{Alphabet, Grid, Notation, Shape};
use crate::error::{Fault, FileError};
use crate::io::write::Encoded;
use crate::words::hex;

const REMEDY: &str = "delete the file to have it made again";

pub struct BucketFile {
    finished: PathBuf,
    partial: PathBuf,
    /// The puzzles, the bytes and the hash of what is written.
    pub count: u64,
    bytes: u64,
    hash: Sha256,
}

impl BucketFile {
    pub fn new(path: PathBuf) -> BucketFile {
        let partial = path.with_extension("csv.partial");
        BucketFile { finished: path, partial, count: 0, bytes: 0, hash: Sha256::new() }
    }

    /// Takes in the whole lines that an earlier run wrote, as if this one had made them. `puzzles` is
    /// their board and column. If that run finished the file, it must still have its `sha256`.
    pub fn read_back(
        &mut self,
        puzzles: (Shape, usize),
        mut visit: impl FnMut(Grid),
        sha256: Option<&str>,
    ) -> Result<(), FileError> {
        let Some(path) =
            [&self.partial, &self.finished].into_iter().find(|path| path.exists()).cloned()
        else {
            return Ok(());
        };
        let read = File::open(&path)
            .map_err(Fault::from)
            .and_then(|file| self.read_lines(file, puzzles, &mut visit));
        read.map_err(|fault| fault.in_file(self.finished.display()))?;
        if path == self.partial {
            return Ok(());
        }
        if sha256.is_some_and(|sha256| sha256 != self.sha256()) {
            let cause = format!("the file has changed since it was made; {REMEDY}");
            return Err(FileError::invalid(path.display(), None, cause));
        }
        fs::rename(&self.finished, &self.partial).map_err(|error| self.error(error))
    }

    fn read_lines(
        &mut self,
        file: File,
        (shape, column): (Shape, usize),
        mut visit: impl FnMut(Grid),
    ) -> Result<(), Fault> {
        let notation = Notation { shape, alphabet: Alphabet::FromOne };
        let (mut file, mut line) = (BufReader::new(file), Vec::new());
        while file.read_until(b'\n', &mut line)? > 0 && line.ends_with(b"\n") {
            let is_header = self.bytes == 0;
            if !is_header {
                let puzzle =
                    notation.read(line.split(|&byte| byte == b',').nth(column).unwrap_or_default());
                let puzzle = puzzle
                    .map_err(|error| Fault::at(self.count + 2, format!("{error}; {REMEDY}")))?;
                visit(puzzle);
                self.count += 1;
            }
            self.hash.update(&line);
            self.bytes += line.len() as u64;
            line.clear();
        }
        Ok(())
    }

    /// Opens the partial file, cut to what has been taken in. A new one gets the header.
    pub fn open(&mut self, header: &[u8]) -> Result<File, FileError> {
        let header = if self.bytes == 0 { header } else { &[] };
        self.hash.update(header);
        let open = || {
            let mut file = File::options().append(true).create(true).open(&self.partial)?;
            file.set_len(self.bytes)?;
            file.write_all(header).map(|()| file)
        };
        open().map_err(|error| self.error(error))
    }

    pub fn append(&mut self, file: &mut File, rows: &Encoded) -> Result<(), FileError> {
        self.count += rows.table.len() as u64;
        self.hash.update(rows.text());
        file.write_all(rows.text()).map_err(|error| self.error(error))
    }

    pub fn close(&self, file: File) -> Result<(), FileError> {
        file.sync_all()
            .and_then(|()| fs::rename(&self.partial, &self.finished))
            .map_err(|error| self.error(error))
    }

    pub fn sha256(&self) -> String {
        hex(&self.hash.clone().finalize())
    }

    fn error(&self, error: io::Error) -> FileError {
        FileError::io(self.finished.display(), error)
    }
}
