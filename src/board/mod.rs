//! Boards and what is written on them: shapes, cells, digits and grids.

mod cell;
mod digit;
mod flaw;
mod geometry;
mod grid;
#[cfg(feature = "serde")]
mod serialise;
mod set;
mod shape;
mod text;
mod transform;

pub use cell::{Candidate, Cell};
pub use digit::Digit;
pub(crate) use digit::DigitSet;
pub(crate) use flaw::Flaw;
pub(crate) use geometry::{CellIndex, Geometry, Unit, UnitKind};
pub use grid::Grid;
pub(crate) use set::{Member, PlaceSet, Set};
pub use shape::Shape;
pub use text::ParseGridError;
pub(crate) use text::{Alphabet, Notation, is_decoration, split_cells};
pub(crate) use transform::Transform;
