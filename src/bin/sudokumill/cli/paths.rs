//! The check, before any work, that a run's outputs land neither on its inputs nor on each other.

use std::fs::Metadata;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

/// The files of one run. `-` stands for standard input or output.
#[derive(Default)]
pub struct Paths {
    /// The files whose rows it works on. Its own rows may replace one, if the library finds that they hold all of it.
    pub inputs: Vec<PathBuf>,
    /// Those that it only consults, such as the ones to exclude.
    pub other_inputs: Vec<PathBuf>,
    /// Where its rows go.
    pub rows: Option<PathBuf>,
    /// All else that it writes or removes, such as a report.
    pub other_outputs: Vec<PathBuf>,
}

impl Paths {
    /// The paths of a verb that writes the rows of `inputs` to `output`, or else to standard output.
    pub fn new(inputs: Vec<PathBuf>, output: Option<&Path>) -> Paths {
        Paths {
            inputs,
            rows: Some(output.unwrap_or(Path::new("-")).to_owned()),
            ..Paths::default()
        }
    }

    /// The same for a verb whose output never holds its input.
    pub fn sparing_inputs(self) -> Paths {
        let other_inputs = [self.inputs, self.other_inputs].concat();
        Paths { inputs: Vec::new(), other_inputs, ..self }
    }

    pub fn check(&self) -> Result<()> {
        let inputs = |paths: &[PathBuf]| {
            Vec::from_iter(paths.iter().filter_map(|path| Place::of_input(path)))
        };
        let (own_inputs, other_inputs) = (inputs(&self.inputs), inputs(&self.other_inputs));
        let mut written: Vec<(Place, String)> = Vec::new();
        for (index, path) in self.rows.iter().chain(&self.other_outputs).enumerate() {
            let Some(place) = Place::of_output(path) else { continue };
            let name =
                if path == "-" { "standard output".to_owned() } else { path.display().to_string() };
            // A stream is written while the input is read, and a file replaces its old self only at the end.
            let is_stream = path == "-" || path.starts_with("/dev/fd") || path == "/dev/stdout";
            // The library can't tell which file is behind standard input.
            let is_piped_in = self
                .inputs
                .iter()
                .any(|it| it == "-" && Place::of_input(it).as_ref() == Some(&place));
            let may_replace_input = index == 0 && self.rows.is_some() && !is_stream && !is_piped_in;
            let is_own_input = own_inputs.contains(&place);
            if (is_own_input || other_inputs.contains(&place))
                && !(is_own_input && may_replace_input)
            {
                bail!("{name} is both read and written by this run; write to another file");
            }
            if let Some((_, other)) = written.iter().find(|(other, _)| *other == place) {
                bail!(
                    "{other} and {name} are one file, and this run writes both; choose another name"
                );
            }
            if !is_stream && path.metadata().is_ok_and(|file| file.permissions().readonly()) {
                bail!("{name}: the file is read-only");
            }
            written.push((place, name));
        }
        Ok(())
    }
}

/// What two names of one regular file have in common. Pipes and devices have none.
#[derive(PartialEq, Eq)]
enum Place {
    #[cfg(unix)]
    Inode(u64, u64),
    Path(PathBuf),
}

impl Place {
    fn of_input(path: &Path) -> Option<Place> {
        Place::of(if path == "-" { Path::new("/dev/stdin") } else { path })
    }

    fn of_output(path: &Path) -> Option<Place> {
        Place::of(if path == "-" { Path::new("/dev/stdout") } else { path })
    }

    fn of(path: &Path) -> Option<Place> {
        match path.metadata() {
            Ok(file) => file.is_file().then(|| Place::of_file(path, &file)),
            Err(_) => Some(Place::Path(resolved(path))),
        }
    }

    #[cfg(unix)]
    fn of_file(_: &Path, file: &Metadata) -> Place {
        use std::os::unix::fs::MetadataExt;
        Place::Inode(file.dev(), file.ino())
    }

    #[cfg(not(unix))]
    fn of_file(path: &Path, _: &Metadata) -> Place {
        Place::Path(resolved(path))
    }
}

/// An absolute path with no links or dots, whether or not its last parts exist.
fn resolved(path: &Path) -> PathBuf {
    let mut resolved = std::env::current_dir().unwrap_or_default();
    for part in path.components() {
        if part == std::path::Component::ParentDir {
            resolved.pop();
        } else {
            resolved.push(part);
            let target = resolved.read_link().map(|target| resolved.with_file_name(target));
            resolved = resolved.canonicalize().or(target).unwrap_or(resolved);
        }
    }
    resolved
}
