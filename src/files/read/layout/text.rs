//! The layout of a text file: each way to split it is tried on a sample, and the one that finds most
//! puzzles is taken.

use std::cmp::Reverse;

use super::columns::{is_data, of_table};
use super::sniff::{Content, Look, PENCILMARKS, is_pencilmarks, sniff};
use super::{
    InputLayout, InputOptions, Layout, cell_columns, grids, headings_of, of_records, plain_start,
    read_span,
};
use crate::files::error::Fault;
use crate::files::read::grids::Grouping;
use crate::files::read::records::{Record, Records};
use crate::files::read::split::{Splitter, json_object, lines};
use crate::files::table::Kind;
use crate::support::remedy::Remedy;

/// The lines that choose among the splitters. The winner is then given the whole sample.
const TRIAL_LINES: usize = 100;
/// More words than any line of 25x25 cells has.
const ALL_WORDS: Splitter = Splitter::Words { fields: 2048 };

/// How the text becomes records.
pub enum Plan {
    Lines(Splitter),
    Grids(Grouping),
}

/// The plan and the layout. `is_whole` says that no more text follows the sample.
pub fn of_text(
    sample: &[u8],
    is_whole: bool,
    options: &InputOptions,
) -> Result<(Plan, Layout), Fault> {
    let whole_lines = memchr::memrchr(b'\n', sample).map_or(0, |at| at + 1);
    let sample = if is_whole { sample } else { &sample[..whole_lines] };
    let (plan, layout) = choose(sample, is_whole, options)?;
    let Some((plain, notation)) = plain_start(sample, options) else { return Ok((plan, layout)) };
    // On a pipe the first lines may have been answered already, so the layout must agree with that.
    let reads_them = match &plan {
        Plan::Lines(splitter) => {
            read_span(split(splitter, plain).get(0), &layout.puzzle, notation).is_ok()
        }
        Plan::Grids(grouping) => !grouping.has_row_labels,
    };
    Ok(if reads_them && layout.notation == notation && layout.first_line == 1 {
        (plan, Layout { starts_plain: true, ..layout })
    } else {
        (Plan::Lines(Splitter::LINE), Layout::bare(notation))
    })
}

fn choose(sample: &[u8], is_whole: bool, options: &InputOptions) -> Result<(Plan, Layout), Fault> {
    match options.layout {
        Some(InputLayout::Jsonl) => return as_json_lines(sample, options),
        Some(InputLayout::Grids) => {
            let reading = grids::best_reading(sample, is_whole, options);
            return reading
                .ok_or_else(|| Fault::new("no lines are the rows of a grid"))?
                .plan(options);
        }
        _ => {}
    }
    let mut best = best_splitter(first_lines(sample), options);
    if best.score.0 == 0 {
        best = best_splitter(sample, options);
    }
    // Spaces and colons can cut a grid out of prose, and leave something that passes for a header.
    let is_csv = best.splitter.delimiter().is_some_and(|it| b"\t;,".contains(&it));
    if !(is_csv && best.has_header && best.score.0 > 0)
        && let Some(delimiter) = delimiter_of_prose(sample, options)
    {
        return as_lines(Splitter::Delimited(delimiter), sample, options);
    }
    if let Some(reading) = better_as_grids(&best, sample, is_whole, options)? {
        return reading.plan(options);
    }
    if best.score.0 == 0 && !best.has_header {
        let start = String::from_utf8_lossy(first_lines(sample));
        if is_pencilmarks(&start) {
            return Err(Fault::new(PENCILMARKS));
        }
        let is_found = |line| matches!(sniff(line, Look::Within, options), Content::Grid { .. });
        if start.lines().any(is_found) {
            return as_lines(Splitter::LINE, sample, options);
        }
    }
    as_lines(best.splitter, sample, options)
}

fn as_json_lines(sample: &[u8], options: &InputOptions) -> Result<(Plan, Layout), Fault> {
    let objects = Vec::from_iter(lines(sample).filter_map(|line| json_object(line).ok()));
    let headings = headings_of(&objects);
    let splitter = Splitter::Json { keys: headings.iter().map(|it| it.name.clone()).collect() };
    let layout = of_records(&split(&splitter, sample), headings, options)?;
    Ok((Plan::Lines(splitter), Layout { name: InputLayout::Jsonl.name(), ..layout }))
}

