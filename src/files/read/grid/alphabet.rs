//! Which symbols a board is written in.

use std::cmp::Reverse;

use super::find::{Wanted, find_grid};
use super::{Span, read};
use crate::board::{Alphabet, Grid, Notation, Shape, split_cells};
use crate::files::error::Fault;
use crate::files::read::InputOptions;
use crate::files::read::records::Record;
use crate::support::remedy::Remedy;

/// The ways in which a board may be written, with the usual one first.
pub fn notations(shape: Shape, options: &InputOptions) -> impl Iterator<Item = Notation> + use<> {
    let (named, blank) = (options.alphabet, options.blank);
    let is_possible = move |&alphabet: &Alphabet| {
        named.map_or(shape.size() > 9 || alphabet != Alphabet::FromZero, |named| named == alphabet)
    };
    let alphabets = Alphabet::ALL.iter().copied().filter(is_possible);
    alphabets.map(move |alphabet| Notation { shape, alphabet, blank })
}

/// The notation under which most of the records are grids without a clash. Terms count digits from 1, so that settles
/// a tie if each record `has_terms`.
pub fn choose(
    records: &[Record],
    span: &Span,
    (shape, has_terms): (Shape, bool),
    options: &InputOptions,
) -> Result<Notation, Fault> {
    let mut notations = Vec::from_iter(notations(shape, options));
    if notations.len() == 1 || shape.size() <= 9 || records.is_empty() {
        return Ok(notations[0]);
    }
    let without_prose = |record: &Record, column| {
        let text = record.text(column);
        let is_whole = span.len() > 1 || split_cells(&text).len() == shape.cell_count();
        let mut found =
            notations.iter().filter(|_| !is_whole).map(|&it| find_grid(&text, it, Wanted::Puzzle));
        found.find_map(Result::ok).map_or(&*text, |found| &text[found.place]).to_owned()
    };
    let texts =
        records.iter().flat_map(|record| span.clone().map(|column| without_prose(record, column)));
    let texts = Vec::from_iter(texts);
    let has = |symbols: &[&str]| {
        texts.iter().any(|text| split_cells(text).iter().any(|cell| symbols.contains(cell)))
    };
    // Beside another blank, 0 is a clue.
    let zero_is_a_clue = has(&["0"]) && (has(&[".", "_", "*"]) || options.blank.is_some());
    let is_numbered =
        !texts.iter().any(|text| text.replace("null", "").contains(char::is_alphabetic));

    let grids = |notation| {
        records.iter().map(move |&record| read(record, span, notation, Some(Wanted::Answer)).ok())
    };
    let score = |&notation: &Notation| {
        let read: Vec<Grid> = grids(notation).flatten().collect();
        let is_likely = match notation.alphabet {
            Alphabet::FromZero => zero_is_a_clue,
            Alphabet::FromOne => {
                !zero_is_a_clue && (is_numbered || has_terms || options.variant.is_some())
            }
            Alphabet::Letters => false,
        };
        (read.len(), read.iter().filter(|grid| grid.clash().is_none()).count(), is_likely)
    };
    notations.sort_by_cached_key(|notation| Reverse(score(notation)));
    let (best, second) = (notations[0], notations[1]);
    if score(&best) == score(&second) && !grids(best).eq(grids(second)) {
        let [first, other] = [best.alphabet, second.alphabet];
        let cause =
            format!("the symbols of this {shape} board could start at {first} or at {other}");
        return Err(Fault::at(records[0].line(), cause).with_remedy(Remedy::NameFirstSymbol));
    }
    Ok(best)
}
