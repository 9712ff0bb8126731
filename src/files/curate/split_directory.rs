//! The directory of a split. Its files appear together, and replace only an earlier split.
//!
//! They are written to a hidden folder, and their manifest last. From then on the split counts as made:
//! if the run is killed while it moves them into place, the next run finishes that first.

use std::path::{Path, PathBuf};
use std::{fs, io};

use serde::{Deserialize, Serialize};

use crate::files::error::{Fault, FileError};
use crate::files::write::{
    DirectoryLock, Writer, create_directory, remove_stale, sha256, write_whole,
};

/// It is not `manifest.json`, since a split may share its directory with a generated dataset.
const MANIFEST: &str = "split-manifest.json";
const FORMAT_VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Manifest {
    format_version: u32,
    #[serde(default)]
    options: serde_json::Value,
    files: Vec<Entry>,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    name: String,
    count: u64,
    sha256: String,
}

pub struct SplitDirectory {
    path: PathBuf,
    staging: PathBuf,
    /// The files that this split may write, which an earlier one may have too.
    names: Vec<String>,
    /// The files that may be replaced, whatever they hold.
    replaceable: Vec<String>,
    _lock: DirectoryLock,
}

impl SplitDirectory {
    /// Takes a directory for files of some names, the last of which is for bad rows, unless that would
    /// lose something.
    ///
    /// `inputs` are the files whose rows are split, and `keeps_columns` says that all their columns are written.
    pub fn claim(
        path: &Path,
        names: Vec<String>,
        inputs: &[PathBuf],
        keeps_columns: bool,
    ) -> Result<Self, FileError> {
        let (_lock, staging) = (DirectoryLock::acquire(path)?, path.join(".split-partial"));
        let mut directory = SplitDirectory {
            path: path.to_owned(),
            staging,
            names,
            replaceable: Vec::new(),
            _lock,
        };
        directory.move_into_place()?;

        let earlier = read_manifest(path)?.map_or(Vec::new(), |manifest| manifest.files);
        let earlier =
            Vec::from_iter(earlier.into_iter().filter(|entry| path.join(&entry.name).exists()));
        let is_input =
            |name: &String| path.join(name).canonicalize().is_ok_and(|file| inputs.contains(&file));
        let own_input = earlier
            .iter()
            .map(|entry| &entry.name)
            .chain(&directory.names)
            .find(|name| is_input(name));
        if let Some(input) = own_input {
            let unread = earlier.iter().find(|entry| entry.count > 0 && !is_input(&entry.name));
            let loss = unread.map(|entry| format!("the rows of {}", entry.name));
            if let Some(loss) = loss.or((!keeps_columns).then(|| "its other columns".to_owned())) {
                return Err(directory.refusal(
                    input,
                    &format!("the split would replace this input, and {loss} would be lost"),
                ));
            }
        }
        for entry in earlier.iter().filter(|entry| !is_input(&entry.name)) {
            if sha256(&path.join(&entry.name))? != entry.sha256 {
                return Err(directory
                    .refusal(&entry.name, "the file has changed since an earlier split wrote it"));
            }
        }
        let inputs_here = directory.names.iter().filter(|name| is_input(name)).cloned();
        let is_listed = |name: &String| earlier.iter().any(|entry| entry.name == *name);
        if let Some(bad_rows) = directory.names.last().filter(|it| is_input(it) && !is_listed(it)) {
            return Err(
                directory.refusal(bad_rows, "the split would replace this input with its bad rows")
            );
        }
        directory.replaceable =
            earlier.into_iter().map(|entry| entry.name).chain(inputs_here).collect();
        let is_read_only = |name: &&String| {
            path.join(name).metadata().is_ok_and(|file| file.permissions().readonly())
        };
        if let Some(name) = directory.replaceable.iter().find(is_read_only) {
            return Err(directory.refusal(name, "the file is read-only"));
        }
        create_directory(&directory.staging)?;
        Ok(directory)
    }

