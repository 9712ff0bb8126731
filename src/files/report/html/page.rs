use std::path::Path;

use super::{Bars, Body, Html, Section, charts};
use crate::files::error::FileError;
use crate::files::write::write_whole;

/// A page of figures, tables and charts in the style of a report, such as that of a benchmark.
#[derive(Debug)]
pub struct Page(pub(super) Html);

/// One bar of a chart.
#[derive(Clone, Debug)]
pub struct Bar {
    label: String,
    length: f64,
    figure: String,
    tone: Tone,
    interval: Option<(f64, f64)>,
}

/// What a bar's colour says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tone {
    /// Nothing in particular.
    Plain,
    /// It is what the others are compared with.
    Muted,
    /// Good news.
    Good,
    /// It may be bad news.
    Doubtful,
    /// Bad news.
    Bad,
}

impl Bar {
    /// A bar with a label on its left and a figure on its right. Lengths count only against each other.
    pub fn new(
        label: impl Into<String>,
        length: f64,
        figure: impl Into<String>,
        tone: Tone,
    ) -> Bar {
        Bar { label: label.into(), length, figure: figure.into(), tone, interval: None }
    }

    /// Draws a line over the bar, between the least and the greatest length that it may really have.
    #[must_use]
    pub fn interval(self, low: f64, high: f64) -> Bar {
        Bar { interval: Some((low, high)), ..self }
    }
}

impl Page {
    /// A page with a title and a line below that.
    pub fn new(title: impl Into<String>, lead: impl Into<String>) -> Page {
        Page(Html {
            title: title.into(),
            lead: lead.into(),
            warnings: Vec::new(),
            figures: Vec::new(),
            sections: Vec::new(),
        })
    }

    /// Adds a warning, which stands above all else.
    pub fn add_warning(&mut self, warning: impl Into<String>) {
        self.0.warnings.push(warning.into());
    }

    /// Adds a headline figure, with what it means.
    pub fn add_figure(&mut self, figure: impl Into<String>, meaning: impl Into<String>) {
        self.0.figures.push((figure.into(), meaning.into()));
    }

    /// Adds a table, whose first row is its header.
    pub fn add_table(&mut self, title: &str, caption: &str, rows: Vec<Vec<String>>) {
        self.0.sections.push(Section::new(title, caption, Body::Table(rows)).wide());
    }

    /// Adds a chart of horizontal bars.
    pub fn add_bars(&mut self, title: &str, caption: &str, bars: impl IntoIterator<Item = Bar>) {
        let mut chart = Bars::default();
        for Bar { label, length, figure, tone, interval } in bars {
            let class = match tone {
                Tone::Plain => "plain",
                Tone::Muted => "old",
                Tone::Good => "easy",
                Tone::Doubtful => "hard",
                Tone::Bad => "bad",
            };
            chart.bars.push(charts::Bar {
                label,
                class,
                pale: 0.0,
                solid: length,
                figure,
                interval,
            });
        }
        self.0.sections.push(Section::new(title, caption, Body::Bars(chart)).wide());
    }

    /// Writes the page as `report.html` in a directory.
    pub fn write(&self, directory: impl AsRef<Path>) -> Result<(), FileError> {
        write_whole(directory.as_ref().join("report.html"), self.0.to_string())
    }
}
