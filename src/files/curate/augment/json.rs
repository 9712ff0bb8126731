//! Finds all that depends on the grid in a field that holds JSON.

use serde_json::{Map, Value};

use super::field::{BY_NAME, Builder, PICTURE, SEVERAL_FOR_A_CELL};
use super::meaning::Meaning;
use super::prose;
use super::steps::is_step;
use super::template::{Piece, Template};

impl Builder<'_> {
    pub fn add_json(&mut self, value: &Value, meaning: Meaning) -> Result<(), String> {
        let (shape, cells) = (self.notation.shape, self.puzzle.numbers().len());
        match value {
            _ if meaning == Meaning::Canonical => self.template.push_text(value.to_string()),
            Value::String(text) => self.add_quoted(text, |it| it.add_text(text, meaning))?,
            Value::Object(_) if meaning == Meaning::Picture => return Err(PICTURE.into()),
            Value::Number(number)
                if meaning == Meaning::Place && prose::has_small_number(number.as_str(), shape) =>
            {
                return Err(BY_NAME.into());
            }
            // A copy may start with a zero, which a number can't.
            Value::Number(number) if number.as_str().len() == cells && cells > 30 => {
                self.add_json(&number.as_str().into(), meaning)?
            }
            Value::Object(members) if is_step(members) => self.add_step("step", value)?,
            Value::Object(members)
                if members.len() >= shape.size()
                    && members.keys().all(|key| key.parse().is_ok_and(|it: usize| it <= cells)) =>
            {
                return Err(BY_NAME.into());
            }
            Value::Object(members) => self.add_object(members, |it, key, member| {
                prose::check(key, &[], (&it.puzzle, it.notation))?;
                it.add_json(member, Meaning::of(key, members.keys().map(String::as_str)))
            })?,
            Value::Array(items) => {
                let may_be_grid = [shape.size(), cells].contains(&items.len())
                    && !items.iter().any(Value::is_object);
                if !(may_be_grid && self.add_whole_grid(&value.to_string(), meaning)?) {
                    check_list(items, meaning, shape.size())?;
                    self.add_list(items, |it, item| it.add_json(item, meaning))?;
                }
            }
            other => self.template.push_text(other.to_string()),
        }
        Ok(())
    }

    pub fn add_list(
        &mut self,
        items: &[Value],
        add: impl Fn(&mut Self, &Value) -> Result<(), String>,
    ) -> Result<(), String> {
        self.template.push_text("[");
        for (index, item) in items.iter().enumerate() {
            self.template.push_text(if index > 0 { "," } else { "" });
            add(self, item)?;
        }
        self.template.push_text("]");
        Ok(())
    }

    pub fn add_object(
        &mut self,
        members: &Map<String, Value>,
        add: impl Fn(&mut Self, &str, &Value) -> Result<(), String>,
    ) -> Result<(), String> {
        self.template.push_text("{");
        for (index, (key, member)) in members.iter().enumerate() {
            self.template.push_text(format!(
                "{}{}:",
                if index > 0 { "," } else { "" },
                Value::from(key.as_str())
            ));
            add(self, key, member)?;
        }
        self.template.push_text("}");
        Ok(())
    }

    /// Adds a JSON string, whose text `add` adds.
    pub fn add_quoted(
        &mut self,
        text: &str,
        add: impl FnOnce(&mut Self) -> Result<(), String>,
    ) -> Result<(), String> {
        let outer = std::mem::replace(&mut self.template, Template::new(self.notation.shape));
        add(self)?;
        match std::mem::replace(&mut self.template, outer) {
            inner if inner.is_fixed() => self.template.push_text(Value::from(text).to_string()),
            inner => self.template.push(Piece::Quoted(inner)),
        }
        Ok(())
    }
}

/// Fails for a list that is not one grid, and yet is about the cells.
fn check_list(items: &[Value], meaning: Meaning, size: usize) -> Result<(), String> {
    fn leaves<'v>(value: &'v Value, found: &mut Vec<&'v Value>) {
        match value {
            Value::Array(items) => items.iter().for_each(|item| leaves(item, found)),
            leaf => found.push(leaf),
        }
    }
    let (cells, mut all) = (size * size, Vec::new());
    items.iter().for_each(|item| leaves(item, &mut all));
    let are_numbers = !all.is_empty() && all.iter().all(|it| it.is_number() || it.is_boolean());
    let is_small = |value: &&Value| value.as_u64().is_some_and(|it| it <= size as u64);
    let is_place = |item: &Value| item.as_array().is_some_and(|it| (2..=3).contains(&it.len()));
    let has_length = |list: &Value, length| list.as_array().is_some_and(|it| it.len() == length);
    // A list of grids has digits, where a plane for each digit has only ones or chances.
    let are_grids = all.len() == cells * items.len()
        && all.iter().any(|it| it.as_f64().is_some_and(|it| it > 1.0 && it.fract() == 0.0));
    let is_for_a_cell = |item: &Value| item.as_object().map_or(item.is_array(), |it| !is_step(it));
    let has_one_each = (items.len() == cells && items.iter().all(is_for_a_cell))
        || (items.len() == size
            && items.iter().all(|row| {
                has_length(row, size) && row.as_array().into_iter().flatten().all(is_for_a_cell)
            }));
    if are_numbers
        && (matches!(meaning, Meaning::Place | Meaning::Places)
            || (items.iter().all(is_place) && all.iter().all(is_small)))
    {
        Err(BY_NAME.into())
    } else if !are_grids && (has_one_each || (are_numbers && all.len().is_multiple_of(cells))) {
        Err(SEVERAL_FOR_A_CELL.into())
    } else if !are_grids && all.len() >= size && all.iter().all(|it| it.is_i64()) {
        Err("is a long list of whole numbers, which may be tokens, cells or digits".into())
    } else {
        Ok(())
    }
}
