//! Which symbols a large board is written in.

use std::borrow::Cow;

use super::sniff::{grid_within, notations, whole_grid};
use super::{InputOptions, Span, read_span};
use crate::board::{Alphabet, Grid, Notation, Shape};
use crate::files::error::Fault;
use crate::files::read::find::{Wanted, find_grid};
use crate::files::read::records::Record;
use crate::support::remedy::Remedy;

/// The notation under which most of the records are grids without a clash.
pub fn choose<'a>(
    records: &[Record<'a>],
    span: &Span,
    shape: Shape,
    options: &InputOptions,
) -> Result<Notation, Fault> {
    let mut notations: Vec<Notation> = notations(shape, options).collect();
    if notations.len() == 1 || records.is_empty() {
        return Ok(notations[0]);
    }
    // Beside another blank, 0 is a clue.
    let without_prose = |text: Cow<'a, str>| match span.len() {
        1 if whole_grid(&text, options).is_none() => grid_within(&text, options)
            .map_or(text.clone(), |found| text[found.place].to_owned().into()),
        _ => text,
    };
    let texts = records.iter().flat_map(|record| span.clone().map(|column| record.text(column)));
    let texts = Vec::from_iter(texts.map(without_prose));
    let texts = || texts.iter();
    let has = |symbols: &[&str]| {
        texts()
            .any(|text| crate::board::split_cells(text).iter().any(|cell| symbols.contains(cell)))
    };
    let zero_is_a_clue = has(&["0"]) && (has(&[".", "_", "*"]) || options.blank.is_some());
    let is_numbered = !texts().any(|text| text.replace("null", "").contains(char::is_alphabetic));

    let read = |record: Record, notation| {
        let within =
            || Some(find_grid(&record.text(span.start), notation, Wanted::Puzzle).ok()?.grid);
        read_span(record, span, notation).ok().or_else(within)
    };
    let grids = |notation| records.iter().map(move |&record| read(record, notation));
    let score = |&notation: &Notation| {
        let read: Vec<Grid> = grids(notation).flatten().collect();
        let is_likely = match notation.alphabet {
            Alphabet::FromZero => zero_is_a_clue,
            Alphabet::FromOne => !zero_is_a_clue && is_numbered,
            Alphabet::Letters => false,
        };
        (read.len(), read.iter().filter(|grid| grid.clash().is_none()).count(), is_likely)
    };
    notations.sort_by_cached_key(|notation| std::cmp::Reverse(score(notation)));
    let (best, second) = (notations[0], notations[1]);
    if score(&best) == score(&second) && !grids(best).eq(grids(second)) {
        let [first, other] = [best, second].map(|notation| notation.alphabet);
        return Err(Fault::at(
            records[0].line(),
            format!("the symbols of this {shape} board could start at {first} or at {other}"),
        )
        .with_remedy(Remedy::NameFirstSymbol));
    }
    Ok(best)
}
