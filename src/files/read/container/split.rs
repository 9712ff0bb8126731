//! From text to records, for the layouts that have one record on a line.

use memchr::{memchr, memchr_iter, memchr2};

use super::json_line::add_json_line;
use crate::files::formula::unescape_formula;
use crate::files::read::records::Records;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Splitter {
    /// CSV, with this between the fields.
    Delimited(u8),
    /// Words between white space. The last of `fields` takes the rest of the line.
    Words { fields: usize },
    /// Columns that are lined up.
    Aligned(Cuts),
    /// What stands before the one long run of cells, the run, and what stands after it.
    Around,
    /// A JSON object.
    Json,
}

/// The places of the spaces between columns, in characters. Zeros follow the last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cuts([u16; 32]);

impl Cuts {
    /// There are none for a table that is too wide.
    pub fn new(places: impl Iterator<Item = usize>) -> Option<Cuts> {
        let mut cuts = [0; _];
        for (index, place) in places.enumerate() {
            *cuts.get_mut(index)? = place.try_into().ok()?;
        }
        Some(Cuts(cuts))
    }

    /// Appends the fields of a line, and says whether each cut fell on a space.
    fn split(&self, mut line: &[u8], records: &mut Records) -> bool {
        let (mut before, mut is_aligned) = (0, true);
        for cut in self.0.into_iter().map(usize::from).take_while(|&cut| cut > 0) {
            let mut starts = (0..line.len()).filter(|&at| !matches!(line[at], 0x80..0xc0));
            let (field, rest) = line.split_at(starts.nth(cut - before).unwrap_or(line.len()));
            records.push_text(field.trim_ascii());
            is_aligned &= rest.first().is_none_or(u8::is_ascii_whitespace);
            (line, before) = (rest, cut);
        }
        records.push_text(line.trim_ascii());
        is_aligned
    }
}

impl Splitter {
    /// The whole line as one field.
    pub const LINE: Splitter = Splitter::Words { fields: 1 };

    pub fn delimiter(&self) -> Option<u8> {
        if let Splitter::Delimited(delimiter) = *self { Some(delimiter) } else { None }
    }

    /// Appends the records of `text`. An empty line is not a record.
    pub fn split(&self, text: &[u8], first_line: u64, records: &mut Records) {
        if let Splitter::Delimited(delimiter) = *self {
            let split = if memchr(b'"', text).is_some() { split_csv } else { split_unquoted };
            return split(text, first_line, delimiter, records);
        } else if let Splitter::Aligned(cuts) = self {
            let lines = (first_line..).zip(text.split(|&byte| byte == b'\n'));
            for (number, line) in lines.filter(|(_, line)| !line.trim_ascii().is_empty()) {
                let is_aligned = cuts.split(line, records);
                records.end_record(
                    number,
                    (!is_aligned).then_some("the columns are not lined up with those above"),
                );
            }
            return;
        }
        // One search of the whole text spares a bare list a search of each line.
        let has_spaces = memchr2(b' ', b'\t', text).is_some();
        for (number, line) in (first_line..).zip(lines(text)).filter(|(_, line)| !line.is_empty()) {
            match self {
                Splitter::Words { fields } => {
                    split_words(line, if has_spaces { *fields } else { 1 }, records)
                }
                Splitter::Json => {
                    add_json_line(line, number, records);
                    continue;
                }
                _ => split_around(line, records),
            }
            records.end_record(number, None);
        }
    }
}

/// The lines of a text, without the white space around them.
pub fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    let count = if text.is_empty() { 0 } else { usize::MAX };
    parts(text.strip_suffix(b"\n").unwrap_or(text), b'\n').take(count).map(<[u8]>::trim_ascii)
}

/// As `split`, but quicker.
fn parts(text: &[u8], separator: u8) -> impl Iterator<Item = &[u8]> + Clone {
    let ends = memchr_iter(separator, text).chain([text.len()]);
    ends.scan(0, |start, end| Some(&text[std::mem::replace(start, end + 1)..end]))
}

/// CSV that has no quotes. A full parser looks at each byte, which can take longer than solving the puzzle does.
fn split_unquoted(text: &[u8], first_line: u64, delimiter: u8, records: &mut Records) {
    for (number, line) in (first_line..).zip(parts(text, b'\n')) {
        let line = line.strip_suffix(b"\r").unwrap_or(line);
        if !line.is_empty() {
            parts(line, delimiter).for_each(|field| records.push_text(unescape_formula(field)));
            records.end_record(number, None);
        }
    }
}

fn split_csv(text: &[u8], first_line: u64, delimiter: u8, records: &mut Records) {
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter)
        .from_reader(text);
    let mut record = csv::ByteRecord::new();
    // Reading from memory, with ragged rows allowed, cannot fail.
    while let (Ok(true), Some(position)) = (reader.read_byte_record(&mut record), record.position())
    {
        // The position is that of the line ends before the record.
        let line_ends =
            text[position.byte() as usize..].iter().take_while(|byte| b"\r\n".contains(byte));
        let skipped = line_ends.filter(|&&byte| byte == b'\n').count() as u64;
        record.iter().for_each(|field| records.push_text(unescape_formula(field)));
        records.end_record(first_line + position.line() - 1 + skipped, None);
    }
}

#[inline]
fn split_words(mut line: &[u8], fields: usize, records: &mut Records) {
    for _ in 1..fields {
        let Some(end) = memchr2(b' ', b'\t', line) else { break };
        records.push_text(&line[..end]);
        line = line[end..].trim_ascii_start();
    }
    // CSV of one column has no delimiter to show what it is.
    records.push_text(if fields == 1 { unescape_formula(line) } else { line });
}

fn split_around(line: &[u8], records: &mut Records) {
    let is_separator = |byte: &u8| byte.is_ascii_whitespace() || b",;:|#".contains(byte);
    let is_run =
        |word: &[u8]| word.iter().filter(|byte| b"0123456789._*".contains(byte)).count() >= 36;
    let starts = line.split(is_separator).scan(0, |start, word| {
        let range = *start..*start + word.len();
        *start = range.end + 1;
        Some(range)
    });
    let mut runs = starts.filter(|range| is_run(&line[range.clone()]));
    match (runs.next(), runs.next()) {
        (Some(run), None) if !line.starts_with(b"#") => {
            let (before, after) =
                (&line[..run.start.saturating_sub(1)], line.get(run.end + 1..).unwrap_or(b""));
            [before.trim_ascii(), &line[run], after.trim_ascii()]
                .into_iter()
                .for_each(|field| records.push_text(field));
        }
        _ => [b"", line].into_iter().for_each(|field| records.push_text(field)),
    }
}
