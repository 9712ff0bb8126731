use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::records::Records;
use super::stream::{self, Bytes, Contents, Meter};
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
    Memory(Vec<u8>),
    Prompt,
    Texts(Items),
    Numbers(Shape, Items),
}

/// Adds up to so many more of a caller's items to some records.
pub(super) type Items = Box<dyn FnMut(&mut Records, usize) + Send>;

fn items(items: impl Iterator<Item: AsRef<[u8]>> + Send + 'static) -> Items {
    let mut numbered = (1..).zip(items.fuse());
    Box::new(move |records, count| {
        for (line, item) in numbered.by_ref().take(count) {
            records.push_field(item.as_ref());
            records.end_record(line);
        }
    })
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
        Source::new("memory", Place::Memory(contents.into()))
    }

    /// One puzzle, which a person at the terminal is asked for row by row.
    pub fn prompt() -> Source {
        Source::new("standard input", Place::Prompt)
    }

    /// A puzzle in each text. Every text gives one row, and its line is its number from 1.
    pub fn texts(texts: impl IntoIterator<IntoIter: Send + 'static, Item: AsRef<[u8]>>) -> Source {
        Source::new("puzzles", Place::Texts(items(texts.into_iter())))
    }

    /// A puzzle in each slice, which has one byte for each cell, with 0 for a blank.
    ///
    /// The bytes are read as signed, so -1 is a blank too. A caller that narrows wider numbers should
    /// clamp them, since a note takes 127 and -128 to stand for all numbers beyond.
    pub fn numbers(
        shape: Shape,
        grids: impl IntoIterator<IntoIter: Send + 'static, Item: AsRef<[u8]>>,
    ) -> Source {
        Source::new("puzzles", Place::Numbers(shape, items(grids.into_iter())))
    }

    /// Gives it the name by which messages and the `file` column know it.
    #[must_use]
    pub fn named(self, name: impl Into<String>) -> Source {
        Source { name: name.into(), ..self }
    }

    /// All the text of a file that holds something other than puzzles. It is unpacked and decoded as
    /// one of puzzles is.
    pub fn into_text(self) -> Result<String, FileError> {
        let read = || {
            let stored: Bytes = match self.place {
                Place::File(path) => Box::new(File::open(path)?),
                Place::Pipe(bytes) => bytes,
                Place::Memory(bytes) => Box::new(io::Cursor::new(bytes)),
                _ => return Err(Fault::new("this is not a file")),
            };
            let Contents::Text(mut text, _) = stream::unpack(stored, &Meter::default())? else {
                return Err(Fault::new("this is not a text file"));
            };
            let mut bytes = Vec::new();
            text.read_to_end(&mut bytes)?;
            Ok(String::from_utf8_lossy(&bytes).into_owned())
        };
        read().map_err(|fault| fault.in_file(&self.name))
    }

    /// The same source with its bytes read, if it is a file or a pipe.
    pub(super) fn into_memory(self) -> Result<Source, FileError> {
        let mut bytes = Vec::new();
        let read = match self.place {
            Place::File(path) if !path.is_dir() => {
                File::open(path).and_then(|mut it| it.read_to_end(&mut bytes))
            }
            Place::Pipe(mut pipe) => pipe.read_to_end(&mut bytes),
            place => return Ok(Source { place, ..self }),
        };
        read.map_err(|error| FileError::io(&self.name, error))?;
        Ok(Source { name: self.name, place: Place::Memory(bytes) })
    }

    /// The Parquet files in a directory and those below it, in order; or else the source itself.
    pub(super) fn into_parts(self) -> Result<Vec<Source>, FileError> {
        let directory = match &self.place {
            Place::File(path) if path.is_dir() => path,
            _ => return Ok(vec![self]),
        };
        let names = parquet_files(directory).map_err(|error| FileError::io(&self, error))?;
        let part = |name| {
            let shown = Path::new(&self.name).join(name);
            Source::file(directory.join(name)).named(shown.to_string_lossy())
        };
        Ok(if names.is_empty() { vec![self] } else { names.iter().map(part).collect() })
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

    /// A second source for the same file, if that can be read twice.
    pub(super) fn try_clone(&self) -> Option<Source> {
        match (&self.place, self.size()) {
            (Place::File(path), Ok(Some(_))) => {
                Some(Source::new(&self.name, Place::File(path.clone())))
            }
            _ => None,
        }
    }

    /// Whether reading it may wait for another program.
    pub(super) fn may_pause(&self) -> bool {
        match self.place {
            Place::File(_) => !matches!(self.size(), Ok(Some(_))),
            Place::Pipe(_) => true,
            _ => false,
        }
    }
}

/// The paths, from a directory, of the Parquet files in it and below it.
fn parquet_files(directory: &Path) -> io::Result<Vec<PathBuf>> {
    let mut entries = directory.read_dir()?.collect::<io::Result<Vec<_>>>()?;
    // By length first, so that part 10 comes after part 9.
    entries.sort_by_key(|entry| (entry.file_name().len(), entry.file_name()));
    let mut files = Vec::new();
    for entry in entries {
        let name = PathBuf::from(entry.file_name());
        // Spark and others start the names of their own records with these.
        if name.to_string_lossy().starts_with(['.', '_']) {
            continue;
        }
        if entry.file_type()?.is_dir() {
            files.extend(parquet_files(&entry.path())?.iter().map(|file| name.join(file)));
        } else if name.extension().is_some_and(|ending| ending == "parquet") {
            files.push(name);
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