    /// Fails if a document of one of some names is there, and no split wrote it.
    pub fn check_documents(&self, names: &[&str]) -> Result<(), FileError> {
        let is_foreign = |name: &&&str| {
            self.path.join(name).exists() && !self.replaceable.iter().any(|known| known == *name)
        };
        match names.iter().find(is_foreign) {
            Some(name) => Err(self.refusal(name, "no manifest says that a split wrote this file")),
            None => Ok(()),
        }
    }

    /// A writer for each of the names.
    pub fn writers(&self) -> Result<Vec<Writer>, FileError> {
        self.names.iter().map(|name| Writer::create(self.staging.join(name))).collect()
    }

    /// Puts in place the files whose writers were finished. `counts` has the rows of each. The
    /// `documents`, each a name and a text, go beside them.
    pub fn commit(
        self,
        counts: impl Iterator<Item = u64>,
        documents: &[(&str, String)],
        options: serde_json::Value,
    ) -> Result<(), FileError> {
        let mut files = Vec::new();
        for (name, count) in self.names.iter().zip(counts) {
            let (staged, old) = (self.staging.join(name), self.path.join(name));
            let digest = staged.exists().then(|| sha256(&staged)).transpose()?;
            if old.exists() && !self.replaceable.contains(name) && digest != Some(sha256(&old)?) {
                return Err(self.refusal(
                    name,
                    "the file holds other rows, and no manifest says that a split wrote it",
                ));
            }
            files.extend(digest.map(|sha256| Entry { name: name.clone(), count, sha256 }));
        }
        for (name, text) in documents {
            let staged = self.staging.join(name);
            write_whole(&staged, text)?;
            files.push(Entry { name: name.to_string(), count: 0, sha256: sha256(&staged)? });
        }
        let manifest =
            serde_json::json!(Manifest { format_version: FORMAT_VERSION, options, files });
        write_whole(self.staging.join(MANIFEST), format!("{manifest:#}\n"))?;
        self.move_into_place()
    }

    /// Replaces the earlier split with the staged one, if that is whole, and clears the staging folder.
    fn move_into_place(&self) -> Result<(), FileError> {
        if let Some(new) = read_manifest(&self.staging)? {
            let names = || new.files.iter().map(|entry| entry.name.as_str());
            for old in read_manifest(&self.path)?.iter().flat_map(|manifest| &manifest.files) {
                if !names().any(|name| name == old.name) {
                    remove_stale(&self.path.join(&old.name))?;
                }
            }
            for name in names().chain([MANIFEST]).filter(|name| self.staging.join(name).exists()) {
                let place = self.path.join(name);
                fs::rename(self.staging.join(name), &place)
                    .map_err(|error| FileError::io(place.display(), error))?;
            }
        }
        match fs::remove_dir_all(&self.staging) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => {
                Err(FileError::io(self.staging.display(), error))
            }
            _ => Ok(()),
        }
    }

    fn refusal(&self, name: &str, cause: &str) -> FileError {
        Fault::occupied(format!("{cause}. Move it away, or choose another directory"))
            .in_file(self.path.join(name).display())
    }
}

impl Drop for SplitDirectory {
    /// A run that fails leaves nothing behind, unless its split was whole already.
    fn drop(&mut self) {
        if !self.staging.join(MANIFEST).exists() {
            _ = fs::remove_dir_all(&self.staging);
        }
    }
}

fn read_manifest(directory: &Path) -> Result<Option<Manifest>, FileError> {
    let path = directory.join(MANIFEST);
    let json = match fs::read(&path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        json => json.map_err(|error| FileError::io(path.display(), error))?,
    };
    let is_here = |entry: &Entry| Path::new(&entry.name).file_name() == Some(entry.name.as_ref());
    match serde_json::from_slice::<Manifest>(&json) {
        Ok(manifest)
            if manifest.format_version == FORMAT_VERSION && manifest.files.iter().all(is_here) =>
        {
            Ok(Some(manifest))
        }
        _ => Err(FileError::invalid(
            path.display(),
            None,
            format!("this is not a split's manifest of format {FORMAT_VERSION}"),
        )),
    }
}
