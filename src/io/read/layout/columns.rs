//! Which columns of a table hold the puzzle and its solution.

use std::cmp::Reverse;

use super::head::Head;
use super::names::{PUZZLE_NAMES, SOLUTION_NAMES, asked_columns, label, name_rank};
use super::sniff::{Content, is_remark, sniff};
use super::{InputOptions, Layout, Origin, Span, cell_columns, notation, read_span};
use crate::board::{Alphabet, Notation, Shape};
use crate::error::Fault;
use crate::io::read::records::{Record, Records};
use crate::remedy::Remedy;
use crate::table::{Heading, Kind};

/// The number of rows that decide what each column holds.
const VOTERS: usize = 100;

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
    options: &InputOptions,
) -> Result<Layout, Fault> {
    let data = voters(records, options);
    let Head { mut columns, first_line, titles } = match headings {
        Some(columns) => Head { columns, first_line: 1, titles: Vec::new() },
        None => Head::find(records, data.first().copied(), options),
    };
    let widen = |columns: &mut Vec<Heading>, width: usize| {
        columns.resize(columns.len().max(width), Heading::new("", Kind::Text))
    };
    widen(&mut columns, data.iter().map(|record| record.used_width()).max().unwrap_or(1));
    let names: Vec<String> = columns.iter().map(|column| column.name.clone()).collect();

    let (asked, answers) = asked_columns(&names, options)?;
    let mut candidates = candidates(&data, &names, asked, options)?;
    let other_grids =
        candidates.iter().map(|candidate| candidate.span.start).chain(answers).collect();
    let answers = answers.map(|column| take_at(&mut candidates, column).span);
    let Candidate { span: puzzle, shape, .. } = match asked {
        Some(column) => take_at(&mut candidates, column),
        None => {
            take_puzzle(&mut candidates, &names, data.first().map_or(1, |record| record.line()))?
        }
    };
    let shape = options.shape.or(shape).unwrap_or(Shape::CLASSIC);
    let solution = find_solution(&candidates, &names, shape);

    // A full grid shows every symbol, so it settles an alphabet that the puzzle leaves open.
    let notation = notation::choose(&data, &puzzle, shape, options).or_else(|fault| {
        solution.as_ref().map_or(Err(fault), |span| notation::choose(&data, span, shape, options))
    })?;
    // Beyond the voters, a puzzle may come with more fields.
    let wider = records.iter().filter(|&record| {
        record.width() > names.len() && read_span(record, &puzzle, notation).is_ok()
    });
    widen(&mut columns, wider.map(Record::used_width).fold(puzzle.end, usize::max));
    Ok(Layout {
        file: String::new(),
        origin: Origin::File,
        columns,
        puzzle,
        solution,
        answers,
        other_grids,
        notation,
        first_line,
        titles,
        starts_plain: false,
    })
}

/// The first records that hold grids. Those that are commented out count only if all are, since the
/// mark is then part of a label such as `#12`.
fn voters<'a>(records: &'a Records, options: &InputOptions) -> Vec<Record<'a>> {
    let mut data: Vec<Record> =
        records.iter().filter(|&record| is_data(record, options)).take(VOTERS).collect();
    if data.iter().any(|&record| !is_remark(record, 0)) {
        data.retain(|&record| !is_remark(record, 0));
    }
    data
}

/// Whether a record holds a grid, or an attempt at one.
pub fn is_data(record: Record, options: &InputOptions) -> bool {
    cell_columns::is_row_of_cells(record)
        || record.texts().any(|text| sniff(&text, options) != Content::Other)
}

fn candidates(
    data: &[Record],
    names: &[String],
    asked: Option<usize>,
    options: &InputOptions,
) -> Result<Vec<Candidate>, Fault> {
    let mut found = Vec::new();
    for (column, name) in names.iter().enumerate() {
        let contents: Vec<Content> =
            data.iter().map(|record| sniff(&record.text(column), options)).collect();
        let shapes = || {
            contents.iter().filter_map(|content| {
                if let Content::Grid { shape, .. } = content { Some(*shape) } else { None }
            })
        };
        let count = |shape| shapes().filter(|&other| other == shape).count();
        let shape = shapes().max_by_key(|&shape| (count(shape), shape == Shape::CLASSIC));
        let full = contents
            .iter()
            .filter(|content| matches!(content, Content::Grid { is_full: true, .. }))
            .count();
        let attempts = contents.iter().filter(|&&content| content != Content::Other).count();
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
        for span in cell_columns::find(&rows, names, asked, options)? {
            let shape =
                options.shape.or(Shape::of_cell_count(span.len())).unwrap_or(Shape::CLASSIC);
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

/// The candidate that starts at a column, or that column as it is.
fn take_at(candidates: &mut Vec<Candidate>, column: usize) -> Candidate {
    match candidates.iter().position(|candidate| candidate.span.start == column) {
        Some(index) => candidates.remove(index),
        None => Candidate { span: column..column + 1, shape: None, grids: 0, full: 0 },
    }
}

fn take_puzzle(
    candidates: &mut Vec<Candidate>,
    names: &[String],
    line: u64,
) -> Result<Candidate, Fault> {
    let rank = |candidate: &Candidate| {
        let name = &names[candidate.span.start];
        let (as_puzzle, as_solution) =
            (name_rank(name, &PUZZLE_NAMES), name_rank(name, &SOLUTION_NAMES));
        let has_blanks = 2 * candidate.full <= candidate.grids;
        (as_puzzle == 2, as_solution == 0, has_blanks, as_puzzle, candidate.grids > 0)
    };
    candidates.sort_by_key(|candidate| Reverse(rank(candidate)));
    match &candidates[..] {
        [] => {
            let by_name = (0..names.len())
                .rev()
                .max_by_key(|&column| name_rank(&names[column], &PUZZLE_NAMES));
            Ok(take_at(candidates, by_name.unwrap_or(0)))
        }
        [best, second, ..] if rank(best) == rank(second) && best.grids > 0 => {
            let [best, second] = [best, second].map(|candidate| label(names, candidate.span.start));
            Err(Fault::at(line, format!("columns {best} and {second} both hold puzzles"))
                .with_remedy(Remedy::ChooseColumn))
        }
        _ => Ok(candidates.remove(0)),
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
