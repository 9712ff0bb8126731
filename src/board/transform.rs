//! The changes that leave a puzzle the same puzzle.

use std::sync::Arc;

use super::{Candidate, Cell, Digit, Grid, Pencilmarks, Rules, Shape};
use crate::support::random::Random;

type Order = [u8; Shape::MAX_SIZE + 1];

/// A way to transform a grid into an equivalent one: digits renamed; bands, stacks and the lines inside
/// them reordered; and transposed, where boxes are square. A variant allows only some of these.
#[derive(Clone, Debug)]
pub struct Transform {
    /// For each line of the result, the line that it comes from.
    rows: Order,
    columns: Order,
    transposed: bool,
    /// For each number, its new name. A blank stays a blank.
    names: Order,
}

impl Transform {
    /// One of the shape's transforms, all equally likely.
    pub(crate) fn random(shape: Shape, random: &mut Random) -> Transform {
        let rows = shuffled_lines(shape.size(), shape.box_rows(), random);
        let columns = shuffled_lines(shape.size(), shape.box_columns(), random);
        let transposed = shape.box_rows() == shape.box_columns() && random.below(2) == 1;
        Transform { rows, columns, transposed, names: in_order() }.with_random_names(shape, random)
    }

    pub(crate) fn with_random_names(mut self, shape: Shape, random: &mut Random) -> Transform {
        random.shuffle(&mut self.names[1..=shape.size()]);
        self
    }

    /// The transform that takes its rows and columns from these lines of a grid, or of its transpose.
    pub(crate) fn of_lines(rows: &[u8], columns: &[u8], transposed: bool) -> Transform {
        let mut transform =
            Transform { rows: in_order(), columns: in_order(), transposed, names: in_order() };
        transform.rows[..rows.len()].copy_from_slice(rows);
        transform.columns[..columns.len()].copy_from_slice(columns);
        transform
    }

    /// This transform, which must rename nothing, with the digits named in the order in which they then appear in `grid`.
    pub(crate) fn naming_in_order(self, grid: &Grid) -> Transform {
        let reordered = self.apply(grid);
        if let Some(marks) = &reordered.rules().marks {
            let (mut names, mut digits) = (in_order(), Vec::from_iter(0..9));
            digits.sort_by_cached_key(|digit| marks.0.map(|marks| marks >> digit & 1 == 0));
            (1..).zip(digits).for_each(|(name, digit)| names[digit + 1] = name);
            return Transform { names, ..self };
        }

        // Digits that never appear are named last.
        let mut naming = Naming::new();
        for number in reordered.numbers().iter().copied().chain(1..=Shape::MAX_SIZE as u8) {
            naming.name(number);
        }
        Transform { names: naming.names, ..self }
    }

    /// The first numbers of the transformed grid's top row, as one that sorts as they do. If digits `are_renamed`, that is as in
    /// [`naming_in_order`](Self::naming_in_order).
    pub(crate) fn first_numbers(&self, grid: &Grid, are_renamed: bool) -> u64 {
        let (size, numbers, mut naming) = (grid.shape().size(), grid.numbers(), Naming::new());
        (0..size.min(12)).fold(0, |first, column| {
            let number = numbers[self.source(0, column, size)];
            first << 5 | u64::from(if are_renamed { naming.name(number) } else { number })
        })
    }

    /// The cell of the original grid that moves to `cell`.
    pub(crate) fn original_cell(&self, cell: Cell) -> Cell {
        let row = usize::from(self.rows[cell.row() - 1]) + 1;
        let column = usize::from(self.columns[cell.column() - 1]) + 1;
        let original =
            if self.transposed { Cell::new(column, row) } else { Cell::new(row, column) };
        original.expect("lines come from the board")
    }

    /// The digit of the original grid that is renamed `digit`.
    pub(crate) fn original_digit(&self, digit: Digit) -> Digit {
        let number = self.names.iter().position(|&name| name == digit.number());
        number.and_then(|number| Digit::new(number as u8)).expect("each name is given to a digit")
    }

    /// The candidate of the original grid that becomes `candidate`.
    pub(crate) fn original_candidate(&self, candidate: Candidate) -> Candidate {
        Candidate::new(self.original_cell(candidate.cell()), self.original_digit(candidate.digit()))
    }

