//! The font, Open Sans. Its licence is beside its files.

use std::sync::LazyLock;

use ttf_parser::{Face, GlyphId};

/// The height of a digit, as a share of the font's size.
pub const DIGIT_HEIGHT: f32 = 0.714;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum_macros::Display)]
pub enum Weight {
    Regular,
    Semibold,
}

impl Weight {
    pub const ALL: [Weight; 2] = [Weight::Regular, Weight::Semibold];

    pub fn file(self) -> &'static [u8] {
        match self {
            Weight::Regular => include_bytes!("fonts/OpenSans-Regular.ttf"),
            Weight::Semibold => include_bytes!("fonts/OpenSans-Semibold.ttf"),
        }
    }

    pub fn face(self) -> &'static Face<'static> {
        static FACES: LazyLock<[Face; 2]> = LazyLock::new(|| {
            Weight::ALL.map(|weight| Face::parse(weight.file(), 0).expect("the font is valid"))
        });
        &FACES[self as usize]
    }

    pub fn glyph(self, symbol: char) -> GlyphId {
        self.face().glyph_index(symbol).unwrap_or_default()
    }

    /// The width of a symbol, as a share of the font's size.
    pub fn advance(self, symbol: char) -> f32 {
        let units = self.face().glyph_hor_advance(self.glyph(symbol)).unwrap_or(0);
        f32::from(units) / f32::from(self.face().units_per_em())
    }
}

/// A text on one line, or why it can't be printed.
pub fn printable(text: &str) -> Result<String, String> {
    let line = Vec::from_iter(text.split_whitespace()).join(" ");
    let is_missing = |&symbol: &char| {
        symbol.is_control() || Weight::ALL.iter().any(|it| it.face().glyph_index(symbol).is_none())
    };
    match line.chars().find(is_missing) {
        Some(symbol) => Err(format!(
            "the font has no {symbol:?} (U+{:04X}); it has Latin, Greek and Cyrillic letters",
            u32::from(symbol)
        )),
        None => Ok(line),
    }
}
