//! What stands above a table's first record: titles and a header.

use std::borrow::Cow;

use super::cell_columns::{is_numbering, is_row_of_cells};
use super::remarks::is_remark;
use crate::files::read::InputOptions;
use crate::files::read::grid::FEWEST_CELLS;
use crate::files::read::grid::rows::counts_up;
use crate::files::read::names::{PUZZLE_NAMES, name_rank};
use crate::files::read::records::{Record, Records};
use crate::files::table::{Heading, Kind};

pub struct Head {
    pub columns: Vec<Heading>,
    pub first_line: u64,
    pub titles: Vec<u64>,
}

impl Head {
    /// `first_data` is the first record that holds a grid. With none, no row is taken for a title.
    pub fn find(records: &Records, first_data: Option<Record>, options: &InputOptions) -> Head {
        let is_above = |record: &Record| first_data.is_none_or(|data| record.line() < data.line());
        let above: Vec<Record> = records.iter().take_while(is_above).collect();
        let header = find_header(&above, first_data, options);
        let first_record = first_data.map(|data| {
            above.iter().copied().find(|&record| is_alike(record, data)).unwrap_or(data)
        });
        let titles_end = header.or(first_record).map_or(1, Record::line);
        let titles =
            above.iter().filter(|&&record| record.line() < titles_end && !is_remark(record, 0));
        let names = header.into_iter().flat_map(|header| header.texts().take(header.used_width()));
        let has_index =
            header.zip(first_data).is_some_and(|(header, data)| lacks_first_name(header, data));
        let names = has_index.then_some(Cow::from("")).into_iter().chain(names);
        Head {
            columns: names
                .map(|name| Heading::new(name.trim_start_matches("# "), Kind::Text))
                .collect(),
            first_line: titles_end + u64::from(header.is_some()),
            titles: titles.map(|record| record.line()).collect(),
        }
    }
}

/// A row that has a number where the puzzles' rows do is one of them, though its puzzle is lost.
fn is_alike(record: Record, data: Record) -> bool {
    let mut pairs = record.texts().zip(data.texts());
    record.width() == data.width()
        && record.width() > 1
        && pairs.any(|(a, b)| is_number(&a) && is_number(&b))
}

/// R and pandas write no name above their numbers for the rows. Each grid then stands one place to the right of its name.
fn lacks_first_name(header: Record, data: Record) -> bool {
    let is_long = |column| data.field(column).bytes.len() >= FEWEST_CELLS;
    let named = header.texts().position(|name| name_rank(&name, &PUZZLE_NAMES) == 2);
    let is_numbered = data.used_width() == data.width() && counts_up(&[data.text(0)]);
    header.width() + 1 == data.width()
        && named.map_or(is_numbered && is_row_of_cells(data), |named| {
            !is_long(named) && is_long(named + 1)
        })
}

fn is_number(text: &str) -> bool {
    text.parse::<f64>().is_ok()
}

/// Of the rows above the first puzzle, the one that names its columns. The rows between them are records.
fn find_header<'a>(
    above: &[Record<'a>],
    first_data: Option<Record>,
    options: &InputOptions,
) -> Option<Record<'a>> {
    let width = first_data.map_or(1, Record::used_width);
    let fit = |record: Record| {
        let is_asked = |text: &str| {
            options.column.as_deref().is_some_and(|asked| asked.eq_ignore_ascii_case(text))
        };
        let named = record.texts().map(|text| match text.trim_start_matches("# ") {
            name if is_asked(name) && !is_number(name) => 2,
            name => name_rank(name, &PUZZLE_NAMES),
        });
        let named = named.max().unwrap_or(0);
        let texts: Vec<_> = record.texts().take(record.used_width()).collect();
        let filled = texts.iter().filter(|text| !text.is_empty()).count();
        // The first records may be empty in all but one column.
        let is_wide = first_data.is_some_and(|data| {
            (width > 1 && filled > width / 2) || (filled > 1 && filled == data.width())
        });
        let is_names = texts.iter().all(|text| !is_number(text)) || is_numbering(&texts);
        // Only CSV has a field of several lines, so the one word above it is its column's name.
        let has_lines = first_data.is_some_and(|data| data.text(0).contains('\n'));
        let names_prose = matches!(&texts[..], [name] if width == 1 && is_names && !name.contains(' ') && (has_lines || name == "prompt" || name == "messages"));
        let is_header = match is_remark(record, 0) {
            true => named == 2 && texts.len() == width && width > 1,
            false => {
                (named == 2 && (is_wide || texts.len() <= width.max(2) || first_data.is_none()))
                    || (is_wide && is_names)
                    || names_prose
            }
        };
        is_header.then_some((is_wide, named, texts.len() == width))
    };
    above
        .iter()
        .rev()
        .copied()
        .filter(|&record| fit(record).is_some())
        .max_by_key(|&record| fit(record))
}
