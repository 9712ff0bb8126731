use crate::board::{CellIndex, Shape};
use crate::named::named_enum;

named_enum! {
    /// A symmetry of the pattern of clues.
    #[non_exhaustive]
    pub enum Symmetry {
        /// Any pattern.
        None,
        /// The same after half a turn.
        Rotate180,
        /// The same after a quarter turn.
        Rotate90,
        /// The left half mirrors the right.
        Mirror,
        /// The same when mirrored in the diagonal from the top left.
        Diagonal,
    }
}

/// Cells that are clues together or blanks together.
pub type Orbit = Vec<CellIndex>;

impl Symmetry {
    /// The orbits of a board, in reading order of their first cells.
    pub(crate) fn orbits(self, shape: Shape) -> Vec<Orbit> {
        let (size, last) = (shape.size(), shape.size() - 1);
        let image = |index: usize| {
            let (row, column) = (index / size, index % size);
            let (row, column) = match self {
                Symmetry::None => (row, column),
                Symmetry::Rotate180 => (last - row, last - column),
                Symmetry::Rotate90 => (column, last - row),
                Symmetry::Mirror => (row, last - column),
                Symmetry::Diagonal => (column, row),
            };
            row * size + column
        };
        let orbit = |first: usize| -> Orbit {
            std::iter::successors(Some(first), |&index| {
                Some(image(index)).filter(|&next| next != first)
            })
            .map(CellIndex::new)
            .collect()
        };
        (0..shape.cell_count())
            .map(orbit)
            .filter(|orbit| orbit.iter().all(|&cell| cell >= orbit[0]))
            .collect()
    }
}
