use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::whole::WholeFile;

/// Where bytes go.
pub enum Destination {
    /// Standard output, a pipe or a device, which can't be replaced.
    Stream(Box<dyn Write + Send>),
    Whole(WholeFile),
}

impl Destination {
    /// `-` is standard output.
    pub fn open(path: &Path) -> io::Result<Destination> {
        if path == "-" || path == "/dev/stdout" {
            return Ok(Destination::Stream(Box::new(io::stdout())));
        }
        // These names may lead to a regular file, but it is open already, and perhaps for appending.
        let is_descriptor =
            ["/dev/fd", "/dev/stderr", "/proc"].iter().any(|prefix| path.starts_with(prefix));
        match path.metadata() {
            Ok(metadata) if is_descriptor || !metadata.is_file() => {
                Ok(Destination::Stream(Box::new(File::options().append(true).open(path)?)))
            }
            Ok(metadata) if metadata.permissions().readonly() => {
                Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"))
            }
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
            _ => Ok(Destination::Whole(WholeFile::open(&end_of_links(path))?)),
        }
    }

    pub fn commit(self) -> io::Result<()> {
        match self {
            Destination::Stream(mut stream) => stream.flush(),
            Destination::Whole(file) => file.commit(),
        }
    }

    fn inner(&mut self) -> &mut dyn Write {
        match self {
            Destination::Stream(stream) => stream,
            Destination::Whole(file) => file,
        }
    }
}

/// A symbolic link stays, and what it leads to is replaced or made. A loop of links has failed earlier.
fn end_of_links(path: &Path) -> PathBuf {
    let follow = |link: &PathBuf| Some(link.with_file_name(link.read_link().ok()?));
    std::iter::successors(Some(path.to_owned()), follow).last().unwrap_or_default()
}

impl Write for Destination {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.inner().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.inner().flush()
    }
}
