//! What a field looks like, before the file's layout is known or where it is not followed.

use super::InputOptions;
use crate::board::{
    Alphabet, Grid, Notation, ParseGridError, Shape, is_coordinates, is_decoration, split_cells,
    with_dots,
};
use crate::files::read::find::{Found, Runs, Wanted};
use crate::files::read::records::Record;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Content {
    Grid {
        shape: Shape,
        is_full: bool,
        is_in_text: bool,
    },
    /// Something that was meant as a grid.
    Attempt,
    Other,
}

/// Whether a field must be just a grid, or may have text round it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Look {
    Whole,
    Within,
}

pub fn sniff(text: &str, look: Look, options: &InputOptions) -> Content {
    // No board has fewer than 16 cells.
    if text.len() < 16 {
        return if is_rounded_number(text) { Content::Attempt } else { Content::Other };
    }
    let content = |grid: Grid, is_in_text| Content::Grid {
        shape: grid.shape(),
        is_full: grid.is_full() || is_full_from_zero(&grid),
        is_in_text,
    };
    if let Some(grid) = whole_grid(text, options) {
        return content(grid, false);
    }
    if look == Look::Within
        && let Some(found) = grid_within(text, options)
    {
        return content(found.grid, true);
    }
    let cells = text.bytes().filter(|byte| b"0123456789._*".contains(byte)).count();
    let others = text.bytes().filter(u8::is_ascii_alphabetic).count();
    let is_attempt = (cells >= 30 && cells > 4 * others)
        || is_rounded_number(text)
        || (text.len() == 81 && cells >= 17);
    if is_attempt && !is_coordinates(text) { Content::Attempt } else { Content::Other }
}

/// Whether a grid lacks just its highest digit, as a solution does whose digits are labels from 0.
fn is_full_from_zero(grid: &Grid) -> bool {
    let size = grid.shape().size();
    size >= 9 && grid.clue_count() == size * (size - 1) && !grid.numbers().contains(&(size as u8))
}

/// The grid that a text is, of whichever board.
pub fn whole_grid(text: &str, options: &InputOptions) -> Option<Grid> {
    let shape = options.shape.or_else(|| match text.len() {
        81 => Some(Shape::CLASSIC),
        _ => Shape::of_cell_count(split_cells(&with_dots(text, options.blank)).len()),
    })?;
    notations(shape, options).find_map(|notation| notation.read(text.as_bytes()).ok())
}

/// The puzzle inside a text, of whichever board.
pub fn grid_within(text: &str, options: &InputOptions) -> Option<Found> {
    text.bytes().filter(|byte| byte.is_ascii_digit() || b"._".contains(byte)).nth(3)?;
    [false, true].into_iter().find_map(|has_letters| {
        let runs = Runs::new(text, has_letters, options.blank);
        let shapes = options.shape.map_or_else(|| runs.shapes(), |shape| vec![shape]);
        let shapes = shapes.into_iter().filter(|shape| has_letters == (shape.size() > 9));
        let mut notations = shapes.flat_map(|shape| notations(shape, options));
        notations.find_map(|notation| runs.find(notation, Wanted::Puzzle).ok())
    })
}

/// The ways in which a board may be written. Up to 9x9, only digits are taken without being asked.
pub fn notations(shape: Shape, options: &InputOptions) -> impl Iterator<Item = Notation> + use<> {
    let given = options.alphabet.or((shape.size() <= 9).then_some(Alphabet::FromOne));
    let (alphabets, blank) = (Alphabet::ALL.iter().copied(), options.blank);
    alphabets
        .filter(move |&alphabet| given.is_none_or(|given| given == alphabet))
        .map(move |alphabet| Notation { shape, alphabet, blank })
}

/// Whether a text gives the candidates of a 9x9 grid's cells: nine places for each, or a word for each.
pub fn is_pencilmarks(text: &str) -> bool {
    let is_placed =
        |(at, symbol): (usize, u8)| b".0".contains(&symbol) || symbol == b'1' + (at % 9) as u8;
    let words = text.split(is_decoration).filter(|word| word.contains(char::is_numeric));
    let is_set = |word: &str| {
        word.bytes().is_sorted_by(|a, b| a < b)
            && word.bytes().all(|it| (b'1'..=b'9').contains(&it))
    };
    (text.len() == 729 && text.bytes().enumerate().all(is_placed))
        || (words.clone().take(81).filter(|word| is_set(word)).count() == 81
            && words.take(81).filter(|word| word.len() > 1).count() >= 9)
}

