use std::fmt;
use std::str::FromStr;

/// A point on the Sudoku Explainer scale, such as 7.2: the rating of a puzzle or the difficulty of a step.
///
/// ```
/// let rating: sudokumill::Rating = "7.2".parse()?;
/// assert_eq!((rating.tenths(), rating.to_f64()), (72, 7.2));
/// # Ok::<(), sudokumill::ParseRatingError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rating(u8);

impl Rating {
    /// The version of the rating's rules.
    pub const VERSION: u32 = 1;

    /// The rating that is `tenths` divided by ten, so 72 gives 7.2.
    pub const fn from_tenths(tenths: u8) -> Rating {
        Rating(tenths)
    }

    /// The rating in tenths.
    pub const fn tenths(self) -> u8 {
        self.0
    }

    /// The rating as a number.
    pub fn to_f64(self) -> f64 {
        f64::from(self.0) / 10.0
    }
}

/// Writes the rating with one decimal.
impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}.{}", self.0 / 10, self.0 % 10))
    }
}

/// Text or a number that is not a rating.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParseRatingError;

impl fmt::Display for ParseRatingError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a rating is a number from 0 to 25 with at most one decimal, such as 7.2")
    }
}

impl std::error::Error for ParseRatingError {}

impl TryFrom<f64> for Rating {
    type Error = ParseRatingError;

    fn try_from(number: f64) -> Result<Rating, ParseRatingError> {
        let rating = Rating((number * 10.0).round() as u8);
        // The margin lets in a rating that has been stored as a 32-bit float.
        let is_exact = (rating.to_f64() - number).abs() < 1e-5;
        if is_exact && rating.0 <= 250 { Ok(rating) } else { Err(ParseRatingError) }
    }
}

impl FromStr for Rating {
    type Err = ParseRatingError;

    fn from_str(text: &str) -> Result<Rating, ParseRatingError> {
        text.parse::<f64>().map_err(|_| ParseRatingError)?.try_into()
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Rating {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64(self.to_f64())
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Rating {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Rating, D::Error> {
        f64::deserialize(deserializer)?.try_into().map_err(serde::de::Error::custom)
    }
}
