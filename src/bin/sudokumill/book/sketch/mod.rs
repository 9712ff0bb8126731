//! A puzzle's variant as players know it. Lengths are in cells, from the grid's top left corner.
//!
//! A term that can't be drawn so that it is read rightly is stated in words with the rules. So none is ever lost.

mod cages;
mod lines;
mod marks;
mod outside;

use std::collections::{HashMap, HashSet};

use sudokumill::{Cell, Digit, Grid, Shape, TermView};

use super::drawing::{Anchor, Colour, Figure, Pen, Point};

/// The size of a sum or a pencilmark.
pub const SMALL_SIZE: f32 = 0.3;
const SHADE: Colour = [220; 3];

#[derive(Default)]
pub struct Sketch {
    size: usize,
    /// The number of each cell's box or region.
    pub regions: Vec<usize>,
    /// What lies under the grid's lines, and what covers them.
    pub under: Vec<Figure>,
    pub over: Vec<Figure>,
    pub labels: Vec<Label>,
    /// The room that it needs on each side of the grid.
    pub margin: f32,
    pub rules: Vec<Rule>,
    pub pencilmarks: Vec<(Cell, Vec<Digit>)>,
    given: HashSet<Cell>,
    /// The size of a cage's sum.
    sum_size: f32,
    /// The names of the puzzle's terms.
    kinds: HashSet<&'static str>,
    /// What has been drawn so far: for each cell the kind of its line and the cells that lead to it, the caged cells, and the points that have a mark.
    lines: HashMap<Cell, (&'static str, Vec<Cell>)>,
    pub caged: HashSet<Cell>,
    marked: HashSet<[i32; 2]>,
}

/// A short text. Its point is at the height of the middle of a digit.
pub struct Label {
    pub text: String,
    pub at: Point,
    pub anchor: Anchor,
    pub size: f32,
}

/// A sentence, with a sample of the line that it is about.
#[derive(PartialEq)]
pub struct Rule {
    pub text: String,
    pub sample: Option<Pen>,
    /// Whether it is a paragraph of its own.
    pub is_apart: bool,
}

impl Sketch {
    pub fn of(puzzle: &Grid) -> Sketch {
        let mut sketch = Sketch::without_pencilmarks(puzzle, SMALL_SIZE);
        std::mem::take(&mut sketch.pencilmarks)
            .iter()
            .for_each(|(cell, digits)| sketch.draw_pencilmarks(*cell, digits));
        sketch
    }

    /// It lists the pencilmarks, and does not draw them.
    pub fn without_pencilmarks(puzzle: &Grid, sum_size: f32) -> Sketch {
        let shape = puzzle.shape();
        let box_of = |cell: Cell| {
            (cell.row() - 1) / shape.box_rows() * shape.size()
                + (cell.column() - 1) / shape.box_columns()
        };
        let terms = || puzzle.variant().into_iter().flat_map(|variant| variant.iter());
        let mut sketch = Sketch {
            size: shape.size(),
            regions: shape.cells().map(box_of).collect(),
            pencilmarks: pencilmarks_of(puzzle),
            given: shape.cells().filter(|&cell| puzzle.digit(cell).is_some()).collect(),
            sum_size,
            kinds: terms().map(TermView::name).collect(),
            ..Sketch::default()
        };
        // A rule about the lack of a mark is stated after the marks' own.
        let (mut undrawn, is_lack) =
            (Vec::from_iter(terms()), |term: &TermView| term.name().starts_with("non-"));
        undrawn.sort_by_key(is_lack);
        undrawn.retain(|&term| term.name() != "only" && sketch.draw(term, shape).is_none());
        sketch.write_out(&undrawn);
        sketch
    }

    fn write_out(&mut self, terms: &[TermView]) {
        if terms.iter().any(|term| ["white", "black", "x", "v"].contains(&term.name())) {
            self.state("A dot, X or V that is written out below counts as drawn.", None);
        }
        if !terms.is_empty() {
            self.state("Below, r2c3 is the cell in row 2 and column 3.", None);
        }
        for of_kind in terms.chunk_by(|a, b| a.name() == b.name()) {
            let list = Vec::from_iter(of_kind.iter().map(TermView::to_string)).join(", ");
            self.rules.push(Rule {
                text: format!("{}: {list}.", of_kind[0].words()),
                sample: None,
                is_apart: true,
            });
        }
    }

    /// The size of its smallest text.
    pub fn smallest_label(&self) -> Option<f32> {
        self.labels.iter().map(|label| label.size).reduce(f32::min)
    }

