//! What a field looks like, when its board and its symbols are not known.

use std::borrow::Cow;
use std::sync::Arc;

use super::alphabet::notations;
use super::find::{Runs, Wanted};
use super::note::is_rounded_number;
use super::{games, quoted_terms};
use crate::board::{Alphabet, Grid, Notation, Shape, is_coordinates, split_cells, with_dots};
use crate::files::read::InputOptions;
use crate::files::read::records::{Field, Type};

#[derive(Clone, Default)]
pub enum Content {
    Grid(Arc<Sighting>),
    /// Something that was meant as a grid.
    Attempt,
    #[default]
    Other,
}

#[derive(Clone)]
pub struct Sighting {
    pub grid: Grid,
    /// A notation in which it can be read. There may be others.
    pub notation: Notation,
    pub is_in_text: bool,
}

/// Whether a field must be just a grid, or may have text round it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Look {
    Whole,
    Within,
}

impl From<Sighting> for Content {
    fn from(sighting: Sighting) -> Content {
        Content::Grid(Arc::new(sighting))
    }
}

impl Content {
    pub fn grid(&self) -> Option<&Sighting> {
        if let Content::Grid(sighting) = self { Some(sighting) } else { None }
    }

    pub fn is_other(&self) -> bool {
        matches!(self, Content::Other)
    }
}

impl Sighting {
    /// A solution whose digits are labels from 0 counts too, though it seems to lack its highest digit.
    pub fn is_full(&self) -> bool {
        let (size, clues) = (self.grid.shape().size(), self.grid.clue_count());
        clues == size * size
            || (size >= 9
                && clues == size * (size - 1)
                && !self.grid.numbers().contains(&(size as u8)))
    }

    /// Whether one grid has all the clues of the other, as a solution or a later position does.
    pub fn is_related_to(&self, other: &Sighting) -> bool {
        self.grid.keeps_clues_of(&other.grid) || other.grid.keeps_clues_of(&self.grid)
    }
}

pub fn sniff(field: Field, look: Look, options: &InputOptions) -> Content {
    // No board has fewer than 16 cells, but Solo's id of a 4x4 puzzle may be shorter.
    if field.bytes.len() < 16 && !field.bytes.starts_with(b"2x2") {
        let is_attempt = field.bytes.len() > 4 && is_rounded_number(&field.text());
        return if is_attempt { Content::Attempt } else { Content::Other };
    }
    let text = field.text();
    if field.of_type == Type::Cells {
        let options = InputOptions::default().shape(options.shape).alphabet(Alphabet::FromOne);
        return whole_grid(&text, &options).map_or(Content::Attempt, Content::from);
    }
    let of_puzzle = |grid: Grid, is_in_text| {
        Sighting { notation: Notation::of(grid.shape()), grid, is_in_text }.into()
    };
    if let Some(sighting) = line_of_81_symbols(&text, options) {
        return sighting.into();
    } else if let Some(puzzle) = crate::files::notations::read(&text) {
        return puzzle.map_or(Content::Attempt, |grid| of_puzzle(grid, false));
    } else if let Some(puzzle) = (look == Look::Within).then(|| quoted_terms::read(&text)).flatten()
    {
        return puzzle.map_or(Content::Other, |grid| of_puzzle(grid, true));
    } else if let Some(clues) = games::clues_of(&text) {
        return clues
            .ok()
            .and_then(|it| whole_grid(&it, options))
            .map_or(Content::Attempt, Content::from);
    }
    let within = || (look == Look::Within).then(|| grid_within(&text, options))?;
    if let Some(sighting) = whole_grid(&text, options).or_else(within) {
        return sighting.into();
    }
    let cells = text.bytes().filter(|byte| b"0123456789._*".contains(byte)).count();
    let others = text.bytes().filter(u8::is_ascii_alphabetic).count();
    let is_attempt = (cells >= 30 && cells > 4 * others)
        || is_rounded_number(&text)
        || (text.len() == 81 && cells >= 17 && !text.contains(' '));
    if is_attempt && !is_coordinates(&text) { Content::Attempt } else { Content::Other }
}

/// The commonest form of a grid, which is quick to read.
fn line_of_81_symbols(text: &str, options: &InputOptions) -> Option<Sighting> {
    let is_plain = text.len() == 81 && text.bytes().all(|it| it.is_ascii_digit() || it == b'.');
    let notation =
        notations(options.shape.unwrap_or(Shape::CLASSIC), options).next().filter(|_| is_plain)?;
    sighting(notation.read(text.as_bytes()).ok()?, notation, text, options)
}

/// The grid that a text is, of whichever board.
pub fn whole_grid(text: &str, options: &InputOptions) -> Option<Sighting> {
    if let Some(sighting) = line_of_81_symbols(text, options) {
        return Some(sighting);
    }
    let dotted = with_dots(text, options.blank);
    let cells = split_cells(&dotted);
    let shape = options.board_of(cells.len())?;
    let read = |notation: Notation| {
        sighting(notation.read_cells(cells.iter()).ok()?, notation, text, options)
    };
    notations(shape, options).find_map(read)
}

/// The puzzle inside a text, of whichever board.
fn grid_within(text: &str, options: &InputOptions) -> Option<Sighting> {
    text.bytes().filter(|byte| byte.is_ascii_digit() || b"._".contains(byte)).nth(3)?;
    let may_have_letters = text.bytes().filter(u8::is_ascii_uppercase).nth(3).is_some();
    [false, true]
        .into_iter()
        .filter(|&has_letters| !has_letters || may_have_letters || text.len() >= 100)
        .find_map(|has_letters| {
            let runs = Runs::new(text, has_letters, options.blank);
            let shapes = options.shape.map_or_else(|| runs.shapes(), |shape| vec![shape]);
            let notations = shapes.into_iter().flat_map(|shape| notations(shape, options));
            notations.filter(|notation| notation.has_letters() == has_letters).find_map(
                |notation| {
                    let found = runs.find(notation, Wanted::Puzzle).ok()?;
                    let sighting = sighting(found.grid, notation, &text[found.place], options)?;
                    Some(Sighting { is_in_text: true, ..sighting })
                },
            )
        })
}

/// Up to 9x9, words can pass for grids of letters. Unless letters were asked for, they must be capitals
/// that do not clash.
fn sighting(
    grid: Grid,
    notation: Notation,
    text: &str,
    options: &InputOptions,
) -> Option<Sighting> {
    let is_guess = notation.alphabet == Alphabet::Letters
        && notation.shape.size() <= 9
        && options.alphabet.is_none();
    let is_doubtful = is_guess && (text.contains(char::is_lowercase) || grid.clash().is_some());
    (!is_doubtful).then_some(Sighting { grid, notation, is_in_text: false })
}

/// Whether the `items` of a list are the rows or the cells of one grid. `list` gives all of it as JSON.
pub fn is_one_grid<'a>(
    mut items: impl ExactSizeIterator<Item = Cow<'a, str>>,
    list: impl FnOnce() -> String,
    options: &InputOptions,
) -> bool {
    let length = items.len();
    if Shape::of_size(length).or(Shape::of_cell_count(length)).is_none() {
        return false;
    }
    let text = list();
    games::clues_of(&text).is_some()
        || whole_grid(&text, options).is_some_and(|Sighting { grid, .. }| {
            // A row of a 16x16 grid can pass for a 4x4 grid, and four 4x4 grids for an 8x8 one.
            (length == grid.shape().size() && grid.clash().is_none())
                || !items.any(|item| whole_grid(&item, options).is_some())
        })
}
