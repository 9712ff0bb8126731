//! `report.html`: one file, with inline SVG and no network.

mod charts;
mod page;
mod run;

pub use page::{Bar, Page, Tone};
pub(super) use run::of_run;

use askama::Template;

use self::charts::{Bars, Histogram};

#[derive(Debug, Template)]
#[template(path = "page.html", config = "src/files/report/html/askama.toml")]
struct Html {
    title: String,
    lead: String,
    warnings: Vec<String>,
    /// The headline figures, each with what it is.
    figures: Vec<(String, String)>,
    sections: Vec<Section>,
}

#[derive(Debug)]
struct Section {
    title: String,
    caption: String,
    body: Body,
    is_wide: bool,
}

#[derive(Debug)]
enum Body {
    /// Starts a new part of the page.
    Heading,
    Bars(Bars),
    /// Histograms, one above another, over the same axis.
    Histograms(Vec<Histogram>),
    /// A header, then rows.
    Table(Vec<Vec<String>>),
}

impl Section {
    fn new(title: impl Into<String>, caption: impl Into<String>, body: Body) -> Section {
        Section { title: title.into(), caption: caption.into(), body, is_wide: false }
    }

    /// The heading of one of its table's columns.
    fn column_heading(&self, column: &usize) -> &str {
        let Body::Table(rows) = &self.body else { return "" };
        rows[0].get(*column).map_or("", String::as_str)
    }

    /// Lets it take the whole width of the page.
    fn wide(self) -> Section {
        Section { is_wide: true, ..self }
    }
}
