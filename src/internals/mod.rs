//! What the Python package, the benchmarks and the fuzzer need of the crate's insides. It is no part of
//! the interface, and may change in any release.

mod files;

pub use files::{read, write};
