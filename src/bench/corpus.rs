use sha2::{Digest, Sha256};
use sudokumill::{Batch, Error, FileError, Generator, Grid, Reader};

use crate::words::hex;

/// What the `generate` job makes: this many minimal puzzles of any difficulty.
const GENERATED: u64 = 4096;

/// Puzzles in memory.
pub struct Corpus {
    pub name: String,
    /// The SHA-256 of the puzzles, one on a line, so that it does not depend on the file's layout.
    pub hash: String,
    pub(super) lines: Vec<u64>,
    pub(super) puzzles: Vec<Grid>,
    /// The solutions that the file gives, by the puzzle's position.
    pub(super) supplied: Vec<(usize, Grid)>,
}

impl Corpus {
    /// Reads a file, every record of which must be a puzzle.
    pub fn read(name: String, reader: Reader) -> Result<Corpus, Error> {
        let mut corpus = Corpus {
            name,
            hash: String::new(),
            lines: Vec::new(),
            puzzles: Vec::new(),
            supplied: Vec::new(),
        };
        let mut hasher = Sha256::new();
        let take_rows = |batch: &Batch, ()| {
            for row in batch.rows() {
                let puzzle = row.puzzle().map_err(|note| row.error(note))?;
                let supplied = row.supplied_solution().and_then(Result::ok);
                corpus.supplied.extend(supplied.map(|solution| (corpus.puzzles.len(), solution)));
                corpus.lines.push(row.line());
                hasher.update(format!("{puzzle}\n"));
                corpus.puzzles.push(puzzle);
            }
            Ok::<(), Error>(())
        };
        reader.map_batches(&(), |_, _| Ok(()), take_rows)?;
        if corpus.puzzles.is_empty() {
            return Err(
                FileError::invalid(&corpus.name, None, "there are no puzzles to time").into()
            );
        }
        Ok(Corpus { hash: hex(&hasher.finalize()), ..corpus })
    }

    /// What stands for a corpus in the `generate` job.
    pub fn generated() -> Corpus {
        let hash =
            hex(&Sha256::digest(format!("generator {}, {GENERATED} puzzles", Generator::VERSION)));
        Corpus {
            name: "any".to_owned(),
            hash,
            lines: (1..=GENERATED).collect(),
            puzzles: Vec::new(),
            supplied: Vec::new(),
        }
    }
}
