//! Puzzles on paper. A book is laid out as pages of lines and text, and those are written as PDF or SVG.

mod contents;
mod drawing;
mod font;
mod grid;
mod layout;
mod pdf;
mod svg;

pub use contents::{Columns, Order, read_entries};
pub use font::printable;

use clap::ValueEnum;
use sudokumill::Grid;

use self::drawing::{Page, Point};

/// The most puzzles in a book.
pub const MOST_PUZZLES: usize = 20_000;

#[derive(Clone, Copy, Debug, ValueEnum, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Paper {
    A4,
    Letter,
    A5,
}

/// The puzzles on a page.
#[derive(Clone, Copy, Debug, ValueEnum, serde::Deserialize)]
pub enum PerPage {
    #[value(name = "1")]
    #[serde(rename = "1")]
    One,
    #[value(name = "2")]
    #[serde(rename = "2")]
    Two,
    #[value(name = "4")]
    #[serde(rename = "4")]
    Four,
    #[value(name = "6")]
    #[serde(rename = "6")]
    Six,
}

/// One puzzle of a book. Its texts are [`printable`], and may be empty.
pub struct Entry {
    pub puzzle: Grid,
    pub solution: Grid,
    pub level: String,
    /// A new page starts where this changes.
    pub heading: String,
}

pub struct Book {
    /// It is [`printable`].
    pub title: String,
    pub paper: Paper,
    /// By default, as many as suit the largest board.
    pub per_page: Option<PerPage>,
    pub has_answers: bool,
    pub first_number: usize,
    /// There is at least one.
    pub entries: Vec<Entry>,
}

impl Book {
    /// The PDF, and its number of pages.
    pub fn to_pdf(&self) -> (Vec<u8>, usize) {
        let sheets = layout::sheets(self);
        (pdf::write(&self.title, &sheets), sheets.len())
    }

    #[cfg(feature = "play")]
    pub fn first_page_as_svg(&self) -> String {
        svg::write(&layout::sheets(self)[0].draw())
    }
}

/// One grid, with nothing round it.
pub fn puzzle_as_svg(puzzle: &Grid) -> String {
    const CELL: f32 = 32.0;
    const MARGIN: f32 = 4.0;
    let side = CELL * puzzle.shape().size() as f32;
    let mut page = Page::new(side + 2.0 * MARGIN, side + 2.0 * MARGIN);
    grid::draw(&mut page, Point { x: MARGIN, y: MARGIN }, side, puzzle, puzzle);
    svg::write(&page)
}
