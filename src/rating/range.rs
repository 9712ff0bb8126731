use std::fmt;
use std::str::FromStr;

use super::{ParseRatingError, Rating};

/// The ratings from one to another, both included, or from one up. Its text is such as `3.0-4.4`, `7.0-`
/// or `4.2`.
///
/// ```
/// let range: sudokumill::RatingRange = "7-".parse()?;
/// assert!(range.contains("9.1".parse()?));
/// assert_eq!(range.to_string(), "7.0-");
/// # Ok::<(), sudokumill::ParseRatingError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RatingRange {
    lowest: Rating,
    /// An open end is above every rating that can be parsed.
    highest: Rating,
}

const OPEN_END: Rating = Rating::from_tenths(u8::MAX);

impl RatingRange {
    /// The range from `lowest` to `highest` or, with `None`, from `lowest` up.
    pub fn new(lowest: Rating, highest: impl Into<Option<Rating>>) -> RatingRange {
        RatingRange { lowest, highest: highest.into().unwrap_or(OPEN_END) }
    }

    /// Its lower end.
    pub fn lowest(self) -> Rating {
        self.lowest
    }

    /// Its upper end, unless that is open.
    pub fn highest(self) -> Option<Rating> {
        (self.highest != OPEN_END).then_some(self.highest)
    }

    /// Whether a rating lies in it.
    pub fn contains(self, rating: Rating) -> bool {
        (self.lowest..=self.highest).contains(&rating)
    }
}

impl fmt::Display for RatingRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.highest() {
            Some(highest) if highest == self.lowest => write!(f, "{highest}"),
            Some(highest) => write!(f, "{}-{highest}", self.lowest),
            None => write!(f, "{}-", self.lowest),
        }
    }
}

/// A range that has no lower end, such as `-2.8`, starts at 1.0.
impl FromStr for RatingRange {
    type Err = ParseRatingError;

    fn from_str(text: &str) -> Result<RatingRange, ParseRatingError> {
        let (lowest, highest) = text.split_once('-').unwrap_or((text, text));
        let end = |text: &str| {
            Some(text.trim()).filter(|text| !text.is_empty()).map(str::parse).transpose()
        };
        match (end(lowest)?, end(highest)?) {
            (None, None) => Err(ParseRatingError),
            (lowest, highest) => {
                Ok(RatingRange::new(lowest.unwrap_or(Rating::from_tenths(10)), highest))
            }
        }
    }
}

crate::support::named::serde_as_text!(RatingRange);
