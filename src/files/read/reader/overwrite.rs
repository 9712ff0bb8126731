//! An output may replace an input only if it holds all of that input.

use std::fmt::Display;
use std::path::Path;

use super::Reader;
use crate::files::error::FileError;
use crate::files::read::{Batch, InputLayout, Layout};

impl Reader {
    /// Whether `output` is one of the inputs.
    pub(crate) fn reads(&self, output: Option<&Path>) -> bool {
        !self.inputs_at(output).is_empty()
    }

    /// If `output` is one of the inputs, fails unless all of that is in its rows, and `loss` names nothing
    /// that the run leaves out. Reading then fails at any record that is not a puzzle.
    pub(crate) fn guard_input(
        &mut self,
        output: Option<&Path>,
        loss: impl Fn(&Layout) -> Option<&'static str>,
    ) -> Result<(), FileError> {
        self.overwritten = self.inputs_at(output);
        for input in self.overwritten.clone() {
            let layout = self.look_at(input, |_| false)?;
            let unread = match &layout.left_behind[..] {
                [] if !layout.titles.is_empty() => Some("its titles".to_owned()),
                [] if layout.name == Some(InputLayout::Grids) => {
                    Some("the text round its grids".to_owned())
                }
                [] => None,
                parts => Some(parts.join(", ")),
            };
            if let Some(lost) = loss(&layout).map(str::to_owned).or(unread) {
                return Err(would_lose(&layout.file, None, lost));
            }
        }
        Ok(())
    }

    fn inputs_at(&self, output: Option<&Path>) -> Vec<usize> {
        let Some(output) = output.and_then(|path| path.canonicalize().ok()) else {
            return Vec::new();
        };
        let is_output = |path: &Path| path.canonicalize().is_ok_and(|path| path == output);
        (0..self.paths.len())
            .filter(|&input| self.paths[input].as_deref().is_some_and(is_output))
            .collect()
    }
}

/// Fails if the batch has a record whose text the output would not hold.
pub(super) fn check_whole(batch: &Batch) -> Result<(), FileError> {
    let malformed = batch.notes.first().map(|&(row, _)| batch.lines[row]);
    match malformed.or(batch.first_skipped) {
        Some(line) => {
            Err(would_lose(batch.file(), Some(line), "this record, which is not a puzzle"))
        }
        None => Ok(()),
    }
}

pub fn would_lose(file: impl Display, line: Option<u64>, lost: impl Display) -> FileError {
    let cause =
        format!("the output would replace this input and lose {lost}; write to another file");
    FileError::invalid(file, line, cause)
}
