//! Lines. Each kind has a width, a shade or a pattern of its own, so they can be told apart without colour.

use sudokumill::{Cell, TermView};

use super::{Sketch, arrowhead, middle, step};
use crate::book::drawing::{Colour, Ends, Figure, Pen, Point, WHITE};

const THIN: Pen = Pen::new(0.045, [140; 3]);
const HEAD_BEFORE_DIGIT: f32 = 0.27;

const fn dashed(dashes: &'static [f32], colour: Colour) -> Pen {
    Pen { dashes, ends: Ends::Butt, ..Pen::new(0.15, colour) }
}

/// A kind's pen and its rule.
fn kind_of(name: &str) -> Option<(Pen, &'static str)> {
    Some(match name {
        "thermo" => (Pen::new(0.28, [205; 3]), "Digits rise along a thermometer from its bulb."),
        "arrow" => (THIN, "The digits along an arrow add up to the number in its circle."),
        "between" => (
            THIN,
            "The digits on a line between two circles lie strictly between those in the circles.",
        ),
        "whisper" => (
            Pen::new(0.19, [90, 190, 110]),
            "Along such a line, each digit differs from the next by # or more.",
        ),
        "renban" => (
            Pen::new(0.42, [238, 212, 248]),
            "Such a line holds a run of consecutive digits, in any order.",
        ),
        "palindrome" => {
            (Pen::new(0.1, [140, 140, 170]), "Such a line reads the same from both ends.")
        }
        "region-sum" => (
            dashed(&[1.5, 1.0], [110, 170, 240]),
            "Each stretch of such a line in one box or region has the same sum.",
        ),
        "zipper" => (
            Pen { dashes: &[0.0, 1.6], ..Pen::new(0.16, [220, 120, 170]) },
            "On such a line, cells equally far from the middle have the same sum, which a middle cell holds.",
        ),
        "entropic" => (
            dashed(&[3.0, 0.7, 0.7, 0.7], [245, 170, 90]),
            "Any three successive cells of such a line hold a low, a middle and a high digit.",
        ),
        "modular" => (
            dashed(&[0.4, 0.5], [40, 160, 160]),
            "Any three successive cells of such a line leave different remainders by 3.",
        ),
        _ => return None,
    })
}

impl Sketch {
    pub(super) fn draw_diagonals(&mut self, cells: &[Cell]) {
        let end = self.size as f32;
        for (column, [from, to]) in [(1, [0.0, end]), (self.size, [end, 0.0])] {
            if cells.iter().any(|cell| (cell.row(), cell.column()) == (1, column)) {
                self.over.push(Figure::line(
                    [Point { x: from, y: 0.0 }, Point { x: to, y: end }],
                    Pen::new(0.03, [150; 3]),
                ));
            }
        }
    }

    pub(super) fn draw_line(&mut self, term: TermView) -> Option<()> {
        let (name, cells, (pen, rule)) = (term.name(), term.cells(), kind_of(term.name())?);
        let rule =
            rule.replace('#', &term.number().unwrap_or(self.size.div_ceil(2) as u32).to_string());
        let circled = if name == "arrow" { term.number().unwrap_or(1) as usize } else { 1 };
        let steps = Vec::from_iter(cells.windows(2).map(|pair| step(pair[0], pair[1])));
        // Thermometers and arrows have a direction, so those with one start may branch. If they met in any other way, a reader could not tell which is which.
        let is_free = |(place, cell): (usize, &Cell)| {
            !cells[..place].contains(cell)
                && self.lines.get(cell).is_none_or(|(kind, start)| {
                    *kind == name
                        && start[..] == cells[..=place]
                        && ["thermo", "arrow"].contains(&name)
                })
        };
        let is_clear = !steps.is_empty()
            && steps.iter().all(|step| step[0].abs().max(step[1].abs()) == 1)
            && [[1, 0], [0, 1]]
                .iter()
                .any(|way| steps[..circled - 1].iter().all(|step| step == way))
            && cells.iter().enumerate().all(is_free)
            && self.rules.iter().all(|other| other.sample != Some(pen) || other.text == rule);
        is_clear.then_some(())?;
        self.lines.extend(
            cells.iter().enumerate().map(|(place, &cell)| (cell, (name, cells[..=place].to_vec()))),
        );

        let mut points = Vec::from_iter(cells.iter().copied().map(middle));
        let (first, last) = (points[0], points.len() - 1);
        if name == "arrow" {
            // A head on a digit could make it look like another.
            if self.given.contains(&cells[last]) {
                let [right, down] = steps[last - 1].map(|it| it as f32);
                let back = HEAD_BEFORE_DIGIT / right.hypot(down);
                points[last] = points[last].moved(-back * right, -back * down);
            }
            self.under.push(Figure::line(arrowhead(points[last - 1], points[last], 0.2), pen));
        }
        if circled > 1 {
            self.state("A long circle holds one number, read from the left or from the top.", None);
            let pill =
                Vec::from_iter(points.drain(..circled - 1).chain([middle(cells[circled - 1])]));
            self.under.push(Figure::line(points, pen));
            self.under.extend(
                [Pen::new(0.84, pen.colour), Pen::new(0.75, WHITE)]
                    .map(|it| Figure::line(pill.clone(), it)),
            );
        } else {
            self.under.push(Figure::line(points.clone(), pen));
            let ring = |at| Figure::circle(at, 0.39, Some(pen), WHITE);
            match name {
                "thermo" => self.under.push(Figure::circle(first, 0.38, None, pen.colour)),
                "arrow" => self.under.push(ring(first)),
                "between" => self.under.extend([first, points[last]].map(ring)),
                _ => {}
            }
        }
        let has_shape = ["thermo", "arrow", "between"].contains(&name);
        self.state(&rule, Some(pen).filter(|_| !has_shape));
        Some(())
    }
}
