//! Cages and regions.

use sudokumill::Cell;

use super::{Label, SMALL_SIZE, Sketch, are_neighbours, middle, position_of, step};
use crate::book::drawing::{Anchor, BLACK, Ends, Figure, Pen, WHITE};

const DASHED: Pen = Pen { dashes: &[3.0, 2.5], ends: Ends::Butt, ..Pen::new(0.025, BLACK) };
/// How far a cage's outline lies from the middles of its cells.
const REACH: f32 = 0.4;

impl Sketch {
    pub(super) fn draw_regions(&mut self, cells: &[Cell]) -> &'static str {
        for (place, cell) in cells.iter().enumerate() {
            self.regions[position_of(*cell, self.size)] = place / self.size;
        }
        if cells.chunks(self.size).all(are_connected) {
            return "No digit repeats in a region that has a thick outline.";
        }
        for (letter, region) in ('a'..).zip(cells.chunks(self.size)) {
            region
                .iter()
                .for_each(|&cell| self.label(letter, middle(cell).moved(0.34, 0.3), SMALL_SIZE));
        }
        "The cells that have one small letter are a region, in which no digit repeats."
    }

    pub(super) fn draw_cage(&mut self, cells: &[Cell], sum: Option<u32>) -> Option<&'static str> {
        (are_connected(cells) && cells.iter().all(|cell| !self.caged.contains(cell)))
            .then_some(())?;
        self.caged.extend(cells);
        for &cell in cells {
            let has = |right, down| cells.iter().any(|&other| step(cell, other) == [right, down]);
            for (right, down) in
                [(0, -1), (1, 0), (0, 1), (-1, 0)].into_iter().filter(|&(x, y)| !has(x, y))
            {
                // Along this side, the outline turns in, goes straight on, or turns out.
                let end = |(x, y): (i32, i32)| {
                    let along = match (has(x, y), has(x + right, y + down)) {
                        (false, _) => REACH,
                        (true, false) => 0.5,
                        (true, true) => 1.0 - REACH,
                    };
                    middle(cell).moved(
                        REACH * right as f32 + along * x as f32,
                        REACH * down as f32 + along * y as f32,
                    )
                };
                self.over.push(Figure::line([(down, right), (-down, -right)].map(end), DASHED));
            }
        }
        if let Some(sum) = sum {
            self.take(middle(cells[0]).moved(-0.5, -0.5));
            let (corner, text) = (middle(cells[0]).moved(-0.44, -0.43), sum.to_string());
            let size = self.sum_size;
            let end = corner.moved(0.04 + 0.58 * size * text.len() as f32, 0.93 * size);
            self.over.push(Figure::rectangle(corner, end, None, WHITE));
            self.labels.push(Label {
                text,
                at: corner.moved(0.01, 0.43 * size),
                anchor: Anchor::Start,
                size,
            });
        }
        Some(match sum {
            Some(_) => {
                "The digits in a dashed cage differ, and add up to the number in its corner."
            }
            None => "The digits in a dashed cage that has no number differ.",
        })
    }
}

fn are_connected(cells: &[Cell]) -> bool {
    let (mut reached, mut rest) = (vec![cells[0]], cells[1..].to_vec());
    while let Some(cell) = reached.pop() {
        reached.extend(rest.extract_if(.., |other| are_neighbours(cell, *other)));
    }
    rest.is_empty()
}
