//! What kind of text a file is: JSON, XML, lines of some sort, or something that is not read.

use std::io::BufReader;

use serde::de::IgnoredAny;
use serde_json::Value;

use crate::files::error::Fault;
use crate::files::read::container::document::{IPUZ, is_document};
use crate::files::read::container::json_line::json_object;
use crate::files::read::container::lenient::Lenient;
use crate::files::read::container::split::lines;
use crate::files::read::grid::FEWEST_CELLS;
use crate::files::read::{InputLayout, InputOptions};

/// The first bytes of formats that are not read, and what to tell of each.
const UNREAD: [(&[u8], &str); 15] = [
    (b"%PDF-", "a PDF document"),
    (b"\x89PNG", "an image"),
    (b"\xff\xd8\xff", "an image"),
    (b"GIF8", "an image"),
    (b"{\\rtf", "an RTF document; save it as plain text"),
    (b"<!doctype html", "a web page; if it was downloaded, fetch the raw file"),
    (b"<html", "a web page; if it was downloaded, fetch the raw file"),
    (b"version https://git-lfs", "a Git LFS pointer; fetch the file itself with `git lfs pull`"),
    (b"SQLite format 3", "an SQLite database; export its table as CSV"),
    (b"\x89HDF", "an HDF5 file; save its array as .npy"),
    (b"ARROW1", "an Arrow or Feather file; save it as Parquet"),
    (b"\xff\xff\xff\xff", "an Arrow stream; save it as Parquet"),
    (b"\x80\x03", "a Python pickle; save its puzzles as CSV or .npy"),
    (b"\x80\x04", "a Python pickle; save its puzzles as CSV or .npy"),
    (b"\x80\x05", "a Python pickle; save its puzzles as CSV or .npy"),
];

/// The layout of JSON or XML. Other text has to be tried in several ways.
pub fn recognise(sample: &[u8], options: &InputOptions) -> Result<Option<InputLayout>, Fault> {
    let text = sample.trim_ascii_start();
    let starts_with =
        |start: &[u8]| text.get(..start.len()).is_some_and(|it| it.eq_ignore_ascii_case(start));
    let unread = UNREAD.iter().find(|(start, _)| starts_with(start)).map(|&(_, what)| what);
    let is_tar = sample.get(257..262) == Some(b"ustar") && sample[..257].contains(&0);
    if let Some(what) = unread.or(is_tar.then_some("a tar archive; unpack it first")) {
        return Err(Fault::new(format!("this is {what}")));
    }

    let rows = lines(text).filter(|line| !line.is_empty()).take(100);
    let is_common = |is_so: fn(&&[u8]) -> bool| {
        let count = rows.clone().filter(is_so).count();
        count > 0 && 3 * count >= rows.clone().count()
    };
    let is_one_value = || {
        serde_json::from_reader::<_, IgnoredAny>(BufReader::new(Lenient::new(text)))
            .map_or_else(|it| it.is_eof(), |_| true)
    };
    let mut symbols = text.iter().filter(|byte| !byte.is_ascii_whitespace());
    Ok(match [symbols.next(), symbols.next()] {
        [Some(b'<'), _]
            if starts_with(b"<?xml")
                || is_common(|line| line.starts_with(b"<"))
                || starts_with_open_element(text) =>
        {
            Some(InputLayout::Xml)
        }
        [Some(b'[' | b'{'), _] if is_one_value() => Some(InputLayout::Json),
        _ if text.starts_with(IPUZ) => Some(InputLayout::Json),
        _ if is_common(|line| line.starts_with(b"{") && json_object(line).is_ok()) => {
            let are_documents = rows.take(1).any(|line| is_document(line, options));
            Some(if are_documents { InputLayout::Json } else { InputLayout::Jsonl })
        }
        [Some(b'['), _] if is_common(is_list_with_text) => Some(InputLayout::Json),
        [Some(b'['), Some(b'{')] | [Some(b'{'), Some(b'"')] => Some(InputLayout::Json),
        _ if is_fenced(rows) => {
            return Err(Fault::at(
                1,
                "a fence or a comment stands above a JSON document; remove it",
            ));
        }
        _ => None,
    })
}

/// Whether a line is a row of a table as a list, and not a grid or one of its rows.
fn is_list_with_text(line: &&[u8]) -> bool {
    let is_long = |item: &Value| item.as_str().is_some_and(|text| text.len() >= FEWEST_CELLS);
    serde_json::from_slice::<Vec<Value>>(line).is_ok_and(|items| items.iter().any(is_long))
}

/// Whether the first line opens an element that a later line closes.
fn starts_with_open_element(text: &[u8]) -> bool {
    let closes_element = |line: &[u8]| memchr::memmem::find(line, b"</").is_some();
    let mut lines = lines(text);
    lines.next().is_some_and(|first| !closes_element(first)) && lines.any(closes_element)
}

fn is_fenced<'a>(mut lines: impl Iterator<Item = &'a [u8]>) -> bool {
    let is_remark = |line: &[u8]| line.starts_with(b"```") || line.starts_with(b"//");
    let start = [lines.next(), lines.next(), lines.next()];
    matches!(start, [Some(first), Some(b"[" | b"{"), Some([b'{' | b'"', ..])] if is_remark(first))
        && lines.any(|line| line.ends_with(b": [") || line == b"},")
}
