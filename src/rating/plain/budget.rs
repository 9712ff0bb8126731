//! When a long search must stop.

use std::sync::atomic::{AtomicU64, Ordering};

use crate::rating::Outcome;

/// Tells a search whether its caller has given up.
pub type IsCancelled<'a> = &'a (dyn Fn() -> bool + Sync);

/// The work that a search may do, counted in the assumptions that it follows. Trials inside trials
/// multiply, so without a bound one puzzle could take days.
pub struct Budget<'a> {
    limit: u64,
    spent: AtomicU64,
    is_cancelled: IsCancelled<'a>,
}

impl<'a> Budget<'a> {
    /// Many times what a puzzle rated 11.9 needs.
    const LIMIT: u64 = 1_000_000_000;

    pub fn new(is_cancelled: IsCancelled<'a>) -> Budget<'a> {
        Budget::with_limit(Budget::LIMIT, is_cancelled)
    }

    pub fn with_limit(limit: u64, is_cancelled: IsCancelled<'a>) -> Budget<'a> {
        Budget { limit, spent: AtomicU64::new(0), is_cancelled }
    }

    /// Pays for some assumptions, or says why the search must stop. Only the total matters, so the
    /// answer does not depend on how threads share the work.
    pub fn spend(&self, assumptions: usize) -> Result<(), Outcome> {
        self.check_cancelled()?;
        let cost = assumptions as u64;
        let spent = self.spent.fetch_add(cost, Ordering::Relaxed) + cost;
        if spent > self.limit { Err(Outcome::Unfinished) } else { Ok(()) }
    }

    pub fn check_cancelled(&self) -> Result<(), Outcome> {
        if (self.is_cancelled)() { Err(Outcome::Cancelled) } else { Ok(()) }
    }
}
