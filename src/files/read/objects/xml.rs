//! The records of an XML document, read as a stream.
//!
//! A record is an element that holds a grid and has siblings of its name. Its fields are its attributes,
//! its text, and those of the elements inside it. A document without such siblings is one record.

use std::collections::VecDeque;
use std::io::BufReader;

use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::{Container, Object, Rationed};
use crate::files::error::Fault;
use crate::files::read::InputOptions;
use crate::files::read::chunks::Chunks;
use crate::files::read::layout::{Content, Look, sniff};

const MAX_DEPTH: usize = 128;

pub struct Document {
    parser: Reader<BufReader<Rationed<Chunks>>>,
    options: InputOptions,
    /// The elements that have been begun and not ended. The first stands for the document.
    open: Vec<Element>,
    ready: VecDeque<(u64, Object)>,
    line: u64,
}

#[derive(Default)]
struct Element {
    name: String,
    line: u64,
    text: String,
    fields: Object,
    /// Whether it holds a grid and, if so, whether all are full.
    is_full: Option<bool>,
    /// The elements inside it that have ended, and may yet be records.
    children: Vec<Element>,
    /// Once it is known to be a list, the names of its records.
    records: Option<Vec<String>>,
}

impl Container for Document {
    fn next(&mut self) -> Result<Option<(u64, Object)>, Fault> {
        let mut buffer = Vec::new();
        while self.ready.is_empty() && !self.open.is_empty() {
            buffer.clear();
            self.read_event(&mut buffer).map_err(|error| {
                // quick-xml gives the details as the error's source.
                Fault::at(self.line, error.source().unwrap_or(&*error))
            })?;
            self.line += memchr::memchr_iter(b'\n', &buffer).count() as u64;
        }
        Ok(self.ready.pop_front())
    }
}

impl Document {
    pub fn new(text: Chunks, options: &InputOptions) -> Document {
        let mut parser = Reader::from_reader(BufReader::new(Rationed::new(text)));
        parser.config_mut().expand_empty_elements = true;
        parser.config_mut().allow_dangling_amp = true;
        let open = vec![Element { line: 1, ..Element::default() }];
        Document { parser, options: options.clone(), open, ready: VecDeque::new(), line: 1 }
    }

    fn read_event(&mut self, buffer: &mut Vec<u8>) -> Result<(), Box<dyn std::error::Error>> {
        let (event, depth) = (self.parser.read_event_into(buffer)?, self.open.len());
        let innermost = &mut self.open[depth - 1];
        match event {
            Event::Start(_) if depth > MAX_DEPTH => Err("the elements are nested too deeply")?,
            Event::Start(tag) => self.open.push(Element::begin(&tag, self.line)?),
            Event::Text(text) => innermost.text += &text.xml10_content(),
            Event::CData(text) => innermost.text += &text.xml10_content(),
            Event::GeneralRef(name) => {
                let written = format!("&{};", name.xml10_content());
                innermost.text += unescape(&written).as_deref().unwrap_or(&written);
            }
            Event::Eof if depth > 1 => Err(format!("the XML ends inside <{}>", innermost.name))?,
            Event::End(_) | Event::Eof => self.end_element(),
            _ => {}
        }
        Ok(())
    }

    fn end_element(&mut self) {
        let Some(mut element) = self.open.pop() else { return };
        if element.records.is_some() {
            return;
        }
        element.gather_fields(&self.options);
        let Some(parent) = self.open.last_mut() else {
            return self.ready.push_back((element.line, element.fields));
        };
        // Only the nearest siblings are compared, since there may be thousands.
        let mut siblings = parent.children.iter().rev().take(32);
        let has_twin = siblings.any(|sibling| sibling.is_record_beside(&element));
        let is_list = has_twin || parent.records.is_some();
        parent.children.push(element);
        if is_list {
            self.hand_out();
        }
    }

