//! One difficulty's file. Rows are appended to `NAME.csv.partial`, which becomes `NAME.csv` at the end.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Write};
use std::path::PathBuf;

use sha2::{Digest, Sha256};

use super::{Generated, Plan, encode};
use crate::board::{Alphabet, Notation};
use crate::class::{ClassSet, Fingerprint};
use crate::columns::Column;
use crate::io::write::{Format, Rows};
use crate::io::{Fault, hex};

pub struct Bucket<'a> {
    ended: PathBuf,
    partial: PathBuf,
    plan: &'a Plan,
    columns: &'a [Column],
    rows: Rows,
    /// The puzzles, the bytes and the hash of what is written.
    pub count: u64,
    bytes: u64,
    hash: Sha256,
}

impl<'a> Bucket<'a> {
    pub fn new(path: PathBuf, plan: &'a Plan, columns: &'a [Column]) -> Bucket<'a> {
        let rows = Rows::new(Format::CSV, &Column::headings(columns));
        Bucket {
            partial: path.with_extension("csv.partial"),
            ended: path,
            plan,
            columns,
            rows,
            count: 0,
            bytes: 0,
            hash: Sha256::new(),
        }
    }

    /// Takes in the whole lines that an earlier run wrote, as if this one had made them. If that run
    /// finished the file, it must still have its `sha256`.
    pub fn read_back(&mut self, made: &mut ClassSet, sha256: Option<&str>) -> Result<(), Fault> {
        const REMEDY: &str = "delete the file to have it made again";
        let Some(path) = [&self.partial, &self.ended].into_iter().find(|path| path.exists()) else {
            return Ok(());
        };
        let is_ended = *path == self.ended;
        let notation = Notation { shape: self.plan.recipe.shape, alphabet: Alphabet::FromOne };
        let column = self.columns.iter().position(|&column| column == Column::Puzzle).unwrap_or(0);
        let (mut file, mut line) = (BufReader::new(File::open(path)?), Vec::new());
        while file.read_until(b'\n', &mut line)? > 0 && line.ends_with(b"\n") {
            if self.bytes > 0 {
                let puzzle =
                    notation.read(line.split(|&byte| byte == b',').nth(column).unwrap_or_default());
                made.insert(Fingerprint::of(
                    &puzzle
                        .map_err(|error| Fault::at(self.count + 2, format!("{error}; {REMEDY}")))?,
                ));
                self.count += 1;
            }
            self.hash.update(&line);
            self.bytes += line.len() as u64;
            line.clear();
        }
        if is_ended && sha256.is_some_and(|sha256| sha256 != self.sha256()) {
            return Err(Fault::new(format!("the file has changed since it was made; {REMEDY}")));
        }
        if is_ended {
            fs::rename(&self.ended, &self.partial)?;
        }
        Ok(())
    }

    /// Opens the partial file, cut to what has been taken in.
    pub fn reopen(&mut self) -> io::Result<File> {
        let mut file = File::options().append(true).create(true).open(&self.partial)?;
        file.set_len(self.bytes)?;
        if self.bytes == 0 {
            let header = self.rows.header();
            self.hash.update(&header);
            file.write_all(&header)?;
        }
        Ok(file)
    }

    pub fn append(&mut self, file: &mut File, puzzles: &[Generated]) -> io::Result<()> {
        self.rows.clear();
        encode(puzzles, self.plan, self.columns, &mut self.rows);
        self.count += puzzles.len() as u64;
        self.hash.update(self.rows.bytes());
        file.write_all(self.rows.bytes())
    }

    pub fn close(&self, file: File) -> io::Result<()> {
        file.sync_all()?;
        fs::rename(&self.partial, &self.ended)
    }

    pub fn sha256(&self) -> String {
        hex(&self.hash.clone().finalize())
    }
}
