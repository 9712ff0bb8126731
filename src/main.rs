//! The `sudokumill` command.

fn main() -> std::process::ExitCode {
    sudokumill::cli::main()
}
