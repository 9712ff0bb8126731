//! The answer that a model gives, which may be inside free text.

use serde_json::Value;

use super::alphabet::notations;
use super::chat::final_words;
use super::find::find_grids;
use super::no_solution::{ends_in_no_solution, is_no_solution};
use super::read_field;
use crate::board::{Grid, Notation, UnitKind};
use crate::files::read::InputOptions;
use crate::files::read::records::{Field, Type, text_of};
use crate::support::note::{Note, NoteKind};

/// What stands for a line break in text that was JSON or HTML, and the marks of bold type.
const LINE_BREAKS: [&str; 2] = ["\\n", "<br>"];
const BOLD: [&str; 4] = ["**", "\\mathbf", "\\textbf", "\\text"];

/// What an answer says.
pub enum Reply {
    Grid(Grid),
    NoSolution,
}

/// What a field says of a puzzle, unless the answer is missing. With `extracts`, that may be inside text.
#[inline]
pub fn read_answer(
    field: Field,
    (puzzle, notation): (&Grid, Notation),
    extracts: bool,
) -> Option<Result<Reply, Note>> {
    let grid = read_grid(field, (puzzle, notation), extracts)?;
    let is_full = grid.as_ref().is_ok_and(Grid::is_full);
    if is_full || field.of_type == Type::Cells {
        return Some(grid.map(Reply::Grid));
    }
    let text = field.text();
    let said = final_words(&text);
    let is_claim = is_no_solution(&said) || (extracts && ends_in_no_solution(inside_tags(&said)));
    Some(if is_claim { Ok(Reply::NoSolution) } else { grid.map(Reply::Grid) })
}

/// The text of each item of a field that is a JSON list, and not the rows or cells of one grid.
pub fn samples_in(field: Field, notation: Notation) -> Option<Vec<String>> {
    let items: Vec<Value> = serde_json::from_slice(field.bytes).ok()?;
    let texts = Vec::from_iter(items.iter().map(|it| text_of(it).into_owned()));
    // A list whose other replies hold nothing also reads as one grid.
    let is_grid = |field: Field| read_field(field, notation, None).is_ok();
    (!is_grid(field) || texts.iter().any(|text| is_grid(Field::of_text(text)))).then_some(texts)
}

pub const ARE_SAMPLES: &str =
    "the answer is a list of several replies; say how many samples each puzzle has";

/// Whether a field is a list of texts of which several hold a grid. Read as one reply, only the last would count.
#[inline]
pub fn are_samples(field: Field, (puzzle, notation): (&Grid, Notation)) -> bool {
    let is_list =
        field.bytes.strip_prefix(b"[").is_some_and(|it| it.trim_ascii_start().starts_with(b"\""));
    let holds_grid = |text: &&String| {
        matches!(read_grid(Field::of_text(text), (puzzle, notation), true), Some(Ok(_)))
    };
    is_list
        && samples_in(field, notation)
            .is_some_and(|it| it.iter().filter(holds_grid).nth(1).is_some())
}

/// A grid need not have the puzzle's symbols, if it keeps the clues in others.
#[inline]
fn read_grid(
    field: Field,
    (puzzle, notation): (&Grid, Notation),
    extracts: bool,
) -> Option<Result<Grid, Note>> {
    if field.is_empty() {
        return None;
    }
    // The commonest reply has nothing but a full grid in its tags, and needs no search of its prose.
    if extracts
        && notation.shape.size() <= 9
        && field.bytes.trim_ascii_end().ends_with(b"</answer>")
    {
        let tagged = notation.read(inside_tags(&final_words(&field.text())).as_bytes());
        if let Some(grid) = tagged.ok().filter(Grid::is_full) {
            return Some(Ok(grid));
        }
    }
    let read_in = |notation| {
        read_field(field, notation, None).or_else(|_| {
            let whole = field.text();
            let text = final_words(&whole);
            let why = match read_field(
                if text == whole { field } else { Field::of_text(text.trim()) },
                notation,
                None,
            ) {
                Ok(grid) => return Ok(grid),
                Err(_) if text.trim().is_empty() => {
                    "the assistant has said nothing, or has only thought".to_owned()
                }
                Err(why) => why,
            };
            match find_answer(&text, notation, puzzle) {
                Some(grid) if extracts => Ok(grid),
                Some(_) => Err(Note::new(NoteKind::AnswerInText, "the grid has text round it")),
                None if extracts && text.contains(char::is_lowercase) => {
                    let why = format!("the text holds no {} grid that can be read", notation.shape);
                    Err(Note::new(NoteKind::Malformed, why))
                }
                None => Err(Note::new(NoteKind::Malformed, why)),
            }
        })
    };
    let keeps_clues =
        |answer: &Result<Grid, Note>| answer.as_ref().is_ok_and(|it| it.keeps_clues_of(puzzle));
    let answer = read_in(notation);
    let is_settled = notation.shape.size() <= 9 && answer.is_ok();
    if is_settled || keeps_clues(&answer) {
        return Some(answer);
    }
    let others = notations(notation.shape, &InputOptions::default().blank(notation.blank));
    Some(others.filter(|&other| other != notation).map(read_in).find(keeps_clues).unwrap_or(answer))
}

