//! The command line: a file for each verb, with its help, its arguments and its `run`.
//!
//! This module is public only for `main.rs`. It is not part of the library's interface.

mod completions;
mod grade;
mod labelling;
mod options;
mod progress;
mod solve;

use std::io::Write;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::io::FileError;

/// Solves, grades and generates Sudoku in bulk.
#[derive(Parser)]
#[command(
    name = "sudokumill",
    version,
    max_term_width = 100,
    after_help = "Data goes to standard output, and progress and summaries to standard error.\n\
                  Exit codes: 0 it ran; 1 a check failed; 2 bad usage, or a file can't be read or written."
)]
struct Command {
    #[command(subcommand)]
    verb: Verb,
}

#[derive(Subcommand)]
enum Verb {
    Grade(grade::Grade),
    Solve(solve::Solve),
    Completions(completions::Completions),
}

/// How a verb that ran to its end came out.
enum Outcome {
    Done,
    /// A check failed, for this reason.
    Failed(String),
}

/// Runs the command with the process's arguments.
pub fn main() -> ExitCode {
    let outcome = match Command::parse().verb {
        Verb::Grade(verb) => verb.run(),
        Verb::Solve(verb) => verb.run(),
        Verb::Completions(verb) => verb.run(),
    };
    match outcome {
        Ok(Outcome::Done) => ExitCode::SUCCESS,
        Ok(Outcome::Failed(reason)) => {
            say(format!("{reason}\n"));
            ExitCode::from(1)
        }
        Err(error)
            if error
                .chain()
                .filter_map(|cause| cause.downcast_ref())
                .any(FileError::is_closed_pipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            say(format!("error: {error:#}\n"));
            ExitCode::from(2)
        }
    }
}

/// Writes to standard error. Unlike `eprint!`, it does not panic if nobody is listening.
fn say(text: impl std::fmt::Display) {
    _ = std::io::stderr().write_all(text.to_string().as_bytes());
}
