//! The records of a JSON document, read as a stream.
//!
//! A record is an item of a list that holds grids, however many objects that list is wrapped in. An
//! object that holds a grid and no such list is a record too.

use std::collections::VecDeque;

use serde_json::Value;
use struson::reader::{JsonReader, JsonStreamReader, ReaderError, ReaderSettings, ValueType};

use super::{Container, Object, Rationed};
use crate::board::Shape;
use crate::files::error::Fault;
use crate::files::read::InputOptions;
use crate::files::read::chunks::Chunks;
use crate::files::read::layout::{Content, content_of, is_one_grid};
use crate::support::remedy::Remedy;

pub struct Document {
    parser: JsonStreamReader<Rationed<Chunks>>,
    options: InputOptions,
    /// The values that have been begun and not ended, the outermost first.
    open: Vec<Open>,
    ready: VecDeque<(u64, Object)>,
    has_begun: bool,
    /// The key of the first list whose items are bare grids, and whether those are full.
    first_list: Option<(String, bool)>,
}

enum Open {
    Object(Wrapper),
    /// A list of records, under its key.
    List(String),
}

/// An object that may wrap records, or be one.
struct Wrapper {
    key: String,
    line: u64,
    members: Object,
    has_grid: bool,
    has_records: bool,
}

impl Container for Document {
    fn next(&mut self) -> Result<Option<(u64, Object)>, Fault> {
        while self.ready.is_empty() && self.step()? {}
        Ok(self.ready.pop_front())
    }
}

impl Document {
    pub fn new(text: Chunks, options: &InputOptions) -> Document {
        let settings = ReaderSettings {
            allow_trailing_comma: true,
            allow_multiple_top_level: true,
            track_path: false,
            // A puzzle may be a number of 81 digits.
            restrict_number_values: false,
            ..ReaderSettings::default()
        };
        Document {
            parser: JsonStreamReader::new_custom(Rationed::new(text), settings),
            options: options.clone(),
            open: Vec::new(),
            ready: VecDeque::new(),
            has_begun: false,
            first_list: None,
        }
    }

    /// Reads on a little, and says whether there was anything left.
    fn step(&mut self) -> Result<bool, Fault> {
        let has_next = !std::mem::replace(&mut self.has_begun, true) || self.parser.has_next()?;
        match (self.open.last(), has_next) {
            (None, false) => return Ok(false),
            (None, true) => self.begin_value(String::new())?,
            (Some(Open::List(key)), true) => {
                let (key, item) = (key.clone(), self.next_item()?);
                self.add_record(&key, item)?;
            }
            (Some(Open::List(_)), false) => {
                self.parser.end_array()?;
                self.open.pop();
            }
            (Some(Open::Object(_)), true) => self.read_member()?,
            (Some(Open::Object(_)), false) => self.end_object()?,
        }
        Ok(true)
    }

    fn read_member(&mut self) -> Result<(), Fault> {
        let key = self.parser.next_name_owned()?;
        let Some(Open::Object(object)) = self.open.last_mut() else { return Ok(()) };
        if key.parse::<u64>().is_ok() && !object.has_grid {
            // An object with numbers for keys, as pandas writes a column, is a list.
            let (list, has_records) = (object.key.clone(), object.has_records);
            let (line, item) = self.next_item()?;
            if !has_records && content_of(&item, &self.options) == Content::Other {
                return self.add_member(key, (line, item));
            }
            let Some(Open::Object(object)) = self.open.last_mut() else { return Ok(()) };
            let earlier = std::mem::take(&mut object.members).into_iter();
            for (_, item) in earlier.filter(|(key, _)| key.parse::<u64>().is_ok()) {
                self.add_record(&list, (0, item))?;
            }
            self.add_record(&list, (line, item))
        } else if object.has_grid && !object.has_records {
            // The object is a record, so its lists are its own.
            let value = self.next_item()?;
            self.add_member(key, value)
        } else {
            self.begin_value(key)
        }
    }

    fn begin_value(&mut self, key: String) -> Result<(), Fault> {
        match self.parser.peek()? {
            ValueType::Object => {
                let (line, members) = (self.line(), Object::new());
                self.parser.begin_object()?;
                let object = Wrapper { key, line, members, has_grid: false, has_records: false };
                self.open.push(Open::Object(object));
                Ok(())
            }
            ValueType::Array => self.begin_list(key),
            _ => self.next_item().and_then(|value| self.add_member(key, value)),
        }
    }

    /// Reads until the list shows itself to be one of records. If it ends first, it is a plain value.
    fn begin_list(&mut self, key: String) -> Result<(), Fault> {
        let line = self.line();
        self.parser.begin_array()?;
        let (mut lines, mut items, mut has_grid) = (Vec::new(), Vec::new(), self.open.is_empty());
        // Until there are too many, the items may be the rows or cells of one grid.
        let is_of_records = |items: &[Value]| match items.last() {
            Some(Value::Object(_)) => true,
            Some(Value::Array(_)) => items.len() > Shape::MAX_SIZE,
            _ => items.len() > Shape::MAX_SIZE * Shape::MAX_SIZE,
        };
        while !(has_grid && is_of_records(&items)) && self.parser.has_next()? {
            let (line, item) = self.next_item()?;
            if content_of(&item, &self.options) != Content::Other {
                has_grid = true;
                self.parser.reader_mut().renew();
            }
            let is_long = item.as_str().is_some_and(|text| text.len() > 200);
            lines.push(line);
            items.push(item);
            if has_grid && is_long {
                break;
            }
        }
        if !self.parser.has_next()? && (!has_grid || is_one_grid(&items, &self.options)) {
            self.parser.end_array()?;
            return self.add_member(key, (line, Value::Array(items)));
        }
        lines.into_iter().zip(items).try_for_each(|item| self.add_record(&key, item))?;
        self.open.push(Open::List(key));
        Ok(())
    }

