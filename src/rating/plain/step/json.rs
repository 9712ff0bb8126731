//! The one form that steps take in serde, which `docs/rating.md` describes.

use serde::ser::{Serialize, SerializeMap, SerializeSeq, Serializer};

use super::{Cause, Chain, Link, Part, Step};
use crate::rating::plain::position::Unit;

impl Serialize for Step {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(7))?;
        map.serialize_entry("rule", &self.rule)?;
        map.serialize_entry("difficulty", &self.difficulty)?;
        map.serialize_entry("place", &self.placements())?;
        map.serialize_entry("remove", &self.removals())?;
        map.serialize_entry("reason", &self.reason())?;
        map.serialize_entry("pattern", &self.pattern)?;
        map.serialize_entry("chains", &self.chains)?;
        map.end()
    }
}

impl Serialize for Part {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(4))?;
        map.serialize_entry("role", &self.role)?;
        map.serialize_entry("cells", &self.cells())?;
        map.serialize_entry("digits", &self.digits())?;
        map.serialize_entry("units", &self.units())?;
        map.end()
    }
}

impl Serialize for Unit {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut pair = serializer.serialize_seq(Some(2))?;
        pair.serialize_element(self.kind())?;
        pair.serialize_element(&self.number())?;
        pair.end()
    }
}

impl Serialize for Chain {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.links.serialize(serializer)
    }
}

impl Serialize for Link {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let has_detail = matches!(self.cause, Cause::Unit(_) | Cause::Step(_));
        let mut map = serializer.serialize_map(Some(5 + usize::from(has_detail)))?;
        map.serialize_entry("candidate", &self.candidate())?;
        map.serialize_entry("is_true", &self.is_true())?;
        map.serialize_entry("rests_on", self.rests_on())?;
        map.serialize_entry("reason", &self.to_string())?;
        match &self.cause {
            Cause::Assumption => map.serialize_entry("cause", "assumption")?,
            Cause::Cell => map.serialize_entry("cause", "cell")?,
            Cause::Unit(unit) => {
                map.serialize_entry("cause", "unit")?;
                map.serialize_entry("unit", unit)?;
            }
            Cause::Step(inner) => {
                map.serialize_entry("cause", "step")?;
                map.serialize_entry("step", inner)?;
            }
        }
        map.end()
    }
}
