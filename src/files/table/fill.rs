//! Fills the columns that take more than a line of [`COLUMNS`](super::columns::COLUMNS).

use super::{Facts, RowFacts, Value, Values};
use crate::engine::Verdicts;

pub fn fill_puzzles(facts: &Facts, values: &mut Values) {
    if !facts.puzzles.are_classic()
        && facts.rows().any(|row| row.rules().is_some_and(|rules| rules.marks.is_some()))
    {
        // Pencilmarks are no grid of numbers.
        return fill_texts(facts, values, |row, text| {
            match row.rules().and_then(|rules| rules.marks.as_ref()) {
                Some(marks) => text.extend_from_slice(marks.symbols().as_flattened()),
                None => row.puzzle_numbers().map_or(Value::Missing, Value::Grid).write(text),
            }
        });
    }
    if let Some(positions) = facts.consecutive_positions() {
        return values.copy_grids(facts.puzzles, positions, |_| true);
    }
    values.set_grids(facts.puzzles.shape(), facts.rows().map(RowFacts::puzzle_numbers));
}

pub fn fill_variants(facts: &Facts, values: &mut Values) {
    let (texts, mut last, mut variant) = (values.clear_for_texts(), None, String::new());
    for rules in facts.rows().map(RowFacts::rules) {
        if rules.map(|rules| &rules.variant) != last {
            last = rules.map(|rules| &rules.variant);
            variant.clear();
            rules
                .into_iter()
                .for_each(|rules| rules.write_variant(facts.puzzles.shape(), &mut variant));
        }
        texts.push_with(|text| text.extend_from_slice(variant.as_bytes()));
    }
}

pub fn fill_solutions(facts: &Facts, values: &mut Values) {
    if let Some(listed) = facts.listed {
        return values.copy_grids(listed, facts.range.clone(), Verdicts::is_solution);
    }
    if let Some((verdicts, positions)) = facts.verdicts.zip(facts.consecutive_positions()) {
        return values.copy_grids(verdicts.solutions(), positions, Verdicts::is_solution);
    }
    values.set_grids(facts.puzzles.shape(), facts.rows().map(|row| row.result(Verdicts::solution)));
}

/// Appends names with spaces between them.
#[inline]
pub fn write_names(names: Option<impl Iterator<Item = &'static str>>, text: &mut Vec<u8>) {
    let Some(names) = names else { return };
    for (index, name) in names.enumerate() {
        text.extend((index > 0).then_some(b' '));
        Value::Name(name).write(text);
    }
}

#[inline]
pub fn fill_texts(facts: &Facts, values: &mut Values, write: impl Fn(RowFacts, &mut Vec<u8>)) {
    let texts = values.clear_for_texts();
    facts.rows().for_each(|row| texts.push_with(|text| write(row, text)));
}