/// A reply's last grid. If it has a pair of `<answer>` tags that is not empty, only the last such pair counts.
///
/// A reply may quote the puzzle anywhere, tick off the digits of each row, or list its answer's columns. Such a grid counts only
/// if there is no other.
fn find_answer(reply: &str, notation: Notation, puzzle: &Grid) -> Option<Grid> {
    let text = inside_tags(reply);
    let is_answer = |grid: &Grid| {
        let (numbers, size) = (grid.numbers(), notation.shape.size());
        grid != puzzle && numbers[size..] != numbers[..numbers.len() - size]
    };
    // Marks that look like markup may be blanks, so the text is also tried as it is.
    [without_markup(text, notation), format!("\n{text}")].iter().find_map(|text| {
        let mut grids = find_grids(text, notation);
        grids.sort_by_key(|found| found.place.start);
        let is_check = |at: usize| {
            grids[..at]
                .iter()
                .rev()
                .take(3)
                .any(|earlier| lists_units_of(&grids[at].grid, &earlier.grid))
        };
        let last =
            (0..grids.len()).max_by_key(|&at| is_answer(&grids[at].grid) && !is_check(at))?;
        Some(grids.swap_remove(last).grid)
    })
}

/// What the last pair of `<answer>` tags that is not empty holds, or else the whole reply.
fn inside_tags(reply: &str) -> &str {
    let mut pairs = reply.rsplit("</answer>").skip(1).filter_map(|it| it.rsplit_once("<answer>"));
    pairs.find(|(_, held)| !held.trim().is_empty()).map_or(reply, |(_, held)| held)
}

/// Whether the rows of `list` are the columns of `grid`, or its boxes.
fn lists_units_of(list: &Grid, grid: &Grid) -> bool {
    let geometry = grid.geometry();
    [UnitKind::Column, UnitKind::Box].into_iter().any(|kind| {
        let cells = geometry.units_of_kind(kind).flat_map(|unit| geometry.cells_of(unit));
        cells.map(|cell| &grid.numbers()[cell.index()]).eq(list.numbers())
    })
}

fn without_markup(text: &str, notation: Notation) -> String {
    let text = LINE_BREAKS.iter().fold(text.to_owned(), |text, mark| text.replace(mark, "\n"));
    let text = BOLD.iter().fold(text, |text, mark| text.replace(mark, " "));
    let mut plain = String::from("\n");
    for line in text.lines().map(without_list_mark).filter(|line| !lists_column_or_box(line)) {
        // A full grid on one line has no blanks, so no dot or stroke beside it is a cell.
        let is_full = |run: &&str| run.len() == notation.shape.cell_count() && !run.contains('0');
        let mut digits = line.split(|symbol: char| !symbol.is_ascii_digit());
        match digits.rfind(is_full) {
            Some(grid) => plain += &line.replace(grid, &format!(":{grid}:")),
            None => plain += without_full_stop(line, notation),
        }
        plain.push('\n');
    }
    plain
}

/// Leaves out the `- ` or `3. ` before an item of a list, unless the line has more such blanks.
fn without_list_mark(line: &str) -> &str {
    let line = line.trim_start();
    let numbered = line
        .strip_prefix(|symbol: char| symbol.is_ascii_digit())
        .and_then(|it| it.strip_prefix(". "));
    numbered.or(line.strip_prefix("- ").filter(|item| !item.contains('-'))).unwrap_or(line)
}

/// Such lines check an answer, and are not its rows.
pub fn lists_column_or_box(line: &str) -> bool {
    let Some((label, _)) = line.split_once([':', '=']) else { return false };
    let label = label.trim().to_ascii_lowercase();
    let is_number =
        |rest: &str| rest.split_whitespace().next().is_some_and(|it| it.parse::<u8>().is_ok());
    let is_named = |name: &&str| label.strip_prefix(name).is_some_and(is_number);
    ["column", "col", "c", "box", "block", "b"].iter().any(is_named)
}

/// A dot is a full stop if whole rows stand before it.
fn without_full_stop(line: &str, notation: Notation) -> &str {
    let ends_rows = |rest: &&str| {
        let digits = rest.bytes().filter(u8::is_ascii_digit).count();
        digits > 0 && digits % notation.shape.size() == 0 && !rest.contains('.')
    };
    line.trim_end().strip_suffix('.').filter(ends_rows).unwrap_or(line)
}
