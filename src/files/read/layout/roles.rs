//! Which columns of a table hold the puzzle and its solution. A name decides first, and the contents
//! only where the names don't.

use std::borrow::Cow;
use std::cmp::Reverse;

use super::candidates::{Candidate, Table, Voter, voters, widen};
use super::head::Head;
use super::nested::Nested;
use super::terms::{Looks, are_regions, looks_of};
use super::{Layout, label};
use crate::board::Shape;
use crate::files::error::Fault;
use crate::files::notations::is_fpuzzles;
use crate::files::read::grid::{self, Content, Look, Span, alphabet};
use crate::files::read::names::{
    PUZZLE_NAMES, REGIONS, SOLUTION_NAMES, holds_rules, holds_terms, is_ipuz_variant, says_no_rules,
};
use crate::files::read::records::{Object, Record, Records};
use crate::files::read::{InputLayout, InputOptions};
use crate::files::table::Heading;
use crate::support::remedy::Remedy;

/// The layout of lines of text, which may have titles and a header above them.
pub fn of_table(
    records: &Records,
    voters: &[Voter],
    options: &InputOptions,
) -> Result<Layout, Fault> {
    let Head { columns, first_line, titles } =
        Head::find(records, voters.first().map(|it| it.record), options);
    let named = columns.len();
    let (mut layout, _) = Table::new(voters, columns, Nested::default(), options).layout()?;
    let is_row =
        |&record: &Record| grid::read(record, &layout.puzzle, layout.notation, None).is_ok();
    if named == 0 {
        // Beyond the voters, a puzzle may come with more fields.
        let wider =
            records.iter().filter(|record| record.width() > layout.columns.len() && is_row(record));
        let width = wider.map(Record::used_width).max().unwrap_or(0);
        widen(&mut layout.columns, width);
    } else {
        // A row that is wider than the header and than other rows may have a delimiter in a field, so it adds no column.
        let narrowest = voters.iter().map(|it| it.record.width()).min().unwrap_or(0);
        let in_use = layout
            .columns_in_use()
            .into_iter()
            .filter(|it| !layout.silent.contains(it))
            .chain(layout.other_grids.clone())
            .max();
        layout.columns.truncate(named.max(narrowest).max(in_use.map_or(0, |last| last + 1)));
    }
    let with_empty_fields = voters.iter().map(|it| it.record.width()).max().unwrap_or(0);
    layout.silent.extend(layout.columns.len()..with_empty_fields);
    Ok(Layout { first_line, titles, ..layout })
}

/// The layout of a container that marks its own records, and the sample with any nested columns.
pub fn of_records(
    name: Option<InputLayout>,
    sample: Records,
    mut columns: Vec<Heading>,
    options: &InputOptions,
) -> Result<(Layout, Records), Fault> {
    let choose = |records: &Records, columns, nested| {
        Table::new(&voters(records, Look::Within, options), columns, nested, options).layout()
    };
    let mut chosen = choose(&sample, columns.clone(), Nested::default());
    let is_settled = matches!(chosen, Ok((_, true)));
    let nested = Nested::find(&sample, &mut columns, !is_settled, options);
    let sample = nested.add_to(sample);
    if !nested.paths.is_empty() {
        chosen = choose(&sample, columns, nested);
    }
    Ok((Layout { name, ..chosen?.0 }, sample))
}

