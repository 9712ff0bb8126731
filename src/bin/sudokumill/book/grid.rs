//! Draws one grid.

use sudokumill::Grid;

use super::drawing::{Anchor, Line, Page, Point, Style, Text};
use super::font::{DIGIT_HEIGHT, Weight};

/// Draws the digits of `shown` in a square. Those that are clues of `puzzle` are bolder.
pub fn draw(page: &mut Page, corner: Point, side: f32, puzzle: &Grid, shown: &Grid) {
    let shape = puzzle.shape();
    let cell_side = side / shape.size() as f32;
    let at = |across: f32, down: f32| Point {
        x: corner.x + across * cell_side,
        y: corner.y + down * cell_side,
    };

    // The boxes' lines go last, to cover the ends of the others.
    let thick = (cell_side / 14.0).clamp(1.0, 2.5);
    for (is_of_box, width, grey) in [(false, thick / 4.0, 0.4), (true, thick, 0.0)] {
        for index in 0..=shape.size() {
            let (line, end) = (index as f32, shape.size() as f32);
            if index.is_multiple_of(shape.box_rows()) == is_of_box {
                page.lines.push(Line { from: at(0.0, line), to: at(end, line), width, grey });
            }
            if index.is_multiple_of(shape.box_columns()) == is_of_box {
                page.lines.push(Line { from: at(line, 0.0), to: at(line, end), width, grey });
            }
        }
    }

    const DIGIT_SIZE: f32 = 0.62;
    for (cell, digit) in shown.cells() {
        let Some(digit) = digit else { continue };
        let (weight, grey) = match puzzle.digit(cell) {
            Some(_) => (Weight::Semibold, 0.0),
            None => (Weight::Regular, 0.3),
        };
        let baseline = cell.row() as f32 - 0.5 + DIGIT_SIZE * DIGIT_HEIGHT / 2.0;
        page.texts.push(Text {
            text: digit.to_string(),
            at: at(cell.column() as f32 - 0.5, baseline),
            anchor: Anchor::Middle,
            style: Style { weight, size: DIGIT_SIZE * cell_side, grey },
        });
    }
}
