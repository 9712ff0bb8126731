//! A step as data. JSON Lines and Python both take this form.

use serde::{Serialize, Serializer};

use super::Step;
use crate::solver::grading::Technique;

#[derive(Serialize)]
struct Fields<'a> {
    technique: Technique,
    place: Lists<3>,
    remove: Lists<3>,
    cells: Lists<2>,
    digits: Vec<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<&'a [Step]>,
}

/// Arrays as sequences. Serde would make tuples of them, which Python tells apart from lists.
struct Lists<const N: usize>(Vec<[usize; N]>);

impl<const N: usize> Serialize for Lists<N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(|numbers| &numbers[..]))
    }
}

/// Gives `technique`, `place`, `remove`, `cells` and `digits` and, for a trial, its `steps`.
/// [`Explanation::with_reasons`](crate::Explanation::with_reasons) adds `reason`.
impl Serialize for Step {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let fields = Fields {
            technique: self.technique(),
            place: Lists(self.placements()),
            remove: Lists(self.removals()),
            cells: Lists(self.cells()),
            digits: self.digits(),
            reason: self.shows_reason.then(|| self.to_string()),
            steps: self.trial(),
        };
        fields.serialize(serializer)
    }
}
