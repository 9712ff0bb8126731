use anyhow::Result;
use clap::{Args, CommandFactory};
use clap_complete::Shell;
use sudokumill::TextWriter;

use super::{Command, Outcome};

/// Print a shell's completion script
#[derive(Args)]
#[command(after_help = "Example:
  sudokumill completions bash > ~/.local/share/bash-completion/completions/sudokumill")]
pub struct Completions {
    /// The shell
    shell: Shell,
}

impl Completions {
    pub fn run(self) -> Result<Outcome> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Command::command(), "sudokumill", &mut script);
        let mut writer = TextWriter::stdout();
        writer.write(&script)?;
        writer.finish()?;
        Ok(Outcome::Done)
    }
}
