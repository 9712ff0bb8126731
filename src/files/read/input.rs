//! One input that is open: its layout, and its records a batch at a time.

use std::fs::File;
use std::io;
use std::sync::Arc;

use super::batch::Unsplit;
use super::chunks::Chunks;
use super::grids::Assembler;
use super::layout::{self, Layout, Origin, Plan};
use super::objects::numpy::Arrays;
use super::objects::{Container, Objects, json, xml};
use super::records::Records;
use super::shard::{Bookmark, Shard};
use super::source::{Items, Place, Source};
use super::split::{Splitter, lines};
use super::stream::{self, Bytes, Contents, Flow, Meter, Stream};
use super::{Batch, InputLayout, InputOptions, prompt};
use crate::board::{Notation, is_decoration};
use crate::files::error::{Fault, FileError};

/// The items that decide how a caller's texts are written.
const SAMPLE_TEXTS: usize = 1000;

pub struct Input {
    feed: Feed,
    layout: Arc<Layout>,
    meter: Meter,
    /// The stored bytes that the batches so far stand for.
    bytes_handed_out: u64,
    has_skipped: bool,
}

enum Feed {
    /// Text whose layout is not known yet.
    Undecided(Box<Undecided>),
    Lines(Chunks, Splitter),
    Grids(Chunks, Assembler),
    /// The records that were read for the layout, and the items after them.
    Items(Records, Items),
    Objects(Objects),
    #[cfg(feature = "parquet")]
    Parquet(Box<super::parquet::ParquetReader>),
}

struct Undecided {
    chunks: Chunks,
    options: InputOptions,
    /// The plain puzzles at its start that have been handed out during a pause.
    answered_bytes: usize,
    answered_lines: u64,
}

impl Input {
    pub fn open(source: Source, options: &InputOptions) -> Result<Input, FileError> {
        let (file, meter) = (source.name.clone(), Meter::default());
        let (feed, layout) = open(source, options, &meter).map_err(|fault| fault.in_file(&file))?;
        Ok(Input {
            feed,
            layout: Arc::new(Layout { file, ..layout }),
            meter,
            bytes_handed_out: 0,
            has_skipped: false,
        })
    }

    /// The layout, which on a pipe may have to wait for more text.
    pub fn layout(&mut self) -> Result<Arc<Layout>, FileError> {
        while let Feed::Undecided(_) = self.feed {
            self.decide(None).map_err(|fault| fault.in_file(&self.layout.file))?;
        }
        Ok(Arc::clone(&self.layout))
    }

    /// Says which columns are needed besides those of the grids. It must come before any row is read.
    #[cfg_attr(not(feature = "parquet"), expect(unused_variables))]
    pub fn keep(&mut self, columns: &[usize]) -> Result<(), FileError> {
        #[cfg(feature = "parquet")]
        if let Feed::Parquet(rows) = &mut self.feed {
            // A split counts its rows by difficulty, whether or not it writes that column.
            let mut names = self.layout.columns.iter().map(|column| &column.name);
            let difficulty = names.position(|name| name.eq_ignore_ascii_case("difficulty"));
            let columns = Vec::from_iter(columns.iter().copied().chain(difficulty));
            rows.keep(&columns).map_err(|fault| fault.in_file(&self.layout.file))?;
        }
        Ok(())
    }

    /// Where the next batch starts, if reading could begin there.
    pub fn bookmark(&self) -> Option<Bookmark> {
        if let Feed::Lines(chunks, _) = &self.feed { Some(chunks.bookmark()) } else { None }
    }

    /// Passes over what it can of the rows before a shard, the first time that it is called.
    pub fn skip_towards(&mut self, shard: &Shard) -> Result<(), FileError> {
        if std::mem::replace(&mut self.has_skipped, true) {
            return Ok(());
        }
        let file = &self.layout()?.file;
        match (&mut self.feed, shard.bookmark) {
            (Feed::Lines(chunks, _), Some(bookmark)) => {
                chunks.skip_to(bookmark).map_err(|error| FileError::io(file, error))?
            }
            #[cfg(feature = "parquet")]
            (Feed::Parquet(rows), _) => rows.skip_towards(shard.lines.start),
            _ => {}
        }
        Ok(())
    }

