//! The layout of a text file: each way to split it is tried on a sample, and the one that finds most
//! puzzles is taken.

use std::cmp::Reverse;

use super::candidates::{Voter, voters};
use super::roles::{of_records, of_table};
use super::{Layout, Plan, aligned, cell_columns, grids, plain_start};
use crate::board::Notation;
use crate::files::error::Fault;
use crate::files::notations;
use crate::files::read::container::assembler::is_comment;
use crate::files::read::container::split::{Splitter, lines};
use crate::files::read::grid::{self, Look, is_pencilmarks, sniff};
use crate::files::read::records::{Field, Record, Records, as_text};
use crate::files::read::{InputLayout, InputOptions};
use crate::files::table::{Heading, Kind};
use crate::support::remedy::Remedy;

/// The lines that choose among the splitters. The winner is then given the whole sample.
const TRIAL_LINES: usize = 100;
/// More words than any line of 25x25 cells has.
const ALL_WORDS: Splitter = Splitter::Words { fields: 2048 };

/// How a text is split, its layout, and the records of its sample.
type Chosen = (Plan, Layout, Records);

/// `known` is the layout that was named or recognised. `is_whole` says that no more text follows the sample.
pub fn of_text(
    sample: &[u8],
    is_whole: bool,
    known: Option<InputLayout>,
    options: &InputOptions,
) -> Result<Chosen, Fault> {
    let whole_lines = memchr::memrchr(b'\n', sample).map_or(0, |at| at + 1);
    let sample = if is_whole { sample } else { &sample[..whole_lines] };
    let plain = plain_start(sample, options);
    let as_list = |splitter, notation| {
        let layout = Layout { starts_plain: true, ..Layout::bare(notation, options) };
        (Plan::Lines(splitter), layout, split(splitter, sample))
    };
    let (plan, mut layout, records) = match (known, plain) {
        (_, Some((plain, Notation::CLASSIC))) if plain.len() == sample.len() => {
            as_list(Splitter::Words { fields: 2 }, Notation::CLASSIC)
        }
        (Some(InputLayout::Jsonl), _) => {
            let records = split(Splitter::Json, sample);
            let columns = records.keys.iter().map(|key| Heading::new(key, Kind::Text)).collect();
            let (layout, records) = of_records(known, records, columns, options)?;
            (Plan::Lines(Splitter::Json), layout, records)
        }
        (Some(InputLayout::Grids), _) => {
            let reading = grids::best_reading(sample, is_whole, options);
            reading
                .ok_or_else(|| Fault::new("no lines are the rows of a grid"))?
                .plan(sample, options)?
        }
        _ => guess(sample, is_whole, options)?,
    };
    if let Some((plain, notation)) = plain {
        // On a pipe the first lines may have been answered already, so the layout must agree with that.
        let reads_them = match plan {
            Plan::Lines(splitter) => grid::read(
                split(splitter, first_lines(plain)).get(0),
                &layout.puzzle,
                notation,
                None,
            )
            .is_ok(),
            Plan::Grids(grouping) => !grouping.has_row_labels,
            Plan::Drawn => true,
        };
        if !reads_them || layout.notation != notation || layout.first_line != 1 {
            return Ok(as_list(Splitter::LINE, notation));
        }
        layout.starts_plain = true;
    }
    if layout.is_plain_text()
        && lines(sample).any(|it| {
            !it.starts_with(b"#N/A")
                && is_comment(&as_text(&it[..it.len().min(2)]))
                && it.len() < 80
        })
    {
        layout.left_behind.push("the comments".to_owned());
    }
    Ok((plan, layout, records))
}

