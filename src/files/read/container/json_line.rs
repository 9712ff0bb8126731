//! A line that is a JSON object.

use std::{fmt, io};

use serde::de::{Deserialize, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_json::Value;

use super::lenient::Lenient;
use crate::files::read::records::{Object, Records, with_distinct_keys};

/// An object's members. A map would keep only the last of those that have one key.
#[derive(Default)]
pub struct Members(Vec<(String, Value)>);

impl<'de> Deserialize<'de> for Members {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Members, D::Error> {
        from.deserialize_map(Members::default())
    }
}

impl<'de> Visitor<'de> for Members {
    type Value = Members;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<M: MapAccess<'de>>(mut self, mut members: M) -> Result<Members, M::Error> {
        while let Some((key, Inner(value))) = members.next_entry()? {
            self.0.push((key, value));
        }
        Ok(self)
    }
}

/// A member's value. The objects in it keep all their members too.
#[derive(Default)]
struct Inner(Value);

impl<'de> Deserialize<'de> for Inner {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Inner, D::Error> {
        from.deserialize_any(Inner::default())
    }
}

impl<'de> Visitor<'de> for Inner {
    type Value = Inner;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a value")
    }

    fn visit_unit<E>(self) -> Result<Inner, E> {
        Ok(self)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Inner, E> {
        Ok(Inner(value.into()))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Inner, E> {
        Ok(Inner(value.into()))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Inner, E> {
        Ok(Inner(value.into()))
    }

    fn visit_str<E>(self, value: &str) -> Result<Inner, E> {
        Ok(Inner(value.into()))
    }

    fn visit_seq<S: SeqAccess<'de>>(self, mut items: S) -> Result<Inner, S::Error> {
        let items = std::iter::from_fn(|| items.next_element().transpose());
        items.map(|item| item.map(|Inner(value)| value)).collect::<Result<_, _>>().map(Inner)
    }

    fn visit_map<M: MapAccess<'de>>(self, members: M) -> Result<Inner, M::Error> {
        let (keys, values): (Vec<_>, Vec<_>) =
            Members::default().visit_map(members)?.0.into_iter().unzip();
        let may_be_number = matches!(values[..], [Value::String(_)]);
        let members = with_distinct_keys(keys.iter().map(String::as_str).zip(values));
        let object = Object::from_iter(members.map(|(key, value)| (key.into_owned(), value)));
        // serde_json hands over any other number as an object of one text, which `Value` recognises.
        if may_be_number {
            Value::deserialize(object).map(Inner).map_err(M::Error::custom)
        } else {
            Ok(Inner(object.into()))
        }
    }
}

/// A comma may follow, as in an array that has an object on each line.
pub fn json_object(line: &[u8]) -> serde_json::Result<Members> {
    let line = line.strip_suffix(b",").unwrap_or(line);
    serde_json::from_slice(line)
        .or_else(|_| serde_json::from_reader(io::BufReader::new(Lenient::new(line))))
}

pub fn add_json_line(line: &[u8], number: u64, records: &mut Records) {
    match json_object(line) {
        Ok(Members(members)) => records.add_object(number, &members),
        Err(error) => {
            let fault = match str::from_utf8(line) {
                // The parser sees only this line, so its line number would mislead.
                Ok(_) => format!("not a JSON object: {error}").replace(" at line 1 ", " at "),
                Err(_) => "the line is not UTF-8, as JSON must be".to_owned(),
            };
            records.push_text(line);
            records.end_record(number, Some(&fault));
        }
    }
}
