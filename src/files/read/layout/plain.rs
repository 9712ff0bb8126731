//! Lines that are nothing but a puzzle. At the start of a text they can be read before its layout is
//! known, so a program that sends one and waits gets its answer.

use crate::board::{Notation, Shape};
use crate::files::read::grid::{alphabet, whole_grid};
use crate::files::read::records::Records;
use crate::files::read::{InputLayout, InputOptions};

/// The whole lines of that kind with which a text starts, and how the first is written. Comments and
/// damaged puzzles may be among them.
pub fn plain_start<'a>(text: &'a [u8], options: &InputOptions) -> Option<(&'a [u8], Notation)> {
    let lines = text.split_inclusive(|&byte| byte == b'\n').take_while(|it| it.ends_with(b"\n"));
    let notation = notation_of(lines.clone().next()?.trim_ascii(), options)?;
    let plain = lines.take_while(|line| {
        let line = line.trim_ascii();
        let is_comment = line.starts_with(b"#")
            && line.iter().filter(|it| b"0123456789.".contains(it)).count() < 8;
        // A shorter word may be a row of a grid, or its title.
        let is_record = line.len() > Shape::MAX_SIZE || options.layout.is_some();
        line.is_empty()
            || is_comment
            || (is_one_word(line) && (is_record || notation.read(line).is_ok()))
    });
    Some((&text[..plain.map(<[u8]>::len).sum()], notation))
}

fn is_one_word(line: &[u8]) -> bool {
    line.iter().all(|byte| byte.is_ascii_alphanumeric() || b"._*-+".contains(byte))
}

fn notation_of(line: &[u8], options: &InputOptions) -> Option<Notation> {
    let may_be_lines = options.layout.is_none_or(|layout| layout == InputLayout::Lines);
    if !may_be_lines
        || options.column.is_some()
        || !options.answers.is_empty()
        || !is_one_word(line)
    {
        return None;
    }
    let shape = whole_grid(str::from_utf8(line).ok()?, options)?.grid.shape();
    let mut records = Records::default();
    records.push_text(line);
    records.end_record(1, None);
    let notation = alphabet::choose(&[records.get(0)], &(0..1), (shape, false), options).ok()?;
    // Sixteen cells may be a row of a 16x16 grid, unless a digit is repeated.
    let may_be_row = shape.size() == 4 && notation.read(line).ok()?.clue_count() <= 4;
    (options.shape.is_some() || !may_be_row).then_some(notation)
}
