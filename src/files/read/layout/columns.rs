//! Which columns of a table hold the puzzle and its solution.

use std::cmp::Reverse;

use super::candidates::{self, Candidate, may_hold_puzzles};
use super::head::Head;
use super::json::find_nested;
use super::names::{PUZZLE_NAMES, SOLUTION_NAMES, asked_columns, label, name_rank};
use super::sniff::{Content, Look, is_remark, sniff};
use super::{InputOptions, Layout, Origin, Span, cell_columns, notation, read_span};
use crate::board::Shape;
use crate::files::error::Fault;
use crate::files::read::nested::Nested;
use crate::files::read::records::{Record, Records};
use crate::files::table::{Heading, Kind};
use crate::support::remedy::Remedy;

/// The number of rows that decide what each column holds.
const VOTERS: usize = 100;

/// The layout of some lines of text, which may have titles and a header above them.
pub fn of_table(records: &Records, look: Look, options: &InputOptions) -> Result<Layout, Fault> {
    let data = voters(records, look, options);
    let head = Head::find(records, data.first().copied(), options);
    Ok(Table::new(records, data, head, Nested::default(), options).layout(look)?.0)
}

/// The layout of a format that names its columns itself. Their values may be objects.
pub fn of_records(
    records: &Records,
    columns: Vec<Heading>,
    options: &InputOptions,
) -> Result<Layout, Fault> {
    let attempt = |records: &Records, columns: Vec<Heading>, nested| {
        let is_data = |&record: &Record| is_data(record, Look::Within, options);
        let data = records.iter().filter(is_data).take(VOTERS).collect();
        let head = Head { columns, first_line: 1, titles: Vec::new() };
        Table::new(records, data, head, nested, options).layout(Look::Within)
    };
    let mut chosen = attempt(records, columns.clone(), Nested::default());
    if !matches!(chosen, Ok((_, true))) {
        let (nested, more) = find_nested(records, &columns, options);
        if !more.is_empty() {
            chosen = attempt(&nested.add_to(records), [columns, more].concat(), nested);
        }
    }
    Ok(Layout { origin: Origin::Records, ..chosen?.0 })
}

/// The first records that hold grids. Those that are commented out count only if all are, since the
/// mark is then part of a label such as `#12`.
fn voters<'a>(records: &'a Records, look: Look, options: &InputOptions) -> Vec<Record<'a>> {
    let mut data: Vec<Record> =
        records.iter().filter(|&record| is_data(record, look, options)).take(VOTERS).collect();
    if data.iter().any(|&record| !is_remark(record, 0)) {
        data.retain(|&record| !is_remark(record, 0));
    }
    data
}

/// Whether a record holds a grid, or an attempt at one.
pub fn is_data(record: Record, look: Look, options: &InputOptions) -> bool {
    cell_columns::is_row_of_cells(record)
        || record.texts().any(|text| sniff(&text, look, options) != Content::Other)
}

struct Table<'a> {
    records: &'a Records,
    /// The records that decide.
    data: Vec<Record<'a>>,
    head: Head,
    names: Vec<String>,
    nested: Nested,
    options: &'a InputOptions,
}

fn widen(columns: &mut Vec<Heading>, width: usize) {
    columns.resize(columns.len().max(width), Heading::new("", Kind::Text));
}

