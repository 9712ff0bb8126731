//! The ways in which a term names its cells.

use std::sync::OnceLock;

use super::term::Cells;
use crate::board::Shape;

/// Each function is given the board's size.
pub struct Place {
    pub read: fn(&str, usize) -> Result<Cells, &'static str>,
    /// Appends the text, with the colon before it.
    pub write: fn(&[u16], usize, &mut String),
    /// Puts the cells in the first of the orders that mean the same.
    pub sort: fn(&mut Cells, usize),
    /// Whether two terms that differ only in their cells mean the same as one with all those cells.
    pub joins: bool,
}

/// A rule for the whole board has no cells.
pub static NOWHERE: Place = Place {
    read: |text, _| text.is_empty().then(Cells::new).ok_or("takes nothing after its name"),
    write: |_, _, _| {},
    sort: |_, _| {},
    joins: false,
};

/// Cells in an order that matters.
pub static PATH: Place = Place { read: read_cells, write: write_cells, ..NOWHERE };

/// Cells in an order that may be reversed.
pub static LINE: Place = Place {
    sort: |cells, _| {
        if cells.iter().rev().lt(cells.iter()) {
            cells.reverse();
        }
    },
    ..PATH
};

/// Different cells in any order.
pub static SET: Place = Place {
    read: |text, size| {
        let cells = read_cells(text, size)?;
        let repeats = (0..cells.len()).any(|place| cells[..place].contains(&cells[place]));
        if repeats { Err("lists a cell twice") } else { Ok(cells) }
    },
    sort: |cells, _| cells.sort_unstable(),
    ..PATH
};

/// Cells that each obey a rule alone.
pub static EACH: Place = Place {
    sort: |cells, _| {
        cells.sort_unstable();
        cells.dedup();
    },
    joins: true,
    ..PATH
};

/// A row or a column, from the side on which its clue stands.
pub static SIDE: Place = Place { read: read_side, write: write_side, ..NOWHERE };

/// Reads a list such as `r1c1-r1c2`.
pub fn read_cells(text: &str, size: usize) -> Result<Cells, &'static str> {
    const NO_LIST: &str = "needs a list of cells, such as r1c1-r1c2";
    let (mut cells, mut rest) = (Cells::new(), text.as_bytes());
    loop {
        let (row, column) = match *rest {
            // This is the usual form, up to 9x9.
            [b'r', row @ b'0'..=b'9', b'c', column @ b'0'..=b'9', ref more @ ..]
                if more.first().is_none_or(|&it| it == b'-') =>
            {
                rest = more;
                (usize::from(row - b'0'), usize::from(column - b'0'))
            }
            _ => take_number(&mut rest, b'r').zip(take_number(&mut rest, b'c')).ok_or(NO_LIST)?,
        };
        if row.max(column) > size || row.min(column) == 0 {
            return Err("has a cell that is off the board");
        }
        cells.push(((row - 1) * size + column - 1) as u16);
        match rest {
            _ if cells.len() > 625 => return Err("lists over 625 cells"),
            [] => return Ok(cells),
            [b'-', more @ ..] => rest = more,
            _ => return Err(NO_LIST),
        }
    }
}

/// Takes a letter in either case, and the number after it.
fn take_number(text: &mut &[u8], letter: u8) -> Option<usize> {
    let (first, mut rest) = text.split_first()?;
    let mut number = None;
    while let [digit @ b'0'..=b'9', more @ ..] = rest {
        number = Some((10 * number.unwrap_or(0) + usize::from(digit - b'0')).min(1000));
        rest = more;
    }
    *text = rest;
    number.filter(|_| first.to_ascii_lowercase() == letter)
}

pub fn write_cells(cells: &[u16], size: usize, text: &mut String) {
    static NAMES: [OnceLock<Vec<String>>; Shape::MAX_SIZE + 1] = [const { OnceLock::new() }; _];
    let name = |cell| format!("r{}c{}", cell / size + 1, cell % size + 1);
    let names = NAMES[size].get_or_init(|| (0..size * size).map(name).collect());
    for (place, &cell) in cells.iter().enumerate() {
        text.push(if place == 0 { ':' } else { '-' });
        text.push_str(&names[usize::from(cell)]);
    }
}

/// It is several times as quick as `write!`.
pub fn write_number(number: u32, text: &mut String) {
    if number >= 10 {
        write_number(number / 10, text);
    }
    text.push(char::from(b'0' + (number % 10) as u8));
}

fn read_side(text: &str, size: usize) -> Result<Cells, &'static str> {
    const NO_SIDE: &str = "needs a side and a line, such as top3 or left1";
    let (side, number) = text.split_at(text.find(|it: char| it.is_ascii_digit()).ok_or(NO_SIDE)?);
    let number: usize = number.parse().map_err(|_| NO_SIDE)?;
    let line = number
        .checked_sub(1)
        .filter(|&line| line < size)
        .ok_or("has a line that is off the board")?;
    let (row, column) = (
        (0..size).map(|at| (line * size + at) as u16),
        (0..size).map(|at| (at * size + line) as u16),
    );
    match side.to_ascii_lowercase().as_str() {
        "top" => Ok(column.collect()),
        "bottom" => Ok(column.rev().collect()),
        "left" => Ok(row.collect()),
        "right" => Ok(row.rev().collect()),
        _ => Err(NO_SIDE),
    }
}

fn write_side(cells: &[u16], size: usize, text: &mut String) {
    let (first, is_row) = (usize::from(cells[0]), cells[0].abs_diff(cells[1]) == 1);
    text.push_str(match (is_row, cells[0] < cells[1]) {
        (true, true) => ":left",
        (true, false) => ":right",
        (false, true) => ":top",
        (false, false) => ":bottom",
    });
    write_number(1 + if is_row { first / size } else { first % size } as u32, text);
}

/// Each pair of cells that lie one of some steps apart. A step goes down some rows, and right some columns.
pub fn pairs_apart(size: usize, steps: &[(usize, isize)]) -> Vec<[u16; 2]> {
    let mut pairs = Vec::with_capacity(size * size * steps.len());
    for &(down, right) in steps {
        let columns = (-right).max(0) as usize..size - right.max(0) as usize;
        let step = (down * size).wrapping_add_signed(right);
        for row in 0..size - down {
            pairs.extend(columns.clone().map(|column| {
                [row * size + column, row * size + column + step].map(|cell| cell as u16)
            }));
        }
    }
    pairs
}
