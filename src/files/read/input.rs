//! One input that is open: its layout, and its records a piece at a time.

use std::fs::File;
use std::io::{self, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::container::assembler::Assembler;
use super::container::chunks::Chunks;
use super::container::split::{Splitter, lines};
use super::container::stream::{self, Bytes, Contents, Flow, Meter, Stream};
use super::container::{Feed, NextRecord, Piece, Unsplit, document, drawn, numpy};
use super::layout::{self, Layout, Plan};
use super::records::Records;
use super::source::{Place, Source};
use super::{InputLayout, InputOptions, prompt};
use crate::board::{Notation, Shape, is_decoration};
use crate::files::error::{Fault, FileError};
use crate::files::notations::is_fpuzzles;
use crate::files::table::{Heading, Kind};
use crate::support::remedy::Remedy;

pub struct Input {
    state: State,
    /// Until the layout is decided, this has only the file's name, and how its first lines are written.
    pub layout: Arc<Layout>,
    /// The file, if it is a regular one.
    pub path: Option<PathBuf>,
    /// Whether its reading must account for it.
    is_checked: bool,
    /// Whether the sample was the whole text. No file is open then.
    pub is_all_sampled: bool,
    meter: Meter,
    /// The stored bytes that the pieces so far stand for.
    bytes_handed_out: u64,
}

enum State {
    /// Text whose layout is not known yet, with the bytes and the lines of plain puzzles at its start that
    /// have been handed out during a pause.
    Undecided(Chunks, usize, u64),
    Decided(Feed),
}

/// A container's records, their layout, and the sample from which that was chosen.
type Opened = (Feed, Layout, Records);

impl Input {
    pub fn open(
        source: Source,
        options: &InputOptions,
        is_checked: bool,
    ) -> Result<Input, FileError> {
        let mut input = Input {
            state: State::Undecided(Chunks::default(), 0, 0),
            layout: Arc::new(Layout {
                file: source.name.clone(),
                ..Layout::bare(Notation::CLASSIC, options)
            }),
            path: source.regular_file().map(Path::to_owned),
            is_checked,
            is_all_sampled: false,
            meter: Meter::default(),
            bytes_handed_out: 0,
        };
        input.open_source(source).map_err(|fault| fault.in_file(&input.layout.file))?;
        Ok(input)
    }

    /// Waits until the layout is known, or else until `is_enough` is true of what is known.
    pub fn wait_for_layout(
        &mut self,
        is_enough: fn(&Layout) -> bool,
    ) -> Result<Arc<Layout>, FileError> {
        while matches!(self.state, State::Undecided(..)) && !is_enough(&self.layout) {
            self.decide(None).map_err(|fault| fault.in_file(&self.layout.file))?;
        }
        // The lines so far have still to be answered, so the next look must not wait for more.
        if let State::Undecided(chunks, ..) = &mut self.state {
            chunks.forget_pause();
        }
        Ok(Arc::clone(&self.layout))
    }

    /// Says which columns are written again. It must come before any row is read.
    #[cfg_attr(not(feature = "parquet"), expect(unused_variables))]
    pub fn keep(&mut self, columns: &[usize]) -> Result<(), FileError> {
        #[cfg(feature = "parquet")]
        if let State::Decided(Feed::Parquet(rows)) = &mut self.state {
            // A split counts its rows by difficulty, whether or not it writes that column.
            rows.decode(self.layout.column_named(&["difficulty"]).as_slice());
            rows.keep(columns).map_err(|fault| fault.in_file(&self.layout.file))?;
        }
        Ok(())
    }

    /// The line on which the next piece starts, if reading could begin there.
    pub fn next_line(&self) -> Option<u64> {
        if let State::Decided(Feed::Lines(chunks, _)) = &self.state {
            Some(chunks.line())
        } else {
            None
        }
    }

    /// Passes over what it can of the rows before `line`. A `bookmark` is an earlier line and its first byte.
    #[cfg_attr(not(feature = "parquet"), expect(unused_variables))]
    pub fn skip_towards(&mut self, line: u64, bookmark: Option<(u64, u64)>) -> io::Result<()> {
        match (&mut self.state, bookmark.zip(self.path.as_ref())) {
            (State::Decided(Feed::Lines(chunks, _)), Some(((line, byte), path))) => {
                let mut file = File::open(path)?;
                file.seek(SeekFrom::Start(byte))?;
                *chunks = Chunks::new(Stream::File(Box::new(file)), line);
            }
            #[cfg(feature = "parquet")]
            (State::Decided(Feed::Parquet(rows)), _) => rows.skip_towards(line),
            _ => {}
        }
        Ok(())
    }

    /// Replaces the piece with about `count` more records. If there were any, it returns the stored bytes
    /// that they stand for.
    pub fn fill(&mut self, piece: &mut Piece, count: usize) -> Result<Option<u64>, FileError> {
        piece.text.clear();
        piece.records.clear();
        piece.unsplit = None;
        while matches!(self.state, State::Undecided(..)) && piece.unsplit.is_none() {
            self.decide(Some(piece)).map_err(|fault| fault.in_file(&self.layout.file))?;
        }
        let State::Decided(feed) = &mut self.state else { return Ok(Some(0)) };
        if !self.layout.is_plain_text() {
            piece
                .records
                .keys
                .extend(self.layout.own_columns().map(|(_, column)| column.name.clone()));
        }
        let has_any = feed.fill(piece, count).map_err(|fault| fault.in_file(&self.layout.file))?;
        let handed_out = (self.meter.bytes() as f64 * feed.share_handed_out()) as u64;
        let stored_bytes = handed_out.saturating_sub(self.bytes_handed_out);
        self.bytes_handed_out += stored_bytes;
        Ok(has_any.then_some(stored_bytes))
    }

    fn open_source(&mut self, source: Source) -> Result<(), Fault> {
        let options = &self.layout.options.clone();
        if let Some(blank) = options.blank.filter(|&blank| is_decoration(blank)) {
            return Err(Fault::new(format!(
                "{blank:?} stands between cells, so it can't be a blank"
            )));
        }
        let stream = if source.may_pause() { Stream::pipe } else { Stream::File };
        let stored = match source.place {
            Place::Prompt => return self.open_source(Source::texts([prompt::ask(options)?])),
            Place::Items(next) => return self.begin(open_records(None, next, options)?),
            Place::Numbers(shape, next) => {
                let mut layout = Layout::bare(Notation::of(shape), &options.clone().shape(shape));
                let feed = Feed::Records(Records::default(), 0..0, next);
                layout.name = None;
                return self.begin((feed, layout, Records::default()));
            }
            place => place.open()?,
        };
        let mut left_behind = Vec::new();
        let (feed, layout, sample) = match stream::unpack(stored, &self.meter)? {
            Contents::Text(text) => {
                self.state = State::Undecided(Chunks::new(stream(text), 1), 0, 0);
                return Ok(());
            }
            Contents::Npy(bytes) => {
                open_records(Some(InputLayout::Numpy), numpy::of_npy(bytes, options)?, options)?
            }
            Contents::Zip(bytes) => {
                let next = numpy::of_npz(self.seekable(bytes)?, options, &mut left_behind)?;
                open_records(Some(InputLayout::Numpy), next, options)?
            }
            Contents::Parquet(bytes) => self.open_parquet(self.seekable(bytes)?)?,
        };
        self.begin((feed, layout.leaving_behind(left_behind), sample))
    }

    /// The regular file or, for a pipe, a temporary copy.
    fn seekable(&self, mut bytes: Bytes) -> io::Result<File> {
        let save = || {
            tempfile::tempfile().and_then(|mut file| io::copy(&mut bytes, &mut file).map(|_| file))
        };
        self.path.as_ref().map_or_else(save, File::open)
    }

    #[cfg(feature = "parquet")]
    fn open_parquet(&self, file: File) -> Result<Opened, Fault> {
        let partition = super::source::partition_of(&self.layout.file);
        let (mut rows, sample) =
            super::container::parquet::ParquetReader::open(file, partition, &self.meter)?;
        let headings = rows.headings(&sample);
        let (layout, sample) =
            layout::of_records(Some(InputLayout::Parquet), sample, headings, &self.layout.options)?;
        rows.decode(&layout.columns_in_use());
        let layout = layout.leaving_behind(rows.left_behind());
        Ok((Feed::Parquet(Box::new(rows)), layout, sample))
    }

    #[cfg(not(feature = "parquet"))]
    fn open_parquet(&self, _: File) -> Result<Opened, Fault> {
        Err(Fault::new(
            "this is a Parquet file, and sudokumill was built without its `parquet` feature",
        ))
    }

    /// Decides the layout of text, unless it pauses first. Then the piece is given any plain puzzles
    /// that have come.
    fn decide(&mut self, piece: Option<&mut Piece>) -> Result<(), Fault> {
        let State::Undecided(chunks, answered_bytes, answered_lines) = &mut self.state else {
            return Ok(());
        };
        let ((sample, flow), options) = (chunks.sample()?, &self.layout.options.clone());
        if flow == Flow::Paused {
            let Some((plain, notation)) = layout::plain_start(sample, options) else {
                return Ok(());
            };
            let layout = Arc::make_mut(&mut self.layout);
            (layout.notation, layout.starts_plain) = (notation, true);
            match piece {
                Some(piece) if plain.len() > *answered_bytes => {
                    piece.text.append(&plain[*answered_bytes..]);
                    piece.unsplit = Some(Unsplit::Text(Splitter::LINE, *answered_lines + 1));
                    *answered_bytes = plain.len();
                    *answered_lines += lines(&piece.text).count() as u64;
                }
                _ => {}
            }
            return Ok(());
        }
        let named =
            options.layout.filter(|it| ![InputLayout::Parquet, InputLayout::Numpy].contains(it));
        let known = named.map_or_else(|| layout::recognise(sample, options), |it| Ok(Some(it)))?;
        let whole = (known == Some(InputLayout::Json) && flow == Flow::Ended)
            .then(|| serde_json::from_slice(sample).ok());
        if let mut object @ Some(_) = whole.flatten().filter(is_fpuzzles) {
            // Its lists of clues are not lists of records.
            let next = move |records: &mut Records| {
                Ok(object
                    .take()
                    .map(|object| records.add_object(1, &Vec::from_iter(object)))
                    .is_some())
            };
            return self.begin(open_records(known, Box::new(next), options)?);
        } else if let Some(format @ (InputLayout::Json | InputLayout::Xml)) = known {
            let mut left_behind = Vec::new();
            let next = document::read(std::mem::take(chunks), format, options, &mut left_behind)?;
            let (feed, layout, sample) = open_records(known, next, options)?;
            return self.begin((feed, layout.leaving_behind(left_behind), sample));
        }
        self.is_all_sampled = flow == Flow::Ended;
        let (plan, mut layout, sample) =
            layout::of_text(sample, self.is_all_sampled, known, options)?;
        let (chunks, unanswered) = (std::mem::take(chunks), *answered_lines + 1);
        layout.first_line = layout.first_line.max(unanswered);
        let feed = match plan {
            Plan::Lines(splitter) => Feed::Lines(chunks, splitter),
            Plan::Grids(grouping) => Feed::Grids(chunks, Assembler::new(grouping)),
            Plan::Drawn => Feed::of_records(drawn::read(chunks))?.0,
        };
        self.begin((feed, layout, sample))
    }

    /// The last step of opening, whatever the container is.
    fn begin(&mut self, (feed, mut layout, sample): Opened) -> Result<(), Fault> {
        layout.file = self.layout.file.clone();
        if layout.name != Some(InputLayout::Parquet) {
            layout.set_kinds(&layout.kinds_in(&sample));
        }
        layout.find_notations(&sample);
        if self.is_checked {
            self.check_manifest(&layout)?;
            layout.check_sample(&sample)?;
        }
        (self.state, self.layout) = (State::Decided(feed), Arc::new(layout));
        Ok(())
    }

    /// A dataset's file may leave its boxes to the manifest beside it.
    fn check_manifest(&self, layout: &Layout) -> Result<(), Fault> {
        let may_have_other_boxes = layout.notation.shape != Shape::CLASSIC
            && layout.options.shape.is_none()
            && layout.terms.is_empty()
            && layout.options.variant.is_none();
        let boxes_in_manifest = |path: &PathBuf| {
            let manifest = std::fs::read(path.with_file_name("manifest.json")).ok()?;
            let manifest: serde_json::Value = serde_json::from_slice(&manifest).ok()?;
            let name = path.file_name()?.to_str()?;
            manifest["files"].as_array()?.iter().find(|file| file["name"] == name)?;
            Shape::parse(None, manifest["options"]["box"].as_str())
                .ok()?
                .filter(|it| it.variant().is_some())
        };
        match self.path.as_ref().filter(|_| may_have_other_boxes).and_then(boxes_in_manifest) {
            Some(shape) => {
                Err(Fault::new(format!("its manifest says that its boxes are {}", shape.boxes()))
                    .with_remedy(Remedy::NameBox))
            }
            None => Ok(()),
        }
    }
}

fn open_records(
    name: Option<InputLayout>,
    next: NextRecord,
    options: &InputOptions,
) -> Result<Opened, Fault> {
    let (feed, sample) = Feed::of_records(next)?;
    let columns = Vec::from_iter(sample.keys.iter().map(|key| Heading::new(key, Kind::Text)));
    let column = options.column.as_deref().filter(|_| !columns.is_empty());
    let (layout, sample) =
        layout::of_records(name, sample, columns, &options.clone().column(column))?;
    Ok((feed, layout, sample))
}
