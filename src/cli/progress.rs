//! The progress bar of the verbs that read a stream.

use std::io::{self, IsTerminal};
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

use super::say;
use crate::io::read::Reader;
use crate::pipeline::Progress;
use crate::words::{plural, rate};

pub struct ReadingBar {
    bar: ProgressBar,
    rows: AtomicU64,
}

/// Where a bar is drawn. Rows that go to the terminal would tear it, and show the progress themselves.
pub fn draw_target(quiet: bool, output: Option<&Path>) -> ProgressDrawTarget {
    let hidden = quiet || (output.is_none() && io::stdout().is_terminal());
    if hidden { ProgressDrawTarget::hidden() } else { ProgressDrawTarget::stderr() }
}

pub fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("the template is valid").progress_chars("━╸ ")
}

impl ReadingBar {
    /// The bar follows the bytes of the input, since the number of its rows is not known.
    pub fn new(reader: &Reader, quiet: bool, output: Option<&Path>) -> ReadingBar {
        let template = match reader.total_bytes() {
            Some(_) => "{bar:30.cyan} {percent:>3}%  {msg}, {eta} left",
            None => "{spinner} {msg}",
        };
        let bar = ProgressBar::with_draw_target(reader.total_bytes(), draw_target(quiet, output));
        ReadingBar {
            bar: bar.with_style(style(template)).with_finish(ProgressFinish::AndClear),
            rows: AtomicU64::new(0),
        }
    }
}

impl Progress for ReadingBar {
    fn advance(&self, rows: u64, bytes_read: u64) {
        let rows = self.rows.fetch_add(rows, Ordering::Relaxed) + rows;
        self.bar.set_position(bytes_read);
        self.bar.set_message(format!(
            "{}, {} a second",
            plural(rows, "puzzle"),
            rate(rows, self.bar.elapsed().as_secs_f64())
        ));
    }

    fn warn(&self, message: &str) {
        self.bar.suspend(|| say(format!("{message}\n")));
    }
}