    /// Puts about `count` more records into the batch, and says whether there were any.
    pub fn fill(&mut self, batch: &mut Batch, count: usize) -> Result<bool, FileError> {
        batch.text.clear();
        batch.records.clear();
        batch.originals.clear();
        batch.unsplit = None;
        while matches!(self.feed, Feed::Undecided(_)) && batch.unsplit.is_none() {
            self.decide(Some(batch)).map_err(|fault| fault.in_file(&self.layout.file))?;
        }
        batch.layout = Arc::clone(&self.layout);
        let has_any =
            self.feed.fill(batch, count).map_err(|fault| fault.in_file(&self.layout.file))?;
        let handed_out = (self.meter.bytes() as f64 * self.feed.share_handed_out()) as u64;
        batch.stored_bytes = handed_out.saturating_sub(self.bytes_handed_out);
        self.bytes_handed_out += batch.stored_bytes;
        Ok(has_any)
    }

    /// Decides the layout of text, unless it pauses first. Then the batch is given any plain puzzles
    /// that have come.
    fn decide(&mut self, batch: Option<&mut Batch>) -> Result<(), Fault> {
        let Feed::Undecided(text) = &mut self.feed else { return Ok(()) };
        let (sample, flow) = text.chunks.sample()?;
        let file = self.layout.file.clone();
        if flow == Flow::Paused {
            if let Some(batch) = batch
                && let Some((plain, notation)) = layout::plain_start(sample, &text.options)
                && plain.len() > text.answered_bytes
            {
                batch.text = plain[text.answered_bytes..].to_vec();
                batch.unsplit = Some(Unsplit::Text(Splitter::LINE, text.answered_lines + 1));
                text.answered_bytes = plain.len();
                text.answered_lines += lines(&batch.text).count() as u64;
                self.layout = Arc::new(Layout { file, ..Layout::bare(notation) });
            }
            return Ok(());
        }
        let (feed, layout) = open_text(std::mem::take(&mut text.chunks), &text.options)?;
        let first_line = layout.first_line.max(text.answered_lines + 1);
        (self.feed, self.layout) = (feed, Arc::new(Layout { file, first_line, ..layout }));
        Ok(())
    }
}

fn open(source: Source, options: &InputOptions, meter: &Meter) -> Result<(Feed, Layout), Fault> {
    if let Some(blank) = options.blank.filter(|&blank| is_decoration(blank)) {
        return Err(Fault::new(format!("{blank:?} stands between cells, so it can't be a blank")));
    }
    let may_pause = source.may_pause();
    let stream = if may_pause { Stream::pipe } else { Stream::File };
    match source.place {
        Place::File(path) => {
            let stored = File::open(path)?;
            let regular = (!may_pause).then(|| stored.try_clone()).transpose()?;
            open_bytes(Box::new(stored), regular, stream, options, meter)
        }
        Place::Pipe(bytes) => open_bytes(bytes, None, stream, options, meter),
        Place::Memory(bytes) => {
            open_bytes(Box::new(io::Cursor::new(bytes)), None, stream, options, meter)
        }
        Place::Prompt => open(Source::texts([prompt::ask(options)?]), options, meter),
        Place::Texts(mut items) => {
            let mut sample = Records::default();
            items(&mut sample, SAMPLE_TEXTS);
            let layout = layout::of_texts(&sample, options)?;
            Ok((Feed::Items(sample, items), layout))
        }
        Place::Numbers(shape, items) => {
            let layout = Layout::bare(Notation::of(shape));
            Ok((
                Feed::Items(Records::default(), items),
                Layout { origin: Origin::Numbers, ..layout },
            ))
        }
    }
}

