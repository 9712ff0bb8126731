//! One input, from its name to its batches.

use std::fmt;
use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::sync::Arc;

use super::chunks::Chunks;
use super::grids::Assembler;
use super::layout::{self, InputOptions, Layout, Plan};
use super::records::Records;
use super::split::Splitter;
use super::stream::{self, Bytes, Contents, Flow, Meter, Stream};
use super::{Batch, prompt};
use crate::io::{Fault, FileError};

/// The text that decides a file's layout.
const SAMPLE_BYTES: usize = 1 << 16;

/// Where puzzles come from.
pub enum Source {
    /// A file, with the name that the user knows it by.
    File { path: PathBuf, name: String },
    /// Standard input. At a terminal, the rows of one puzzle are asked for.
    Stdin,
    /// The cells of one puzzle.
    Cells(String),
    /// The contents of a file.
    #[cfg(feature = "internals")]
    Memory(Vec<u8>),
    /// A pipe that was opened early to see its layout.
    Open(Box<Input>),
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Source::File { name, .. } => f.write_str(name),
            Source::Stdin => f.write_str("standard input"),
            Source::Cells(_) => f.write_str("--nums"),
            #[cfg(feature = "internals")]
            Source::Memory(_) => f.write_str("memory"),
            Source::Open(input) => f.write_str(&input.layout.file),
        }
    }
}

impl Source {
    /// The size of a regular file.
    pub(super) fn size(&self) -> Result<Option<u64>, Fault> {
        let Source::File { path, .. } = self else { return Ok(None) };
        match path.metadata()? {
            metadata if metadata.is_dir() => {
                Err(Fault::new("this is a directory; name the files in it"))
            }
            metadata => Ok(metadata.is_file().then_some(metadata.len())),
        }
    }

    /// A regular file is closed again afterwards, since there may be thousands.
    pub(super) fn peek_layout(
        &mut self,
        options: &InputOptions,
        meter: &Meter,
    ) -> Result<Arc<Layout>, FileError> {
        if let (Source::File { path, name }, Ok(Some(_))) = (&*self, self.size()) {
            let again = Source::File { path: path.clone(), name: name.clone() };
            return Ok(again.open(options, &Meter::default())?.layout);
        }
        let input = std::mem::replace(self, Source::Stdin).open(options, meter)?;
        let layout = Arc::clone(&input.layout);
        *self = Source::Open(Box::new(input));
        Ok(layout)
    }

    pub(super) fn open(self, options: &InputOptions, meter: &Meter) -> Result<Input, FileError> {
        let file = self.to_string();
        let is_regular = matches!(self.size(), Ok(Some(_)));
        let opened = match self {
            Source::Open(input) => return Ok(*input),
            Source::Cells(cells) => open_cells(&cells, options),
            Source::Stdin if io::stdin().is_terminal() => {
                prompt::ask(options).and_then(|cells| open_cells(&cells, options))
            }
            Source::Stdin => open_bytes(Box::new(io::stdin()), None, Stream::pipe, options, meter),
            #[cfg(feature = "internals")]
            Source::Memory(bytes) => {
                open_bytes(Box::new(io::Cursor::new(bytes)), None, Stream::File, options, meter)
            }
            Source::File { path, .. } => File::open(path).map_err(Fault::from).and_then(|stored| {
                let regular = is_regular.then(|| stored.try_clone()).transpose()?;
                open_bytes(
                    Box::new(stored),
                    regular,
                    if is_regular { Stream::File } else { Stream::pipe },
                    options,
                    meter,
                )
            }),
        };
        let (feed, layout) = opened.map_err(|fault| fault.in_file(&file))?;
        Ok(Input { feed, layout: Arc::new(Layout { file, ..layout }) })
    }
}

pub struct Input {
    feed: Feed,
    layout: Arc<Layout>,
}

