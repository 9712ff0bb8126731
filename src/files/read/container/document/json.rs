//! A JSON document's events.

use std::io::{BufRead, BufReader, Read};

use struson::reader::{
    JsonReader, JsonStreamReader, ReaderError, ReaderSettings, SyntaxErrorKind, ValueType,
};

use super::builder::{Builder, Open};
use super::node::Body;
use crate::files::error::Fault;
use crate::files::read::container::lenient::Lenient;
use crate::files::read::records::Type;

/// The `.ipuz` format may wrap its object in a call.
pub const IPUZ: &[u8] = b"ipuz(";

const HALF_A_CHARACTER: &str = "has half of a character, such as \\ud83d alone,";

pub fn parse(text: impl Read, builder: &mut Builder) -> Result<(), Fault> {
    let mut text = BufReader::new(builder.ration(text));
    let is_wrapped = text.fill_buf()?.starts_with(IPUZ);
    text.consume(if is_wrapped { IPUZ.len() } else { 0 });
    let settings = ReaderSettings {
        allow_trailing_comma: true,
        allow_multiple_top_level: true,
        track_path: false,
        // A puzzle may be a number of 81 digits.
        restrict_number_values: false,
        ..ReaderSettings::default()
    };
    let mut parser = JsonStreamReader::new_custom(Lenient::new(text), settings);
    loop {
        read_value(&mut parser, String::new(), builder)?;
        if is_wrapped || !parser.has_next()? {
            return Ok(());
        }
    }
}

fn read_value(
    parser: &mut impl JsonReader,
    key: String,
    builder: &mut Builder,
) -> Result<(), Fault> {
    let of_type = parser.peek()?;
    let line = parser.current_position(false).line_pos.map_or(1, |position| position.line + 1);
    let leaf = match of_type {
        ValueType::Null => parser.next_null().map(|()| Body::default())?,
        ValueType::Boolean => Body::Leaf(Type::Json, parser.next_bool()?.to_string()),
        ValueType::Number => Body::Leaf(Type::Number, parser.next_number_as_string()?),
        ValueType::String => Body::of_text(parser.next_string()?),
        ValueType::Array | ValueType::Object => {
            let is_list = of_type == ValueType::Array;
            builder.begin(line, key, is_list)?;
            if is_list { parser.begin_array() } else { parser.begin_object() }?;
            while parser.has_next()? {
                let key = if is_list { String::new() } else { parser.next_name_owned()? };
                read_value(parser, key, builder)?;
            }
            if is_list { parser.end_array() } else { parser.end_object() }?;
            let body = if is_list { Body::List } else { Body::Keyed };
            return builder.end(|Open { key, children, .. }| (key, body(children)));
        }
    };
    builder.add_leaf(line, key, leaf)
}

impl From<ReaderError> for Fault {
    fn from(error: ReaderError) -> Fault {
        let (location, cause) = match error {
            ReaderError::IoError { error, location } => (location, error.to_string()),
            ReaderError::SyntaxError(error) => {
                let column = error.location.line_pos.map_or(0, |position| position.column) + 1;
                let fault = match error.kind {
                    SyntaxErrorKind::UnpairedSurrogatePairEscapeSequence => HALF_A_CHARACTER,
                    _ => "is cut short or damaged",
                };
                (error.location, format!("the JSON {fault} at column {column}"))
            }
            other => return Fault::new(other),
        };
        Fault::at(location.line_pos.map_or(1, |position| position.line + 1), cause)
    }
}
