use std::io::{self, Read, Seek, SeekFrom};
use std::sync::{Arc, Mutex, PoisonError};

/// A file that is read in several places at once. Clones of a `File` would share one position.
pub struct Shared<F> {
    file: Arc<Mutex<F>>,
    position: u64,
}

impl<F> Shared<F> {
    pub fn new(file: F) -> Shared<F> {
        Shared { file: Arc::new(Mutex::new(file)), position: 0 }
    }

    /// Another reader of the file, which starts at `position`.
    pub fn at(&self, position: u64) -> Shared<F> {
        Shared { file: Arc::clone(&self.file), position }
    }
}

impl<F: Read + Seek> Read for Shared<F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(self.position))?;
        file.read(buffer).inspect(|&count| self.position += count as u64)
    }
}
