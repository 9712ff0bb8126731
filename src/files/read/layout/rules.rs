//! The rules that a record gives its puzzle. One that is not understood is never dropped, since the puzzle would then be
//! another puzzle.

use std::borrow::Cow;

use serde_json::Value;

use super::terms::{Looks, as_regions, looks_of};
use super::{Layout, label};
use crate::board::{Grid, Shape, Variant};
use crate::files::notations::{self, is_fpuzzles, of_fpuzzles};
use crate::files::read::grid::quoted_terms;
use crate::files::read::names::{holds_rules, says_no_rules};
use crate::files::read::records::{Field, Object, Record, Records, Type, text_of};
use crate::files::table::Heading;

/// The variant of the last row, which the next is likely to share.
#[derive(Default)]
pub struct LastVariant {
    text: String,
    /// The board on which it was read, and what it says.
    read: Option<(Shape, Variant)>,
}

impl LastVariant {
    /// The puzzle with some more terms.
    #[inline]
    pub(super) fn add(&mut self, terms: &str, puzzle: Grid) -> Result<Grid, String> {
        if puzzle.variant().is_some() {
            return puzzle.with_terms(terms).map_err(|error| error.to_string());
        }
        let variant = match &self.read {
            Some((shape, variant)) if *shape == puzzle.shape() && self.text == terms => {
                variant.clone()
            }
            _ => {
                let variant =
                    Variant::parse_on(terms, puzzle.shape()).map_err(|error| error.to_string())?;
                terms.clone_into(&mut self.text);
                self.read.insert((puzzle.shape(), variant)).1.clone()
            }
        };
        Ok(puzzle.replacing_variant(variant))
    }
}

impl Layout {
    /// Whether any row may have a variant, or other boxes than the usual ones for its size.
    pub fn has_variants(&self) -> bool {
        !self.terms.is_empty() || self.adds_rules()
    }

    /// Whether a row may have terms that are not in its column for the variant.
    pub fn adds_rules(&self) -> bool {
        self.options.has_variant()
            || self.has_notations
            || self.notation.shape.variant().is_some()
            || self.regions.is_some()
            || self.terms.len() > 1
    }

    /// Whether a record's puzzle has no other rules than those that its own text gives.
    #[inline]
    pub(super) fn states_no_rules(&self, record: Record) -> bool {
        self.rules.is_empty()
            && self.options.variant.is_none()
            && !self.has_notations
            && self.nested_rule(record).is_none()
            && self.stray_terms(record).next().is_none()
    }

    /// Looks for puzzles that are written together with their rules.
    pub(in crate::files::read) fn find_notations(&mut self, sample: &Records) {
        self.prompt = self.column_named(&["prompt"]).filter(|&it| {
            it != self.puzzle.start
                && self.terms.is_empty()
                && self.answers.iter().all(|span| !span.contains(&it))
        });
        let has_notation = |record: Record| {
            let text = record.text(self.puzzle.start);
            notations::read_with_variant(&text).is_some()
                || quoted_terms::read(&text).is_some()
                || self.as_fpuzzles(record).is_some()
        };
        self.has_notations = (self.puzzle.len() == 1 && sample.iter().any(has_notation))
            || sample.iter().any(|it| self.terms_of_prompt(it).is_some());
    }

    fn terms_of_prompt(&self, record: Record) -> Option<String> {
        Some(quoted_terms::split(&record.text(self.prompt?))?.0)
    }

    /// The record as an object, if it is one of f-puzzles. Its keys that hold only a word or a number are no rules.
    pub fn as_fpuzzles(&self, record: Record) -> Option<Object> {
        let size = self
            .column_named(&["size"])
            .filter(|_| self.has_keys() && self.column_named(&["grid"]).is_some())?;
        let member = |(column, heading): (usize, &Heading)| {
            let field = Some(record.field(column))
                .filter(|field| field.of_type == Type::Json || column == size)?;
            Some((heading.name.clone(), serde_json::from_slice(field.bytes).ok()?))
        };
        Some(self.own_columns().filter_map(member).collect()).filter(is_fpuzzles)
    }

