//! The `sudokumill` command. It is a crate of its own, so it can use only the library's public interface.

mod bench;
mod book;
mod cli;
#[cfg(feature = "play")]
mod play;
mod store;
#[path = "../../support/words.rs"]
mod words;

/// It keeps freed memory, and asks for large pages. With the system's allocator, page faults take up to
/// a fifth of a short run.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    cli::main()
}