    /// The transformed grid, which must have the transform's shape.
    pub fn apply(&self, grid: &Grid) -> Grid {
        let (size, source) = (grid.shape().size(), grid.numbers());
        let (down, across) = if self.transposed { (1, size) } else { (size, 1) };
        let mut transformed = grid.clone();
        for (numbers, &row) in transformed.numbers_mut().chunks_exact_mut(size).zip(&self.rows) {
            for (number, &column) in numbers.iter_mut().zip(&self.columns) {
                *number = self.names
                    [usize::from(source[usize::from(row) * down + usize::from(column) * across])];
            }
        }
        if grid.is_classic() {
            transformed
        } else {
            transformed.with_rules(self.apply_to_rules(grid.rules(), size))
        }
    }

    fn apply_to_rules(&self, rules: &Rules, size: usize) -> Rules {
        let renamed = |marks: u16| {
            (0..9).map(|digit| (marks >> digit & 1) << (self.names[digit + 1] - 1)).sum()
        };
        let marks = rules.marks.as_ref().map(|marks| {
            Arc::new(Pencilmarks(std::array::from_fn(|cell| {
                renamed(marks.0[self.source(cell / 9, cell % 9, 9)])
            })))
        });
        let variant = rules.variant.as_ref().map(|variant| {
            let mut places = vec![0; size * size];
            (0..).zip(self.sources(size)).for_each(|(place, source)| places[source] = place);
            variant.moved(|cell| places[usize::from(cell)])
        });
        Rules { variant: variant.filter(|variant| !variant.is_classic()), marks }
    }

    /// For each cell of the result in reading order, the position of the cell that moves there.
    #[inline]
    pub(crate) fn sources(&self, size: usize) -> impl Iterator<Item = usize> {
        (0..size).flat_map(move |row| (0..size).map(move |column| self.source(row, column, size)))
    }

    /// The same for one cell, whose row and column count from 0.
    #[inline]
    pub(crate) fn source(&self, row: usize, column: usize, size: usize) -> usize {
        let (down, across) = if self.transposed { (1, size) } else { (size, 1) };
        usize::from(self.rows[row]) * down + usize::from(self.columns[column]) * across
    }
}

#[cfg(feature = "files")]
impl Transform {
    /// Where a cell of the original grid moves to.
    pub(crate) fn moved(&self, cell: Cell) -> Cell {
        let (row, column) =
            if self.transposed { (cell.column(), cell.row()) } else { (cell.row(), cell.column()) };
        let place = |lines: &Order, line: usize| {
            lines.iter().position(|&it| usize::from(it) == line - 1).map(|it| it + 1)
        };
        let moved = place(&self.rows, row).zip(place(&self.columns, column));
        moved.and_then(|(row, column)| Cell::new(row, column)).expect("every line moves somewhere")
    }

    /// The unit that one of the original grid becomes.
    pub(crate) fn moved_unit(&self, unit: super::Unit, shape: Shape) -> super::Unit {
        use super::UnitKind::{Column, Row};
        let geometry = super::Geometry::of(shape);
        let cell = self.moved(Cell::at(geometry.cells_of(unit)[0].index(), shape));
        let kind = match unit.kind {
            Row if self.transposed => Column,
            Column if self.transposed => Row,
            kind => kind,
        };
        geometry.unit_of(shape.index_of(cell), kind)
    }

    /// The new name of a digit. A blank stays 0.
    #[inline]
    pub(crate) fn renamed(&self, number: u8) -> u8 {
        self.names[usize::from(number)]
    }
}

fn in_order() -> Order {
    std::array::from_fn(|index| index as u8)
}

/// An order of `size` lines that keeps each group of `group_size` together.
fn shuffled_lines(size: usize, group_size: usize, random: &mut Random) -> Order {
    let (mut groups, mut lines) = (in_order(), in_order());
    random.shuffle(&mut groups[..size / group_size]);
    for (lines, group) in lines[..size].chunks_exact_mut(group_size).zip(groups) {
        lines.iter_mut().zip(group * group_size as u8..).for_each(|(line, source)| *line = source);
        random.shuffle(lines);
    }
    lines
}

/// Names digits in order of appearance. A blank stays one.
struct Naming {
    names: [u8; Shape::MAX_SIZE + 1],
    named: u8,
}

impl Naming {
    fn new() -> Naming {
        let mut names = [u8::MAX; Shape::MAX_SIZE + 1];
        names[0] = 0;
        Naming { names, named: 0 }
    }

    fn name(&mut self, number: u8) -> u8 {
        let name = &mut self.names[usize::from(number)];
        self.named += u8::from(*name == u8::MAX);
        *name = self.named.min(*name);
        *name
    }
}
