use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::container::NextRecord;
use super::container::json_line::add_json_line;
use super::container::shared::Shared;
use super::container::stream::{self, Bytes, Contents, Meter};
use super::records::{Field, Records, Type, as_text};
use crate::board::Shape;
use crate::files::error::{Fault, FileError};

/// Where puzzles come from. It displays as its name.
pub struct Source {
    pub(super) name: String,
    pub(super) place: Place,
}

pub(super) enum Place {
    File(PathBuf),
    /// Bytes that can be read only once, and may be slow to come.
    Pipe(Bytes),
    Memory(Arc<[u8]>),
    Saved(Shared<File>),
    Prompt,
    /// A caller's own items, each of which is one record.
    Items(NextRecord),
    Numbers(Shape, NextRecord),
}

impl Place {
    pub fn open(self) -> Result<Bytes, Fault> {
        match self {
            Place::File(path) => Ok(Box::new(File::open(path)?)),
            Place::Pipe(bytes) => Ok(bytes),
            Place::Saved(file) => Ok(Box::new(file)),
            Place::Memory(bytes) => Ok(Box::new(io::Cursor::new(bytes))),
            _ => Err(Fault::new("this is not a file")),
        }
    }
}

/// `add` makes a record of an item, whose line is its number.
fn records_of(
    items: impl Iterator<Item: AsRef<[u8]>> + Send + 'static,
    add: impl Fn(&[u8], u64, &mut Records) + Send + 'static,
) -> NextRecord {
    let mut numbered = (1..).zip(items.fuse());
    Box::new(move |records| {
        Ok(numbered.next().map(|(line, it)| add(it.as_ref(), line, records)).is_some())
    })
}

fn as_one_field(of_type: Type) -> impl Fn(&[u8], u64, &mut Records) {
    move |bytes, line, records| {
        records.push(Field { of_type, bytes });
        records.end_record(line, None);
    }
}

impl Source {
    fn new(name: &str, place: Place) -> Source {
        Source { name: name.to_owned(), place }
    }

    /// A file in any layout, which may be compressed; or a directory, for the Parquet files in it.
    pub fn file(path: impl AsRef<Path>) -> Source {
        let path = path.as_ref();
        Source::new(&path.to_string_lossy(), Place::File(path.to_owned()))
    }

    /// Standard input, which is read as a file is.
    pub fn stdin() -> Source {
        Source::stream(io::stdin()).named("standard input")
    }

    /// The contents of a file, as they arrive. Rows are answered during a pause.
    pub fn stream(stream: impl Read + Send + 'static) -> Source {
        Source::new("stream", Place::Pipe(Box::new(stream)))
    }

    /// The contents of a file, in memory.
    pub fn bytes(contents: impl Into<Vec<u8>>) -> Source {
        Source::new("memory", Place::Memory(contents.into().into()))
    }

    /// One puzzle, which a person at the terminal is asked for row by row.
    pub fn prompt() -> Source {
        Source::new("standard input", Place::Prompt)
    }

    /// A puzzle in each text. Every text gives one row, and its line is its number from 1.
    pub fn texts(texts: impl IntoIterator<IntoIter: Send + 'static, Item: AsRef<[u8]>>) -> Source {
        Source::new(
            "puzzles",
            Place::Items(records_of(texts.into_iter(), as_one_field(Type::Text))),
        )
    }

    /// A row of a table in each text, as a JSON object. Its line is its number from 1.
    pub fn objects(rows: impl IntoIterator<IntoIter: Send + 'static, Item: AsRef<[u8]>>) -> Source {
        Source::new("puzzles", Place::Items(records_of(rows.into_iter(), add_json_line)))
    }

    /// A puzzle in each slice, which has one byte for each cell, with 0 for a blank.
    ///
    /// The bytes are read as signed, so -1 is a blank too. A caller that narrows wider numbers should
    /// clamp them, since a note takes 127 and -128 to stand for all numbers beyond.
    pub fn numbers(
        shape: Shape,
        grids: impl IntoIterator<IntoIter: Send + 'static, Item: AsRef<[u8]>>,
    ) -> Source {
        Source::new(
            "puzzles",
            Place::Numbers(shape, records_of(grids.into_iter(), as_one_field(Type::Cells))),
        )
    }

    /// The path itself or, for a directory, every file under it that may hold puzzles. That leaves out hidden files,
    /// manifests, cards, licences, reports and a split's bad rows.
    pub fn files_at(path: impl AsRef<Path>) -> Result<Vec<PathBuf>, FileError> {
        const OTHERS: [&str; 8] = [
            "manifest.json",
            "split-manifest.json",
            "rejected.csv",
            "readme.md",
            "license",
            "licence",
            "_metadata",
            "_success",
        ];
        let is_data = |path: &Path| {
            let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
            !OTHERS.contains(&&*name)
                && name != "_common_metadata"
                && !path.join("report.html").exists()
        };
        let path = path.as_ref();
        match path.is_dir().then(|| files_under(path, &is_data)) {
            None => Ok(vec![path.to_owned()]),
            Some(Ok(files)) if files.is_empty() => Err(FileError::invalid(
                path.display(),
                None,
                "the directory has no files of puzzles",
            )),
            Some(files) => files.map_err(|error| FileError::io(path.display(), error)),
        }
    }

