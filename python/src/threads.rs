//! Work without the GIL. Each call starts its own threads, so a forked process has nothing to miss.

use std::panic::resume_unwind;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{RecvTimeoutError, SyncSender, sync_channel};
use std::time::Duration;

use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use sudokumill::{Cancelled, Error};

/// How often a caller that waits looks for Ctrl-C.
const CHECK_INTERVAL: Duration = Duration::from_millis(100);

/// The workers' end of a call.
pub struct Caller<T> {
    sender: SyncSender<T>,
    pub is_cancelled: Arc<AtomicBool>,
}

impl<T> Caller<T> {
    /// Fails if the caller has gone.
    pub fn send(&self, piece: T) -> Result<(), Error> {
        self.sender.send(piece).map_err(|_| Cancelled.into())
    }
}

impl<T> Clone for Caller<T> {
    fn clone(&self) -> Self {
        Caller { sender: self.sender.clone(), is_cancelled: Arc::clone(&self.is_cancelled) }
    }
}

/// Runs `produce` on `threads` threads, or on all cores, while this one gives its pieces to `consume`.
///
/// On Ctrl-C it returns at once, and the workers stop soon after. So they own their data,
/// and never call into Python.
pub fn stream<T: Send + 'static, R: Send + 'static>(
    py: Python,
    threads: Option<usize>,
    produce: impl FnOnce(&Caller<T>) -> R + Send + 'static,
    mut consume: impl FnMut(T) -> PyResult<()>,
) -> PyResult<R> {
    run_and_listen(py, threads, produce, |piece| piece.map_or(Ok(()), &mut consume))
}

/// The same for a thread that no signal reaches. It ends as soon as `check` raises.
pub fn stream_until<T: Send + 'static, R: Send + 'static>(
    check: &Bound<PyAny>,
    threads: Option<usize>,
    produce: impl FnOnce(&Caller<T>) -> R + Send + 'static,
    mut consume: impl FnMut(T) -> PyResult<()>,
) -> PyResult<R> {
    let on_wake = |piece: Option<T>| check.call0().and_then(|_| piece.map_or(Ok(()), &mut consume));
    run_and_listen(check.py(), threads, produce, on_wake)
}

/// Runs a cluster's task on one thread, as the scheduler expects, until `check` raises.
pub fn task<R: Send + 'static>(
    check: &Bound<PyAny>,
    work: impl FnOnce(&AtomicBool) -> R + Send + 'static,
) -> PyResult<R> {
    let produce = |caller: &Caller<()>| work(&caller.is_cancelled);
    stream_until(check, Some(1), produce, Ok)
}

/// `on_wake` is given each piece, and `None` whenever it has waited for one in vain.
fn run_and_listen<T: Send + 'static, R: Send + 'static>(
    py: Python,
    threads: Option<usize>,
    produce: impl FnOnce(&Caller<T>) -> R + Send + 'static,
    mut on_wake: impl FnMut(Option<T>) -> PyResult<()>,
) -> PyResult<R> {
    let (pool, (sender, mut receiver)) = (pool(threads)?, sync_channel(2));
    let is_cancelled = Arc::new(AtomicBool::new(false));
    let caller = Caller { sender, is_cancelled: Arc::clone(&is_cancelled) };
    let producer = std::thread::Builder::new().spawn(move || pool.install(|| produce(&caller)))?;
    loop {
        let receiver = &mut receiver;
        let outcome = match py.detach(move || receiver.recv_timeout(CHECK_INTERVAL)) {
            Ok(piece) => on_wake(Some(piece)),
            Err(RecvTimeoutError::Timeout) => on_wake(None),
            Err(RecvTimeoutError::Disconnected) => {
                return Ok(py
                    .detach(|| producer.join())
                    .unwrap_or_else(|panic| resume_unwind(panic)));
            }
        };
        outcome
            .and_then(|()| py.check_signals())
            .inspect_err(|_| is_cancelled.store(true, Ordering::Relaxed))?;
    }
}

fn pool(threads: Option<usize>) -> PyResult<ThreadPool> {
    let pool = ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0)).build();
    pool.map_err(|error| PyOSError::new_err(error.to_string()))
}
