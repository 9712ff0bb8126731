//! The changes that leave a puzzle the same puzzle.

use super::{Grid, Shape};
use crate::random::Random;

/// A way to turn a grid into an equivalent one: digits renamed; bands, stacks and the lines inside
/// them reordered; and transposed, where boxes are square.
#[derive(Clone, Debug)]
pub struct Turn {
    /// For each cell of the result, the index of the cell that it comes from.
    sources: Vec<usize>,
    /// For each number, its new name. A blank stays a blank.
    names: Vec<u8>,
}

impl Turn {
    /// One of the shape's turns, all equally likely.
    pub fn random(shape: Shape, random: &mut Random) -> Turn {
        let size = shape.size();
        let rows = shuffled_lines(size, shape.box_rows(), random);
        let columns = shuffled_lines(size, shape.box_columns(), random);
        let transposed = shape.box_rows() == shape.box_columns() && random.below(2) == 1;
        let (down, across) = if transposed { (1, size) } else { (size, 1) };
        let sources = rows
            .iter()
            .flat_map(|row| columns.iter().map(move |column| row * down + column * across))
            .collect();
        let mut names: Vec<u8> = (0..=size as u8).collect();
        random.shuffle(&mut names[1..]);
        Turn { sources, names }
    }

    pub fn apply(&self, grid: &Grid) -> Grid {
        let renamed = |&source: &usize| self.names[usize::from(grid.numbers()[source])];
        let numbers: Vec<u8> = self.sources.iter().map(renamed).collect();
        Grid::from_numbers(grid.shape(), &numbers).expect("a turn keeps the shape and the digits")
    }
}

/// An order of `size` lines that keeps each group of `group_size` together.
fn shuffled_lines(size: usize, group_size: usize, random: &mut Random) -> Vec<usize> {
    let mut firsts: Vec<usize> = (0..size).step_by(group_size).collect();
    random.shuffle(&mut firsts);
    let mut lines: Vec<usize> =
        firsts.iter().flat_map(|&first| first..first + group_size).collect();
    lines.chunks_mut(group_size).for_each(|group| random.shuffle(group));
    lines
}