/// The delimiter of a table whose grids have text round them. It must have a header, and rows that
/// are as wide, since prose has commas of its own.
fn delimiter_of_prose(sample: &[u8], options: &InputOptions) -> Option<u8> {
    let is_table = |&delimiter: &u8| {
        let records = split(&Splitter::Delimited(delimiter), sample);
        // A column that stands alone has a header only if the name is known.
        let fits = |layout: &Layout| {
            let rows = records.iter().filter(|record| record.line() >= layout.first_line);
            let as_wide = rows.clone().filter(|record| record.width() == layout.columns.len());
            let is_named = layout.columns.iter().skip(1).all(|column| !column.name.is_empty());
            let has_header = is_named && layout.columns.iter().any(|it| !it.name.is_empty());
            layout.is_in_text && has_header && 2 * as_wide.count() > rows.count()
        };
        of_table(&records, Look::Within, options).is_ok_and(|layout| fits(&layout))
    };
    let is_present = |delimiter: &u8| {
        sample.contains(delimiter) || (*delimiter == b',' && sample.contains(&b'"'))
    };
    let may_be_table =
        options.layout != Some(InputLayout::Lines) && sample.iter().any(u8::is_ascii_alphabetic);
    b"\t;,".iter().copied().filter(|it| may_be_table && is_present(it)).find(is_table)
}

/// The reading of the sample as grids, if that finds more than the best way to split its lines.
fn better_as_grids(
    best: &Trial,
    sample: &[u8],
    is_whole: bool,
    options: &InputOptions,
) -> Result<Option<grids::Reading>, Fault> {
    let puzzles = best.score.0;
    // A table's quoted fields may hold grids on several lines.
    let is_table = puzzles > 0
        && best.splitter.delimiter().is_some()
        && (best.has_header || (sample.contains(&b'"') && !best.is_4x4));
    let is_list = 2 * puzzles > lines(first_lines(sample)).count();
    let is_told = options.column.is_some() || options.answers.is_some() || options.layout.is_some();
    if is_table || is_told || (is_list && !best.is_4x4) {
        return Ok(None);
    }
    let Some(reading) = grids::best_reading(sample, is_whole, options) else { return Ok(None) };
    // The rows of a sparse 16x16 grid can pass for 4x4 puzzles, but those would clash if joined.
    if is_list && reading.clean_lines() == puzzles && sample == first_lines(sample) {
        let cause = "the lines could be 4x4 puzzles or the rows of 16x16 ones";
        return Err(Fault::new(cause).with_remedy(Remedy::NameSize));
    }
    let lines = if is_list { reading.clean_lines() } else { reading.lines() };
    Ok((lines > puzzles || (best.score == (0, 0) && reading.has_records())).then_some(reading))
}

fn as_lines(
    mut splitter: Splitter,
    sample: &[u8],
    options: &InputOptions,
) -> Result<(Plan, Layout), Fault> {
    let records = split(&splitter, sample);
    let mut layout = of_table(&records, Look::Within, options)?;
    mark_own_numbers(&mut layout, &records);
    let has_header = layout.columns.iter().any(|column| !column.name.is_empty());
    if splitter.delimiter().is_some() || has_header || layout.puzzle.len() > 1 {
        layout.name = InputLayout::Table.name();
    }
    if splitter == ALL_WORDS {
        // Words after the last grid are one remark, unless a header names them.
        let spans = [Some(&layout.puzzle), layout.solution.as_ref(), layout.answers.as_ref()];
        let after_grids = spans.into_iter().flatten().map(|span| span.end + 1).max().unwrap_or(1);
        let fields =
            after_grids.max(layout.columns.iter().filter(|column| !column.name.is_empty()).count());
        layout.columns.truncate(fields);
        splitter = Splitter::Words { fields };
    }
    Ok((Plan::Lines(splitter), layout))
}