fn guess(sample: &[u8], is_whole: bool, options: &InputOptions) -> Result<Chosen, Fault> {
    if has_notation_on_most_lines(first_lines(sample)) {
        return as_lines(Splitter::LINE, sample, options);
    } else if is_pencilmarks(&as_text(first_lines(sample)))
        && lines(sample).any(|line| notations::drawn_row(&as_text(line)).is_some())
    {
        let layout =
            Layout { name: Some(InputLayout::Grids), ..Layout::bare(Notation::CLASSIC, options) };
        return Ok((Plan::Drawn, layout, Records::default()));
    }
    if let Some(splitter) =
        aligned::find(sample).filter(|_| options.layout != Some(InputLayout::Lines))
    {
        return as_lines(splitter, sample, options);
    }
    let mut best = best_splitter(first_lines(sample), options);
    if best.score.0 == 0 && first_lines(sample) != sample {
        best = best_splitter(sample, options);
    }
    // Spaces and colons can cut a grid out of prose, and leave something that passes for a header.
    let is_csv = best.splitter.delimiter().is_some_and(|it| b"\t;,".contains(&it));
    if !(is_csv && best.has_header && best.score.0 > 0)
        && let Some(chosen) = as_table_of_prose(sample, options)
    {
        return Ok(chosen);
    }
    if let Some(reading) = better_as_grids(&best, sample, is_whole, options)? {
        return reading.plan(sample, options);
    }
    if best.score.0 == 0 && !best.has_header {
        let holds_grid = |line| sniff(Field::of_text(line), Look::Within, options).grid().is_some();
        if lines(first_lines(sample)).any(holds_grid) {
            return as_lines(Splitter::LINE, sample, options);
        }
    }
    as_lines(best.splitter, sample, options)
}

/// Other people's notations have commas, colons and spaces of their own, so such lines must not be split.
fn has_notation_on_most_lines(text: &[u8]) -> bool {
    let is_whole = |line: &&[u8]| {
        let has_delimiter = line.iter().any(|byte| b",;\t|".contains(byte));
        notations::read(&as_text(line))
            .is_some_and(|read| !has_delimiter || (read.is_ok() && !line.starts_with(b"http")))
    };
    let records = lines(text).filter(|line| !line.is_empty() && !is_comment(&as_text(line)));
    let is_puzzle = |line: &&[u8]| is_whole(line) || Notation::CLASSIC.read(line).is_ok();
    records.clone().any(|line| is_whole(&line))
        && 2 * records.clone().filter(is_puzzle).count() >= records.count()
}

/// The reading as a table whose grids have text round them. It must have a header, and rows that are as
/// wide, since prose has commas of its own.
fn as_table_of_prose(sample: &[u8], options: &InputOptions) -> Option<Chosen> {
    let fits = |(_, layout, records): &Chosen| {
        let rows = records.iter().filter(|record| record.line() >= layout.first_line);
        let as_wide = rows.clone().filter(|record| record.width() == layout.columns.len());
        // A column that stands alone has a header only if the name is known.
        let is_named = layout.columns.iter().skip(1).all(|column| !column.name.is_empty());
        layout.is_in_text && is_named && has_header(layout) && 2 * as_wide.count() > rows.count()
    };
    let is_present = |delimiter: &u8| {
        sample.contains(delimiter) || (*delimiter == b',' && sample.contains(&b'"'))
    };
    let may_be_table =
        options.layout != Some(InputLayout::Lines) && sample.iter().any(u8::is_ascii_alphabetic);
    let delimiters = b"\t;,".iter().copied().filter(|it| may_be_table && is_present(it));
    delimiters.filter_map(|it| as_lines(Splitter::Delimited(it), sample, options).ok()).find(fits)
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
    let is_told =
        options.column.is_some() || !options.answers.is_empty() || options.layout.is_some();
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
) -> Result<Chosen, Fault> {
    let mut records = split(splitter, sample);
    let mut layout = of_table(&records, &voters(&records, Look::Within, options), options)?;
    if splitter.delimiter().is_some() || has_header(&layout) || layout.puzzle.len() > 1 {
        layout.name = Some(InputLayout::Table);
    }
    if splitter == ALL_WORDS {
        // Words after the last grid are one remark, unless a header names them.
        let spans = [&layout.puzzle].into_iter().chain(&layout.solution).chain(&layout.answers);
        let after_grids = spans.map(|span| span.end + 1).max().unwrap_or(1);
        let fields =
            after_grids.max(layout.columns.iter().filter(|column| !column.name.is_empty()).count());
        layout.columns.truncate(fields);
        splitter = Splitter::Words { fields };
        records = split(splitter, sample);
    }
    Ok((Plan::Lines(splitter), layout, records))
}

fn has_header(layout: &Layout) -> bool {
    layout.columns.iter().any(|column| !column.name.is_empty())
}

fn first_lines(sample: &[u8]) -> &[u8] {
    &sample[..memchr::memchr_iter(b'\n', sample).nth(TRIAL_LINES - 1).unwrap_or(sample.len())]
}

