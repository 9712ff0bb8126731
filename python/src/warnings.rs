//! A run's warnings, as the messages that Python gives.

use std::sync::{Mutex, PoisonError};

use sudokumill::{Progress, Warning};

/// Counts the rows that a run leaves out, and names the first.
#[derive(Default)]
pub struct Warnings {
    left_out: u64,
    first_left_out: String,
}

impl Warnings {
    pub fn leave_out(&mut self, line: u64, why: impl std::fmt::Display) {
        if self.left_out == 0 {
            self.first_left_out = format!("item {}: {why}", line - 1);
        }
        self.left_out += 1;
    }

    pub fn messages(self) -> Vec<String> {
        let Warnings { left_out, first_left_out } = self;
        let message = format!("bad rows left out: {left_out}. The first is {first_left_out}");
        Vec::from_iter((left_out > 0).then_some(message))
    }
}

/// Passes on cancellation, and keeps the warnings.
pub struct Listener<'a> {
    pub progress: &'a dyn Progress,
    pub warnings: Mutex<Warnings>,
}

impl Progress for Listener<'_> {
    fn warn(&self, warning: &Warning) {
        let mut warnings = self.warnings.lock().unwrap_or_else(PoisonError::into_inner);
        if let Warning::LeftOut { line, note, .. } = warning {
            warnings.leave_out(*line, note);
        }
    }

    fn is_cancelled(&self) -> bool {
        self.progress.is_cancelled()
    }
}
