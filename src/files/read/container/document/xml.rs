//! An XML document's events. An element's attributes, its text and its inner elements are its children.

use std::collections::HashMap;
use std::error::Error;
use std::io::Read;

use quick_xml::encoding::DecodingReader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::builder::{Builder, Open, TOO_LONG};
use super::contents::are_one_grid;
use super::node::{Body, Node, list_as_json};
use super::spool::MOST_NAMES;
use crate::files::error::Fault;
use crate::files::read::InputOptions;
use crate::files::read::grid::games::marks_clues;
use crate::files::read::records::{MAX_RECORD, Type};

/// An element with one of these tags and the attribute `name` is a field of that name.
const FIELD_TAGS: [&str; 7] = ["field", "column", "col", "property", "entry", "param", "attribute"];

pub fn parse(text: impl Read, builder: &mut Builder) -> Result<(), Fault> {
    let text = std::io::BufReader::new(builder.ration(text));
    let mut parser = Reader::from_reader(DecodingReader::new(text));
    parser.config_mut().expand_empty_elements = true;
    parser.config_mut().allow_dangling_amp = true;
    // The tag and the text of each element that has begun and not ended.
    let mut open: Vec<(String, String)> = Vec::new();
    let (mut buffer, mut line, options) = (Vec::new(), 1, builder.options);
    let mut full_names = HashMap::new();
    loop {
        // quick-xml gives the details as the error's source.
        let damaged = |error: quick_xml::Error| Fault::at(line, error.source().unwrap_or(&error));
        let mut add_text = |more: &str| match open.last_mut() {
            Some((_, text)) if text.len() > MAX_RECORD => Err(Fault::at(line, TOO_LONG)),
            Some((_, text)) if !text.is_empty() || !more.trim().is_empty() => {
                text.push_str(more);
                Ok(())
            }
            _ => Ok(()),
        };
        let is_first = parser.buffer_position() == 0;
        match parser.read_event_into(&mut buffer).map_err(damaged)? {
            // The encoding can't change after the first `>`. UTF-16 has become UTF-8 already.
            Event::Decl(declared) if is_first && !declared.contains('>') => {
                let encoding = declared.encoder().map(|it| it.output_encoding());
                encoding.into_iter().for_each(|it| parser.get_mut().set_encoding(it));
            }
            Event::Start(tag) => {
                let name = name_of(&tag, &mut full_names);
                builder.begin(line, name.clone(), false)?;
                for attribute in tag.attributes() {
                    let attribute = attribute.map_err(|error| damaged(error.into()))?;
                    let value =
                        attribute.normalized_value(XmlVersion::Implicit1_0).map_err(damaged)?;
                    if !attribute.key.0.starts_with("xmlns") {
                        builder.add_leaf(line, attribute.key.0.to_owned(), Body::of_text(value))?;
                    }
                }
                open.push((name, String::new()));
            }
            Event::Text(text) => add_text(&text.xml10_content())?,
            Event::CData(text) => add_text(&text.xml10_content())?,
            Event::GeneralRef(name) => {
                let written = format!("&{};", name.xml10_content());
                add_text(unescape(&written).as_deref().unwrap_or(&written))?;
            }
            Event::End(_) => {
                let (tag, text) = open.pop().unwrap_or_default();
                if !text.is_empty() {
                    builder.add_leaf(line, tag, Body::of_text(text.trim()))?;
                }
                builder.end(|element| body_of(element, options))?;
            }
            Event::Eof => {
                return open.pop().map_or(Ok(()), |(tag, _)| {
                    Err(Fault::at(line, format!("the XML ends inside <{tag}>")))
                });
            }
            _ => {}
        }
        line += memchr::memchr_iter(b'\n', &buffer).count() as u64;
        buffer.clear();
    }
}

/// An element's name has no prefix, unless it came with another prefix first. `full_names` has those first forms.
fn name_of(tag: &BytesStart, full_names: &mut HashMap<String, String>) -> String {
    let (local, full) = (tag.local_name().as_ref().to_owned(), tag.name().0);
    match full_names.get(&local) {
        Some(first) if first != full => return full.to_owned(),
        None if full_names.len() < MOST_NAMES => {
            _ = full_names.insert(local.clone(), full.to_owned())
        }
        _ => {}
    }
    local
}

fn body_of(Open { key, children, .. }: Open, options: &InputOptions) -> (String, Body) {
    let name = children.iter().find(|child| child.key == "name" && FIELD_TAGS.contains(&&*key));
    let name = name.map(|name| name.text().into_owned());
    let mut members = Vec::new();
    let mut children =
        children.into_iter().filter(|child| name.is_none() || child.key != "name").peekable();
    while let Some(first) = children.next() {
        let mut same = vec![first];
        while let Some(next) = children.next_if(|next| next.key == same[0].key) {
            same.push(next);
        }
        match joined(&same, options) {
            Some(body) if members.is_empty() && children.peek().is_none() => {
                return (name.unwrap_or(key), body);
            }
            Some(body) => members.push(Node::new(same[0].line, same[0].key.clone(), body, options)),
            None => members.append(&mut same),
        }
    }
    let own_text = members.iter().find(|it| {
        it.is_leaf()
            && if name.is_some() {
                it.key == key || it.key == "value"
            } else {
                it.key == key && members.len() == 1
            }
    });
    let body = match own_text {
        Some(text) => text.body.clone(),
        None if members.is_empty()
            || name.is_some() && members.iter().all(|it| it.key.starts_with("xsi:")) =>
        {
            Body::of_text("")
        }
        None => Body::Keyed(members),
    };
    (name.unwrap_or(key), body)
}

/// One value for elements of one tag, if they are the cells of a row, or the rows or the cells of a grid.
fn joined(elements: &[Node], options: &InputOptions) -> Option<Body> {
    elements.get(3)?;
    let text_in = |element: &Node| {
        let own = element
            .children()
            .iter()
            .find(|it| it.key == element.key && element.children().len() <= 2)
            .filter(|_| !element.children().iter().any(|it| marks_clues(&it.key)));
        Some(own.unwrap_or(element)).filter(|it| it.is_leaf()).cloned()
    };
    let texts: Option<Vec<_>> = elements.iter().map(text_in).collect();
    let are_cells = texts.as_ref().is_some_and(|texts| texts.iter().all(|it| it.text().len() <= 2));
    let items = texts.as_deref().unwrap_or(elements);
    (are_cells || are_one_grid(items, options)).then(|| Body::Leaf(Type::Json, list_as_json(items)))
}
