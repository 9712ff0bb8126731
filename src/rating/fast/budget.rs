//! What one puzzle has spent, and when it must stop.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::rating::{Outcome, Rule};

/// Shared by the threads that work on one puzzle.
///
/// Work is counted in dynamic trials that use only singles. The rules up to `dynamic-chains` are not
/// charged, since all their sweeps together take a fraction of a second at most.
pub struct Budget<'a> {
    work_limit: u64,
    work: AtomicU64,
    is_cancelled: &'a (dyn Fn() -> bool + Sync),
}

impl Budget<'_> {
    /// A few minutes on one core. A puzzle rated 11.9 needs less than a hundredth of it.
    pub const WORK_LIMIT: u64 = 1_000_000_000;

    pub fn new(work_limit: u64, is_cancelled: &(dyn Fn() -> bool + Sync)) -> Budget<'_> {
        Budget { work_limit, work: AtomicU64::new(0), is_cancelled }
    }

    /// Pays for some trials of a rule, or says why the search must stop. Only the total matters, so the
    /// answer does not depend on how threads share the work.
    pub fn spend(&self, rule: Rule, trials: usize) -> Result<(), Outcome> {
        // These are in proportion to the time that a trial takes, apart from any trials inside it.
        let cost = match rule {
            Rule::DynamicChains => 1,
            Rule::DynamicChainsPlus => 4,
            _ => 100,
        };
        let work = cost * trials as u64;
        if (self.is_cancelled)() {
            Err(Outcome::Cancelled)
        } else if self.work.fetch_add(work, Relaxed) + work > self.work_limit {
            Err(Outcome::Unfinished)
        } else {
            Ok(())
        }
    }
}