impl<'a> Table<'a> {
    /// The layout, and whether its puzzles are plain or were asked for, so that none need be sought.
    fn layout(self) -> Result<(Layout, bool), Fault> {
        let options = self.options;
        let asked = options.column.as_ref().map(|it| self.find(it)).transpose()?;
        let answers =
            options.answers.iter().map(|it| self.find(it)).collect::<Result<Vec<_>, _>>()?;
        if asked.is_none() && answers.iter().any(|&it| self.rank(it, &PUZZLE_NAMES) == 2) {
            let cause = "the column of answers has a name that is usual for the puzzles";
            return Err(Fault::new(cause).with_remedy(Remedy::NameColumn));
        }
        let mut candidates = self.candidates(asked)?;
        let first_columns = |test: fn(&&Candidate) -> bool| {
            Vec::from_iter(candidates.iter().filter(test).map(|it| it.span.start))
        };
        let (mut other_grids, texts_with_grids) =
            (first_columns(|_| true), first_columns(|it| it.in_text > 0));
        other_grids.extend(Vec::from_iter(answers.iter().filter(|it| !other_grids.contains(it))));
        let unfilled = (0..self.columns.len()).find(|&it| {
            self.is_unfilled(it, &PUZZLE_NAMES) && candidates.iter().all(Candidate::is_full)
        });
        let mut take_at = |column| match candidates.iter().position(|it| it.span.start == column) {
            Some(index) => candidates.remove(index),
            None => self.candidate(column),
        };
        let answers = Vec::from_iter(answers.into_iter().map(|column| take_at(column).span));
        let chosen = match asked.or(unfilled).or(self.fpuzzles_grid()) {
            Some(column) => take_at(column),
            None => self.take_puzzle(&mut candidates)?,
        };
        let shape = options.shape.or(chosen.shape).unwrap_or(Shape::CLASSIC);
        let is_free =
            |it: &usize| !chosen.span.contains(it) && answers.iter().all(|span| !span.contains(it));
        let free = Vec::from_iter((0..self.columns.len()).filter(is_free));
        if asked.or(self.fpuzzles_grid()).is_none() {
            self.refuse_doubtful(&chosen, &free, shape)?;
        }
        let silent = free.iter().copied().filter(|&it| self.texts(it).next().is_none()).collect();
        let (terms, regions) = (self.find_terms(&free), self.find_regions(&free));
        candidates.retain(|it| Some(it.span.start) != regions);
        let solution = self.find_solution(&candidates, &free, shape);

        // A full grid shows every symbol, so it settles an alphabet that the puzzle leaves open.
        let has_board = |voter: &&Voter| {
            voter
                .contents
                .get(chosen.span.start)
                .and_then(Content::grid)
                .is_none_or(|it| it.grid.shape() == shape)
        };
        let records =
            Vec::from_iter(self.voters.iter().filter(has_board).map(|voter| voter.record));
        let choose = |span| {
            alphabet::choose(
                &records,
                span,
                (shape, !terms.is_empty() || regions.is_some()),
                options,
            )
        };
        let notation =
            choose(&chosen.span).or_else(|fault| solution.as_ref().map_or(Err(fault), choose))?;
        let is_settled = chosen.is_plain_puzzle() || asked.is_some();
        let has_rules = |&column: &usize| {
            let is_variant = |voter: &Voter| is_ipuz_variant(&voter.record.text(column));
            holds_rules(self.name(column))
                || (self.name(column) == "kind" && self.voters.iter().any(is_variant))
        };
        let rules = free
            .into_iter()
            .filter(|column| {
                has_rules(column) || terms.contains(column) || Some(*column) == regions
            })
            .collect();
        let mut columns = self.columns;
        for span in [&chosen.span].into_iter().chain(&solution).chain(&answers) {
            widen(&mut columns, span.end);
        }
        let mut layout = Layout {
            rules,
            terms,
            regions,
            silent,
            columns,
            nested: self.nested,
            is_in_text: chosen.in_text > 0,
            puzzle: chosen.span,
            solution,
            answers,
            other_grids,
            texts_with_grids,
            ..Layout::bare(notation, options)
        };
        (0..layout.columns.len()).for_each(|column| layout.add_spare(column));
        Ok((layout, is_settled))
    }

    /// The columns that are named as the variant's, and then those in which at least half of the values are terms.
    fn find_terms(&self, free: &[usize]) -> Vec<usize> {
        let mut found =
            Vec::from_iter(free.iter().copied().filter(|&it| holds_terms(self.name(it))));
        let has_terms = |&&column: &&usize| {
            let name = self.name(column).to_lowercase();
            // The clues of a classic puzzle may have the symmetry `diagonal`.
            let is_symmetry =
                name.contains("sym") || self.texts(column).any(|it| it.starts_with("rotat"));
            let is_passed_over =
                !found.is_empty() && (found.contains(&column) || name.starts_with("input_"));
            !is_symmetry
                && !is_passed_over
                && self.is_half(column, |text| looks_of(text) != Looks::Other)
        };
        if self.fpuzzles_grid().is_none() {
            found.extend(Vec::from_iter(free.iter().filter(has_terms)));
        }
        found
    }

