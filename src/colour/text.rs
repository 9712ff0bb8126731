//! Boards as text.
//!
//! ```text
//! 5 3          the number of colours, and of rows
//! r g b y p    the colours, highest priority first
//! 1# *b *#     a cell is its number or *, then its colour or #
//! *# 3r *#
//! *g 1# *#
//! ```

use super::{ColourBoard, Square};
use crate::files::error::Fault;

const MAX_SIZE: usize = ColourBoard::MAX_SIZE;

/// Reads all the boards of a text. `//` starts a comment.
pub fn read_boards(text: &str) -> Result<Vec<ColourBoard>, Fault> {
    let words = |line| -> Vec<&str> {
        str::split(line, "//").take(1).flat_map(str::split_whitespace).collect()
    };
    let lines = text.lines().flat_map(|line| line.split('\r')).map(words);
    let mut lines = (1..).zip(lines).filter(|(_, words)| !words.is_empty());
    let mut boards = Vec::new();
    while let Some((first_line, counts)) = lines.next() {
        let (colour_count, size) =
            read_counts(&counts).map_err(|cause| Fault::at(first_line, cause))?;
        let mut next = |what| {
            lines.next().ok_or_else(|| {
                Fault::at(first_line, format!("the file ends before this board's {what}"))
            })
        };
        let (line, colours) = next("colours")?;
        check_colours(&colours, colour_count).map_err(|cause| Fault::at(line, cause))?;
        let mut cells = Vec::new();
        for _ in 0..size {
            let (line, row) = next("last row")?;
            if row.len() != size {
                return Err(Fault::at(
                    line,
                    format!("the row has {} cells, and the board is {size} wide", row.len()),
                ));
            }
            for cell in row {
                cells
                    .push(read_cell(cell, size, &colours).map_err(|cause| Fault::at(line, cause))?);
            }
        }
        boards.push(ColourBoard {
            size,
            colours: colours.into_iter().map(String::from).collect(),
            cells,
        });
    }
    Ok(boards)
}

fn read_counts(words: &[&str]) -> Result<(usize, usize), String> {
    match words.iter().map(|word| word.parse()).collect::<Vec<_>>()[..] {
        [Ok(colours @ 1..=MAX_SIZE), Ok(size @ 1..=MAX_SIZE)] => Ok((colours, size)),
        _ => Err(format!(
            "a board starts with its number of colours and its size, each from 1 to {MAX_SIZE}"
        )),
    }
}

fn check_colours(names: &[&str], count: usize) -> Result<(), String> {
    if names.len() != count {
        return Err(format!(
            "{} colours are listed, and the line before says {count}",
            names.len()
        ));
    }
    for (index, name) in names.iter().enumerate() {
        if !name.starts_with(char::is_alphabetic)
            || name.contains(|symbol: char| symbol == '|' || symbol.is_control())
        {
            return Err(format!(
                "'{}' can't name a colour: start with a letter, and leave out |",
                name.escape_debug()
            ));
        }
        if names[..index].contains(name) {
            return Err(format!("the colour '{name}' is listed twice"));
        }
    }
    Ok(())
}

fn read_cell(cell: &str, size: usize, colours: &[&str]) -> Result<Square, String> {
    let colour = cell
        .strip_prefix('*')
        .unwrap_or(cell.trim_start_matches(|symbol: char| symbol.is_ascii_digit()));
    let shown = cell.escape_debug();
    let number = match &cell[..cell.len() - colour.len()] {
        "*" => None,
        number => match number.parse::<usize>() {
            Ok(number) if (1..=size).contains(&number) => Some(number - 1),
            _ => {
                return Err(format!(
                    "the cell '{shown}' must start with * or a number from 1 to {size}"
                ));
            }
        },
    };
    let colour = match colours.iter().position(|&name| name == colour) {
        None if colour != "#" => {
            return Err(format!(
                "the cell '{shown}' has an unknown colour; use # or one of {}",
                colours.join(" ")
            ));
        }
        known => known,
    };
    Ok(Square { number, colour })
}

impl ColourBoard {
    /// The board as it is read. `paint` is given each cell that has a colour, with that colour's position.
    pub fn as_puzzle(&self, paint: impl Fn(String, usize) -> String) -> String {
        let rows: String = self.rows(paint).map(|cells| cells.join(" ") + "\n").collect();
        format!("{} {}\n{}\n{rows}", self.colours.len(), self.size, self.colours.join(" "))
    }

    /// The board between two lines of colons.
    pub fn as_solution(&self, paint: impl Fn(String, usize) -> String) -> String {
        let (rule, rows) = (
            ":".repeat(18),
            self.rows(paint).map(|cells| cells.join("|") + "|\n").collect::<String>(),
        );
        format!("{rule}\n{rows}{rule}\n")
    }

    fn rows(&self, paint: impl Fn(String, usize) -> String) -> impl Iterator<Item = Vec<String>> {
        self.cells.chunks(self.size).map(move |row| {
            let cell = |square: &Square| {
                let number =
                    square.number.map_or("*".to_owned(), |number| (number + 1).to_string());
                square.colour.map_or(format!("{number}#"), |colour| {
                    paint(format!("{number}{}", self.colours[colour]), colour)
                })
            };
            row.iter().map(cell).collect()
        })
    }
}