    /// Every open element is now known to be a list, so what they have held back are records.
    fn hand_out(&mut self) {
        for list in &mut self.open {
            let names = list.records.get_or_insert_default();
            for child in list.children.iter().filter(|child| child.is_full.is_some()) {
                if !names.contains(&child.name) {
                    names.push(child.name.clone());
                }
            }
            list.text.clear();
            let records = list.children.drain(..).filter(|child| names.contains(&child.name));
            self.ready.extend(records.map(|record| (record.line, record.fields)));
        }
        self.parser.get_mut().get_mut().renew();
    }
}

impl Element {
    fn begin(tag: &BytesStart, line: u64) -> Result<Element, quick_xml::Error> {
        let name = tag.local_name().as_ref().to_owned();
        let mut element = Element { name, line, ..Element::default() };
        for attribute in tag.attributes() {
            let attribute = attribute?;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0)?;
            let value = clues_of_saved_game(&value).map_or(value, Into::into);
            element.fields.insert(attribute.key.0.to_owned(), value.into());
        }
        Ok(element)
    }

    /// Elements of one name are records if either holds a grid, unless one is the other's solution.
    fn is_record_beside(&self, other: &Element) -> bool {
        self.name == other.name
            && match (self.is_full, other.is_full) {
                (Some(is_full), Some(other)) => is_full == other,
                (is_full, other) => is_full.or(other).is_some(),
            }
    }

    /// Takes in the fields of its children and its own text, and notes whether any is a grid.
    fn gather_fields(&mut self, options: &InputOptions) {
        let children = std::mem::take(&mut self.children);
        for same in children.chunk_by(|a, b| a.name == b.name) {
            match joined_text(same) {
                Some(text) if same.len() == children.len() => self.text = text,
                Some(text) => self.add_field(&same[0].name, &same[0].name, text.into()),
                None => {
                    for child in same {
                        for (key, value) in &child.fields {
                            self.add_field(&child.name, key, value.clone());
                        }
                    }
                }
            }
        }
        if !self.text.trim().is_empty() {
            let name = self.name.clone();
            self.add_field(&name, &name, self.text.trim().into());
        }
        // A row of a 16x16 grid can pass for a 4x4 one.
        let is_row = self.name == "row" && !self.text.trim().is_empty();
        let texts = self.fields.values().filter_map(|value| value.as_str());
        let fullness = texts.filter_map(|text| match sniff(text, Look::Within, options) {
            Content::Grid { shape, .. } if is_row && shape.size() == 4 => None,
            Content::Grid { is_full, .. } => Some(is_full),
            Content::Attempt => Some(false),
            Content::Other => None,
        });
        self.is_full = fullness.min();
    }

    /// A name that is taken gets that of its element before it, and then a number.
    fn add_field(&mut self, element: &str, key: &str, value: serde_json::Value) {
        let mut name = key.to_owned();
        if self.fields.contains_key(&name) && element != key {
            name = format!("{element}.{key}");
        }
        if self.fields.contains_key(&name) {
            name = format!("{name}_{}", self.fields.len() + 1);
        }
        self.fields.insert(name, value);
    }
}

/// The clues of a game that OpenSudoku has saved. After a line with the version, each cell has its digit,
/// its notes and whether it may be edited, with a bar after each.
fn clues_of_saved_game(data: &str) -> Option<String> {
    let (_, cells) = data.strip_prefix("version: ")?.split_once(char::is_whitespace)?;
    let fields = Vec::from_iter(cells.trim_end().split_terminator('|'));
    let (cells, rest) = fields.as_chunks();
    let clues =
        cells.iter().map(|&[digit, _, is_editable]| if is_editable == "0" { digit } else { "0" });
    (cells.len() == 81 && rest.is_empty()).then(|| clues.collect())
}

/// The text of elements that may be the rows or the cells of a grid. An empty one is a blank.
fn joined_text(elements: &[Element]) -> Option<String> {
    let texts = Vec::from_iter(elements.iter().map(|element| element.text.trim()));
    let are_bare = elements.iter().all(|element| element.fields.is_empty());
    let are_texts = texts.iter().any(|text| !text.is_empty())
        && elements.iter().all(|element| element.fields.len() <= 2);
    let texts = texts.into_iter().map(|text| if text.is_empty() { "." } else { text });
    (elements.len() >= 4 && (are_bare || are_texts)).then(|| Vec::from_iter(texts).join("\n"))
}
