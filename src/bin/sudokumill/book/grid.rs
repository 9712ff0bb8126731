//! Draws one grid, and its rules.

use sudokumill::Grid;

use super::drawing::{
    Anchor, BLACK, Ends, Figure, Page, Pen, Point, SMALLEST_SIZE, Style, THINNEST_LINE, Text,
};
use super::font::{DIGIT_HEIGHT, Weight};
use super::sketch::Sketch;

pub const DIGIT_SIZE: f32 = 0.62;
/// A digit leaves room for the sums and marks round it.
const CROWDED_DIGIT_SIZE: f32 = 0.5;

const RULE: Style = Style { weight: Weight::Regular, size: SMALLEST_SIZE + 0.5, grey: 0.0 };
const RULE_HEIGHT: f32 = 9.5;
/// The width of the sample of a line before its rule, and the side of a cell at that scale.
const SAMPLE_WIDTH: f32 = 26.0;
const SAMPLE_CELL: f32 = 16.0;

/// A puzzle, or its answer.
pub struct Picture<'a> {
    puzzle: &'a Grid,
    shown: &'a Grid,
    pub sketch: Sketch,
}

impl<'a> Picture<'a> {
    pub fn of_puzzle(puzzle: &'a Grid) -> Picture<'a> {
        Picture { puzzle, shown: puzzle, sketch: Sketch::of(puzzle) }
    }

    /// It has the digits and the regions, and no other clue.
    pub fn of_answer(puzzle: &'a Grid, solution: &'a Grid) -> Picture<'a> {
        let mut sketch = Sketch::default();
        sketch.regions = Sketch::of(puzzle).regions;
        Picture { puzzle, shown: solution, sketch }
    }

    /// It has neither pencilmarks nor digits, which `blank` lacks.
    #[cfg(feature = "play")]
    pub fn of_variant(puzzle: &'a Grid, blank: &'a Grid) -> Picture<'a> {
        // The sums leave room for a player's pencil marks.
        Picture { puzzle, shown: blank, sketch: Sketch::without_pencilmarks(puzzle, 0.23) }
    }

    /// Its width and height in cells.
    pub fn cells_across(&self) -> f32 {
        self.puzzle.shape().size() as f32 + 2.0 * self.sketch.margin
    }

    /// The size of its smallest text, if it is drawn with this side.
    pub fn smallest_text(&self, side: f32) -> f32 {
        self.sketch.smallest_label().unwrap_or(DIGIT_SIZE) * side / self.cells_across()
    }

    /// Draws it in a square. The puzzle's own digits are bolder.
    pub fn draw(&self, page: &mut Page, corner: Point, side: f32) {
        let (cell_side, sketch) = (side / self.cells_across(), &self.sketch);
        let origin = corner.moved(sketch.margin * cell_side, sketch.margin * cell_side);
        let thick = (cell_side / 13.0).clamp(2.0 * THINNEST_LINE, 2.5);
        // The thick lines go last, to cover the ends of the others.
        let pens = [Pen::new(0.0, [120; 3]), Pen::new(thick / cell_side, BLACK)]
            .map(|pen| Pen { ends: Ends::Square, ..pen });
        let borders = Vec::from_iter(
            [false, true]
                .into_iter()
                .zip(pens)
                .flat_map(|(is_thick, pen)| self.borders(is_thick, pen)),
        );
        let figures = sketch.under.iter().chain(&borders).chain(&sketch.over);
        page.figures.extend(figures.map(|figure| figure.placed(origin, cell_side)));

        let mut write = |text: String, at: Point, anchor, style: Style| {
            let at = origin
                .moved(at.x * cell_side, (at.y + style.size * DIGIT_HEIGHT / 2.0) * cell_side);
            page.texts.push(Text {
                text,
                at,
                anchor,
                style: Style { size: style.size * cell_side, ..style },
            });
        };
        for label in &sketch.labels {
            write(label.text.clone(), label.at, label.anchor, Style { size: label.size, ..RULE });
        }
        let size = if sketch.labels.is_empty() { DIGIT_SIZE } else { CROWDED_DIGIT_SIZE };
        for (cell, digit) in self.shown.cells().filter_map(|(cell, digit)| Some((cell, digit?))) {
            let (weight, grey) = if self.puzzle.digit(cell).is_some() {
                (Weight::Semibold, 0.0)
            } else {
                (Weight::Regular, 0.3)
            };
            let at = Point { x: cell.column() as f32 - 0.5, y: cell.row() as f32 - 0.5 };
            write(digit.to_string(), at, Anchor::Middle, Style { weight, size, grey });
        }
    }

    /// The straight stretches of the lines between regions, or of those inside them.
    fn borders(&self, is_thick: bool, pen: Pen) -> Vec<Figure> {
        let (size, mut figures) = (self.puzzle.shape().size(), Vec::new());
        for (line, is_level) in (0..=size).flat_map(|line| [(line, true), (line, false)]) {
            let region = |across: usize, along: usize| {
                self.sketch.regions
                    [if is_level { across * size + along } else { along * size + across }]
            };
            let parts = Vec::from_iter((0..size).map(|along| {
                (along, line % size == 0 || region(line - 1, along) != region(line, along))
            }));
            for stretch in parts.chunk_by(|a, b| a.1 == b.1).filter(|it| it[0].1 == is_thick) {
                let point = |along: usize| {
                    let [x, y] = if is_level { [along, line] } else { [line, along] };
                    Point { x: x as f32, y: y as f32 }
                };
                figures.push(Figure::line(
                    [stretch[0].0, stretch[0].0 + stretch.len()].map(point),
                    pen,
                ));
            }
        }
        figures
    }

    /// The height that its rules need at some width.
    pub fn rules_height(&self, width: f32) -> f32 {
        match self.rule_lines(width).len() {
            0 => 0.0,
            lines => (lines as f32 + 0.5) * RULE_HEIGHT,
        }
    }

    /// Writes its rules below a point.
    pub fn draw_rules(&self, page: &mut Page, corner: Point, width: f32) {
        for (index, (text, sample, indent)) in self.rule_lines(width).into_iter().enumerate() {
            let start = corner.moved(0.0, (index as f32 + 1.3) * RULE_HEIGHT);
            let ends = [4.0, SAMPLE_WIDTH - 6.0].map(|x| Point {
                x: x / SAMPLE_CELL,
                y: -RULE.size * DIGIT_HEIGHT / 2.0 / SAMPLE_CELL,
            });
            page.figures
                .extend(sample.map(|pen| Figure::line(ends, pen).placed(start, SAMPLE_CELL)));
            page.texts.push(Text {
                text,
                at: start.moved(indent, 0.0),
                anchor: Anchor::Start,
                style: RULE,
            });
        }
    }

    /// Each line's text, the sample before it, and its indent.
    fn rule_lines(&self, width: f32) -> Vec<(String, Option<Pen>, f32)> {
        let paragraphs = self.sketch.rules.chunk_by(|a, b| !a.is_apart && !b.is_apart);
        let lines = paragraphs.flat_map(|rules| {
            let (text, sample) = (
                Vec::from_iter(rules.iter().map(|it| it.text.as_str())).join(" "),
                rules[0].sample,
            );
            let indent = if sample.is_some() { SAMPLE_WIDTH } else { 0.0 };
            RULE.wrap(&text, width - indent)
                .into_iter()
                .enumerate()
                .map(move |(index, line)| (line, sample.filter(|_| index == 0), indent))
        });
        lines.collect()
    }
}
