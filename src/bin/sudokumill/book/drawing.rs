//! What is on a page. Lengths are in points, from its top left corner.

use super::font::Weight;

#[derive(Clone, Copy)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

pub struct Page {
    pub width: f32,
    pub height: f32,
    pub lines: Vec<Line>,
    pub texts: Vec<Text>,
}

/// A straight line with square ends.
pub struct Line {
    pub from: Point,
    pub to: Point,
    pub width: f32,
    /// From 0 for black to 1 for white.
    pub grey: f32,
}

pub struct Text {
    pub text: String,
    /// The point on its baseline that `anchor` names.
    pub at: Point,
    pub anchor: Anchor,
    pub style: Style,
}

#[derive(Clone, Copy, strum_macros::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Anchor {
    Start,
    Middle,
    End,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Style {
    pub weight: Weight,
    pub size: f32,
    pub grey: f32,
}

/// A text that is too long is made smaller, down to this size, and then cut short.
const SMALLEST_SIZE: f32 = 6.0;

impl Page {
    pub fn new(width: f32, height: f32) -> Page {
        Page { width, height, lines: Vec::new(), texts: Vec::new() }
    }

    /// Adds a text that may be no wider than `room`.
    pub fn write(&mut self, text: &str, at: Point, anchor: Anchor, style: Style, room: f32) {
        if text.is_empty() {
            return;
        }
        let fitting_size = style.size * room / style.width_of(text);
        let style = Style { size: fitting_size.max(SMALLEST_SIZE).min(style.size), ..style };
        let text =
            if fitting_size < style.size { style.cut_short(text, room) } else { text.into() };
        self.texts.push(Text { text, at, anchor, style });
    }
}

impl Style {
    pub fn width_of(self, text: &str) -> f32 {
        text.chars().map(|symbol| self.weight.advance(symbol)).sum::<f32>() * self.size
    }

    fn cut_short(self, text: &str, room: f32) -> String {
        let mut room_left = room - self.width_of("…");
        let fits = |&symbol: &char| {
            room_left -= self.weight.advance(symbol) * self.size;
            room_left >= 0.0
        };
        text.chars().take_while(fits).chain(['…']).collect()
    }
}

impl Text {
    /// The left end of its baseline.
    pub fn start(&self) -> Point {
        let share = match self.anchor {
            Anchor::Start => 0.0,
            Anchor::Middle => 0.5,
            Anchor::End => 1.0,
        };
        Point { x: self.at.x - share * self.style.width_of(&self.text), ..self.at }
    }
}