    fn end_object(&mut self) -> Result<(), Fault> {
        self.parser.end_object()?;
        let Some(Open::Object(object)) = self.open.pop() else { return Ok(()) };
        let value = (object.line, Value::Object(object.members));
        match (object.has_grid, object.has_records) {
            (true, _) => self.add_record(&object.key, value),
            (false, true) => Ok(()),
            (false, false) => self.add_member(object.key, value),
        }
    }

    /// Gives a value to the object that is open. Outside any, it is a record.
    fn add_member(&mut self, key: String, (line, value): (u64, Value)) -> Result<(), Fault> {
        let Some(Open::Object(object)) = self.open.last_mut() else {
            return self.add_record(&key, (line, value));
        };
        object.has_grid =
            object.has_grid || matches!(content_of(&value, &self.options), Content::Grid { .. });
        object.members.insert(key, value);
        Ok(())
    }

    fn add_record(&mut self, list: &str, (line, item): (u64, Value)) -> Result<(), Fault> {
        self.parser.reader_mut().renew();
        for open in &mut self.open {
            if let Open::Object(object) = open {
                object.has_records = true;
            }
        }
        let record = match item {
            Value::Object(record) => Some(record),
            item => self.column_of(list, line, &item)?.map(|key| Object::from_iter([(key, item)])),
        };
        self.ready.extend(record.map(|record| (line, record)));
        Ok(())
    }

    /// The column for an item that is not an object, or `None` if another list was asked for.
    fn column_of(&mut self, list: &str, line: u64, item: &Value) -> Result<Option<String>, Fault> {
        let asked = self.options.column.as_deref().filter(|name| name.parse::<u64>().is_err());
        let is_asked = |asked: &str| asked.split('.').any(|key| key.eq_ignore_ascii_case(list));
        if !list.is_empty() && !asked.is_none_or(is_asked) {
            // What holds no grid may be a damaged record of the list that is wanted.
            return Ok((content_of(item, &self.options) == Content::Other).then(String::new));
        }
        let is_full = || match content_of(item, &self.options) {
            Content::Grid { is_full, .. } => Some(is_full),
            Content::Attempt => Some(false),
            Content::Other => None,
        };
        let (first, are_full) =
            self.first_list.get_or_insert_with(|| (list.to_owned(), is_full() == Some(true)));
        if first != list && is_full() == Some(!*are_full) {
            let cause =
                format!("'{first}' and '{list}' are separate lists of puzzles and solutions");
            return Err(Fault::at(line, cause).with_remedy(Remedy::NameColumn));
        }
        Ok(Some(first.clone()))
    }

    /// The line that the parser has come to, from 1.
    fn line(&self) -> u64 {
        self.parser.current_position(false).line_pos.map_or(1, |position| position.line + 1)
    }

    /// A whole value, and the line on which it starts.
    fn next_item(&mut self) -> Result<(u64, Value), Fault> {
        self.parser.peek()?;
        Ok((self.line(), self.next_value()?))
    }

    fn next_value(&mut self) -> Result<Value, ReaderError> {
        Ok(match self.parser.peek()? {
            ValueType::Null => self.parser.next_null().map(|()| Value::Null)?,
            ValueType::Boolean => self.parser.next_bool()?.into(),
            ValueType::Number => self.parser.next_number()?.map_or(Value::Null, Value::Number),
            ValueType::String => self.parser.next_string()?.into(),
            ValueType::Array => {
                let mut items = Vec::new();
                self.parser.begin_array()?;
                while self.parser.has_next()? {
                    items.push(self.next_value()?);
                }
                self.parser.end_array().map(|()| Value::Array(items))?
            }
            ValueType::Object => {
                let mut members = Object::new();
                self.parser.begin_object()?;
                while self.parser.has_next()? {
                    members.insert(self.parser.next_name_owned()?, self.next_value()?);
                }
                self.parser.end_object().map(|()| Value::Object(members))?
            }
        })
    }
}

impl From<ReaderError> for Fault {
    fn from(error: ReaderError) -> Fault {
        let (location, cause) = match error {
            ReaderError::IoError { error, location } => (location, error.to_string()),
            ReaderError::SyntaxError(error) => {
                let column = error.location.line_pos.map_or(0, |position| position.column) + 1;
                (error.location, format!("the JSON is cut short or damaged at column {column}"))
            }
            other => return Fault::new(other),
        };
        Fault::at(location.line_pos.map_or(1, |position| position.line + 1), cause)
    }
}
