//! From a file or pipe to UTF-8 bytes.

use std::io::{self, Cursor, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::{Duration, Instant};

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

use crate::files::error::Fault;
use crate::support::buffer::Buffer;

/// A pipe that is silent for so long has paused. Its writer may be waiting for an answer.
const PAUSE: Duration = Duration::from_micros(100);

pub type Bytes = Box<dyn Read + Send>;

/// Counts the stored bytes that have been read, for the progress bar.
#[derive(Clone, Default)]
pub struct Meter(Arc<AtomicU64>);

impl Meter {
    pub fn add(&self, bytes: u64) {
        self.0.fetch_add(bytes, Ordering::Relaxed);
    }

    pub fn bytes(&self) -> u64 {
        self.0.load(Ordering::Relaxed)
    }
}

struct Metered(Bytes, Meter);

impl Read for Metered {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|&count| self.1.add(count as u64))
    }
}

pub enum Contents {
    Text(Bytes),
    Npy(Bytes),
    /// These two have an index at their end.
    Parquet(Bytes),
    Zip(Bytes),
}

/// Tells the kind of file from its first bytes, so that pipes work as files do.
pub fn unpack(stored: Bytes, meter: &Meter) -> Result<Contents, Fault> {
    let (magic, whole) = peek(stored)?;
    let metered = |bytes| Metered(bytes, meter.clone());
    let plain: Bytes = match magic[..] {
        [b'P', b'A', b'R', b'1'] => return Ok(Contents::Parquet(whole)),
        [b'P', b'K', 3 | 5, 4 | 6] => return Ok(Contents::Zip(whole)),
        [0xd0, 0xcf, 0x11, 0xe0] => return Err(not_unpacked()),
        [0x1f, 0x8b, ..] => Box::new(MultiGzDecoder::new(metered(whole))),
        [0x28, 0xb5, 0x2f, 0xfd] | [0x50..=0x5f, 0x2a, 0x4d, 0x18] => {
            let mut decoder = zstd::Decoder::new(metered(whole))?;
            // The longest window that `zstd --long` makes. Only as much as the file needs is used.
            decoder.window_log_max(if cfg!(target_pointer_width = "64") { 31 } else { 30 })?;
            Box::new(decoder)
        }
        [0xfd, b'7', b'z', b'X'] | [b'B', b'Z', b'h', b'1'..=b'9'] | [b'7', b'z', 0xbc, 0xaf] => {
            return Err(Fault::new(
                "only gzip and zstd are unpacked. Unpack this file first, or pipe it in",
            ));
        }
        _ => Box::new(metered(whole)),
    };
    let (magic, plain) = peek(plain)?;
    match &magic[..] {
        b"\x93NUM" => Ok(Contents::Npy(plain)),
        b"PAR1" => Err(Fault::new("this is a compressed Parquet file; unpack it first")),
        _ => {
            let mut decoder = DecodeReaderBytesBuilder::new();
            Ok(Contents::Text(Box::new(decoder.utf8_passthru(true).strip_bom(true).build(plain))))
        }
    }
}

/// The first four bytes, and all of them again.
fn peek(mut bytes: Bytes) -> io::Result<(Vec<u8>, Bytes)> {
    let mut magic = Vec::new();
    bytes.by_ref().take(4).read_to_end(&mut magic)?;
    Ok((magic.clone(), Box::new(Cursor::new(magic).chain(bytes))))
}

pub fn not_unpacked() -> Fault {
    Fault::new(
        "this is a zip archive or a workbook. Unzip an archive first (`unzip -p FILE | sudokumill ...`), \
         or save a workbook's sheet as CSV",
    )
}

/// Text that may arrive slowly.
pub enum Stream {
    File(Bytes),
    /// A thread waits on the pipe, so that the rows before a pause can be answered during it.
    Pipe(Receiver<io::Result<Vec<u8>>>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flow {
    Flowing,
    Paused,
    Ended,
}

impl Stream {
    pub fn pipe(mut bytes: Bytes) -> Stream {
        let (sender, receiver) = sync_channel(16);
        std::thread::spawn(move || {
            let mut buffer = vec![0; 1 << 16];
            loop {
                let piece = match bytes.read(&mut buffer) {
                    Ok(0) => return,
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                    result => result.map(|count| buffer[..count].to_vec()),
                };
                let failed = piece.is_err();
                if sender.send(piece).is_err() || failed {
                    return;
                }
            }
        });
        Stream::Pipe(receiver)
    }

    /// Appends roughly `wanted` bytes, or what comes first. Without a `deadline` it waits for some.
    pub fn read(
        &mut self,
        buffer: &mut Buffer,
        wanted: usize,
        deadline: Option<Instant>,
    ) -> io::Result<Flow> {
        match self {
            Stream::File(bytes) => {
                let count = buffer.read_from(bytes, wanted)?;
                Ok(if count < wanted { Flow::Ended } else { Flow::Flowing })
            }
            Stream::Pipe(receiver) => {
                let piece = match deadline {
                    Some(deadline) => {
                        let left = deadline.saturating_duration_since(Instant::now());
                        receiver.recv_timeout(left.min(PAUSE))
                    }
                    None => receiver.recv().map_err(RecvTimeoutError::from),
                };
                match piece {
                    Ok(piece) => buffer.append(&piece?),
                    Err(RecvTimeoutError::Timeout) => return Ok(Flow::Paused),
                    Err(RecvTimeoutError::Disconnected) => return Ok(Flow::Ended),
                }
                Ok(Flow::Flowing)
            }
        }
    }
}