fn split(splitter: Splitter, text: &[u8]) -> Records {
    let mut records = Records::default();
    splitter.split(text, 1, &mut records);
    records
}

struct Trial {
    splitter: Splitter,
    /// The records that are puzzles, and those that were meant to be.
    score: (usize, usize),
    has_header: bool,
    /// Whether the records have a layout, with every column that the options name.
    has_layout: bool,
    is_4x4: bool,
    /// Whether any record that is not a title or a remark has several fields.
    splits_rows: bool,
}

impl Trial {
    fn new(splitter: Splitter, text: &[u8], options: &InputOptions) -> Trial {
        let records = split(splitter, text);
        let voters = voters(&records, Look::Whole, options);
        let layout = of_table(&records, &voters, options);
        let holds_grid = |voter: &&Voter| match &layout {
            Ok(it) if it.puzzle.len() > 1 => {
                grid::read(voter.record, &it.puzzle, it.notation, None).is_ok()
            }
            Ok(it) => {
                let is_missing = has_header(it) && voter.record.field(it.puzzle.start).is_missing();
                let span = it.solution.as_ref().filter(|_| is_missing).unwrap_or(&it.puzzle);
                voter.contents.get(span.start).is_some_and(|it| it.grid().is_some())
            }
            // If this is the best way to split, its doubt is the one to report.
            Err(_) => {
                cell_columns::is_row_of_cells(voter.record)
                    || voter.contents.iter().any(|it| it.grid().is_some())
            }
        };
        let attempts =
            voters.iter().filter(|it| it.contents.iter().any(|it| !it.is_other())).count();
        let score = (voters.iter().filter(holds_grid).count(), attempts);
        let is_split = |record: Record| record.width() > 1;
        Trial {
            score,
            has_header: layout.as_ref().map_or(true, has_header),
            has_layout: layout.is_ok(),
            is_4x4: options.shape.is_none()
                && layout.as_ref().is_ok_and(|it| it.notation.shape.size() == 4),
            splits_rows: voters.iter().any(|it| is_split(it.record))
                || (score == (0, 0) && records.iter().any(is_split)),
            splitter,
        }
    }
}

fn best_splitter(text: &[u8], options: &InputOptions) -> Trial {
    let has_quoted_lines = lines(text).any(|line| line.starts_with(b"\""));
    let delimiters: &[u8] = match options.layout {
        Some(InputLayout::Lines) => b"",
        // R puts spaces between quoted fields.
        _ if text.starts_with(b"\"") && memchr::memmem::find(text, b"\" ").is_some() => b"\t,;|: ",
        _ => b"\t,;|:",
    };
    let delimited = delimiters.iter().filter_map(|&delimiter| {
        let is_for_quotes = delimiter == b',' && has_quoted_lines;
        let trial = (is_for_quotes || text.contains(&delimiter))
            .then(|| Trial::new(Splitter::Delimited(delimiter), text, options));
        // A comma in a title or a comment does not make a list a table.
        trial.filter(|trial| is_for_quotes || trial.splits_rows)
    });
    let (mut trials, records) = (Vec::new(), lines(text).filter(|line| !line.is_empty()).count());
    let names_columns = options.column.is_some() || !options.answers.is_empty();
    for trial in delimited
        .chain([ALL_WORDS, Splitter::LINE].into_iter().map(|it| Trial::new(it, text, options)))
    {
        // A table that has the named columns beats any split that lacks them, however many grids that finds.
        let is_table = |it: &Trial| it.has_layout && it.has_header && it.score.0 > 0;
        if names_columns && !trial.has_layout && trials.iter().any(is_table) {
            continue;
        }
        // No other way can find more than a puzzle on every line.
        if trial.score.0 > 0 && trial.score.0 + usize::from(trial.has_header) >= records {
            return trial;
        }
        trials.push(trial);
    }
    // Without a puzzle to go by, a header shows the delimiter best.
    trials.sort_by_key(|trial| {
        Reverse((trial.score.0, (trial.score.0 == 0).then_some((trial.has_header, trial.score.1))))
    });
    let best = trials.remove(0);
    let loose = (!best.has_header && options.layout != Some(InputLayout::Table))
        .then(|| Trial::new(Splitter::Around, text, options));
    loose.filter(|loose| loose.score.0 > best.score.0).unwrap_or(best)
}