pub const PENCILMARKS: &str = "this is a pencilmark grid, which gives candidates and not clues";

/// Whether the text is like `5.3E+80`: what a spreadsheet makes of a puzzle that has only digits.
fn is_rounded_number(text: &str) -> bool {
    text.split_once(['E', 'e']).is_some_and(|(mantissa, exponent)| {
        let is_long = exponent
            .trim_start_matches('+')
            .parse::<u16>()
            .is_ok_and(|exponent| (11..81).contains(&exponent));
        let is_scientific = exponent.starts_with('+') || mantissa.contains(['.', ',']);
        is_long && is_scientific && mantissa.replace(',', ".").parse::<f64>().is_ok()
    })
}

/// The note for a field that is not a puzzle.
pub fn why_malformed(text: &str, error: &ParseGridError) -> String {
    const REMEDY: &str = "import the column as text";
    match *error {
        _ if text.is_empty() => "the puzzle is missing".to_owned(),
        _ if is_coordinates(text) => "this is a list of coordinates and not a grid".to_owned(),
        _ if is_pencilmarks(text) => PENCILMARKS.to_owned(),
        ParseGridError::CellCount { shape, .. } if is_prose(text) => {
            format!("the text holds no {shape} grid that can be read")
        }
        _ if is_rounded_number(text) => {
            format!(
                "a spreadsheet has rounded the puzzle to a number in scientific notation; {REMEDY}"
            )
        }
        ParseGridError::CellCount { found, shape }
            if (shape.cell_count() / 2..shape.cell_count()).contains(&found)
                && !text.starts_with('0')
                && text.bytes().all(|byte| byte.is_ascii_digit()) =>
        {
            format!("{error}; if a spreadsheet has stripped its leading zeros then {REMEDY}")
        }
        _ => error.to_string(),
    }
}

fn is_prose(text: &str) -> bool {
    let is_word = |word: &&str| {
        word.len() > 1 && word.chars().all(char::is_alphabetic) && word.contains(char::is_lowercase)
    };
    text.split_whitespace().filter(is_word).nth(1).is_some()
}

/// What qqwing prints between its puzzles.
const QQWING_REMARKS: [&str; 7] = [
    "Time: ",
    "Number of ",
    "Difficulty: ",
    "The solution to the puzzle is unique",
    "There are ",
    "Puzzle has no solution",
    "Puzzle is not possible",
];

/// These start as a comment does, but stand where a puzzle was.
const SPREADSHEET_ERRORS: [&str; 10] = [
    "#N/A", "#VALUE!", "#REF!", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!", "#ERROR!", "#SPILL!",
    "#CALC!",
];

/// Whether a record that holds no puzzle was never meant to: an empty row, a comment, or a program's
/// remark on its own output.
pub fn is_remark(record: Record, puzzle_column: usize) -> bool {
    let line = record.texts().filter(|text| !text.is_empty()).collect::<Vec<_>>().join(" ");
    let line = line.trim_start_matches('\u{feff}');
    let after_count = line.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
    let is_total = [
        " puzzle generated in ",
        " puzzles generated in ",
        " puzzle solved in ",
        " puzzles solved in ",
    ]
    .iter()
    .any(|total| after_count.starts_with(total));
    let is_comment = ["#", "//", "```"].iter().any(|start| line.starts_with(start))
        || ["[", "]"].contains(&line);
    let is_rule = line.contains("--") && line.chars().all(|symbol| "-|:+ ".contains(symbol));
    let is_spreadsheet_error = SPREADSHEET_ERRORS.iter().any(|error| line.starts_with(error));
    // A row's first field may be a label such as `#12`.
    let is_labelled_row = puzzle_column > 0
        && !record.field(0).is_empty()
        && sniff(&record.text(puzzle_column), Look::Whole, &InputOptions::default())
            == Content::Attempt;
    let is_prose =
        is_comment || is_total || QQWING_REMARKS.iter().any(|remark| line.starts_with(remark));
    line.is_empty() || is_rule || (is_prose && !is_labelled_row && !is_spreadsheet_error)
}