    /// Gives it the name by which messages and the `file` column know it.
    #[must_use]
    pub fn named(self, name: impl Into<String>) -> Source {
        Source { name: name.into(), ..self }
    }

    /// All the text of a file that holds something other than puzzles. It is unpacked and decoded as
    /// one of puzzles is.
    pub fn into_text(self) -> Result<String, FileError> {
        let text = self.place.open().and_then(|stored| read_text(stored, u64::MAX));
        text.map_err(|fault| fault.in_file(&self.name))
    }

    /// The start of a text that can be read twice.
    pub(super) fn start_of_text(&self) -> Option<String> {
        read_text(self.try_clone()?.place.open().ok()?, 1024).ok()
    }

    /// The same source, with a pipe's bytes saved in a temporary file.
    pub(super) fn without_pipe(self) -> Result<Source, FileError> {
        if !self.may_pause() {
            return Ok(self);
        }
        let saved = self.place.open().and_then(|mut pipe| {
            let mut file = tempfile::tempfile()?;
            io::copy(&mut pipe, &mut file)?;
            Ok(Shared::new(file))
        });
        Ok(Source::new(&self.name, Place::Saved(saved.map_err(|fault| fault.in_file(&self.name))?)))
    }

    /// The Parquet files in a directory and those below it, in order; or else the source itself.
    pub(super) fn into_parts(self) -> Result<Vec<Source>, FileError> {
        let directory = match &self.place {
            Place::File(path) if path.is_dir() => path,
            _ => return Ok(vec![self]),
        };
        // Spark and others start the names of their own records with an underscore.
        let is_part = |path: &Path| {
            let is_own =
                path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"_"));
            !is_own && (path.is_dir() || path.extension().is_some_and(|ending| ending == "parquet"))
        };
        let files =
            files_under(directory, &is_part).map_err(|error| FileError::io(&self, error))?;
        let part = |file: &PathBuf| {
            let shown = Path::new(&self.name).join(file.strip_prefix(directory).unwrap_or(file));
            Source::file(file).named(shown.to_string_lossy())
        };
        Ok(if files.is_empty() { vec![self] } else { files.iter().map(part).collect() })
    }

    /// The size of a regular file.
    pub(super) fn size(&self) -> Result<Option<u64>, FileError> {
        let Place::File(path) = &self.place else { return Ok(None) };
        match path.metadata().map_err(|error| FileError::io(self, error))? {
            metadata if metadata.is_dir() => Err(FileError::invalid(
                self,
                None,
                "this is a directory without Parquet files; name the files in it",
            )),
            metadata => Ok(metadata.is_file().then_some(metadata.len())),
        }
    }

    pub(super) fn regular_file(&self) -> Option<&Path> {
        if let Place::File(path) = &self.place { path.is_file().then_some(path) } else { None }
    }

    /// A second source for the same bytes, if they can be read twice.
    pub(super) fn try_clone(&self) -> Option<Source> {
        let place = match &self.place {
            Place::Memory(bytes) => Place::Memory(Arc::clone(bytes)),
            Place::Saved(file) => Place::Saved(file.at(0)),
            _ => Place::File(self.regular_file()?.to_owned()),
        };
        Some(Source::new(&self.name, place))
    }

    /// Whether reading it may wait for another program.
    pub(super) fn may_pause(&self) -> bool {
        match &self.place {
            Place::File(path) => !path.is_file() && !path.is_dir(),
            place => matches!(place, Place::Pipe(_)),
        }
    }
}

fn read_text(stored: Bytes, limit: u64) -> Result<String, Fault> {
    let Contents::Text(text) = stream::unpack(stored, &Meter::default())? else {
        return Err(Fault::new("this is not a text file"));
    };
    let mut bytes = Vec::new();
    text.take(limit).read_to_end(&mut bytes)?;
    Ok(as_text(&bytes).into_owned())
}

/// The columns that the folders of a partitioned Parquet file give it, as `source=daily` does.
#[cfg(feature = "parquet")]
pub(super) fn partition_of(path: &str) -> Vec<(String, String)> {
    let decoded = |text| {
        percent_encoding::percent_decode_str(text)
            .decode_utf8()
            .map_or(text.to_owned(), String::from)
    };
    let folders = Path::new(path).parent().into_iter().flatten();
    let pairs = folders.filter_map(|folder| folder.to_str()?.split_once('='));
    pairs
        .map(|(name, value)| {
            (decoded(name), decoded(value).replace("__HIVE_DEFAULT_PARTITION__", ""))
        })
        .collect()
}

/// The files in a directory and below it, in order. It takes and enters only what is wanted and not hidden.
fn files_under(directory: &Path, is_wanted: &dyn Fn(&Path) -> bool) -> io::Result<Vec<PathBuf>> {
    let mut entries = directory.read_dir()?.collect::<io::Result<Vec<_>>>()?;
    // By length first, so that part 10 comes after part 9.
    entries.sort_by_key(|entry| (entry.file_name().len(), entry.file_name()));
    entries.retain(|entry| {
        !entry.file_name().as_encoded_bytes().starts_with(b".") && is_wanted(&entry.path())
    });
    let mut files = Vec::new();
    for entry in entries {
        match entry.file_type()?.is_dir() {
            true => files.extend(files_under(&entry.path(), is_wanted)?),
            false => files.push(entry.path()),
        }
    }
    Ok(files)
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Source").field(&self.name).finish()
    }
}