/// `regular` is the file behind the bytes, if it can seek.
fn open_bytes(
    stored: Bytes,
    regular: Option<File>,
    stream: fn(Bytes) -> Stream,
    options: &InputOptions,
    meter: &Meter,
) -> Result<(Feed, Layout), Fault> {
    match stream::unpack(stored, meter)? {
        Contents::Text(text, start) => {
            let (chunks, options) =
                (Chunks::new(stream(text), regular.zip(start)), options.clone());
            let text = Undecided { chunks, options, answered_bytes: 0, answered_lines: 0 };
            Ok((Feed::Undecided(Box::new(text)), Layout::bare(Notation::CLASSIC)))
        }
        Contents::Npy(bytes) => open_objects(Arrays::of_npy(bytes, options)?, "npy", options),
        Contents::Zip(bytes) => {
            open_objects(Arrays::of_npz(seekable(bytes, regular)?, options)?, "npz", options)
        }
        Contents::Parquet(bytes) => open_parquet(seekable(bytes, regular)?, options, meter),
    }
}

/// The regular file or, for a pipe, a temporary copy.
fn seekable(mut bytes: Bytes, regular: Option<File>) -> io::Result<File> {
    let save =
        || tempfile::tempfile().and_then(|mut file| io::copy(&mut bytes, &mut file).map(|_| file));
    regular.map_or_else(save, Ok)
}

/// How a text is read, once its sample is whole.
fn open_text(mut chunks: Chunks, options: &InputOptions) -> Result<(Feed, Layout), Fault> {
    let (sample, flow) = chunks.sample()?;
    let is_whole = flow == Flow::Ended;
    let known = options.layout.map_or_else(|| layout::recognise(sample), |it| Ok(Some(it)))?;
    match known {
        Some(InputLayout::Json) => {
            let object = serde_json::from_slice(sample).ok().filter(|_| is_whole);
            match object.filter(|object| layout::is_one_record(object, options)) {
                Some(object) => open_objects(Some(object), "json", options),
                None => open_objects(json::Document::new(chunks, options), "json", options),
            }
        }
        Some(InputLayout::Xml) => open_objects(xml::Document::new(chunks, options), "xml", options),
        _ => Ok(match layout::of_text(sample, is_whole, &options.clone().layout(known))? {
            (Plan::Lines(splitter), layout) => (Feed::Lines(chunks, splitter), layout),
            (Plan::Grids(grouping), layout) => {
                (Feed::Grids(chunks, Assembler::new(grouping)), layout)
            }
        }),
    }
}

fn open_objects(
    container: impl Container + 'static,
    name: &'static str,
    options: &InputOptions,
) -> Result<(Feed, Layout), Fault> {
    let (objects, layout) = Objects::open(Box::new(container), options)?;
    Ok((Feed::Objects(objects), Layout { name, ..layout }))
}

#[cfg(feature = "parquet")]
fn open_parquet(
    file: File,
    options: &InputOptions,
    meter: &Meter,
) -> Result<(Feed, Layout), Fault> {
    let (rows, layout) = super::parquet::ParquetReader::open(file, options, meter)?;
    Ok((Feed::Parquet(Box::new(rows)), Layout { name: "parquet", ..layout }))
}

#[cfg(not(feature = "parquet"))]
fn open_parquet(_: File, _: &InputOptions, _: &Meter) -> Result<(Feed, Layout), Fault> {
    Err(Fault::new(
        "this is a Parquet file, and sudokumill was built without its `parquet` feature",
    ))
}

impl Feed {
    /// Of the text that has been read, the share that batches have taken.
    fn share_handed_out(&self) -> f64 {
        match self {
            Feed::Lines(chunks, _) | Feed::Grids(chunks, _) => chunks.share_handed_out(),
            _ => 1.0,
        }
    }

    fn fill(&mut self, batch: &mut Batch, count: usize) -> Result<bool, Fault> {
        match self {
            Feed::Undecided(_) => return Ok(true),
            Feed::Lines(chunks, splitter) => {
                let first_line = chunks.next(&mut batch.text, count, splitter.delimiter())?;
                batch.unsplit = first_line.map(|line| Unsplit::Text(splitter.clone(), line));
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
            Feed::Items(sample, items) => {
                sample.move_first(count, &mut batch.records);
                let missing = count - batch.records.len();
                items(&mut batch.records, missing);
            }
            Feed::Objects(objects) => objects.fill(&mut batch.records, count)?,
            #[cfg(feature = "parquet")]
            Feed::Parquet(rows) => return rows.fill(batch, count),
        }
        Ok(batch.records.len() > 0)
    }
}
