//! A file that takes the place of the old one only when all of it is on the disk.

use std::io::{self, Write};
use std::path::Path;
use std::thread::JoinHandle;

use atomic_write_file::AtomicWriteFile;

/// The disk is set to work once this many bytes wait for it. Otherwise it would start only at the end,
/// when the threads have nothing left to do.
const BYTES_TO_SYNC: usize = 4 << 20;

pub struct WholeFile {
    file: AtomicWriteFile,
    unsynced: usize,
    syncing: Option<JoinHandle<io::Result<()>>>,
}

impl WholeFile {
    pub fn open(path: &Path) -> io::Result<WholeFile> {
        Ok(WholeFile { file: AtomicWriteFile::open(path)?, unsynced: 0, syncing: None })
    }

    pub fn commit(mut self) -> io::Result<()> {
        self.finish_syncing()?;
        self.file.commit()
    }

    /// The system reports a failed write only once, so it may be only this that hears of it.
    fn finish_syncing(&mut self) -> io::Result<()> {
        self.syncing.take().map_or(Ok(()), |thread| thread.join().expect("syncing does not panic"))
    }
}

impl Write for WholeFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.unsynced >= BYTES_TO_SYNC
            && self.syncing.as_ref().is_none_or(JoinHandle::is_finished)
        {
            self.finish_syncing()?;
            let file = self.file.as_file().try_clone()?;
            self.syncing = Some(std::thread::Builder::new().spawn(move || file.sync_data())?);
            self.unsynced = 0;
        }
        self.file.write(bytes).inspect(|written| self.unsynced += written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}
