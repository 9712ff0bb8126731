//! Which puzzles go on which page, and where.

use super::drawing::{Anchor, Line, Page, Point, Style};
use super::font::Weight;
use super::{Book, Entry, Paper, PerPage, grid};

const TITLE: Style = Style { weight: Weight::Semibold, size: 15.0, grey: 0.0 };
const HEADING: Style = Style { weight: Weight::Regular, ..TITLE };
const NUMBER: Style = Style { weight: Weight::Semibold, size: 11.0, grey: 0.0 };
const LEVEL: Style = Style { weight: Weight::Regular, size: 10.0, grey: 0.3 };

/// The space between two things that stand side by side.
const GAP: f32 = 20.0;
/// The height of a puzzle's number and level, with the space round them.
const CAPTION: f32 = 30.0;

/// A page before it is drawn. A book's drawings would take far more memory than these.
pub struct Sheet<'a> {
    book: &'a Book,
    number: usize,
    pub heading: &'a str,
    pub starts_section: bool,
    shows_answers: bool,
    /// The position in the book of the first of `entries`.
    first: usize,
    entries: &'a [Entry],
    across: usize,
    down: usize,
}

/// The puzzles, with a new page for each heading, and then the answers.
pub fn sheets(book: &Book) -> Vec<Sheet<'_>> {
    let largest = book.entries.iter().map(|entry| entry.puzzle.shape().size()).max().unwrap_or(9);
    let (usual, answers) = match largest {
        ..=10 => (PerPage::Four, (3, 4)),
        11..=16 => (PerPage::Two, (2, 3)),
        _ => (PerPage::One, (1, 2)),
    };
    let puzzles = match book.per_page.unwrap_or(usual) {
        PerPage::One => (1, 1),
        PerPage::Two => (1, 2),
        PerPage::Four => (2, 2),
        PerPage::Six => (2, 3),
    };

    let sections = book.entries.chunk_by(|a, b| a.heading == b.heading);
    let sections = sections.map(|entries| (entries[0].heading.as_str(), entries, false));
    let at_the_back = book.has_answers.then_some(("Answers", &book.entries[..], true));
    let (mut sheets, mut placed) = (Vec::new(), 0);
    for (heading, section, shows_answers) in sections.chain(at_the_back) {
        let (across, down) = if shows_answers { answers } else { puzzles };
        for (index, entries) in section.chunks(across * down).enumerate() {
            sheets.push(Sheet {
                book,
                number: sheets.len() + 1,
                heading,
                starts_section: index == 0,
                shows_answers,
                first: placed % book.entries.len(),
                entries,
                across,
                down,
            });
            placed += entries.len();
        }
    }
    sheets
}

impl Sheet<'_> {
    pub fn draw(&self) -> Page {
        let mut page = match self.book.paper {
            Paper::A4 => Page::new(595.28, 841.89),
            Paper::Letter => Page::new(612.0, 792.0),
            Paper::A5 => Page::new(419.53, 595.28),
        };
        let margin = 0.08 * page.width;
        let top = self.draw_header(&mut page, margin);
        let foot = Point { x: page.width / 2.0, y: page.height - 0.7 * margin };
        page.write(&self.number.to_string(), foot, Anchor::Middle, LEVEL, margin);

        let (across, down) = (self.across as f32, self.down as f32);
        let slot_width = (page.width - 2.0 * margin + GAP) / across;
        let slot_height = (foot.y - GAP - top) / down;
        let side = (slot_width - GAP).min(slot_height - CAPTION);
        for (index, entry) in self.entries.iter().enumerate() {
            let (column, row) = ((index % self.across) as f32, (index / self.across) as f32);
            let corner = Point {
                x: margin + column * slot_width + (slot_width - GAP - side) / 2.0,
                y: top + row * slot_height + CAPTION + (slot_height - CAPTION - side) / 2.0,
            };
            self.draw_entry(&mut page, entry, self.first + index, corner, side);
        }
        page
    }

    /// Draws the title and the heading over a rule, and returns how far down that is.
    fn draw_header(&self, page: &mut Page, margin: f32) -> f32 {
        let (left, right, y) = (margin, page.width - margin, margin + TITLE.size / 2.0);
        let (title, room) = (&self.book.title, right - left - GAP);
        let title_room = room - HEADING.width_of(self.heading).min(room / 2.0);
        let heading_room = room - TITLE.width_of(title).min(title_room);
        page.write(title, Point { x: left, y }, Anchor::Start, TITLE, title_room);
        page.write(self.heading, Point { x: right, y }, Anchor::End, HEADING, heading_room);

        let [from, to] = [left, right].map(|x| Point { x, y: y + TITLE.size / 2.0 });
        page.lines.push(Line { from, to, width: 0.5, grey: 0.4 });
        from.y
    }

    fn draw_entry(
        &self,
        page: &mut Page,
        entry: &Entry,
        position: usize,
        corner: Point,
        side: f32,
    ) {
        let number = (self.book.first_number + position).to_string();
        let [left, right] = [corner.x, corner.x + side].map(|x| Point { x, y: corner.y - 6.0 });
        page.write(&number, left, Anchor::Start, NUMBER, side);
        if self.shows_answers {
            grid::draw(page, corner, side, &entry.puzzle, &entry.solution);
        } else {
            let room = side - NUMBER.width_of(&number) - GAP;
            page.write(&entry.level, right, Anchor::End, LEVEL, room);
            grid::draw(page, corner, side, &entry.puzzle, &entry.puzzle);
        }
    }
}
