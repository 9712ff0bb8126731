//! The two solvers, and the grades that both give.

pub mod backtrack;
pub mod grading;
pub mod lanes;
pub mod scalar;
