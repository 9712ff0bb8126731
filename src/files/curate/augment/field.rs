//! Finds all that depends on the grid in one field. An error says what can't be transformed, in words
//! that follow the field's name.

use std::ops::Range;
use std::sync::Arc;

use super::cells::{Cells, Reading, UNCLEAR, cells_of, value_of};
use super::meaning::Meaning;
use super::prose;
use super::steps::{DAMAGED, is_own_note};
use super::template::{Piece, Template};
use crate::board::{Alphabet, Grid, Notation, symbols};
use crate::files::notations;
use crate::files::read::grid::alphabet;
use crate::files::read::grid::{Found, Wanted, find_grids, games, read_field};
use crate::files::read::{Field, InputOptions, Type};

/// On a smaller board, any grid may agree with the puzzle by chance, so examples can't be told apart.
const SMALLEST_WITH_EXAMPLES: usize = 8;

pub const PICTURE: &str = "is a picture";
pub const BY_NAME: &str = "names a cell, a line or a digit by its number";
pub const SEVERAL_FOR_A_CELL: &str = "has several values for each cell";

pub struct Builder<'a> {
    /// The puzzle's clues, and the puzzle with its rules.
    pub puzzle: Grid,
    pub whole: &'a Grid,
    pub notation: Notation,
    pub template: Template,
    /// Whether the puzzle itself is among the grids so far.
    has_puzzle: bool,
}

/// The template of a field, unless it is the same in every copy.
pub fn template_of(
    field: Field,
    meaning: Meaning,
    puzzle: &Grid,
    notation: Notation,
) -> Result<Option<Template>, String> {
    let mut builder = Builder::new(puzzle, notation);
    match str::from_utf8(field.bytes) {
        _ if field.is_missing() || meaning == Meaning::Canonical => return Ok(None),
        _ if meaning == Meaning::Picture => return Err(PICTURE.into()),
        _ if field.of_type == Type::Cells => builder.add_numbers(field.bytes, meaning)?,
        Ok(text) => builder.add_text(text, meaning)?,
        Err(_) => {
            builder.add_text(&field.text(), meaning)?;
            return if builder.template.is_fixed() {
                Ok(None)
            } else {
                Err("holds a grid in text that is not UTF-8".into())
            };
        }
    }
    if meaning == Meaning::Puzzle && !builder.has_puzzle {
        read_field(field, notation, Some(Wanted::Puzzle))
            .map_err(|_| "holds the puzzle in a form that can't be written again")?;
        builder = Builder::new(puzzle, notation);
        builder.template.push(Piece::Puzzle(puzzle.clone()));
    }
    Ok(Some(builder.template).filter(|template| !template.is_fixed()))
}

/// A template for each of the fields that hold one cell each, unless they are all empty.
pub fn templates_of_cells(
    cells: &[&str],
    meaning: Meaning,
    puzzle: &Grid,
    notation: Notation,
) -> Result<Vec<Template>, String> {
    let reading = Builder::new(puzzle, notation).reading_of(cells, meaning).ok_or(UNCLEAR)?;
    let shared = Arc::new(Cells::new(cells, reading, notation, false));
    let of_cell = |at| {
        let mut template = Template::new(notation.shape);
        template.push(Piece::InCell(Arc::clone(&shared), at));
        template
    };
    Ok((0..cells.len()).map(of_cell).collect())
}

