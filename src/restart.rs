//! Depth-first searches that start again, with other ties and twice the patience, whenever they go too
//! long without a solution. A fixed branching rule can run for minutes on a sparse board.

/// Why an attempt did not run to its end.
pub enum Stop {
    LimitReached,
    OutOfPatience,
    OutOfBudget,
}

/// Calls `attempt` with ever more patience. Returns whether it gave up for want of budget.
pub fn with_restarts(mut patience: u64, mut attempt: impl FnMut(u64) -> Result<(), Stop>) -> bool {
    loop {
        match attempt(patience) {
            Ok(()) | Err(Stop::LimitReached) => return false,
            Err(Stop::OutOfBudget) => return true,
            Err(Stop::OutOfPatience) => patience *= 2,
        }
    }
}