impl<'a> Table<'a> {
    fn new(
        records: &'a Records,
        data: Vec<Record<'a>>,
        mut head: Head,
        nested: Nested,
        options: &'a InputOptions,
    ) -> Table<'a> {
        widen(&mut head.columns, data.iter().map(|record| record.used_width()).max().unwrap_or(1));
        let names = head.columns.iter().map(|column| column.name.clone()).collect();
        Table { records, data, head, names, nested, options }
    }

    /// The layout, and whether its puzzles are plain or were asked for, so that none need be sought.
    fn layout(self, look: Look) -> Result<(Layout, bool), Fault> {
        let Table { data, names, options, .. } = &self;
        let (asked, answers) = asked_columns(names, options)?;
        let mut candidates = candidates::find(data, names, asked, look, options)?;
        candidates.retain(|candidate| {
            let column = candidate.span.start;
            !self.is_parent(column) || candidate.is_plain_puzzle() || asked == Some(column)
        });
        let other_grids =
            candidates.iter().map(|candidate| candidate.span.start).chain(answers).collect();
        let in_text = candidates.iter().filter(|candidate| candidate.in_text > 0);
        let texts_with_grids = in_text.map(|candidate| candidate.span.start).collect();
        let answers = answers.map(|column| take_at(&mut candidates, column).span);
        let chosen = match asked {
            Some(column) => take_at(&mut candidates, column),
            None => self.take_puzzle(&mut candidates)?,
        };
        let shape = options.shape.or(chosen.shape).unwrap_or(Shape::CLASSIC);
        if asked.is_none() {
            self.refuse_doubtful(&chosen, answers.as_ref(), shape)?;
        }
        let solution = find_solution(&candidates, names, shape);

        // A full grid shows every symbol, so it settles an alphabet that the puzzle leaves open.
        let choose = |span| notation::choose(data, span, shape, options);
        let notation =
            choose(&chosen.span).or_else(|fault| solution.as_ref().map_or(Err(fault), choose))?;
        // Beyond the voters, a puzzle may come with more fields.
        let wider = self.records.iter().filter(|&record| {
            record.width() > names.len() && read_span(record, &chosen.span, notation).is_ok()
        });
        let width = wider.map(Record::used_width).fold(chosen.span.end, usize::max);
        let Head { mut columns, first_line, titles } = self.head;
        widen(&mut columns, width);
        let is_settled = chosen.is_plain_puzzle() || asked.is_some();
        let layout = Layout {
            columns,
            nested: self.nested,
            is_in_text: chosen.in_text > 0,
            puzzle: chosen.span,
            solution,
            answers,
            other_grids,
            texts_with_grids,
            first_line,
            titles,
            ..Layout::bare(notation)
        };
        Ok((layout, is_settled))
    }

    fn is_parent(&self, column: usize) -> bool {
        self.nested.paths.iter().any(|path| path.parent == column)
    }

    fn fault(&self, cause: String, remedy: Remedy) -> Fault {
        Fault::at(self.data.first().map_or(1, |record| record.line()), cause).with_remedy(remedy)
    }

    fn take_puzzle(&self, candidates: &mut Vec<Candidate>) -> Result<Candidate, Fault> {
        let names = &self.names;
        let rank = |candidate: &Candidate| {
            let name = &names[candidate.span.start];
            let (as_puzzle, as_solution) =
                (name_rank(name, &PUZZLE_NAMES), name_rank(name, &SOLUTION_NAMES));
            let (has_blanks, is_bare) = (!candidate.is_full(), !candidate.is_in_text());
            (as_puzzle == 2, as_solution == 0, has_blanks, candidate.grids > 0, is_bare, as_puzzle)
        };
        self.drop_repeats_and_examples(candidates);
        candidates.sort_by_key(|candidate| Reverse(rank(candidate)));
        let Some((best, others)) = candidates.split_first() else {
            let by_name = (0..names.len())
                .rev()
                .max_by_key(|&column| name_rank(&names[column], &PUZZLE_NAMES));
            return Ok(Candidate::empty(by_name.unwrap_or(0)));
        };
        let is_rival = |other: &&Candidate| {
            // A bare grid beside a prompt may be a model's unfinished answer, so neither comes first.
            let has_other_form = best.is_in_text() != other.is_in_text()
                && (other.grids > 0 && !other.is_full() && rank(other).1)
                && (best.is_in_text() || !rank(best).0);
            best.grids > 0 && (rank(best) == rank(other) || has_other_form)
        };
        if let Some(rival) = others.iter().find(is_rival) {
            let [best, rival] = [best, rival].map(|candidate| label(names, candidate.span.start));
            let cause = format!("columns {best} and {rival} both hold puzzles");
            return Err(self.fault(cause, Remedy::ChooseColumn));
        }
        Ok(candidates.remove(0))
    }

    /// A prompt may only repeat another column's puzzle, or show the same example in every row.
    fn drop_repeats_and_examples(&self, candidates: &mut Vec<Candidate>) {
        if !candidates.iter().any(Candidate::is_in_text) {
            return;
        }
        let mut seen = Vec::new();
        candidates.sort_by_key(Candidate::is_in_text);
        candidates.retain(|candidate| {
            let grids = candidate.read(&self.data, self.options);
            let is_repeat = seen.iter().any(|earlier: &Vec<_>| {
                grids.iter().zip(earlier).all(|(grid, earlier)| grid.is_none() || grid == earlier)
            });
            let field = |record: &Record<'a>| record.field(candidate.span.start);
            let is_example = grids.iter().all(|grid| *grid == grids[0])
                && self.data.iter().any(|record| field(record) != field(&self.data[0]));
            seen.push(grids);
            !candidate.is_in_text() || candidate.is_full() || !(is_repeat || is_example)
        });
    }

    /// Full grids are the puzzles only if no other column can be. Grids inside text are only if no
    /// column that can't be read is named as the puzzles'.
    fn refuse_doubtful(
        &self,
        chosen: &Candidate,
        answers: Option<&Span>,
        shape: Shape,
    ) -> Result<(), Fault> {
        let is_named = |column: usize| name_rank(&self.names[column], &PUZZLE_NAMES) == 2;
        let may_hold_puzzles = |column: usize| {
            may_hold_puzzles(&self.data, (column, &self.names[column]), shape, self.options)
        };
        let is_unread = |column: usize| {
            let field = |record: &Record<'a>| record.field(column);
            Candidate::empty(column).read(&self.data, self.options).iter().all(Option::is_none)
                && self.data.iter().any(|record| field(record) != field(&self.data[0]))
        };
        let mut others = (0..self.names.len()).filter(|column| {
            !chosen.span.contains(column) && answers.is_none_or(|it| !it.contains(column))
        });
        let (held, other) = if chosen.is_full() {
            ("full grids", others.find(|&column| may_hold_puzzles(column)))
        } else if chosen.is_in_text() && !is_named(chosen.span.start) {
            let is_likelier = |&it: &usize| is_named(it) && may_hold_puzzles(it) && is_unread(it);
            ("grids inside text", others.find(is_likelier))
        } else {
            return Ok(());
        };
        let Some(other) = other else { return Ok(()) };
        let [chosen, other] = [chosen.span.start, other].map(|column| label(&self.names, column));
        let cause = format!("column {chosen} holds {held}, and the puzzles may be in {other}");
        Err(self.fault(cause, Remedy::NameColumn))
    }
}

/// The candidate that starts at a column, or that column as it is.
fn take_at(candidates: &mut Vec<Candidate>, column: usize) -> Candidate {
    match candidates.iter().position(|candidate| candidate.span.start == column) {
        Some(index) => candidates.remove(index),
        None => Candidate::empty(column),
    }
}

/// The column that is named as the solution or, failing that, the only one that is just full grids.
fn find_solution(others: &[Candidate], names: &[String], shape: Shape) -> Option<Span> {
    let rank = |candidate: &Candidate| {
        let name = &names[candidate.span.start];
        let is_bare = !candidate.is_in_text();
        let is_full = candidate.shape == Some(shape) && candidate.is_full() && is_bare;
        let named = name_rank(name, &SOLUTION_NAMES);
        (is_bare, name_rank(name, &SOLUTION_NAMES[..1]) == 2, named, is_full)
    };
    let best =
        others.iter().map(rank).filter(|&(.., named, is_full)| named == 2 || is_full).max()?;
    let mut matching = others.iter().filter(|candidate| rank(candidate) == best);
    matching.next().filter(|_| matching.next().is_none()).map(|candidate| candidate.span.clone())
}
