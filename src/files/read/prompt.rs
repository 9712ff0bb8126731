//! Asks a person at a terminal for one puzzle, row by row.

use std::io::{self, BufRead, Write};

use super::InputOptions;
use crate::board::{Alphabet, Notation, Shape, split_cells};
use crate::files::error::Fault;

/// The cells that were typed, with spaces between them.
pub fn ask(options: &InputOptions) -> Result<String, Fault> {
    converse(&mut io::stdin().lock(), &mut io::stderr(), options)
}

fn converse(
    keyboard: &mut impl BufRead,
    screen: &mut impl Write,
    options: &InputOptions,
) -> Result<String, Fault> {
    writeln!(
        screen,
        "Type the puzzle a row at a time, with . or 0 for a blank, or paste it on one line."
    )?;
    let (mut rows, mut shape) = (Vec::new(), options.shape);
    while shape.is_none_or(|shape| rows.len() < shape.size()) {
        write!(screen, "Row {}: ", rows.len() + 1)?;
        let mut line = String::new();
        if keyboard.read_line(&mut line)? == 0 {
            writeln!(screen)?;
            return Err(Fault::new(format!("the input ended before row {}", rows.len() + 1)));
        }
        let cells = split_cells(&line);
        if rows.is_empty()
            && cells.len() > Shape::MAX_SIZE
            && Shape::of_cell_count(cells.len()).is_some()
        {
            return Ok(line);
        }
        match check_row(&cells, shape, options) {
            Ok(board) => {
                if shape.is_none() && board != Shape::CLASSIC {
                    writeln!(screen, "That makes it a {board} board.")?;
                }
                shape = Some(board);
                rows.push(cells.join(" "));
            }
            Err(complaint) => writeln!(screen, "{complaint}. Try that row again.")?,
        }
    }
    Ok(rows.join(" "))
}

/// The board that a row belongs to, or what is wrong with it.
fn check_row(
    cells: &[&str],
    known: Option<Shape>,
    options: &InputOptions,
) -> Result<Shape, String> {
    let shape = known.or(Shape::of_size(cells.len())).unwrap_or(Shape::CLASSIC);
    if cells.len() != shape.size() {
        return Err(format!("That is {} cells, and a row has {}", cells.len(), shape.size()));
    }
    let alphabet = options.alphabet.unwrap_or(Alphabet::FromOne);
    let notation = Notation { shape, alphabet, blank: options.blank };
    match cells.iter().find(|cell| notation.number(cell).is_none()) {
        Some(cell) => Err(format!("'{}' is not a digit of a {shape} board", cell.escape_debug())),
        None => Ok(shape),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bad_row_is_asked_for_again() {
        let mut screen = Vec::new();
        let typed = "0 0 3 4\n341\n34x2\n3412\n.14.\n0300\n";
        let cells = converse(&mut typed.as_bytes(), &mut screen, &InputOptions::default()).unwrap();
        assert_eq!(cells, "0 0 3 4 3 4 1 2 . 1 4 . 0 3 0 0");
        let screen = String::from_utf8(screen).unwrap();
        assert!(screen.contains(
            "Row 2: That is 3 cells, and a row has 4. Try that row again.\nRow 2: 'x' is not"
        ));
    }

    #[test]
    fn input_that_ends_early_is_an_error() {
        let fault =
            converse(&mut "53..7....\n".as_bytes(), &mut Vec::new(), &InputOptions::default())
                .unwrap_err();
        assert_eq!(fault.in_file("keyboard").to_string(), "keyboard: the input ended before row 2");
    }
}
