//! The answer that a model gives, which may be inside free text.

use super::alphabet::notations;
use super::find::find_grids;
use super::{Span, read};
use crate::board::{Grid, Notation};
use crate::files::read::InputOptions;
use crate::files::read::records::Record;
use crate::support::note::{Note, NoteKind};

/// What stands for a line break in text that was JSON or HTML, and the marks of bold type.
const LINE_BREAKS: [&str; 2] = ["\\n", "<br>"];
const BOLD: [&str; 3] = ["**", "\\mathbf", "\\textbf"];

/// The grid with which a record answers a puzzle, unless the answer is missing. With `extracts`, it may be
/// inside text. It need not have the puzzle's symbols, if it keeps the clues in others.
#[inline]
pub fn read_answer(
    record: Record,
    span: &Span,
    (puzzle, notation): (&Grid, Notation),
    extracts: bool,
) -> Option<Result<Grid, Note>> {
    if let Some(fault) = record.fault() {
        return Some(Err(Note::new(NoteKind::Malformed, fault)));
    }
    span.clone().find(|&column| !record.field(column).is_empty())?;
    let read_in = |notation| {
        read(record, span, notation, None).or_else(|why| {
            let text = record.text(span.start);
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
/// A reply may quote the puzzle anywhere, or tick off the digits of each row. Such a grid counts only
/// if there is no other.
fn find_answer(reply: &str, notation: Notation, puzzle: &Grid) -> Option<Grid> {
    let mut pairs = reply.rsplit("</answer>").skip(1).filter_map(|it| it.rsplit_once("<answer>"));
    let text = pairs.find(|(_, held)| !held.trim().is_empty()).map_or(reply, |(_, held)| held);
    let is_answer = |grid: &Grid| {
        let (numbers, size) = (grid.numbers(), notation.shape.size());
        grid != puzzle && numbers[size..] != numbers[..numbers.len() - size]
    };
    // Marks that look like markup may be blanks, so the text is also tried as it is.
    [without_markup(text, notation), format!("\n{text}")].iter().find_map(|text| {
        let grids = find_grids(text, notation).into_iter();
        grids.max_by_key(|found| (is_answer(&found.grid), found.place.start)).map(|it| it.grid)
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
fn lists_column_or_box(line: &str) -> bool {
    let mut words = line.split_whitespace();
    let is_unit = |word: &str| {
        ["column", "col", "box", "block"].iter().any(|it| word.eq_ignore_ascii_case(it))
    };
    words.next().is_some_and(is_unit) && words.next().is_some_and(|number| number.ends_with(':'))
}

/// A dot is a full stop if whole rows stand before it.
fn without_full_stop(line: &str, notation: Notation) -> &str {
    let ends_rows = |rest: &&str| {
        let digits = rest.bytes().filter(u8::is_ascii_digit).count();
        digits > 0 && digits % notation.shape.size() == 0 && !rest.contains('.')
    };
    line.trim_end().strip_suffix('.').filter(ends_rows).unwrap_or(line)
}
