//! The columns that `dedup`, `split` and `augment` can write beside the input's own.

use crate::board::Notation;
use crate::files::table::{Heading, Kind};

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum_macros::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Added {
    /// The puzzle's minlex form.
    Canonical,
    File,
    Line,
    /// Which of a row's copies it is, from 1.
    Copy,
}

impl Added {
    /// Those of every verb, and those of `augment`.
    pub const FOR_ROWS: &[Added] = &[Added::Canonical, Added::File, Added::Line];
    pub const FOR_COPIES: &[Added] = &[Added::Canonical, Added::File, Added::Line, Added::Copy];

    pub fn name(self) -> &'static str {
        self.into()
    }

    /// `notation` is that of the run's board.
    pub(super) fn heading(self, notation: Notation) -> Heading {
        match self {
            Added::Canonical => Heading::of_grids(self.name(), notation),
            Added::File => Heading::new(self.name(), Kind::Text),
            Added::Line | Added::Copy => Heading::new(self.name(), Kind::Integer),
        }
    }
}
