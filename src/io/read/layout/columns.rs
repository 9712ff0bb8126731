//! Which columns of a table hold the puzzle and its solution, and which row names them.

use std::cmp::Reverse;

use super::looks::{Look, is_remark, look};
use super::{Hints, Layout, Span, cell_columns, notation, read_span};
use crate::board::{Alphabet, Notation, Shape};
use crate::io::read::records::{Record, Records};
use crate::io::{Fault, Heading, Kind};

/// The number of rows that decide what each column holds.
const VOTERS: usize = 100;
const PUZZLE_NAMES: [&str; 8] =
    ["puzzle", "quiz", "quizzes", "question", "problem", "sudoku", "board", "grid"];
const SOLUTION_NAMES: [&str; 3] = ["solution", "answer", "solved"];

/// Columns that hold grids, or attempts at them.
struct Candidate {
    span: Span,
    shape: Option<Shape>,
    /// The rows in which it holds a grid, and those in which that is full.
    grids: usize,
    full: usize,
}

/// The layout of some records. Formats that name their columns themselves give `headings`.
pub fn of_table(
    records: &Records,
    headings: Option<Vec<Heading>>,
    hints: &Hints,
) -> Result<Layout, Fault> {
    let records: Vec<Record> = records.iter().collect();
    let mut data: Vec<Record> =
        records.iter().copied().filter(|&record| is_data(record, hints)).take(VOTERS).collect();
    // Puzzles that are commented out must not vote, unless they are rows with labels such as `#12`.
    if data.iter().any(|&record| !is_remark(record, 0)) {
        data.retain(|&record| !is_remark(record, 0));
    }

    let first_data = data.first().map_or(u64::MAX, |record| record.line());
    let above: Vec<Record> =
        records.iter().copied().take_while(|record| record.line() < first_data).collect();
    let header = find_header(&above, data.first().copied(), hints).filter(|_| headings.is_none());
    let first_line = match header {
        Some(header) => header.line() + 1,
        // A row that has a number where the puzzles' rows do is one of them, though its puzzle is lost.
        None if headings.is_none() && !data.is_empty() => {
            let has_number = |record: Record, column| record.text(column).parse::<f64>().is_ok();
            let is_alike = |record: &&Record| {
                record.width() == data[0].width()
                    && record.width() > 1
                    && (0..record.width())
                        .any(|column| has_number(**record, column) && has_number(data[0], column))
            };
            above.iter().find(is_alike).map_or(first_data, |record| record.line())
        }
        None => 1,
    };
    let is_title = |record: &&Record| {
        record.line() < header.map_or(first_line, Record::line) && !is_remark(**record, 0)
    };
    let titles = above.iter().filter(is_title).map(|record| record.line()).collect();

    let mut columns = headings.unwrap_or_default();
    if let Some(header) = header {
        let name = |column| header.text(column).trim_start_matches("# ").to_owned();
        columns =
            (0..header.used_width()).map(|column| Heading::new(name(column), Kind::Text)).collect();
    }
    let width = data.iter().map(|record| record.used_width()).max().unwrap_or(1);
    columns.resize(columns.len().max(width), Heading::new("", Kind::Text));
    let names: Vec<String> = columns.iter().map(|column| column.name.clone()).collect();

    let asked = hints
        .column
        .as_deref()
        .map(|wanted| find_column(&names, wanted, "--column"))
        .transpose()?;
    let answers = hints
        .answers
        .as_deref()
        .map(|wanted| find_column(&names, wanted, "--answers"))
        .transpose()?;
    if asked.is_none()
        && answers.is_some_and(|column| name_rank(&names[column], &PUZZLE_NAMES) == 2)
    {
        return Err(Fault::new(
            "--answers names what looks like the puzzle's column; give that with --column",
        ));
    }
    let mut candidates = candidates(&data, &names, asked, hints)?;
    let other_grids =
        candidates.iter().map(|candidate| candidate.span.start).chain(answers).collect();
    let answers = answers.map(|column| {
        take_at(&mut candidates, column).map_or(column..column + 1, |found| found.span)
    });
    let puzzle = match asked {
        Some(column) => take_at(&mut candidates, column),
        None => take_puzzle(&mut candidates, &names, first_data)?,
    };
    let by_name =
        || (0..names.len()).rev().max_by_key(|&column| name_rank(&names[column], &PUZZLE_NAMES));
    let column = asked.or_else(by_name).unwrap_or(0);
    let (puzzle, shape) =
        puzzle.map_or((column..column + 1, None), |found| (found.span, found.shape));
    let shape = hints.shape.or(shape).unwrap_or(Shape::CLASSIC);
    let solution = find_solution(&candidates, &names, shape);

    // A full grid shows every symbol, so it settles an alphabet that the puzzle leaves open.
    let notation = match data.is_empty() {
        true => Notation { shape, alphabet: hints.alphabet.unwrap_or(Alphabet::FromOne) },
        false => notation::choose(&data, &puzzle, shape, hints).or_else(|fault| {
            solution.as_ref().map_or(Err(fault), |span| notation::choose(&data, span, shape, hints))
        })?,
    };
    // Beyond the voters, a puzzle may come with more fields.
    let widths = records.iter().filter(|&&record| {
        record.width() > columns.len() && read_span(record, &puzzle, notation).is_ok()
    });
    let width =
        widths.map(|record| record.used_width()).fold(columns.len().max(puzzle.end), usize::max);
    columns.resize(width, Heading::new("", Kind::Text));
    Ok(Layout {
        file: String::new(),
        columns,
        puzzle,
        solution,
        answers,
        other_grids,
        notation,
        first_line,
        titles,
    })
}

