//! The processor time of one puzzle.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

pub struct Stopwatch {
    last_start: Instant,
    nanos: u64,
}

/// The time of the jobs of a parallel section.
#[derive(Default)]
pub struct JobTimes(AtomicU64);

impl Stopwatch {
    pub fn start() -> Stopwatch {
        Stopwatch { last_start: Instant::now(), nanos: 0 }
    }

    pub fn nanos(&self) -> f32 {
        (self.nanos + nanos(self.last_start.elapsed())) as f32
    }

    /// Runs a parallel section, and counts only the jobs that it times. A thread that waits for the
    /// others may take up another puzzle meanwhile.
    pub fn in_parallel<R>(&mut self, section: impl FnOnce(&JobTimes) -> R) -> R {
        self.nanos += nanos(self.last_start.elapsed());
        let jobs = JobTimes::default();
        let result = section(&jobs);
        self.nanos += jobs.0.into_inner();
        self.last_start = Instant::now();
        result
    }
}

impl JobTimes {
    pub fn time<R>(&self, job: impl FnOnce() -> R) -> R {
        let start = Instant::now();
        let result = job();
        self.0.fetch_add(nanos(start.elapsed()), Ordering::Relaxed);
        result
    }
}

fn nanos(duration: Duration) -> u64 {
    duration.as_nanos() as u64
}
