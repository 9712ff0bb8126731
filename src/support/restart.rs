//! Restarts for depth-first searches.
//!
//! On a sparse board, an unlucky early guess can trap a search for minutes. So a search that takes
//! more than a *cutoff* of steps without finding a solution starts again. It breaks its ties
//! differently each time, and the cutoff doubles, so that it does finish in the end.

/// Why an attempt did not run to its end.
pub enum Stop {
    /// It found as many solutions as were asked for.
    LimitReached,
    /// It took too many steps without a solution, and should start again.
    CutoffReached,
    /// The whole search has used all the steps that it was allowed.
    OutOfBudget,
}

/// Calls `attempt` with a cutoff that doubles each time it is reached. Returns true if the search
/// gave up because its budget ran out.
pub fn with_restarts(mut cutoff: u64, mut attempt: impl FnMut(u64) -> Result<(), Stop>) -> bool {
    loop {
        match attempt(cutoff) {
            Ok(()) | Err(Stop::LimitReached) => return false,
            Err(Stop::OutOfBudget) => return true,
            Err(Stop::CutoffReached) => cutoff *= 2,
        }
    }
}
