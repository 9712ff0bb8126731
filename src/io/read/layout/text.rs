//! The layout of a text file: each way to split it is tried on a sample, and the one that finds most
//! puzzles is taken.

use std::cmp::Reverse;

use serde_json::Value;

use super::columns::is_data;
use super::sniff::{Content, sniff};
use super::{InputOptions, Layout, Origin, cell_columns, grids, of_table, plain_start, read_span};
use crate::error::Fault;
use crate::io::read::grids::Grouping;
use crate::io::read::records::{Record, Records};
use crate::io::read::split::{Splitter, json_object, lines};
use crate::table::{Heading, Kind};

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
    if let Some((splitter, headings)) = as_json(sample) {
        let layout = of_table(&split(&splitter, sample), Some(headings), options)?;
        return Ok((Plan::Lines(splitter), Layout { origin: Origin::Records, ..layout }));
    }
    if let [b'[', b'{'] | [b'{', b'"'] = sample
        .iter()
        .copied()
        .filter(|byte| !byte.is_ascii_whitespace())
        .take(2)
        .collect::<Vec<_>>()[..]
        && lines(sample).next().is_some_and(|line| line.len() == 1 || line.starts_with(b"["))
    {
        return Err(Fault::at(
            1,
            "this is one JSON document; give an object on each line, as `jq -c '.[]'` does",
        ));
    }
    let mut best = best_splitter(first_lines(sample), options);
    if best.score.0 == 0 {
        best = best_splitter(sample, options);
    }
    let puzzles = best.score.0;
    // A table's quoted fields may hold grids on several lines.
    let is_table = puzzles > 0
        && best.splitter.delimiter().is_some()
        && (best.has_header || sample.contains(&b'"'));
    if 2 * puzzles <= lines(first_lines(sample)).count()
        && !is_table
        && options.column.is_none()
        && options.answers.is_none()
        && let Some((reading, doubt)) = grids::best_reading(sample, is_whole, options)
        && (reading.lines() > puzzles || (best.score == (0, 0) && reading.has_records()))
    {
        return doubt
            .map_or_else(|| Ok((Plan::Grids(reading.grouping), reading.layout(options)?)), Err);
    }

    let records = split(&best.splitter, sample);
    let mut layout = of_table(&records, None, options)?;
    mark_own_numbers(&mut layout, &records);
    if best.splitter == ALL_WORDS {
        // Words after the last grid are one remark, unless a header names them.
        let spans = [Some(&layout.puzzle), layout.solution.as_ref(), layout.answers.as_ref()];
        let after_grids = spans.into_iter().flatten().map(|span| span.end + 1).max().unwrap_or(1);
        let fields =
            after_grids.max(layout.columns.iter().filter(|column| !column.name.is_empty()).count());
        layout.columns.truncate(fields);
        best.splitter = Splitter::Words { fields };
    }
    Ok((Plan::Lines(best.splitter), layout))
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
    /// Whether any record that is not a title or a remark has several fields.
    splits_rows: bool,
}

impl Trial {
    fn new(splitter: Splitter, text: &[u8], options: &InputOptions) -> Trial {
        let records = split(&splitter, text);
        let is_grid = |text: &str| matches!(sniff(text, options), Content::Grid { .. });
        let (puzzles, has_header) = match of_table(&records, None, options) {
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
            .filter(|record| record.texts().any(|text| sniff(&text, options) != Content::Other))
            .count();
        let mut rows =
            records.iter().filter(|&record| puzzles + attempts == 0 || is_data(record, options));
        Trial {
            score: (puzzles, attempts),
            has_header,
            splits_rows: rows.any(|record| record.width() > 1),
            splitter,
        }
    }
}

fn best_splitter(text: &[u8], options: &InputOptions) -> Trial {
    let has_quoted_lines = lines(text).any(|line| line.starts_with(b"\""));
    let delimited = b"\t,;|:".iter().filter_map(|&delimiter| {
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
    let loose = (!best.has_header).then(|| Trial::new(Splitter::Around, text, options));
    loose.filter(|loose| loose.score.0 > best.score.0).unwrap_or(best)
}

/// The keys of a JSON Lines sample, in the order in which they first appear.
fn as_json(sample: &[u8]) -> Option<(Splitter, Vec<Heading>)> {
    let rows = lines(sample).filter(|line| !line.is_empty());
    let objects: Vec<_> = rows
        .clone()
        .filter(|line| line.starts_with(b"{"))
        .filter_map(|line| json_object(line).ok())
        .collect();
    if objects.is_empty() || 3 * objects.len() < rows.count() {
        return None;
    }
    let mut keys: Vec<String> = Vec::new();
    for key in objects.iter().flat_map(|object| object.keys()) {
        if !keys.contains(key) {
            keys.push(key.clone());
        }
    }
    let heading = |key: &String| {
        let values =
            || objects.iter().filter_map(|object| object.get(key)).filter(|value| !value.is_null());
        let is_short_number =
            |value: &Value| value.as_number().is_some_and(|number| number.as_str().len() < 30);
        match values().next() {
            Some(_) if values().all(Value::is_i64) => Heading::new(key, Kind::Integer),
            Some(_) if values().all(is_short_number) => Heading::new(key, Kind::Real),
            Some(_) if values().all(|value| !value.is_string() && !value.is_number()) => {
                Heading::new(key, Kind::Json)
            }
            _ => Heading::new(key, Kind::Text),
        }
    };
    let headings = keys.iter().map(heading).collect();
    Some((Splitter::Json { keys }, headings))
}
