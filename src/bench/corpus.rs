use sha2::{Digest, Sha256};

use crate::board::Grid;
use crate::generate::Generator;
use crate::io::read::Reader;
use crate::io::{Fault, FileError, hex};
use crate::pipeline::stream_rows;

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
    pub fn read(name: String, reader: Reader) -> Result<Corpus, FileError> {
        let mut corpus = Corpus {
            name,
            hash: String::new(),
            lines: Vec::new(),
            puzzles: Vec::new(),
            supplied: Vec::new(),
        };
        let mut hasher = Sha256::new();
        stream_rows(
            reader,
            &(),
            || (),
            |_, ()| Ok(()),
            |batch, ()| {
                for row in batch.rows() {
                    let puzzle = row.puzzle().map_err(|note| batch.error_at(row.line(), note))?;
                    let supplied = row.supplied_solution().and_then(Result::ok);
                    corpus
                        .supplied
                        .extend(supplied.map(|solution| (corpus.puzzles.len(), solution)));
                    corpus.lines.push(row.line());
                    corpus.puzzles.push(puzzle.clone());
                    hasher.update(format!("{puzzle}\n"));
                }
                Ok(())
            },
        )?;
        if corpus.puzzles.is_empty() {
            return Err(Fault::new("there are no puzzles to time").in_file(&corpus.name));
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
