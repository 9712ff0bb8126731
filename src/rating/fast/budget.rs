//! What one puzzle has spent, and when it must stop.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::rating::Outcome;

/// Shared by the threads that work on one puzzle.
pub struct Budget<'a> {
    /// Work is counted in inner trials. Only nested rules are charged, since the others are quick.
    work_limit: u64,
    work: AtomicU64,
    is_cancelled: &'a (dyn Fn() -> bool + Sync),
}

impl Budget<'_> {
    /// Several minutes on one core. A puzzle rated 11.9 needs less than a hundredth of it.
    pub const WORK_LIMIT: u64 = 1_000_000_000;

    pub fn new(work_limit: u64, is_cancelled: &(dyn Fn() -> bool + Sync)) -> Budget<'_> {
        Budget { work_limit, work: AtomicU64::new(0), is_cancelled }
    }

    /// Charges some work. Only the total matters, so the order in which threads spend it does not.
    pub fn spend(&self, work: usize) -> Result<(), Outcome> {
        if (self.is_cancelled)() {
            Err(Outcome::Cancelled)
        } else if self.work.fetch_add(work as u64, Relaxed) + work as u64 > self.work_limit {
            Err(Outcome::Unfinished)
        } else {
            Ok(())
        }
    }
}