impl<'a> Builder<'a> {
    fn new(puzzle: &'a Grid, notation: Notation) -> Builder<'a> {
        Builder {
            puzzle: Grid::from_valid_numbers(puzzle.shape(), puzzle.numbers()),
            whole: puzzle,
            notation,
            template: Template::new(notation.shape),
            has_puzzle: false,
        }
    }

    fn add_numbers(&mut self, numbers: &[u8], meaning: Meaning) -> Result<(), String> {
        if numbers.len() != self.puzzle.numbers().len() {
            return if numbers.len().is_multiple_of(self.puzzle.numbers().len()) {
                Err(SEVERAL_FOR_A_CELL.into())
            } else {
                Ok(())
            };
        }
        let keeps_clues = || {
            numbers.iter().zip(self.puzzle.numbers()).all(|(own, &clue)| clue == 0 || *own == clue)
        };
        let value_of = |number: &u8| Some(number.cast_signed().into());
        let reading = match meaning {
            Meaning::Puzzle => Reading::Digits(0),
            Meaning::Solution if keeps_clues() => Reading::Digits(0),
            _ => Reading::of(numbers, value_of, (&self.puzzle, Reading::Digits(0)), meaning)
                .ok_or(UNCLEAR)?,
        };
        self.has_puzzle = true;
        self.template.push(Piece::Bytes(numbers.to_vec(), reading.offset().map(|it| it as u8)));
        Ok(())
    }

    pub fn add_text(&mut self, text: &str, meaning: Meaning) -> Result<(), String> {
        let Notation { shape, alphabet, blank } = self.notation;
        let is_line = text.len() == shape.cell_count()
            && shape.size() <= 9
            && (alphabet, blank) == (Alphabet::FromOne, None);
        let line = is_line.then(|| self.notation.read(text.as_bytes()).ok()).flatten();
        if let Some(grid) = line.filter(|grid| self.is_plainly_digits(grid, meaning)) {
            self.has_puzzle |= grid == self.puzzle;
            self.template.push(Piece::Bytes(text.into(), Some(b'0')));
        } else if self.add_rules(text)? {
        } else if meaning == Meaning::Note && is_own_note(text) {
            self.add_reason(text).ok_or(DAMAGED)?;
        } else if self.add_whole_grid(text, meaning)? {
        } else if let Some(clues) = games::clues_of(text) {
            self.add_line(
                &self
                    .notation
                    .read(clues?.as_bytes())
                    .map_err(|_| "holds a saved game of another board")?,
            );
        } else if let Some(value) =
            text.starts_with(['[', '{']).then(|| serde_json::from_str(text).ok()).flatten()
        {
            self.add_json(&value, meaning)?;
        } else if meaning == Meaning::Place && prose::has_small_number(text, shape) {
            return Err(BY_NAME.into());
        } else {
            self.add_prose(text, meaning)?;
        }
        Ok(())
    }

    /// Adds a text that gives the puzzle's variant, or the puzzle in some other notation, and says whether it was one.
    fn add_rules(&mut self, text: &str) -> Result<bool, String> {
        let is_own = |other: &Grid| {
            self.whole.clone().with_terms(&other.variant_text()).is_ok_and(|all| all == *self.whole)
        };
        if let Some(puzzle) = notations::read(text.trim()) {
            // A link gives pencilmarks as terms.
            let is_own_link = || notations::link_to(self.whole).is_some_and(|it| it == text);
            let puzzle = puzzle
                .ok()
                .filter(|it| it.shape() == self.puzzle.shape() && is_own(it))
                .or_else(|| is_own_link().then(|| self.whole.clone()))
                .ok_or("holds a puzzle that has other rules")?;
            self.has_puzzle |= puzzle.numbers() == self.puzzle.numbers();
            self.template.push(
                match notations::linked(text.trim()).as_ref().map(notations::has_drawings) {
                    Some(true) => return Err("is a link with drawings".into()),
                    Some(false) => Piece::Link(puzzle),
                    None => Piece::Puzzle(puzzle),
                },
            );
            return Ok(true);
        }
        let stated = |terms: &str| {
            let stated =
                self.whole.variant().and_then(|_| self.puzzle.clone().with_terms(terms).ok());
            stated.filter(|it| it.variant().is_some() && is_own(it))
        };
        let labels = self.whole.variant().and_then(|_| cells_of(text, self.puzzle.numbers().len()));
        if let Some(labels) =
            labels.filter(|it| stated(&format!("regions:{}", it.concat())).is_some())
        {
            let end = self.add_cells(text, 0, &labels, Reading::Mask);
            self.template.push_text(&text[end..]);
            return Ok(true);
        }
        Ok(stated(text).map(|stated| self.template.push(Piece::Variant(stated))).is_some())
    }

    fn is_plainly_digits(&self, grid: &Grid, meaning: Meaning) -> bool {
        let is_known = matches!(meaning, Meaning::Puzzle | Meaning::Solution)
            || grid.numbers().iter().any(|&it| it > 1);
        is_known
            && grid.keeps_clues_of(&self.puzzle)
            && (*grid == self.puzzle || self.puzzle.clue_count() > 0)
    }

    fn reading_of(&mut self, cells: &[&str], meaning: Meaning) -> Option<Reading> {
        let usual = Reading::of_notation(self.notation);
        if let Some(grid) = self
            .notation
            .read_cells(cells.iter())
            .ok()
            .filter(|it| self.is_plainly_digits(it, meaning))
        {
            self.has_puzzle |= grid == self.puzzle;
            return Some(usual);
        }
        let values = Vec::from_iter(cells.iter().map(|cell| value_of(cell, self.notation)));
        let digits = values.iter().map(|value| {
            value
                .zip(usual.offset())
                .map_or(0, |(value, offset)| value.saturating_sub(offset).max(0))
        });
        if digits.eq(self.puzzle.numbers().iter().map(|&clue| i32::from(clue)))
            && values.iter().flatten().any(|&it| it > 1)
        {
            self.has_puzzle = true;
            return Some(usual);
        }
        Reading::of(cells, |cell| value_of(cell, self.notation), (&self.puzzle, usual), meaning)
    }

    /// Adds a text that is one value for each cell, and says whether it was.
    pub fn add_whole_grid(&mut self, text: &str, meaning: Meaning) -> Result<bool, String> {
        let Some(cells) = cells_of(text, self.puzzle.numbers().len()) else { return Ok(false) };
        match self.reading_of(&cells, meaning) {
            Some(reading) => {
                let end = self.add_cells(text, 0, &cells, reading);
                self.template.push_text(&text[end..]);
                Ok(true)
            }
            // An id may have as many symbols by chance.
            None if text.contains(char::is_alphabetic)
                || (text.len() == cells.len() && cells.len() < 30) =>
            {
                Ok(false)
            }
            None => Err(UNCLEAR.into()),
        }
    }

    /// Adds the text from `start` to the last of its `cells`, and returns where that ends.
    fn add_cells(&mut self, text: &str, start: usize, cells: &[&str], reading: Reading) -> usize {
        let places = padded_places(text, start, cells);
        let are_joined = places.windows(2).any(|pair| pair[0].end == pair[1].start);
        let texts = Vec::from_iter(places.iter().map(|place| &text[place.clone()]));
        let end_before = |at: usize| at.checked_sub(1).map_or(start, |it| places[it].end);
        self.push_cells(Cells::new(&texts, reading, self.notation, are_joined), |at| {
            &text[end_before(at)..places[at].start]
        });
        end_before(places.len())
    }

    fn add_line(&mut self, grid: &Grid) {
        let line = grid.to_string();
        let (notation, cells) = (Notation::of(grid.shape()), Vec::from_iter(symbols(&line)));
        self.push_cells(Cells::new(&cells, Reading::Digits(0), notation, true), |_| "");
        self.has_puzzle |= *grid == self.puzzle;
    }

    /// Adds each cell, after the text that stands `before` it.
    fn push_cells<'t>(&mut self, cells: Cells, before: impl Fn(usize) -> &'t str) {
        let cells = Arc::new(cells);
        for at in 0..self.puzzle.numbers().len() {
            self.template.push_text(before(at));
            self.template.push(Piece::InCell(Arc::clone(&cells), at));
        }
    }