    /// The puzzle of such a record.
    pub(super) fn read_fpuzzles(&self, record: Record) -> Option<Result<Grid, String>> {
        Some(of_fpuzzles(&self.as_fpuzzles(record)?))
    }

    /// The terms that the options and a record's columns give.
    #[inline]
    pub(super) fn stated_terms<'a>(&'a self, record: Record<'a>) -> Result<Cow<'a, str>, String> {
        if let Some(key) = self.nested_rule(record) {
            return Err(unread(&format!("'{key}'")));
        }
        let mut terms = Cow::from(self.options.variant.as_deref().unwrap_or_default());
        for &column in self.rules.iter().filter(|&&column| !record.field(column).is_missing()) {
            let text = record.text(column);
            let own = if says_no_rules(&text) {
                continue;
            } else if self.terms.contains(&column) {
                text
            } else if Some(column) == self.regions
                && text.matches(char::is_alphanumeric).count() == self.notation.shape.cell_count()
            {
                as_regions(&text)
            } else {
                return Err(unread(&format!("column {}", label(&self.columns, column))));
            };
            terms = if terms.is_empty() { own } else { format!("{terms} {own}").into() };
        }
        Ok(self.stray_terms(record).fold(terms, |terms, own| format!("{terms} {own}").into()))
    }

    /// The terms in a record's other fields, or in a list that is its only one. A column that has a name and other values
    /// may hold titles, so there only plain ones count.
    #[inline]
    fn stray_terms<'a>(&'a self, record: Record<'a>) -> impl Iterator<Item = Cow<'a, str>> {
        let of_field = move |(column, field): (usize, Field<'a>)| {
            let name = self.columns.get(column).map_or("", |column| &column.name);
            let text = match field.bytes.trim_ascii_start() {
                [b'[', b'"', ..]
                    if column == 0 && record.width() == 1 + self.nested.paths.len() =>
                {
                    let items: Vec<Value> = serde_json::from_slice(field.bytes).ok()?;
                    let texts = items.iter().filter_map(Value::as_str);
                    let terms = Vec::from_iter(texts.filter(|it| looks_of(it) != Looks::Other));
                    return (!terms.is_empty()).then(|| terms.join(" ").into());
                }
                // Most fields are passed over at a glance.
                [first, rest @ ..] if first.is_ascii_alphabetic() && rest.len() >= 6 => {
                    field.text()
                }
                _ => return None,
            };
            let is_silent = self.silent.contains(&column) && !name.to_lowercase().contains("sym");
            let least = if name.is_empty() || name == "rules" || is_silent {
                Looks::Named
            } else {
                Looks::Plain
            };
            let is_free = !self.rules.contains(&column) && !name.starts_with("input_");
            (is_free && looks_of(&text) >= least).then_some(text)
        };
        record
            .fields()
            .enumerate()
            .filter_map(of_field)
            .chain(self.terms_of_prompt(record).map(Cow::from))
    }

    /// A key that gives rules inside one of a record's objects, where the sample may not have shown it.
    #[inline]
    fn nested_rule(&self, record: Record) -> Option<String> {
        fn find(value: &Value) -> Option<String> {
            let is_rule =
                |(key, it): &(&String, &Value)| holds_rules(key) && !says_no_rules(&text_of(it));
            let members = value.as_object()?;
            members
                .iter()
                .find(is_rule)
                .map(|(key, _)| key.clone())
                .or_else(|| members.values().find_map(find))
        }
        let objects = record
            .fields()
            .take_while(|_| self.has_keys())
            .filter(|it| it.of_type == Type::Json && it.bytes.starts_with(b"{"));
        let values = objects.filter_map(|field| serde_json::from_slice::<Value>(field.bytes).ok());
        values
            .filter(|value| !value.as_object().is_some_and(is_fpuzzles))
            .find_map(|value| find(&value))
    }
}

fn unread(place: &str) -> String {
    format!(
        "{place} gives rules in a form that can't be read; write them as terms in a column 'variant'"
    )
}
