//! The changes that leave a puzzle the same puzzle.

use super::{Grid, Shape};
use crate::random::Random;

type Order = [u8; Shape::MAX_SIZE + 1];

/// A way to transform a grid into an equivalent one: digits renamed; bands, stacks and the lines inside
/// them reordered; and transposed, where boxes are square.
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
    pub fn random(shape: Shape, random: &mut Random) -> Transform {
        let rows = shuffled_lines(shape.size(), shape.box_rows(), random);
        let columns = shuffled_lines(shape.size(), shape.box_columns(), random);
        let transposed = shape.box_rows() == shape.box_columns() && random.below(2) == 1;
        let mut names = in_order();
        random.shuffle(&mut names[1..=shape.size()]);
        Transform { rows, columns, transposed, names }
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
        transformed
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
