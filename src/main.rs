//! The `sudokumill` command. It is a crate of its own, so it can use only the library's public interface.

mod bench;
mod book;
mod cli;
#[cfg(feature = "play")]
mod play;
mod store;
mod words;

fn main() -> std::process::ExitCode {
    cli::main()
}