/// Text has no types, but the library's own columns of numbers are known by their names.
fn mark_own_numbers(layout: &mut Layout, records: &Records) {
    let is_row = |record: &Record| record.line() >= layout.first_line && !layout.is_header(*record);
    let rows = Vec::from_iter(records.iter().filter(is_row));
    for (column, heading) in layout.columns.iter_mut().enumerate() {
        let Some(kind @ (Kind::Integer | Kind::Real)) = heading.own_kind() else { continue };
        let fits = |text: &str| match text.parse::<serde_json::Number>() {
            // A longer number is a grid, or would lose digits as a real.
            Ok(number) => number.is_i64() || (kind == Kind::Real && text.len() < 16),
            Err(_) => text.is_empty(),
        };
        if rows.iter().all(|row| fits(&String::from_utf8_lossy(row.field(column)))) {
            heading.kind = kind;
        }
    }
}

fn first_lines(sample: &[u8]) -> &[u8] {
    &sample[..memchr::memchr_iter(b'\n', sample).nth(TRIAL_LINES).unwrap_or(sample.len())]
}

fn split(splitter: &Splitter, text: &[u8]) -> Records {
    let mut records = Records::default();
    splitter.split(text, 1, &mut records);
    records
}

struct Trial {
    splitter: Splitter,
    /// The records that are puzzles, and those that were meant to be.
    score: (usize, usize),
    has_header: bool,
    is_4x4: bool,
    /// Whether any record that is not a title or a remark has several fields.
    splits_rows: bool,
}

impl Trial {
    fn new(splitter: Splitter, text: &[u8], options: &InputOptions) -> Trial {
        let records = split(&splitter, text);
        let is_grid =
            |text: &str| matches!(sniff(text, Look::Whole, options), Content::Grid { .. });
        let layout = of_table(&records, Look::Whole, options);
        let is_4x4 = layout.as_ref().is_ok_and(|layout| layout.notation.shape.size() == 4);
        let (puzzles, has_header) = match layout {
            Ok(layout) => (
                records
                    .iter()
                    .filter(|&record| read_span(record, &layout.puzzle, layout.notation).is_ok())
                    .count(),
                layout.columns.iter().any(|column| !column.name.is_empty()),
            ),
            // If this is the best way to split, its doubt is the one to report.
            Err(_) => {
                let holds_grid = |&record: &_| {
                    cell_columns::is_row_of_cells(record)
                        || record.texts().any(|text| is_grid(&text))
                };
                (records.iter().filter(holds_grid).count(), true)
            }
        };
        let attempts = records
            .iter()
            .filter(|record| {
                record.texts().any(|text| sniff(&text, Look::Whole, options) != Content::Other)
            })
            .count();
        let mut rows = records
            .iter()
            .filter(|&record| puzzles + attempts == 0 || is_data(record, Look::Whole, options));
        Trial {
            score: (puzzles, attempts),
            has_header,
            is_4x4: is_4x4 && options.shape.is_none(),
            splits_rows: rows.any(|record| record.width() > 1),
            splitter,
        }
    }
}

fn best_splitter(text: &[u8], options: &InputOptions) -> Trial {
    let has_quoted_lines = lines(text).any(|line| line.starts_with(b"\""));
    let delimiters: &[u8] =
        if options.layout == Some(InputLayout::Lines) { b"" } else { b"\t,;|:" };
    let delimited = delimiters.iter().filter_map(|&delimiter| {
        let is_for_quotes = delimiter == b',' && has_quoted_lines;
        let trial = (is_for_quotes || text.contains(&delimiter))
            .then(|| Trial::new(Splitter::Delimited(delimiter), text, options));
        // A comma in a title or a comment does not make a list a table.
        trial.filter(|trial| is_for_quotes || trial.splits_rows)
    });
    let mut trials: Vec<Trial> = delimited
        .chain([ALL_WORDS, Splitter::LINE].map(|splitter| Trial::new(splitter, text, options)))
        .collect();
    // Without a puzzle to go by, a header shows the delimiter best.
    trials.sort_by_key(|trial| {
        Reverse((trial.score.0, (trial.score.0 == 0).then_some((trial.has_header, trial.score.1))))
    });
    let best = trials.remove(0);
    let loose = (!best.has_header && options.layout != Some(InputLayout::Table))
        .then(|| Trial::new(Splitter::Around, text, options));
    loose.filter(|loose| loose.score.0 > best.score.0).unwrap_or(best)
}
