//! A line that is a JSON object.

use std::{fmt, io};

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::Value;

use super::lenient::Lenient;
use crate::files::read::records::Records;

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
        while let Some(member) = members.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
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
                Ok(_) => format!("not a JSON object: the fault is at column {}", error.column()),
                Err(_) => "the line is not UTF-8, as JSON must be".to_owned(),
            };
            records.push_text(line);
            records.end_record(number, Some(&fault));
        }
    }
}