    /// Draws a term and states its rule, unless that can't be done.
    fn draw(&mut self, term: TermView, shape: Shape) -> Option<()> {
        let (cells, has_dots) =
            (term.cells(), self.kinds.contains("white") || self.kinds.contains("black"));
        let rule = match term.name() {
            "regions" => self.draw_regions(&cells),
            "no-boxes" if self.kinds.contains("region-sum") => "Digits may repeat in a box.",
            "no-boxes" => {
                self.regions.fill(0);
                "There are no boxes."
            }
            "diagonal" => {
                self.draw_diagonals(&cells);
                "No digit repeats on a marked diagonal."
            }
            "windoku" => {
                let window = |(x, y)| {
                    Figure::rectangle(
                        Point { x, y },
                        Point { x, y }.moved(3.0, 3.0),
                        None,
                        [232; 3],
                    )
                };
                self.under.extend([(1.0, 1.0), (5.0, 1.0), (1.0, 5.0), (5.0, 5.0)].map(window));
                "No digit repeats in a shaded window."
            }
            "disjoint" => &format!(
                "Cells at the same place in their blocks of {} rows and {} columns differ.",
                shape.box_rows(),
                shape.box_columns()
            ),
            "anti-knight" => "Cells a knight's move apart differ.",
            "anti-king" => "Cells that touch at a corner differ.",
            "non-consecutive" if !has_dots => "Cells that share an edge do not differ by 1.",
            "non-consecutive" => "Two cells whose edge has no dot do not differ by 1.",
            "non-ratio" => "Of two cells whose edge has no dot, neither is twice the other.",
            "non-xv" => "Two cells whose edge has no X or V add up to neither 10 nor 5.",
            "cage" => self.draw_cage(&cells, term.number())?,
            "odd" | "even" | "quad" | "white" | "black" | "x" | "v" | "greater" => {
                self.draw_mark(term)?
            }
            "little-killer" | "sandwich" | "x-sum" | "skyscraper" => &self.draw_outside(term)?,
            _ => return self.draw_line(term),
        };
        self.state(rule, None);
        Some(())
    }

    fn state(&mut self, text: &str, sample: Option<Pen>) {
        let rule = Rule { text: text.to_owned(), sample, is_apart: sample.is_some() };
        self.rules.extend((!self.rules.contains(&rule)).then_some(rule));
    }

    fn label(&mut self, text: impl ToString, at: Point, size: f32) {
        self.labels.push(Label { text: text.to_string(), at, anchor: Anchor::Middle, size });
    }

    /// Takes an edge's middle, a corner or a place outside the grid, unless it has a mark already.
    fn take(&mut self, point: Point) -> Option<Point> {
        self.marked.insert([point.x, point.y].map(|it| (2.0 * it).round() as i32)).then_some(point)
    }
}

/// The digits that pencilmarks and terms `only` leave in each blank that has either.
fn pencilmarks_of(puzzle: &Grid) -> Vec<(Cell, Vec<Digit>)> {
    let blanks = || puzzle.shape().cells().filter(|&cell| puzzle.digit(cell).is_none());
    let mut marks = HashMap::<_, _>::from_iter(
        blanks().filter_map(|cell| Some((cell, puzzle.pencilmarks(cell)?))),
    );
    for term in puzzle
        .variant()
        .into_iter()
        .flat_map(|variant| variant.iter())
        .filter(|term| term.name() == "only")
    {
        let digits = term.digits();
        term.cells().into_iter().for_each(|cell| {
            marks.entry(cell).or_insert_with(|| digits.clone()).retain(|it| digits.contains(it))
        });
    }
    blanks().filter_map(|cell| marks.remove_entry(&cell)).collect()
}

/// A cell's position in reading order, from 0.
pub fn position_of(cell: Cell, size: usize) -> usize {
    (cell.row() - 1) * size + cell.column() - 1
}

fn middle(cell: Cell) -> Point {
    Point { x: cell.column() as f32 - 0.5, y: cell.row() as f32 - 0.5 }
}

/// The columns and the rows from one cell to another.
fn step(from: Cell, to: Cell) -> [i32; 2] {
    [to.column() as i32 - from.column() as i32, to.row() as i32 - from.row() as i32]
}

fn are_neighbours(one: Cell, other: Cell) -> bool {
    step(one, other).iter().map(|it| it.abs()).sum::<i32>() == 1
}

/// The two barbs of an arrow that ends at `tip`.
fn arrowhead(from: Point, tip: Point, length: f32) -> [Point; 3] {
    let scale = length / (tip.x - from.x).hypot(tip.y - from.y);
    let (right, down) = (scale * (from.x - tip.x), scale * (from.y - tip.y));
    [
        tip.moved(right - 0.7 * down, down + 0.7 * right),
        tip,
        tip.moved(right + 0.7 * down, down - 0.7 * right),
    ]
}