    /// A sound grid that has nothing to do with the puzzle is an example, and stays as it is.
    fn add_prose(&mut self, text: &str, meaning: Meaning) -> Result<(), String> {
        let (grids, mut copied) = (self.grids_in(text), 0);
        prose::check(
            text,
            &Vec::from_iter(grids.iter().map(|found| found.place.clone())),
            (&self.puzzle, self.notation),
        )?;
        for found in grids {
            let keeps_examples = meaning != Meaning::Solution
                && self.notation.shape.size() >= SMALLEST_WITH_EXAMPLES;
            match self.reading_of(&found.cells, Meaning::Answer).ok_or(UNCLEAR)? {
                Reading::OtherGrid(_) if keeps_examples => {}
                reading => copied = self.add_cells(text, copied, &found.cells, reading),
            }
        }
        self.template.push_text(&text[copied..]);
        Ok(())
    }

    /// The grids inside a text in order, in whichever symbols. None overlaps another.
    fn grids_in<'t>(&self, text: &'t str) -> Vec<Found<'t>> {
        let (mut grids, Notation { shape, blank, .. }) = (Vec::<Found>::new(), self.notation);
        let others = alphabet::notations(shape, &InputOptions::default().blank(blank))
            .filter(|&it| it != self.notation);
        let blanks = shape.cell_count() - self.puzzle.clue_count();
        let with_odd_blanks = || {
            prose::frequent_symbols(text, blanks)
                .into_iter()
                .map(|it| Notation { blank: Some(it), ..self.notation })
        };
        for notation in [self.notation]
            .into_iter()
            .chain(others)
            .chain(std::iter::once_with(with_odd_blanks).flatten())
            .filter(|_| text.len() > shape.cell_count())
        {
            for found in find_grids(text, notation) {
                let is_apart = |other: &Found| {
                    other.place.end <= found.place.start || found.place.end <= other.place.start
                };
                // Words can pass for letters in a grid.
                let is_likely =
                    notation == self.notation || found.grid.keeps_clues_of(&self.puzzle);
                if is_likely && grids.iter().all(is_apart) {
                    grids.push(found);
                }
            }
        }
        grids.sort_by_key(|found| found.place.start);
        grids
    }
}

/// Where each cell is in a text, after `start`. If spaces line up cells of several widths, a cell
/// includes those spaces, so that they move with it.
fn padded_places(text: &str, start: usize, cells: &[&str]) -> Vec<Range<usize>> {
    let place = |cell: &&str| {
        let at = cell.as_ptr().addr() - text.as_ptr().addr();
        // An empty cell of a table lies among the spaces between its bars.
        let spaces = text[at..].bytes().take_while(|&byte| byte == b' ').count();
        if cell.is_empty() && spaces > 0 {
            at + spaces / 2..at + spaces / 2 + 1
        } else {
            at..at + cell.len()
        }
    };
    let places = Vec::from_iter(cells.iter().map(place));
    let (width, mut end) = (places.iter().map(Range::len).max().unwrap_or(0), start);
    let padded = |place: &Range<usize>| {
        let (first, earliest) =
            (place.end.checked_sub(width)?, std::mem::replace(&mut end, place.end + 1));
        let is_padding =
            first >= earliest && text.as_bytes()[first..place.start].iter().all(|&it| it == b' ');
        is_padding.then_some(first..place.end)
    };
    places.iter().map(padded).collect::<Option<_>>().unwrap_or(places)
}
