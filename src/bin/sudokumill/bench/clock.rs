//! The two clocks. Elapsed time grows when other work takes turns on the processor, and processor time
//! does not. Where the system has no processor time, elapsed time stands for it.

use std::ops::{AddAssign, Sub};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

/// A reading of both clocks, or the time between two readings.
#[derive(Clone, Copy, Debug, Default)]
pub struct Times {
    pub elapsed: Duration,
    pub processor: Duration,
}

impl Times {
    /// The reading for the calling thread.
    pub fn of_thread() -> Times {
        Times::now(processor::of_thread())
    }

    /// The reading for all the child processes that have ended, with their own children.
    pub fn of_children() -> Times {
        Times::now(processor::of_children())
    }

    fn now(processor: Option<Duration>) -> Times {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        let elapsed = START.elapsed();
        Times { elapsed, processor: processor.unwrap_or(elapsed) }
    }

    /// For one thread that never sleeps, the time that it waited for each second that it worked.
    pub fn load(self) -> f64 {
        (self.elapsed.div_duration_f64(self.processor) - 1.0).max(0.0)
    }
}

impl Sub for Times {
    type Output = Times;

    fn sub(self, start: Times) -> Times {
        Times { elapsed: self.elapsed - start.elapsed, processor: self.processor - start.processor }
    }
}

impl AddAssign for Times {
    fn add_assign(&mut self, more: Times) {
        self.elapsed += more.elapsed;
        self.processor += more.processor;
    }
}

#[cfg(unix)]
mod processor {
    use std::time::Duration;

    use nix::sys::resource::{UsageWho, getrusage};
    use nix::sys::time::TimeValLike;
    use nix::time::ClockId;

    pub fn of_thread() -> Option<Duration> {
        Some(ClockId::CLOCK_THREAD_CPUTIME_ID.now().ok()?.into())
    }

    pub fn of_children() -> Option<Duration> {
        let usage = getrusage(UsageWho::RUSAGE_CHILDREN).ok()?;
        let micros = (usage.user_time() + usage.system_time()).num_microseconds();
        Some(Duration::from_micros(micros.try_into().ok()?))
    }
}

#[cfg(not(unix))]
mod processor {
    use std::time::Duration;

    pub fn of_thread() -> Option<Duration> {
        None
    }

    pub fn of_children() -> Option<Duration> {
        None
    }
}