/// Whether a record holds a grid, or an attempt at one.
pub fn is_data(record: Record, hints: &Hints) -> bool {
    cell_columns::is_row_of_cells(record)
        || record.texts().any(|text| look(&text, hints) != Look::Other)
}

/// How well a name fits: 2 if it is one of `known`, 1 if it contains one, else 0.
fn name_rank(name: &str, known: &[&str]) -> u8 {
    let name = name.to_lowercase();
    let is_exactly = |word: &&str| name == *word || name.strip_suffix('s') == Some(word);
    if known.iter().any(is_exactly) {
        2
    } else {
        u8::from(known.iter().any(|word| name.contains(word)))
    }
}

/// Of the rows above the first puzzle, the one that names its columns. The rows between them are records.
fn find_header<'a>(
    above: &[Record<'a>],
    first_data: Option<Record>,
    hints: &Hints,
) -> Option<Record<'a>> {
    let width = first_data.map_or(1, Record::used_width);
    let fit = |record: Record| {
        let is_asked = |text: &str| {
            hints.column.as_deref().is_some_and(|asked| asked.eq_ignore_ascii_case(text))
        };
        let is_number = |text: &str| text.parse::<f64>().is_ok();
        let named = record.texts().map(|text| match text.trim_start_matches("# ") {
            name if is_asked(name) && !is_number(name) => 2,
            name => name_rank(name, &PUZZLE_NAMES),
        });
        let named = named.max().unwrap_or(0);
        let texts: Vec<_> = record.texts().take(record.used_width()).collect();
        let is_wide = first_data.is_some()
            && width > 1
            && texts.iter().filter(|text| !text.is_empty()).count() > width / 2;
        let is_names =
            texts.iter().all(|text| !is_number(text)) || crate::io::read::grids::counts_up(&texts);
        let is_header = match is_remark(record, 0) {
            true => named == 2 && texts.len() == width && width > 1,
            false => {
                (named == 2 && (is_wide || texts.len() <= width.max(2) || first_data.is_none()))
                    || (is_wide && is_names)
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

fn find_column(names: &[String], wanted: &str, flag: &str) -> Result<usize, Fault> {
    let by_number = wanted
        .parse::<usize>()
        .ok()
        .and_then(|number| number.checked_sub(1))
        .filter(|&index| index < names.len());
    let by_name = || names.iter().position(|name| name == wanted);
    let by_any_case = || names.iter().position(|name| name.to_lowercase() == wanted.to_lowercase());
    by_number.or_else(by_name).or_else(by_any_case).ok_or_else(|| {
        let all: Vec<String> = (0..names.len()).map(|column| label(names, column)).collect();
        Fault::new(format!(
            "{flag} {wanted} is not one of its columns, which are {}",
            all.join(", ")
        ))
    })
}

fn label(names: &[String], column: usize) -> String {
    match names[column].as_str() {
        "" => (column + 1).to_string(),
        name => format!("'{}'", name.escape_debug()),
    }
}

fn candidates(
    data: &[Record],
    names: &[String],
    asked: Option<usize>,
    hints: &Hints,
) -> Result<Vec<Candidate>, Fault> {
    let mut found = Vec::new();
    for (column, name) in names.iter().enumerate() {
        let looks: Vec<Look> =
            data.iter().map(|record| look(&record.text(column), hints)).collect();
        let shapes = || {
            looks.iter().filter_map(|look| {
                if let Look::Grid { shape, .. } = look { Some(*shape) } else { None }
            })
        };
        let count = |shape| shapes().filter(|&other| other == shape).count();
        let shape = shapes().max_by_key(|&shape| (count(shape), shape == Shape::CLASSIC));
        let full =
            looks.iter().filter(|look| matches!(look, Look::Grid { is_full: true, .. })).count();
        let attempts = looks.iter().filter(|&&look| look != Look::Other).count();
        let is_named = name_rank(name, &PUZZLE_NAMES).max(name_rank(name, &SOLUTION_NAMES)) == 2;
        if 3 * attempts > data.len() || (attempts > 0 && is_named) {
            found.push(Candidate {
                span: column..column + 1,
                shape,
                grids: shape.map_or(0, count),
                full,
            });
        }
    }
    let rows: Vec<Record> =
        data.iter().copied().filter(|&record| cell_columns::is_row_of_cells(record)).collect();
    if found.is_empty() {
        for span in cell_columns::find(&rows, names, asked, hints)? {
            let shape = hints.shape.or(Shape::of_cell_count(span.len())).unwrap_or(Shape::CLASSIC);
            let notation = Notation { shape, alphabet: Alphabet::FromOne };
            let full = rows
                .iter()
                .filter(|&&row| read_span(row, &span, notation).is_ok_and(|grid| grid.is_full()))
                .count();
            found.push(Candidate { span, shape: Some(shape), grids: rows.len(), full });
        }
    }
    // Beside larger grids, a long id is not a small one.
    let largest = found.iter().filter_map(|candidate| candidate.shape).map(Shape::size).max();
    found.retain(|candidate| candidate.shape.is_none_or(|shape| Some(shape.size()) == largest));
    Ok(found)
}

fn take_at(candidates: &mut Vec<Candidate>, column: usize) -> Option<Candidate> {
    let index = candidates.iter().position(|candidate| candidate.span.start == column)?;
    Some(candidates.remove(index))
}

fn take_puzzle(
    candidates: &mut Vec<Candidate>,
    names: &[String],
    line: u64,
) -> Result<Option<Candidate>, Fault> {
    let rank = |candidate: &Candidate| {
        let name = &names[candidate.span.start];
        let (as_puzzle, as_solution) =
            (name_rank(name, &PUZZLE_NAMES), name_rank(name, &SOLUTION_NAMES));
        let has_blanks = 2 * candidate.full <= candidate.grids;
        (as_puzzle == 2, as_solution == 0, has_blanks, as_puzzle, candidate.grids > 0)
    };
    candidates.sort_by_key(|candidate| Reverse(rank(candidate)));
    match &candidates[..] {
        [] => Ok(None),
        [best, second, ..] if rank(best) == rank(second) && best.grids > 0 => {
            let [best, second] = [best, second].map(|candidate| label(names, candidate.span.start));
            Err(Fault::at(
                line,
                format!("columns {best} and {second} both hold puzzles; choose one with --column"),
            ))
        }
        _ => Ok(Some(candidates.remove(0))),
    }
}

/// The column that is named as the solution or, failing that, the only one that holds full grids.
fn find_solution(others: &[Candidate], names: &[String], shape: Shape) -> Option<Span> {
    let rank = |candidate: &Candidate| {
        let name = &names[candidate.span.start];
        let is_full = candidate.shape == Some(shape) && 2 * candidate.full > candidate.grids;
        (name_rank(name, &SOLUTION_NAMES[..1]) == 2, name_rank(name, &SOLUTION_NAMES), is_full)
    };
    let best =
        others.iter().map(rank).max().filter(|&(_, named, is_full)| named == 2 || is_full)?;
    let mut matching = others.iter().filter(|candidate| rank(candidate) == best);
    matching.next().filter(|_| matching.next().is_none()).map(|candidate| candidate.span.clone())
}