    fn find_regions(&self, free: &[usize]) -> Option<usize> {
        let named = free.iter().find(|&&column| self.name(column).eq_ignore_ascii_case(REGIONS));
        named.or_else(|| free.iter().find(|&&column| self.is_half(column, are_regions))).copied()
    }

    /// A column's values, apart from those that say that a puzzle is a classic one.
    fn texts(&self, column: usize) -> impl Iterator<Item = Cow<'a, str>> {
        self.voters
            .iter()
            .map(move |voter| voter.record.text(column))
            .filter(|text| !says_no_rules(text))
    }

    /// Whether a column has such values, and at least half of them pass a test.
    fn is_half(&self, column: usize, test: impl Fn(&str) -> bool) -> bool {
        let passed = self.texts(column).filter(|text| test(text)).count();
        passed > 0 && 2 * passed >= self.texts(column).count()
    }

    /// The column of the cells, if the records are objects of f-puzzles. A killer's are all blank.
    fn fpuzzles_grid(&self) -> Option<usize> {
        let named = |name| (0..self.columns.len()).find(|&column| self.name(column) == name);
        let (grid, voter) = (named("size").and(named("grid"))?, self.voters.first()?);
        let cells = serde_json::from_slice(voter.record.field(grid).bytes).ok()?;
        is_fpuzzles(&Object::from_iter([("size".to_owned(), 0.into()), ("grid".to_owned(), cells)]))
            .then_some(grid)
    }

    /// Whether a column has one of the names, and no value so far.
    fn is_unfilled(&self, column: usize, names: &[&str]) -> bool {
        self.rank(column, names) == 2
            && self.voters.iter().all(|voter| voter.record.field(column).is_missing())
    }

    fn take_puzzle(&self, candidates: &mut Vec<Candidate<'a>>) -> Result<Candidate<'a>, Fault> {
        let rank = |it: &Candidate| {
            let (as_puzzle, as_solution) = (
                self.rank(it.span.start, &PUZZLE_NAMES),
                self.rank(it.span.start, &SOLUTION_NAMES),
            );
            (
                as_puzzle == 2,
                as_solution == 0,
                !it.is_full(),
                it.count > 0,
                !it.is_mask,
                !it.is_in_text(),
                as_puzzle,
            )
        };
        self.drop_repeats_and_examples(candidates);
        candidates.sort_by_key(|candidate| Reverse(rank(candidate)));
        let Some((best, others)) = candidates.split_first() else {
            let by_name =
                (0..self.columns.len()).rev().max_by_key(|&it| self.rank(it, &PUZZLE_NAMES));
            return Ok(self.candidate(by_name.unwrap_or(0)));
        };
        let is_rival = |other: &&Candidate| {
            // A bare grid beside a prompt may be a model's unfinished answer, so neither comes first.
            let has_other_form = best.is_in_text() != other.is_in_text()
                && (other.count > 0 && !other.is_full() && rank(other).1)
                && (best.is_in_text() || !rank(best).0);
            let is_played = self.rank(best.span.start, &PUZZLE_NAMES[..5]) < 2
                && other.is_start_of(best)
                && !best.is_full();
            let is_spare = rank(other).0 && other.stands_in_for(best);
            best.count > 0
                && ((rank(best) == rank(other) && !is_spare) || has_other_form || is_played)
        };
        if let Some(rival) = others.iter().find(is_rival) {
            let [best, rival] = [best, rival].map(|it| label(&self.columns, it.span.start));
            let fault = self.fault(format!("columns {best} and {rival} both hold puzzles"));
            return Err(fault.with_remedy(Remedy::ChooseColumn));
        }
        Ok(candidates.remove(0))
    }

    /// A prompt may only repeat another column's puzzle, or show the same example in every row.
    fn drop_repeats_and_examples(&self, candidates: &mut Vec<Candidate<'a>>) {
        let mut seen: Vec<Vec<_>> = Vec::new();
        candidates.sort_by_key(Candidate::is_in_text);
        candidates.retain(|it| {
            let repeats =
                |earlier: &Vec<_>| it.grids.iter().zip(earlier).all(|(a, b)| a.is_none() || a == b);
            let is_example =
                it.grids.iter().all(|grid| *grid == it.grids[0]) && self.varies(it.span.start);
            let is_dropped =
                it.is_in_text() && !it.is_full() && (is_example || seen.iter().any(repeats));
            seen.extend(Some(it.grids.clone()).filter(|grids| !grids.is_empty()));
            !is_dropped
        });
    }

    /// Full grids are the puzzles only if no other column can be. Grids inside text are only if no
    /// column that can't be read is named as the puzzles'.
    fn refuse_doubtful(
        &self,
        chosen: &Candidate,
        others: &[usize],
        shape: Shape,
    ) -> Result<(), Fault> {
        let is_named = |column: usize| self.rank(column, &PUZZLE_NAMES) == 2;
        let is_unread = |it: usize| {
            is_named(it) && self.varies(it) && self.contents(it).all(|it| it.grid().is_none())
        };
        let mut others =
            others.iter().copied().filter(|&column| self.may_hold_puzzles(column, shape));
        let (held, other) = match chosen {
            _ if chosen.is_full() => ("full grids", others.next()),
            _ if chosen.is_in_text() && !is_named(chosen.span.start) => {
                ("grids inside text", others.find(|&it| is_unread(it)))
            }
            _ => return Ok(()),
        };
        let Some(other) = other else { return Ok(()) };
        let [chosen, other] = [chosen.span.start, other].map(|column| label(&self.columns, column));
        let cause = format!("column {chosen} holds {held}, and the puzzles may be in {other}");
        Err(self.fault(cause).with_remedy(Remedy::NameColumn))
    }

    /// Whether a column may hold the puzzles of a board, though perhaps in a form that can't be read.
    fn may_hold_puzzles(&self, column: usize, shape: Shape) -> bool {
        let is_named = self.rank(column, &PUZZLE_NAMES) == 2;
        let may_be_puzzle = |(voter, content): &(&Voter, &Content)| match content {
            Content::Grid(seen) => !seen.is_full() && (seen.grid.shape() == shape || is_named),
            Content::Attempt => self.rank(column, &SOLUTION_NAMES) == 0,
            Content::Other => {
                let (bytes, text) = (voter.record.field(column).bytes, voter.record.text(column));
                // Ids, dates and hashes are shorter.
                let is_long = bytes.len() >= shape.cell_count().clamp(65, 81)
                    || (text.len() >= 16 && text.starts_with(['[', '{']));
                // Clues may also be raw bytes, or a mask of truth values.
                let is_digit = |byte: &&u8| byte.is_ascii_digit() || (1..=9).contains(*byte);
                let clues = bytes.iter().filter(is_digit).count() + text.matches("true").count();
                (is_long && clues >= shape.size()) || (is_named && text.parse::<f64>().is_err())
            }
        };
        3 * self.voters.iter().zip(self.contents(column)).filter(may_be_puzzle).count()
            > self.voters.len()
    }

    /// The column that is named as the solution or, failing that, the only one that is just full grids.
    /// A name is overruled only by values that are plainly something else, such as a count of solutions.
    fn find_solution(
        &self,
        candidates: &[Candidate],
        free: &[usize],
        shape: Shape,
    ) -> Option<Span> {
        let is_unfilled = |&&column: &&usize| {
            self.is_unfilled(column, &SOLUTION_NAMES)
                && candidates.iter().all(|it| !it.span.contains(&column))
        };
        let unfilled =
            Vec::from_iter(free.iter().filter(is_unfilled).map(|&it| self.candidate(it)));
        let rank = |it: &Candidate| {
            let (column, is_bare) = (it.span.start, !it.is_in_text());
            let is_full = it.shape == Some(shape) && it.is_full() && is_bare;
            let named = self.rank(column, &SOLUTION_NAMES);
            (named == 2 && is_bare, is_full, self.rank(column, &SOLUTION_NAMES[..1]) == 2, named)
        };
        let all = candidates.iter().chain(&unfilled);
        let best =
            all.clone().map(rank).filter(|&(_, is_full, _, named)| named == 2 || is_full).max()?;
        let mut matching = all.filter(|it| rank(it) == best);
        matching.next().filter(|_| matching.next().is_none()).map(|it| it.span.clone())
    }
}
