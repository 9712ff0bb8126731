//! A step as data. JSON Lines and Python both take this form.

use std::fmt::Write;

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use super::{SearchStep, Step};

/// A list that is made as it is written.
struct List<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for List<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

/// Gives `technique`, `place`, `remove`, `cells` and `digits` and, for a trial, its `steps`.
/// [`Explanation::with_reasons`](crate::Explanation::with_reasons) adds `reason`.
impl Serialize for Step {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.serialise_as(self.technique().name(), serializer)
    }
}

/// Gives the same keys as a [`Step`].
impl Serialize for SearchStep {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.step.serialise_as(self.technique(), serializer)
    }
}

impl Step {
    fn serialise_as<S: Serializer>(
        &self,
        technique: &str,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        // Serde would make tuples of arrays, which Python tells apart from lists.
        let triple = |&candidate| List(self.triple(candidate).into_iter());
        let pair = |&cell| List(self.geometry.coordinates(cell).into_iter());
        let count = 5 + usize::from(self.shows_reason) + usize::from(self.trial().is_some());
        let mut fields = serializer.serialize_struct("Step", count)?;
        fields.serialize_field("technique", technique)?;
        fields.serialize_field("place", &List(self.placed.iter().map(triple)))?;
        fields.serialize_field("remove", &List(self.removed.iter().map(triple)))?;
        fields.serialize_field("cells", &List(self.cells.iter().map(pair)))?;
        fields.serialize_field("digits", &List(self.digits.iter().map(|digit| digit.number())))?;
        if self.shows_reason {
            let mut reason = String::with_capacity(64);
            _ = write!(reason, "{self}");
            fields.serialize_field("reason", &reason)?;
        }
        if let Some(steps) = self.trial() {
            fields.serialize_field("steps", steps)?;
        }
        fields.end()
    }
}
