//! `report.html`: one file, with inline SVG and no network.

mod charts;
mod run;

pub use charts::{Bars, Histogram};
pub use run::{of_run, tally_sections};

use std::path::Path;

use askama::Template;

use crate::io::FileError;
use crate::io::write::write_whole;

#[derive(Template)]
#[template(path = "report/html/page.html", config = "src/askama.toml")]
pub struct Page {
    pub title: String,
    pub lead: String,
    /// The headline figures, each with what it is.
    pub figures: Vec<(String, String)>,
    pub sections: Vec<Section>,
}

pub struct Section {
    pub title: String,
    pub caption: String,
    pub body: Body,
    is_wide: bool,
}

pub enum Body {
    /// Starts a new part of the page.
    Heading,
    Bars(Bars),
    /// Histograms, one above another, over the same axis.
    Histograms(Vec<Histogram>),
    /// A header, then rows.
    Table(Vec<Vec<String>>),
}

impl Section {
    pub fn new(title: impl Into<String>, caption: impl Into<String>, body: Body) -> Section {
        Section { title: title.into(), caption: caption.into(), body, is_wide: false }
    }

    /// Lets it take the whole width of the page.
    pub fn wide(self) -> Section {
        Section { is_wide: true, ..self }
    }
}

impl Page {
    pub fn write(&self, directory: &Path) -> Result<(), FileError> {
        write_whole(&directory.join("report.html"), self.to_string().as_bytes())
    }
}