enum Feed {
    Lines(Chunks, Splitter),
    Grids(Chunks, Assembler),
    Given(Records),
    #[cfg(feature = "parquet")]
    Parquet(Box<super::parquet::Rows>),
}

fn open_cells(cells: &str, options: &InputOptions) -> Result<(Feed, Layout), Fault> {
    let (records, layout) = layout::of_fields([cells].into_iter(), options)?;
    Ok((Feed::Given(records), layout))
}

/// `regular` is the file behind the bytes, if it can seek.
fn open_bytes(
    stored: Bytes,
    regular: Option<File>,
    stream: fn(Bytes) -> Stream,
    options: &InputOptions,
    meter: &Meter,
) -> Result<(Feed, Layout), Fault> {
    let mut chunks = match stream::unpack(stored, meter)? {
        Contents::Text(text) => Chunks::new(stream(text)),
        Contents::Parquet(bytes) => return open_parquet(bytes, regular, options, meter),
    };
    loop {
        let (sample, flow) = chunks.sample(SAMPLE_BYTES)?;
        let decided = layout::of_text(sample, flow == Flow::Ended, options);
        // A pipe that has shown no puzzle yet may still settle its layout.
        if flow == Flow::Paused && !matches!(decided, Ok((_, _, true))) {
            continue;
        }
        return Ok(match decided? {
            (Plan::Lines(splitter), layout, _) => (Feed::Lines(chunks, splitter), layout),
            (Plan::Grids(grouping), layout, _) => {
                (Feed::Grids(chunks, Assembler::new(grouping)), layout)
            }
        });
    }
}

#[cfg(feature = "parquet")]
fn open_parquet(
    mut bytes: Bytes,
    regular: Option<File>,
    options: &InputOptions,
    meter: &Meter,
) -> Result<(Feed, Layout), Fault> {
    // A Parquet file's index is at its end, so a pipe is saved first.
    let spool =
        || tempfile::tempfile().and_then(|mut file| io::copy(&mut bytes, &mut file).map(|_| file));
    let (rows, layout) =
        super::parquet::Rows::open(regular.map_or_else(spool, Ok)?, options, meter)?;
    Ok((Feed::Parquet(Box::new(rows)), layout))
}

#[cfg(not(feature = "parquet"))]
fn open_parquet(
    _: Bytes,
    _: Option<File>,
    _: &InputOptions,
    _: &Meter,
) -> Result<(Feed, Layout), Fault> {
    Err(Fault::new(
        "this is a Parquet file, and sudokumill was built without its `parquet` feature",
    ))
}

impl Input {
    /// Puts about `count` more records into the batch, and says whether there were any.
    pub(super) fn fill(&mut self, batch: &mut Batch, count: usize) -> Result<bool, FileError> {
        batch.layout = Arc::clone(&self.layout);
        batch.records.clear();
        batch.unsplit = None;
        self.feed.fill(batch, count).map_err(|fault| fault.in_file(&self.layout.file))
    }
}

impl Feed {
    fn fill(&mut self, batch: &mut Batch, count: usize) -> Result<bool, Fault> {
        match self {
            Feed::Lines(chunks, splitter) => {
                let first_line = chunks.next(&mut batch.text, count, splitter.delimiter())?;
                batch.unsplit = first_line.map(|line| (splitter.clone(), line));
                return Ok(first_line.is_some());
            }
            Feed::Grids(chunks, assembler) => {
                let lines = count * batch.layout.notation.shape.size();
                if let Some(first_line) = chunks.next(&mut batch.text, lines, None)? {
                    assembler.push_lines(&batch.text, first_line, &mut batch.records);
                    return Ok(true);
                }
                assembler.finish(&mut batch.records);
            }
            Feed::Given(records) => std::mem::swap(records, &mut batch.records),
            #[cfg(feature = "parquet")]
            Feed::Parquet(rows) => rows.fill(&mut batch.records, count)?,
        }
        Ok(batch.records.len() > 0)
    }
}
