//! A histogram as serde stores it: its values with their counts.

use hdrhistogram::Histogram;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serializer};

/// A histogram that knows its values to two digits.
pub fn empty() -> Histogram<u64> {
    Histogram::new(2).expect("two digits are allowed")
}

pub fn serialize<S: Serializer>(histogram: &Histogram<u64>, to: S) -> Result<S::Ok, S::Error> {
    to.collect_seq(
        histogram.iter_recorded().map(|value| (value.value_iterated_to(), value.count_at_value())),
    )
}

pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Histogram<u64>, D::Error> {
    let mut histogram = empty();
    for (value, count) in Vec::<(u64, u64)>::deserialize(from)? {
        histogram.record_n(value, count).map_err(D::Error::custom)?;
    }
    Ok(histogram)
}
