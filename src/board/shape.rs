use std::fmt;
use std::num::NonZeroU8;

/// The proportions of a board, given by its boxes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    /// Never zero, so that an optional grid is no larger than a grid.
    box_rows: NonZeroU8,
    box_columns: u8,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum BadShape {
    #[error("a board has from 4 to 25 digits, and not a prime number of them")]
    Size,
    #[error("a box is rows by columns, such as 2x3: at least 2 of each, and at most 25 cells")]
    Box,
    #[error("--box makes a {0} board, but --size is {1}")]
    Both(Shape, usize),
}

impl Shape {
    /// The 9x9 board, with boxes of 3x3.
    pub const CLASSIC: Shape = Shape { box_rows: NonZeroU8::new(3).unwrap(), box_columns: 3 };

    /// The most digits that a board may have.
    pub(crate) const MAX_SIZE: usize = 25;

    /// The board with boxes of `rows` by `columns` cells.
    ///
    /// Both must be at least 2, and a box may have at most 25 cells.
    pub fn with_boxes(rows: usize, columns: usize) -> Option<Shape> {
        let fits = rows >= 2 && columns >= 2 && rows.saturating_mul(columns) <= Self::MAX_SIZE;
        fits.then_some(Shape { box_rows: NonZeroU8::new(rows as u8)?, box_columns: columns as u8 })
    }

    /// The board of `size` digits whose boxes are as square as can be, and at least as wide as tall.
    pub fn of_size(size: usize) -> Option<Shape> {
        let rows =
            (2..=size.min(Self::MAX_SIZE).isqrt()).rfind(|rows| size.is_multiple_of(*rows))?;
        Shape::with_boxes(rows, size / rows)
    }

    pub(crate) fn parse_size(text: &str) -> Result<Shape, BadShape> {
        text.parse().ok().and_then(Shape::of_size).ok_or(BadShape::Size)
    }

    /// Reads such as `2x3`.
    pub(crate) fn parse_box(text: &str) -> Result<Shape, BadShape> {
        let (rows, columns) = text.split_once(['x', 'X']).ok_or(BadShape::Box)?;
        let sides = rows.parse().ok().zip(columns.parse().ok());
        sides.and_then(|(rows, columns)| Shape::with_boxes(rows, columns)).ok_or(BadShape::Box)
    }

    /// The board that is named by its size, by its boxes, or by both.
    pub(crate) fn agreed(
        size: Option<Shape>,
        boxes: Option<Shape>,
    ) -> Result<Option<Shape>, BadShape> {
        match size.zip(boxes) {
            Some((size, boxes)) if size.size() != boxes.size() => {
                Err(BadShape::Both(boxes, size.size()))
            }
            _ => Ok(boxes.or(size)),
        }
    }

    pub(crate) fn of_cell_count(cells: usize) -> Option<Shape> {
        Shape::of_size(cells.isqrt()).filter(|shape| shape.cell_count() == cells)
    }

    /// The height of a box.
    pub const fn box_rows(self) -> usize {
        self.box_rows.get() as usize
    }

    /// The width of a box.
    pub const fn box_columns(self) -> usize {
        self.box_columns as usize
    }

    /// The number of digits, which is also the number of rows, columns and boxes.
    pub const fn size(self) -> usize {
        self.box_rows() * self.box_columns()
    }

    /// The number of cells.
    pub const fn cell_count(self) -> usize {
        self.size() * self.size()
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{0}x{0}", self.size())
    }
}
