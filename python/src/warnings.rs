//! A run's warnings, as the messages that Python gives.

use std::sync::{Mutex, PoisonError};

use sudokumill::{Progress, Warning};

/// Gathers a run's warnings. Of the rows that are left out, it counts all and names the first.
#[derive(Default)]
pub struct Warnings {
    left_out: u64,
    first_left_out: String,
    others: Vec<String>,
}

impl Warnings {
    pub fn leave_out(&mut self, line: u64, why: impl std::fmt::Display) {
        if self.left_out == 0 {
            self.first_left_out = format!("item {}: {why}", line - 1);
        }
        self.left_out += 1;
    }

    pub fn messages(self) -> Vec<String> {
        let Warnings { left_out, first_left_out, mut others } = self;
        others.extend(
            (left_out > 0)
                .then(|| format!("bad rows left out: {left_out}. The first is {first_left_out}")),
        );
        others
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
        match warning {
            Warning::LeftOut { line, note, .. } => warnings.leave_out(*line, note),
            Warning::SharedSolutions { .. } => warnings
                .others
                .push(format!("{warning}; set by=\"solution\" to keep them together")),
            _ => {}
        }
    }

    fn is_cancelled(&self) -> bool {
        self.progress.is_cancelled()
    }
}
