//! `manifest.json`, and the rule for what a directory accepts.

use std::path::Path;
use std::{fmt, fs, io};

use serde_json::{Map, Value};

use crate::files::error::{Fault, FileError};
use crate::files::write::write_whole;

const FILE_NAME: &str = "manifest.json";

/// The keys that say how far a run has got, and not which run it is.
const PROGRESS: [&str; 4] = ["sudokumill_version", "complete", "files", "counts"];

/// What a directory's files are, and how to make them again. It displays as JSON.
///
/// It holds no date, path or machine, so the same options always give the same bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Manifest(Map<String, Value>);

impl Manifest {
    /// The version of the format.
    pub const VERSION: u32 = 1;

    pub(super) fn new() -> Manifest {
        let mut manifest = Manifest(Map::new());
        manifest.set("format_version", Manifest::VERSION);
        manifest.set("sudokumill_version", env!("CARGO_PKG_VERSION"));
        manifest
    }

    /// The manifest that some JSON holds.
    pub fn from_json(json: impl AsRef<[u8]>) -> Result<Manifest, FileError> {
        Manifest::parse(json.as_ref()).map_err(|fault| fault.in_file(FILE_NAME))
    }

    /// The manifest in a directory, if it has one.
    pub fn read(directory: impl AsRef<Path>) -> Result<Option<Manifest>, FileError> {
        let path = directory.as_ref().join(FILE_NAME);
        match fs::read(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(error) => Err(FileError::io(path.display(), error)),
            Ok(json) => {
                Manifest::parse(&json).map(Some).map_err(|fault| fault.in_file(path.display()))
            }
        }
    }

    /// Puts it in a directory, whole or not at all.
    pub fn write(&self, directory: impl AsRef<Path>) -> Result<(), FileError> {
        write_whole(directory.as_ref().join(FILE_NAME), format!("{self}\n"))
    }

    /// The seed of a generated dataset.
    pub fn seed(&self) -> Option<u64> {
        self.0.get("seed")?.as_u64()
    }

    /// Whether every file has all its rows.
    pub fn is_complete(&self) -> bool {
        self.0.get("complete") == Some(&Value::Bool(true))
    }

    /// All that decides the files' contents, as one flat manifest.
    #[must_use]
    pub fn identity(&self) -> Manifest {
        let options = self.0.get("options").and_then(Value::as_object);
        let mut identity = options.cloned().unwrap_or_default();
        let is_other = |key: &str| !PROGRESS.contains(&key) && key != "options" && key != "inputs";
        identity.extend(self.0.clone().into_iter().filter(|(key, _)| is_other(key)));

        let columns = identity.get("columns").and_then(Value::as_array);
        let are_names_written = columns.is_some_and(|columns| columns.contains(&"file".into()));
        for (number, input) in (1..).zip(self.list("inputs")) {
            identity.insert(format!("digest of input {number}"), input["sha256"].clone());
            if are_names_written {
                identity.insert(format!("name of input {number}"), input["name"].clone());
            }
        }
        Manifest(identity)
    }

    /// Checks that this manifest's run may write files of some names to a directory, and returns the
    /// manifest of an earlier run there.
    ///
    /// A directory accepts a run if its manifest has the same [identity](Manifest::identity), or if it
    /// has neither a manifest nor any of the files.
    pub fn check_directory(
        &self,
        directory: impl AsRef<Path>,
        names: impl IntoIterator<Item: AsRef<Path>>,
    ) -> Result<Option<Manifest>, FileError> {
        let directory = directory.as_ref();
        let earlier = Manifest::read(directory)?;
        let occupant = match &earlier {
            Some(earlier) => earlier.difference(self),
            None => {
                let taken = names.into_iter().find(|name| directory.join(name).exists());
                taken.map(|name| format!("{} but no manifest", name.as_ref().display()))
            }
        };
        let Some(occupant) = occupant else { return Ok(earlier) };
        let cause = format!("it holds {occupant}. Choose another directory");
        Err(Fault::occupied(cause).in_file(directory.display()))
    }

    pub(super) fn set(&mut self, key: &str, value: impl Into<Value>) {
        self.0.insert(key.to_owned(), value.into());
    }

    pub(super) fn has_columns(&self, names: &[&str]) -> bool {
        self.0.get("options").is_some_and(|options| options["columns"] == Value::from(names))
    }

    /// The entry of a file.
    pub(super) fn file(&self, name: &str) -> Option<&Value> {
        self.list("files").find(|file| file["name"] == name)
    }

    fn parse(json: &[u8]) -> Result<Manifest, Fault> {
        let foreign = |cause: &dyn fmt::Display| {
            Fault::new(format!("this is not a manifest of format {}: {cause}", Manifest::VERSION))
        };
        let fields: Map<String, Value> =
            serde_json::from_slice(json).map_err(|error| foreign(&error))?;
        match fields.get("format_version").and_then(Value::as_u64) {
            Some(version) if version == u64::from(Manifest::VERSION) => Ok(Manifest(fields)),
            Some(_) => Err(Fault::new("this manifest is from a later version of sudokumill")),
            None => Err(foreign(&"it has no format_version")),
        }
    }

    fn list(&self, key: &str) -> impl Iterator<Item = &Value> {
        self.0.get(key).and_then(Value::as_array).into_iter().flatten()
    }

    /// The first thing in which this manifest's run is not the `other`. A missing key is a null.
    fn difference(&self, other: &Manifest) -> Option<String> {
        let (Manifest(ours), Manifest(theirs)) = (self.identity(), other.identity());
        let kind = if theirs.contains_key("shard_size") { "run" } else { "dataset" };
        ours.keys().chain(theirs.keys()).find_map(|key| {
            let [ours, theirs] = [&ours, &theirs].map(|side| side.get(key).unwrap_or(&Value::Null));
            (ours != theirs).then(|| match ours {
                Value::Null => format!("another {kind}: it has no {key}"),
                _ if theirs.is_null() => format!("another {kind}: its {key} is {ours}"),
                _ => format!("another {kind}: its {key} is {ours}, not {theirs}"),
            })
        })
    }
}

impl fmt::Display for Manifest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:#}", Value::from(self.0.clone()))
    }
}
